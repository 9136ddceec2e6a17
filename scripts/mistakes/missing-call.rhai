// Nothing clears the way for the largest disk.
fn solve(n, from, to, via) {
    if n == 0 { return; }
    move_disk(from, to);
    solve(n - 1, via, to, from);
}
