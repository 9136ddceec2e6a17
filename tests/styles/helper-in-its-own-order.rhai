fn solve(n, from, to, via) {
    carry(via, from, n, to);
}
fn carry(x, y, k, z) {
    if k <= 0 { return; }
    carry(z, y, k - 1, x);
    move_disk(y, z);
    carry(y, x, k - 1, z);
}
