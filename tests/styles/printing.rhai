fn solve(n, from, to, via) {
    if n == 0 { return; }
    solve(n - 1, from, via, to);
    print(`Move disk ${n} from ${from} to ${to}`);
    solve(n - 1, via, to, from);
}
