// The largest disk waits until the smaller ones have come and gone.
fn solve(n, from, to, via) {
    if n == 0 { return; }
    solve(n - 1, from, via, to);
    solve(n - 1, via, to, from);
    move_disk(from, to);
}
