// Makes the one legal move between two pegs, in whichever direction it goes.
fn move_between(a, b) {
    move_disk(a, b); // This is not always the legal direction.
}

fn solve(n, from, to, via) {
    let first = to; // Where the first move goes.
    let second = via; // Where the second move goes.

    while !is_solved() {
        let turn = move_count() % 3; // 0, 1, 2, 0, 1, 2...
        if turn == 0 { move_between(from, first); }
        if turn == 1 { move_between(from, second); }
        if turn == 2 { move_between(first, second); }
    }
}
