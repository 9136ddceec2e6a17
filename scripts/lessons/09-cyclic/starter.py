# Disks only go A to B, B to C and C to A.

from hanoi_course import move_disk, try_it


# The tower must go from A to C, which is two stops.
def solve(n, source, target, spare):
    two_stops(n, source, target, spare)


# For when target is the next peg after source.
def one_stop(n, source, target, spare):
    if n == 0:
        return


# For when the way leads from source over spare to target.
def two_stops(n, source, target, spare):
    if n == 0:
        return


# This runs when you start the file yourself. Leave it as it is.
if __name__ == "__main__":
    try_it(solve, rules="cyclic")
