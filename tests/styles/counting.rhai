fn solve(n, from, to, via) {
    if n == 0 { return 0; }
    let made = 1;
    made += solve(n - 1, from, via, to);
    move_disk(from, to);
    made += solve(n - 1, via, to, from);
    made
}
