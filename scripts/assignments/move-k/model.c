#include <stdio.h>
#include <stdlib.h>

static void print_move(int disks, long long number, char start, char goal, char spare) {
    long long middle = 1LL << (disks - 1);
    if (number == middle) {
        printf("Disk %d: %c to %c\n", disks, start, goal);
    } else if (number < middle) {
        print_move(disks - 1, number, start, spare, goal);
    } else {
        print_move(disks - 1, number - middle, spare, goal, start);
    }
}

int main(int count, char **words) {
    if (count == 3) print_move(atoi(words[1]), atoll(words[2]), 'A', 'C', 'B');
    return 0;
}
