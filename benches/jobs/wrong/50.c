#include <stdio.h>

void hanoi(int n, int from, int via, int to) {
    if (n > 0) {
        hanoi(n - 1, from, to, via)
        printf("%d -> %d\n", from, to);
        hanoi(n - 1, via, from, to);
    }
}

int main(void) {
    hanoi(3, 1, 2, 3);
    return 0;
}
