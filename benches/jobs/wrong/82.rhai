fn tower(n, from, to) {
    if n == 1 { return; }
    let other = spare(from, to);
    tower(n - 1, from, other);
    move_disc(from, to);
    tower(n - 1, other, to);
}

tower(disks(), source(), target());
