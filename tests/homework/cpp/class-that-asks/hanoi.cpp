#include <iostream>
#include <string>
using namespace std;
class Towers {
public:
    Towers(int n) : disks(n), moves{0} {}
    void solve() { move(disks, "left", "right", "middle"); }
private:
    int disks, moves;
    void move(int n, const string& from, const string& to, const string& via) {
        if (n == 0) return;
        move(n - 1, from, via, to);
        cout << ++moves << ". disk " << n << " from " << from << " to " << to << endl;
        move(n - 1, via, to, from);
    }
};
int main() {
    ios::sync_with_stdio(false);
    int n;
    cout << "Disks: ";
    cin >> n;
    Towers(n).solve();
    system("pause");
}
