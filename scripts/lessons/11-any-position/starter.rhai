// Gathers disks 1 to n on the peg `to`, wherever they lie.

fn solve(n, to) {
    if n == 0 { return; }
    let from = peg_of(n); // Where the largest of them is.

}
