#include <stdio.h>
#include <conio.h>
void hanoi(n, from, to, via)
int n;
char from, to, via;
{
    if (n == 0)
        return;
    hanoi(n - 1, from, via, to);
    printf("Move disk %d from %c to %c\n", n, from, to);
    hanoi(n - 1, via, to, from);
}
void main()
{
    int n;
    clrscr();
    printf("How many? ");
    scanf("%d", &n);
    hanoi(n, 'A', 'C', 'B');
    getch();
    system("pause");
}
