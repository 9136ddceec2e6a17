fn solve(n, start, goal, temp) {
    switch n {
        0 => (),
        _ => {
            solve(n - 1, start, temp, goal);
            move_disk(start, goal);
            solve(n - 1, temp, goal, start);
        }
    }
}
