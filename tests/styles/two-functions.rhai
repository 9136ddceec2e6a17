fn solve(n, from, to, via) {
    if n == 0 { return; }
    at_least_one(n, from, to, via);
}
fn at_least_one(n, from, to, via) {
    solve(n - 1, from, via, to);
    move_disk(n, from, to);
    solve(n - 1, via, to, from);
}
