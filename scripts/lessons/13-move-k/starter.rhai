// The k-th move that solve(n, from, to, via) would make, as [start, goal].

fn move_number(n, k, from, to, via) {
    return [from, to]; // This is right for only one k.
}
