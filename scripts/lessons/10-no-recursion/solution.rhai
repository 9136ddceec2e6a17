fn move_between(a, b) {
    if can_move(a, b) { move_disk(a, b); } else { move_disk(b, a); }
}

fn solve(n, from, to, via) {
    let first = to;
    let second = via;
    if n % 2 == 0 { first = via; second = to; }

    while !is_solved() {
        let turn = move_count() % 3;
        if turn == 0 { move_between(from, first); }
        if turn == 1 { move_between(from, second); }
        if turn == 2 { move_between(first, second); }
    }
}
