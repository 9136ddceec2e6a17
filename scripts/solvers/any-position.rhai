// Check with: --scramble=7
// Gathers disks 1 to n on one peg, wherever they lie.
fn solve(n, to) {
    if n == 0 { return; }
    let from = peg_of(n);
    if from != to {
        solve(n - 1, spare(from, to));
        move_disk(from, to);
    }
    solve(n - 1, to);
}
