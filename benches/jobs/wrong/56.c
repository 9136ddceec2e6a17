#include <stdio.h>

int main(void)
{
    int n, x;
    char peg[3] = {'A', 'B', 'C'};

    printf("Disks: ");
    scanf("%d", &n);
    if (n % 2 == 0) {
        peg[1] = 'C';
        peg[2] = 'B';
    }
    for (x = 0; x < (1 << n); x++) {
        int from = (x & (x - 1)) % 3;
        int to = ((x | (x - 1)) + 1) % 3;
        printf("Move from %c to %c\n", peg[from], peg[to]);
    }
    return 0;
}
