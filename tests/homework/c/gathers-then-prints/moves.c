#include <stdio.h>
enum { N = 4 };
struct move { int from, to; } list[1 << N];
int used;

static void plan(int n, int from, int to) {
    int other = 3 - from - to;
    if (n == 0) return;
    plan(n - 1, from, other);
    list[used++] = (struct move){from, to};
    plan(n - 1, other, to);
}

int main(void) {
    plan(N, 0, 2);
    for (int i = 0; i < used; i++) printf("(%d,%d) ", list[i].from + 1, list[i].to + 1);
    return 0;
}
