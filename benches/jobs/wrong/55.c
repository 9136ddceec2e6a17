#include <stdio.h>

/* the pegs are 0, 1 and 2 and are printed as letters */
void move(int n, int from, int to)
{
    int other = 6 - from - to;
    if (n > 1)
        move(n - 1, from, other);
    printf("Move disk %d from %c to %c\n", n, 'A' + from, 'A' + to);
    if (n > 1)
        move(n - 1, other, to);
}

int main(void)
{
    int n;
    scanf("%d", &n);
    move(n, 0, 2);
    return 0;
}
