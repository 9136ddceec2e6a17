// No recursion. Take the three pairs of pegs in turn: each pair allows exactly one move.
fn solve(n, from, to, via) {
    // The first disk goes to the goal when n is odd, and to the spare peg when n is even.
    let first = if n % 2 == 1 { to } else { via };
    let second = spare(from, first);
    let pairs = [[from, first], [from, second], [first, second]];
    while !is_solved() {
        let pair = pairs[move_count() % 3];
        if can_move(pair[0], pair[1]) {
            move_disk(pair[0], pair[1]);
        } else {
            move_disk(pair[1], pair[0]);
        }
    }
}
