fn solve(n, to) {
    if n == 0 { return; }
    let from = peg_of(n);
    if from != to {
        solve(n - 1, spare(from, to)); // Out of the way of disk n.
        move_disk(from, to);
    }
    solve(n - 1, to);
}
