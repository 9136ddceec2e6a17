// Disks only go A to B, B to C and C to A.

// The tower must go from A to C, which is two stops.
fn solve(n, from, to, via) {
    two_stops(n, from, to, via);
}

// For when `to` is the next peg after `from`.
fn one_stop(n, from, to, via) {
    if n == 0 { return; }

}

// For when the way leads from `from` over `via` to `to`.
fn two_stops(n, from, to, via) {
    if n == 0 { return; }

}
