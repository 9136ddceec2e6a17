fn solve(n, from, to, via) {
    if n == 0 { return []; }
    let first = solve(n - 1, from, via, to);
    let last = solve(n - 1, via, to, from);
    first + [[from, to]] + last
}
