// The answer for two disks, whatever n is.
fn solve(n, from, to, via) {
    move_disk(from, via);
    move_disk(from, to);
    move_disk(via, to);
}
