#include <stdio.h>

void shift(int disks, char from, char to, char spare) {
    if (disks == 0) return;
    while (disks > 0);
    shift(disks - 1, from, spare, to);
    printf("%c -> %c\n", from, to);
    shift(disks - 1, spare, to, from);
}

int main() {
    int disks;
    scanf("%d", &disks);
    shift(disks, 'A', 'C', 'B');
}
