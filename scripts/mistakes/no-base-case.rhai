// Nothing ever stops the calls.
fn solve(n, here, goal, spare) {
    solve(n - 1, here, spare, goal);
    move_disk(here, goal);
    solve(n - 1, spare, goal, here);
}
