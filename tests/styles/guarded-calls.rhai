fn solve(n, from, to, via) {
    if n > 1 { solve(n - 1, from, via, to); }
    move_disk(from, to);
    if n > 1 { solve(n - 1, via, to, from); }
}
