#include <iostream>

void moveTower(int disks, int start, int goal, int spare) {
    if (disks == 0) return;
    moveTower(disks - 1, start, spare, goal);
    std::cout << start << " to " << goal << '\n';
    moveTower(disks - 1, spare, goal, start);
}

int main() {
    int disks;
    std::cin >> disks;
    std::cout << (1 << disks) - 1 << '\n';
    moveTower(disks, 1, 3, 2);
}
