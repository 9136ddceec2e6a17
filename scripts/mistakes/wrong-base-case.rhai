// It stops one disk too soon.
fn solve(n, from, to, via) {
    if n <= 1 { return; }
    solve(n - 1, from, via, to);
    move_disk(from, to);
    solve(n - 1, via, to, from);
}
