// Check with: --rules adjacent
// Disks move between neighbours only, so each one stops on B between A and C.
fn solve(n, from, to, via) {
    if n == 0 { return; }
    if via == "B" {
        solve(n - 1, from, to, via);
        move_disk(from, via);
        solve(n - 1, to, from, via);
        move_disk(via, to);
        solve(n - 1, from, to, via);
    } else {
        solve(n - 1, from, via, to);
        move_disk(from, to);
        solve(n - 1, via, to, from);
    }
}
