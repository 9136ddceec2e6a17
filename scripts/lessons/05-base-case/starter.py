# This is the last lesson's answer, but there is no move_tower any more.

from hanoi_course import move_disk, try_it


def solve(n, source, target, spare):
    move_tower(n - 1, source, spare, target)
    move_disk(source, target)
    move_tower(n - 1, spare, target, source)


# This runs when you start the file yourself. Leave it as it is.
if __name__ == "__main__":
    try_it(solve)
