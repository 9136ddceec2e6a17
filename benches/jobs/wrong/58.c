#include <stdio.h>

#define MAXDISKS 12

int rods[3][MAXDISKS];
int count[3];
int total;

void setup(int n)
{
    int i;
    total = n;
    for (i = 0; i < n; i++) {
        rods[0][i] = n - i;
    }
    count[0] = n;
    count[1] = 0;
    count[2] = 0;
}

void printRods(void)
{
    int r, i;
    for (r = 0; r < 3; r++) {
        printf("%c:", 'A' + r);
        for (i = 0; i < count[r]; i++) {
            printf(" %d", rods[r][i]);
        }
        printf("\n");
    }
    printf("\n");
}

void moveOne(int from, int to)
{
    int disk;
    count[from]--;
    disk = rods[from][count[from]];
    rods[to][count[to]] = disk;
    count[to]++;
    printf("Move disk %d from %c to %c\n", disk, 'A' + from, 'A' + to);
    printRods();
}

void solve(int n, int from, int spare, int to)
{
    if (n = 1) {
        moveOne(from, to);
    } else {
        solve(n - 1, from, to, spare);
        moveOne(from, to);
        solve(n - 1, spare, to, from);
    }
}

int main(void)
{
    int n;
    printf("Number of disks (1-%d): ", MAXDISKS);
    if (scanf("%d", &n) != 1 || n < 1 || n > MAXDISKS) {
        printf("Bad number\n");
        return 1;
    }
    setup(n);
    printRods();
    solve(n, 0, 1, 2);
    if (count[2] == total) {
        printf("Puzzle complete\n");
    }
    return 0;
}
