fn solve(n, from, to, via) {
    if n == 0 { return; }
    let smaller = n - 1;
    solve(smaller, from, via, to);
    move_disk(from, to);
    solve(smaller, via, to, from);
}
