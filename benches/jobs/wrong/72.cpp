// Programming II - Towers of Hanoi
// Idea: the biggest disk has to get to C first, then the next biggest, and so on.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

class Tower {
    string label;
    vector<int> disks;

public:
    Tower(string name) {
        label = name;
    }

    string name() const {
        return label;
    }

    bool empty() const {
        return disks.empty();
    }

    int size() const {
        return disks.size();
    }

    int top() const {
        return disks.back();
    }

    void push(int d) {
        disks.push_back(d);
    }

    int pop() {
        int d = disks.back();
        disks.pop_back();
        return d;
    }

    bool has(int d) const {
        for (int x : disks) {
            if (x == d) {
                return true;
            }
        }
        return false;
    }

    void print() const {
        cout << label << ":";
        for (int x : disks) {
            cout << " " << x;
        }
        cout << endl;
    }
};

class Game {
    Tower a, b, c;
    int n;
    int moves;

    void move(Tower &from, Tower &to) {
        int d = from.pop();
        to.push(d);
        moves++;
        cout << "Move disk " << d << " from " << from.name() << " to " << to.name() << endl;
    }

    void digOut(int wanted, Tower &from, Tower &other) {
        while (from.top() != wanted) {
            move(from, other);
        }
    }

    void deliver(int wanted) {
        if (a.has(wanted)) {
            digOut(wanted, a, b);
            move(a, c);
        } else if (b.has(wanted)) {
            digOut(wanted, b, a);
            move(b, c);
        }
    }

public:
    Game(int count) : a("A"), b("B"), c("C") {
        n = count;
        moves = 0;
        for (int d = n; d >= 1; d--) {
            a.push(d);
        }
    }

    void show() const {
        a.print();
        b.print();
        c.print();
    }

    void solve() {
        for (int wanted = n; wanted >= 1; wanted--) {
            deliver(wanted);
        }
    }

    void report() const {
        if (c.size() == n) {
            cout << "Solved in " << moves << " moves." << endl;
        } else {
            cout << "Not solved." << endl;
        }
    }
};

int main() {
    int count;
    cout << "How many disks? ";
    cin >> count;
    if (!cin || count < 1) {
        cout << "Please enter a positive number." << endl;
        return 1;
    }
    Game game(count);
    game.show();
    game.solve();
    game.report();
    return 0;
}
