# move_tower(how_many, start, goal, spare)   moves a smaller tower
# move_disk(start, goal)                     moves one disk


def solve(n, source, target, spare):
    pass  # Put your lines in place of this one.
