// gives back the moves as pairs
fn solve(n, from, to, via) {
    let moves = [];
    if n > 0 {
        solve(n - 1, from, via, to);
        moves.push([from, to]);
        solve(n - 1, via, to, from);
    }
    return moves;
}
