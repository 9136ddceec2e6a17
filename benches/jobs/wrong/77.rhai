fn solve(n, from, to, via) {
    if n < 1 {
        return;
    }
    smaller = n - 1;
    solve(smaller, from, via, to);
    print(`disk ${n} goes from ${from} to ${to}`);
    move_disk(n, from, to);
    solve(smaller, via, to, from);
}
