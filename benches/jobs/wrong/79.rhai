fn either_way(a, b) {
    if can_move(a, b) {
        move_disk(a, b);
    } else {
        move_disk(b, a);
    }
}

fn solve(n, from, to, via) {
    let x = to;
    let y = via;
    if n % 2 == 0 {
        x = via;
        y = to;
    }
    let total = 2 ** n - 1;
    for i in 1..total {
        if i % 3 == 1 {
            either_way(from, x);
        } else if i % 3 == 2 {
            either_way(from, y);
        } else {
            either_way(x, y);
        }
    }
}
