#include "towers.h"
int main(void)
{
    hanoi(3, 'A', 'C', 'B');
    return 0;
}
