# Moves n disks from one end peg to the other. spare is the middle peg.


def solve(n, source, target, spare):
    if n == 0:
        return
    solve(n - 1, source, spare, target)
    move_disk(source, target)
    solve(n - 1, spare, target, source)
