// The largest disk is moved backwards.
fn solve(n, from, to, via) {
    if n == 0 { return; }
    solve(n - 1, from, via, to);
    move_disk(to, from);
    solve(n - 1, via, to, from);
}
