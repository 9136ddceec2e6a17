# Gathers disks 1 to n on the peg target, wherever they lie.

from hanoi_course import move_disk, peg_of, spare_peg, try_it


def solve(n, target):
    if n == 0:
        return
    source = peg_of(n)  # Where the largest of them is.


# This runs when you start the file yourself. Leave it as it is.
if __name__ == "__main__":
    try_it(solve, start="BCA")
