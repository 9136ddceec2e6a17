def solve(n, start, goal, spare):
    if n == 1:
        move_disk(start, goal)
        return  # Without this, the lines below would run as well.
    solve(n - 1, start, spare, goal)
    move_disk(start, goal)
    solve(n - 1, spare, goal, start)  # The smaller disks are on the spare peg.
