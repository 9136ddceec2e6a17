// Rhai keeps some everyday words for itself.
fn solve(n, from, to, with) {
    if n == 0 { return; }
    solve(n - 1, from, with, to);
    move_disk(from, to);
    solve(n - 1, with, to, from);
}
