# Gathers disks 1 to n on the peg target, wherever they lie.


def solve(n, target):
    if n == 0:
        return
    source = peg_of(n)  # Where the largest of them is.
