fn tower(k, a, b) {
    if k == 0 { return; }
    let c = spare(a, b);
    tower(k - 1, a, c);
    move_disk(a, b);
    tower(k - 1, c, b);
}
tower(disks(), source(), target());
