// Check with: --pegs 4
// Frame and Stewart's method: park some small disks, carry the rest over the
// three pegs that are still open, and fetch the small ones. `via` is an array of two pegs.
fn solve(n, from, to, via) {
    if n == 0 { return; }
    let carried = (2.0 * n + 1.0).sqrt().round().to_int() - 1;  // The best split.
    solve(n - carried, from, via[0], [via[1], to]);
    on_three_pegs(carried, from, to, via[1]);
    solve(n - carried, via[0], to, [via[1], from]);
}

fn on_three_pegs(n, from, to, via) {
    if n == 0 { return; }
    on_three_pegs(n - 1, from, via, to);
    move_disk(from, to);
    on_three_pegs(n - 1, via, to, from);
}
