#include <stdio.h>

void log_move(char *unused_name) {}

void shift(int disks, char from, char to, char spare) {
    if (disks == 0) return;
    shift(disks - 1, from, spare, to);
    printf("%c -> %c\n", from, to);
    log_move((char *)1);
    shift(disks - 1, spare, to, from);
}

int main() {
    int disks;
    scanf("%d", &disks);
    shift(disks, 'A', 'C', 'B');
}
