#include <stdio.h>

int hanoi(int n, char from, char to, char spare)
{
    int moves = 0;
    if (n == 1) {
        printf("Move disk %d from %c to %c\n", 1, from, to);
        return 1;
    }
    moves += hanoi(n - 1, from, spare, to);
    printf("Move disk %d from %c to %c\n", 1, from, to);
    moves++;
    moves += hanoi(n - 1, spare, to, from);
    return moves;
}

int main()
{
    int n;
    printf("How many disks? ");
    scanf("%d", &n);
    int total = hanoi(n, 'A', 'C', 'B');
    printf("Total moves: %d\n", total);
    return 0;
}
