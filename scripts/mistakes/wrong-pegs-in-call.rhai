// The smaller disks are sent to the goal, where they are in the way.
fn solve(n, from, to, via) {
    if n == 0 { return; }
    solve(n - 1, from, to, via);
    move_disk(from, to);
    solve(n - 1, via, to, from);
}
