#include <stdio.h>
#include "stack.h"

void hanoi(int n, Stack *from, Stack *to, Stack *via) {
    if (n == 0) return;
    hanoi(n - 1, from, via, to);
    push(to, pop(from));
    hanoi(n - 1, via, to, from);
}

int main() {
    Stack a = {0}, b = {0}, c = {0};
    int n = 5;
    for (int i = n; i > 0; i--) push(&a, i);
    hanoi(n, &a, &c, &b);
    while (c.top) printf("%d ", pop(&c));
    return 0;
}
