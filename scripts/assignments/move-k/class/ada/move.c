#include <stdio.h>
#include <stdlib.h>

void find(int n, long long k, char a, char b, char c) {
    long long half = 1LL << (n - 1);
    if (k < half) find(n - 1, k, a, c, b);
    else if (k > half) find(n - 1, k - half, c, b, a);
    else printf("Disk %d: %c to %c\n", n, a, b);
}

int main(int argc, char **argv) {
    find(atoi(argv[1]), atoll(argv[2]), 'A', 'C', 'B');
    return 0;
}
