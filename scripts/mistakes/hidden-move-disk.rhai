// A function of the same name replaces the built-in one.
fn move_disk(from, to) {
    print("moving");
}

fn solve(n, from, to, via) {
    if n == 0 { return; }
    solve(n - 1, from, via, to);
    move_disk(from, to);
    solve(n - 1, via, to, from);
}
