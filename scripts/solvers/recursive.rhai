// The classic solver. To move n disks, trust it with n - 1 of them, twice.
fn solve(n, from, to, via) {
    if n == 0 { return; }         // No disks: nothing to do.
    solve(n - 1, from, via, to);  // Park the smaller disks on the spare peg.
    move_disk(from, to);          // Now the largest is free to cross.
    solve(n - 1, via, to, from);  // Bring the smaller disks onto it.
}
