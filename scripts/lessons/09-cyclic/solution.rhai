fn solve(n, from, to, via) {
    two_stops(n, from, to, via);
}

fn one_stop(n, from, to, via) {
    if n == 0 { return; }
    two_stops(n - 1, from, via, to);
    move_disk(from, to);
    two_stops(n - 1, via, to, from);
}

fn two_stops(n, from, to, via) {
    if n == 0 { return; }
    two_stops(n - 1, from, to, via);
    move_disk(from, via);
    one_stop(n - 1, to, from, via); // From the last peg, the first is the next one round.
    move_disk(via, to);
    two_stops(n - 1, from, to, via);
}
