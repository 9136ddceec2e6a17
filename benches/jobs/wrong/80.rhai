// Tower of Hanoi with a loop.
// Every other move is made by the smallest disk, which walks round in a circle.
// The moves in between are forced.

fn circle_for(n, from, to, via) {
    if n % 2 == 1 {
        return [from, via, to];
    } else {
        return [from, to, via];
    }
}

fn next_place(place) {
    let result = place + 1;
    if result == 3 {
        result = 0;
    }
    result
}

fn size_on(peg) {
    // an empty peg counts as a huge disk
    if height(peg) == 0 {
        return 1000;
    }
    top(peg)
}

fn forced_move(a, b) {
    if size_on(a) < size_on(b) {
        move_disk(a, b);
    } else {
        move_disk(b, a);
    }
}

fn moves_needed(n) {
    let total = 0;
    for i in 0..n {
        total = total * 2 + 1;
    }
    total
}

fn solve(n, from, to, via) {
    let circle = circle_for(n, from, to, via);
    let place = 0;
    let done = 0;
    let total = moves_needed(n);

    while done < total {
        if done % 2 == 0 {
            let next = next_place(place);
            move_disk(circle[place], circle[next]);
            place = next;
        } else {
            let first = next_place(place);
            let second = next_place(first);
            forced_move(circle[first], circle[second]);
        }
        done += 1;
    }

    if is_solved() {
        print("finished");
    }
}
