#include <iostream>
#include <stack>
using namespace std;
#define N 24
stack<int> t[3];
unsigned long moves = 0;

void go(int n, int a, int b, int c) {
  if (n == 0) return;
  go(n - 1, a, c, b);
  t[c].push(t[a].top());
  t[a].pop();
  ++moves;
  go(n - 1, b, a, c);
}

int main() {
  for (int i = N; i >= 1; i--) t[0].push(i);
  go(N, 0, 1, 2);
  cout << "Total moves: " << moves << endl;
}
