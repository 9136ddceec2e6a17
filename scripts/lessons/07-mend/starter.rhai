// This solver has two mistakes.

fn solve(n, from, to, via) {
    if n == 1 {
        move_disk(from, to);
    }
    solve(n - 1, from, via, to);
    move_disk(from, to);
    solve(n - 1, from, to, via);
}
