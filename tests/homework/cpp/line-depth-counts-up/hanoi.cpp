#include <iostream>

int total;

void transfer(int level, int start, int goal) {
    if (level > total) return;
    int spare = 6 - start - goal;
    transfer(level + 1, start, goal);
    std::cout << start << " -> " << goal << "\n";
    transfer(level + 1, spare, goal);
}

int main() {
    std::cin >> total;
    transfer(1, 1, 3);
}
