fn solve(n, from, to, via) {
    if n == 0 { return; }
    solve(n - 1, from, to, via); // Out of the way, to the far end.
    move_disk(from, via);
    solve(n - 1, to, from, via); // Out of the way again, back to the start.
    move_disk(via, to);
    solve(n - 1, from, to, via);
}
