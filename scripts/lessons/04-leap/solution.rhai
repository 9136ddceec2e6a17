fn solve(n, from, to, via) {
    move_tower(n - 1, from, via, to); // The smaller disks wait on the spare peg.
    move_disk(from, to);
    move_tower(n - 1, via, to, from); // Now the start peg is the spare one.
}
