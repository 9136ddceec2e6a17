fn solve(n, a, b, c) {
    if n == 1 { move_disk(a, b); return; }
    solve(n - 1, a, c, b);
    solve(1, a, b, c);
    solve(n - 1, c, b, a);
}
