#include <stdio.h>

int transfer(int disks, char start, char goal, char spare) {
    if (disks == 0) return 0;
    int before = transfer(disks - 1, start, spare, goal);
    printf("%c -> %c\n", start, goal);
    return before + 1 + transfer(disks - 1, spare, goal, start);
}
