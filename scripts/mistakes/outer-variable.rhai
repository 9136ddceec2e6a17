// A function cannot see the list outside it.
let moves = [];
fn solve(n, from, to, via) {
    if n == 0 { return; }
    solve(n - 1, from, via, to);
    moves.push([from, to]);
    solve(n - 1, via, to, from);
}
