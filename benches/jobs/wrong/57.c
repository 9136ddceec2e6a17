#include <stdio.h>

void tower(int n, char beg, char aux, char end)
{
    if (n <= 0)
        return;
    tower(n - 2, beg, end, aux);
    print("Move disk %d from %c to %c\n", n, beg, end);
    tower(n - 1, aux, beg, end);
}

int main()
{
    int disks = 4;
    tower(disks, 'A', 'B', 'C');
    return 0;
}
