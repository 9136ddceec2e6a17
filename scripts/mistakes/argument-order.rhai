// A right solver that expects its goal last, under names that do not say so.
fn solve(n, p, q, r) {
    if n == 0 { return; }
    solve(n - 1, p, r, q);
    move_disk(p, r);
    solve(n - 1, q, p, r);
}
