fn clear(n, from, to, via) {
    solve(n - 1, from, via, to);
}
fn restack(n, from, to, via) {
    solve(n - 1, via, to, from);
}
fn solve(n, from, to, via) {
    if n == 0 { return; }
    clear(n, from, to, via);
    move_disk(from, to);
    restack(n, from, to, via);
}
