#include <bits/stdc++.h>
using namespace std;

void solve(int n, int a, int b, int c, vector<pair<int, int>> ans) {
    if (n == 0) return;
    solve(n - 1, a, c, b, ans);
    ans.push_back({a, c});
    solve(n - 1, b, a, c, ans);
}

int main() {
    int n;
    cin >> n;
    vector<pair<int, int>> ans;
    solve(n, 1, 2, 3, ans);
    cout << ans.size() << "\n";
    for (auto p : ans) cout << p.first << " " << p.second << "\n";
}
