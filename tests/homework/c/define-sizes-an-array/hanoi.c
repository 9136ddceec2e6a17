#include <stdio.h>
#define N 4
int pegs[3][N], height[3];
void hanoi(int n, int a, int c, int b) {
    if (n < 1) return;
    hanoi(n - 1, a, b, c);
    int disk = pegs[a][--height[a]];
    pegs[c][height[c]++] = disk;
    printf("disk %d: %c -> %c\n", disk, 'A' + a, 'A' + c);
    hanoi(n - 1, b, c, a);
}
int main() {
    for (int i = 0; i < N; i++) pegs[0][height[0]++] = N - i;
    hanoi(N, 0, 2, 1);
}
