# This solver has two mistakes.

from hanoi_course import move_disk, try_it


def solve(n, source, target, spare):
    if n == 1:
        move_disk(source, target)
    solve(n - 1, source, spare, target)
    move_disk(source, target)
    solve(n - 1, source, target, spare)


# This runs when you start the file yourself. Leave it as it is.
if __name__ == "__main__":
    try_it(solve)
