#include <iostream>
using namespace std;

vector<int> A, B, C;

void hanoi(int n, vector<int> &src, vector<int> &aux, vector<int> &dst, char s, char a, char d) {
    if (n == 0) return;
    hanoi(n - 1, src, aux, dst, s, a, d);
    dst.push_back(src.back());
    src.pop_back();
    cout << "Move disk " << dst.back() << " from " << s << " to " << d << endl;
    hanoi(n - 1, aux, src, dst, a, s, d);
}

int main() {
    int n = 4;
    for (int i = n; i > 0; i--) A.push_back(i);
    hanoi(n, A, B, C, 'A', 'B', 'C');
}
