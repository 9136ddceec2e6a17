// Hanoi as a class, with a drawing
#include <iostream>
#include <string>
#include <vector>
using namespace std;

class Hanoi {
private:
    vector<int> peg[3];
    int disks;
    int moves;

    void moveTop(int from, int to);
    void solve(int n, int from, int to, int via);

public:
    Hanoi(int n);
    void draw() const;
    void run();
}

Hanoi::Hanoi(int n) {
    disks = n;
    moves = 0;
    for (int d = n; d > 0; d--) {
        peg[0].push_back(d);
    }
}

void Hanoi::draw() const {
    for (int row = disks - 1; row >= 0; row--) {
        for (int p = 0; p < 3; p++) {
            int d = row < (int)peg[p].size() ? peg[p][row] : 0;
            cout << string(disks - d, ' ') << string(d, '=') << '|';
            cout << string(d, '=') << string(disks - d + 1, ' ');
        }
        cout << endl;
    }
    cout << endl;
}

void Hanoi::moveTop(int from, int to) {
    int d = peg[from].back();
    peg[from].pop_back();
    peg[to].push_back(d);
    moves++;
    cout << "Move disk " << d << " from " << char('A' + from)
         << " to " << char('A' + to) << endl;
    draw();
}

void Hanoi::solve(int n, int from, int to, int via) {
    if (n == 0) {
        return;
    }
    solve(n - 1, from, via, to);
    moveTop(from, to);
    solve(n - 1, via, to, from);
}

void Hanoi::run() {
    draw();
    solve(disks, 0, 2, 1);
    cout << "Solved in " << moves << " moves" << endl;
}

int main() {
    int n;
    cout << "Number of disks: ";
    cin >> n;
    Hanoi game(n);
    game.run();
    return 0;
}
