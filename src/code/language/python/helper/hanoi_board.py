"""The board that a lesson's program moves on. The tool judges the moves itself, from their events."""

from __future__ import annotations

import builtins
import sys

from hanoi_follow import Follower

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class NotYet(Exception):
    """Its message is shown to the learner as it stands."""


class LessonBoard:
    def __init__(self, board: dict[str, Any], follower: Follower) -> None:
        self.board, self.follower = board, follower
        self.stacks: dict[str, list[int]] = dict(zip("ABCDEFGH", board["start"]))
        self.moves = 0

    def peg(self, name: object) -> str:
        letter = dict(zip("12345678", self.stacks)).get(str(name), str(name).upper())
        if letter not in self.stacks:
            raise NotYet(f"there is no peg {name}: the pegs are {', '.join(self.stacks)}")
        return letter

    def move_disk(self, source: object, target: object) -> None:
        self.follower.note({"move": [str(source)[:40], str(target)[:40], self.follower.own_line()]})
        try:
            is_legal = self.can_move(source, target)
        except NotYet:
            is_legal = False
        if is_legal:
            self.stacks[self.peg(target)].append(self.stacks[self.peg(source)].pop())
            self.moves += 1
        elif not self.board["is_lenient"]:
            self.follower.end("finished")

    def can_move(self, source: object, target: object) -> bool:
        source, target = self.peg(source), self.peg(target)
        taken, below = self.stacks[source][-1:], self.stacks[target][-1:]
        return source + target in self.board["moves"] and bool(taken) and (not below or taken < below)

    def disks(self) -> int:
        return sum(map(len, self.stacks.values()))

    def is_solved(self) -> bool:
        return len(self.stacks[self.board["goal"]]) == self.disks()

    def move_count(self) -> int:
        return self.moves

    def peg_of(self, disk: int) -> str:
        for peg, stack in self.stacks.items():
            if disk in stack:
                return peg
        raise NotYet(f"there is no disk {disk}: this puzzle has {self.disks()}")

    def spare_peg(self, first: object, second: object) -> str:
        taken = {self.peg(first), self.peg(second)}
        if len(taken) == 1:
            raise NotYet("spare_peg(a, b) needs two different pegs")
        return next(peg for peg in self.stacks if peg not in taken)

    def followed(self, function: Callable[..., None]) -> Callable[..., None]:
        """Makes a call of the lesson's own code show among the learner's calls."""

        def call(*arguments: object) -> None:
            shown = [self.follower.argument(value) for value in arguments]
            self.follower.note({"call": [function.__name__, shown, self.follower.own_line()]})
            function(*arguments)
            self.follower.note({"return": None})

        return call

    def furnish(self, names: dict[str, Any]) -> None:
        offered = "move_disk can_move disks is_solved move_count peg_of spare_peg followed"
        vars(builtins).update({name: getattr(self, name) for name in offered.split()}, NotYet=NotYet)
        exec(compile(self.board["appendix"], "<lesson>", "exec"), names)
        # A lesson's file imports from this module, so that it can run by itself too. Here it gets the tool's board.
        module = sys.modules["hanoi_course"] = type(sys)("hanoi_course")
        vars(module).update({name: getattr(self, name) for name in offered.split()}, try_it=lambda *_, **__: None)
        if "move_tower" in names:
            vars(module).update(move_tower=names["move_tower"])
