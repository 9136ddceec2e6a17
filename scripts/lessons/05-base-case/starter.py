# This is the last lesson's answer, but there is no move_tower any more.


def solve(n, source, target, spare):
    move_tower(n - 1, source, spare, target)
    move_disk(source, target)
    move_tower(n - 1, spare, target, source)
