def solve(n, source, target, spare):
    if n == 1:
        move_disk(source, target)
        return  # Without this, the lines below would run as well.
    solve(n - 1, source, spare, target)
    move_disk(source, target)
    solve(n - 1, spare, target, source)  # The smaller disks are on the spare peg.
