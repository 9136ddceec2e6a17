#include <iostream>
using namespace std;

int steps = 0;

void toh(int n, char s, char h, char d) {
    if (n == 0) {
        return;
    }
    toh(n - 1, s, d, h);
    steps++;
    cout << "Move disk " << n << " from " << s << " to " << d << endl;
}

int main() {
    int n;
    cout << "Enter number of disks: ";
    cin >> n;
    toh(n, 'A', 'B', 'C');
    cout << "Total moves: " << steps << endl;
    return 0;
}
