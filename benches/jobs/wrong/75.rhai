fn solve(n, from, to, via) {
    // one disk is easy
    if n == 1 {
        move_disk(from, to);
    }
    solve(n - 1, from, via, to);
    move_disk(from, to);
    solve(n - 1, via, to, from);
}
