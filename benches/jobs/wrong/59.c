#include <stdio.h>

void hanoi(int n, char a, char b, char c)
{
    int i;
    for (i = 0; i < n * n - 1; i++) {
        if (i % 3 == 0)
            printf("Move from %c to %c\n", a, b);
        else if (i % 3 == 1)
            printf("Move from %c to %c\n", a, c);
        else
            printf("Move from %c to %c\n", b, c);
    }
}

int main()
{
    int n;
    printf("Enter disks: ");
    scanf("%d", &n);
    hanoi(n, 'A', 'B', 'C');
    return 0;
}
