fn solve(n, from, to, via) {
    if n > 0 {
        shift(n, [from, to, via]);
    }
}
fn shift(n, p) {
    solve(n - 1, p[0], p[2], p[1]);
    move_disk(p[0], p[1]);
    solve(n - 1, p[2], p[1], p[0]);
}
