# Moves n disks from one end peg to the other. spare is the middle peg.

from hanoi_course import move_disk, try_it


def solve(n, source, target, spare):
    if n == 0:
        return
    solve(n - 1, source, spare, target)
    move_disk(source, target)
    solve(n - 1, spare, target, source)


# This runs when you start the file yourself. Leave it as it is.
if __name__ == "__main__":
    try_it(solve, rules="adjacent")
