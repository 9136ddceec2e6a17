fn step(a, b) {
    move_disk(a, b);
}
fn solve(n, from, to, via) {
    if n == 0 { return; }
    solve(n - 1, from, via, to);
    step(from, to);
    solve(n - 1, via, to, from);
}
