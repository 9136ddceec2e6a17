fn solve(n, from, to, via) {
    if n == 1 {
        move_disk(from, to);
        return; // Without this, the lines below would run as well.
    }
    solve(n - 1, from, via, to);
    move_disk(from, to);
    solve(n - 1, via, to, from); // The smaller disks are on the spare peg.
}
