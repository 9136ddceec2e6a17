fn move_number(n, k, from, to, via) {
    let middle = 2 ** (n - 1); // The move of the largest disk.
    if k == middle { return [from, to]; }
    if k < middle { return move_number(n - 1, k, from, via, to); }
    return move_number(n - 1, k - middle, via, to, from);
}
