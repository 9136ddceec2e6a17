# A solver for the Tower of Hanoi, in Python.
#
#   hanoi run solver.py      shows what it does with 3 disks
#   hanoi check solver.py    tries it with 1 to 8 disks


def move_disk(source: str, target: str) -> None:
    print(f"Move the top disk from {source} to {target}")


def solve(n: int, source: str, target: str, spare: str) -> None:
    """A promise: the top n disks of peg source end up on peg target. Peg spare is free to park disks on."""
    if n == 0:
        return  # With no disks there is nothing to do.

    # You may call solve itself for n - 1 disks, and trust it to keep its promise.

    # 1. Get the n - 1 smaller disks out of the way.

    # 2. Move the largest disk.

    # 3. Bring the smaller disks onto it.


solve(3, "A", "C", "B")
