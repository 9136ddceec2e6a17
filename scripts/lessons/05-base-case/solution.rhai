fn solve(n, from, to, via) {
    if n == 0 { return; } // The base case: here the calls stop.
    solve(n - 1, from, via, to);
    move_disk(from, to);
    solve(n - 1, via, to, from);
}
