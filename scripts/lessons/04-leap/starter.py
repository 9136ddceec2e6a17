# move_tower(n, source, target, spare)   moves a smaller tower
# move_disk(source, target)              moves one disk

from hanoi_course import move_disk, move_tower, try_it


def solve(n, source, target, spare):
    pass  # Put your lines in place of this one.


# This runs when you start the file yourself. Leave it as it is.
if __name__ == "__main__":
    try_it(solve)
