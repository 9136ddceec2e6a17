"""Lets a lesson's file run by itself, as with the Run button of IDLE, Thonny or VS Code.

You need not read or change this file. Only `hanoi learn` checks your answer, and it does not use this one.
"""

from __future__ import annotations

from collections.abc import Callable

ALLOWED_MOVES = {
    "classic": ["AB", "BA", "AC", "CA", "BC", "CB"],
    "adjacent": ["AB", "BA", "BC", "CB"],
    "cyclic": ["AB", "BC", "CA"],
}


class NotAllowed(Exception):
    """A move that breaks the rules."""


class Board:
    def __init__(self, start: str = "AA", rules: str = "classic") -> None:
        """`start` has the peg of each disk, the smallest first."""
        self.pegs, self.allowed, self.moves = list(start), ALLOWED_MOVES[rules], 0

    def top(self, peg: str) -> int | None:
        return self.pegs.index(peg) + 1 if peg in self.pegs else None

    def objection(self, source: str, target: str) -> str | None:
        for peg in (source, target):
            if peg not in ("A", "B", "C"):
                return f"there is no peg {peg!r}: the pegs are A, B and C"
        disk, below = self.top(source), self.top(target)
        if source + target not in self.allowed:
            return f"a disk may not go from {source} to {target}"
        if disk is None:
            return f"peg {source} is empty, so there is no disk to take from it"
        if below is not None and below < disk:
            return f"disk {disk} cannot go on top of disk {below}, which is smaller"
        return None


board = Board()


def move_disk(source: str, target: str) -> None:
    if objection := board.objection(source, target):
        raise NotAllowed(objection)
    print(f"Move disk {board.top(source)} from {source} to {target}")
    board.pegs[board.pegs.index(source)] = target
    board.moves += 1
    if is_solved():
        print("The whole tower is on C.")


def move_tower(n: int, source: str, target: str, spare: str) -> None:
    if n >= disks():
        raise NotAllowed("move_tower can only move a tower that is smaller than yours")
    # Without recursion, so as not to give the next lesson away.
    pegs = [source, spare, target] if n % 2 else [source, target, spare]
    for k in range(1, 1 << n):
        move_disk(pegs[(k & (k - 1)) % 3], pegs[((k | (k - 1)) + 1) % 3])


def can_move(source: str, target: str) -> bool:
    return board.objection(source, target) is None


def disks() -> int:
    return len(board.pegs)


def peg_of(disk: int) -> str:
    return board.pegs[disk - 1]


def spare_peg(first: str, second: str) -> str:
    return next(peg for peg in "ABC" if peg not in (first, second))


def is_solved() -> bool:
    return all(peg == "C" for peg in board.pegs)


def move_count() -> int:
    return board.moves


def try_it(solve: Callable[..., object], start: str = "AAA", rules: str = "classic") -> None:
    """Calls a solver for the disks of `start`, with C as their goal."""
    global board
    board = Board(start, rules)
    pegs = ["C"] if solve.__code__.co_argcount == 2 else ["A", "C", "B"]
    try:
        solve(len(start), *pegs)
    except NotAllowed as error:
        print(f"Move {board.moves + 1} is not allowed: {error}.")
    except NameError as error:
        if "'move_tower'" not in str(error):
            raise
        print("There is no move_tower in this lesson. Let solve call itself in its place.")
    if not is_solved():
        print("The tower is not on C yet.")
