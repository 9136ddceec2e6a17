fn solve(n, start, goal, temp) {
    if n == 0 {
        return;
    }
    solve(n - 1, start, temp, goal)
    move_disk(start, temp);
    solve(n - 1, temp, goal, start);
}
