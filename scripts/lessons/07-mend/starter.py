# This solver has two mistakes.


def solve(n, start, goal, spare):
    if n == 1:
        move_disk(start, goal)
    solve(n - 1, start, spare, goal)
    move_disk(start, goal)
    solve(n - 1, start, goal, spare)
