#include <iostream>

void moveDiscs(int num, int fromPeg, int toPeg, int tempPeg) {
    if (num <= 2) {
        std::cout << "Move a disc from peg " << fromPeg << " to peg " << toPeg << "\n";
        return;
    }
    moveDiscs(num - 1, fromPeg, tempPeg, toPeg);
    std::cout << "Move a disc from peg " << fromPeg << " to peg " << toPeg << "\n";
    moveDiscs(num - 1, tempPeg, toPeg, fromPeg);
}

int main() {
    const int NUM_DISCS = 4;
    moveDiscs(NUM_DISCS, 1, 3, 2);
    std::cout << "All the discs are moved!\n";
}
