// Moves nothing itself: it returns the moves as [from, to] pairs, and + joins the lists.
fn solve(n, from, to, via) {
    if n == 0 { return []; }
    let clear_the_way = solve(n - 1, from, via, to);
    let pile_back_on = solve(n - 1, via, to, from);
    clear_the_way + [[from, to]] + pile_back_on
}
