#include <stdio.h>

int transfer(int n, char a, char b, char c) {
    int total = 1;
    if (n > 1) total += transfer(n - 1, a, c, b);
    printf("%c -> %c\n", a, b);
    if (n > 1) transfer(n - 1, c, b, a);
    return total;
}

int main(void) {
    printf("%d\n", transfer(3, 'L', 'R', 'M'));
    return 0;
}
