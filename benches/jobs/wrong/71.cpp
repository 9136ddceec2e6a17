#include <iostream>
using namespace std;

int main() {
    int n;
    cout << "Disks: ";
    cin >> n;
    char pegs[] = {'A', 'B', 'C'};
    for (int i = 1; i <= n; i++) {
        for (int j = 1; j <= i; j++) {
            char from = pegs[(i - j) % 3];
            char to = pegs[(i - j + 1) % 3];
            cout << "Move disk " << j << " from " << from << " to " << to << endl;
        }
    }
    return 0;
}
