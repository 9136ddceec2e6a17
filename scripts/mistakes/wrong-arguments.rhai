// The spare peg is left out.
fn solve(n, from, to, via) {
    if n == 0 { return; }
    solve(n - 1, from, via);
    move_disk(from, to);
    solve(n - 1, via, to, from);
}
