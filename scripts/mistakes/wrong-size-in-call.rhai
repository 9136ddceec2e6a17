// The second call leaves a disk behind.
fn solve(n, from, to, via) {
    if n <= 0 { return; }
    solve(n - 1, from, via, to);
    move_disk(from, to);
    solve(n - 2, via, to, from);
}
