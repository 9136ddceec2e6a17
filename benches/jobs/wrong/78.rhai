// Homework 3
// Move n disks from one peg to another.
fn solve(n, from, to, via) {
    if n > 0 {
        solve(n - 1, from, via, to);
        move_disk("A", "C");
        solve(n - 1, via, to, from);
    }
}
