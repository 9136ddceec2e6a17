fn solve(n, from, to, via) {
    gather(n, from, to, via, [])
}
fn gather(k, a, b, c, moves) {
    if k == 0 { return moves; }
    moves = gather(k - 1, a, c, b, moves);
    moves.push([a, b]);
    moves = gather(k - 1, c, b, a, moves);
    moves
}
