#include <stdio.h>

bool is_shown = true;

void shift(int disks, char from, char to, char spare) {
    if (disks == 0) return;
    shift(disks - 1, from, spare, to);
    if (is_shown) printf("%c -> %c\n", from, to);
    shift(disks - 1, spare, to, from);
}

int main() {
    int disks;
    scanf("%d", &disks);
    shift(disks, 'A', 'C', 'B');
}
