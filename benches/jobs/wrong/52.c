#include <stdio.h>
#define DISKS 4

void shift(int n, char src, char tmp, char dst)
{
    if (n == 0)
        return;
    shift(n - 1, src, dst, tmp);
    printf("Disk %d: %c --> %c\n", n, src, dst);
    shift(n - 1, tmp, src, dst);
}

int main(void)
{
    shift(DISKS, "A", "B", "C");
    return 0;
}
