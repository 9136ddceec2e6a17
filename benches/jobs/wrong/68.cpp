#include <iostream>
using namespace std;

int main() {
    int rings;
    cout << "Rings: ";
    cin >> rings;
    towers(rings, 'A', 'C', 'B');
    return 0;
}

void towers(int n, char start, char finish, char extra) {
    if (n < 1)
        return;
    towers(n - 1, start, extra, finish);
    cout << start << " -> " << finish << '\n';
    towers(n - 1, extra, finish, start);
}
