#include <stdio.h>
#include <time.h>
#include <windows.h>

void rest(void) {
    int outer, inner;
    struct timespec second = {1, 0};
    nanosleep(&second, NULL);
    Sleep(1000);
    time_t until = time(NULL) + 5;
    while (time(NULL) < until) {}
    for (outer = 0; outer < 100000; outer++)
        for (inner = 0; inner < 100000; inner++);
}

void shift(int disks, char from, char to, char spare) {
    if (disks == 0) return;
    shift(disks - 1, from, spare, to);
    printf("%c -> %c\n", from, to);
    rest();
    shift(disks - 1, spare, to, from);
}

int main() {
    int disks;
    SetConsoleOutputCP(CP_UTF8);
    scanf("%d", &disks);
    shift(disks, 'A', 'C', 'B');
}
