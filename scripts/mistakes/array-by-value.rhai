// Each call adds to its own copy of the list.
fn solve(n, from, to, via) {
    let moves = [];
    gather(n, from, to, via, moves);
    moves
}

fn gather(n, from, to, via, moves) {
    if n == 0 { return; }
    gather(n - 1, from, via, to, moves);
    moves.push([from, to]);
    gather(n - 1, via, to, from, moves);
}
