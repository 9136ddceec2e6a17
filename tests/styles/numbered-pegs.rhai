fn tower(k, a, b) {
    if k < 1 { return; }
    tower(k - 1, a, 6 - a - b);
    move_disk(a, b);
    tower(k - 1, 6 - a - b, b);
}
tower(disks(), 1, 3);
