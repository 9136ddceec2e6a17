function hanoi(n, a, b, c) {
  if (n === 1) {
    return;
  }
  hanoi(n - 1, a, c, b);
  console.Log("Move disk " + n + " from " + a + " to " + b);
  hanoi(n - 1, c, b, a);
}
hanoi(3, "A", "C", "B");
