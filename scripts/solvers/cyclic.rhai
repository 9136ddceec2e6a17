// Check with: --rules cyclic
// Disks only go A to B, B to C and C to A, so a tower travels one stop or two.
fn solve(n, from, to, via) {
    let next = #{ A: "B", B: "C", C: "A" };
    if next[from] == to { one_stop(n, from, to, via); } else { two_stops(n, from, to, via); }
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
    one_stop(n - 1, to, from, via);
    move_disk(via, to);
    two_stops(n - 1, from, to, via);
}
