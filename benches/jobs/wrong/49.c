#include <stdio.h>

void towers(int, char, char, char);

int main()
{
    int n = 0;
    printf("Enter the number of disks : ");
    scanf("%d", n);
    towers(n, 'A', 'C', 'B');
    return 0;
}

void towers(int n, char frompeg, char topeg, char auxpeg)
{
    if (n == 0)
        return;
    towers(n - 1, frompeg, auxpeg, topeg);
    printf("Move disk %d from peg %c to peg %c\n", n, frompeg, topeg);
    towers(n - 1, auxpeg, topeg, frompeg);
}
