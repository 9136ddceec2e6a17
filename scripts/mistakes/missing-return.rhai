// It also counts its moves, but the base case gives no count.
fn solve(n, from, to, via) {
    if n == 0 { return; }
    let moves = 1 + solve(n - 1, from, via, to);
    move_disk(from, to);
    return moves + solve(n - 1, via, to, from);
}
