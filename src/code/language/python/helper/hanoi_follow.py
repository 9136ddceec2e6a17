"""Follows one run: counts its steps, and notes its prints, questions, calls and lines as events."""

from __future__ import annotations

import sys

from hanoi_errors import helper_fault
from hanoi_peg_lists import PegLists
from hanoi_values import SEQUENCES, describe, items, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any, NoReturn

IS_FUNCTION, IS_GENERATOR, IS_COROUTINE, IS_ASYNC_GENERATOR = 0x1, 0x20, 0x80, 0x200
CAN_RESUME = IS_GENERATOR | IS_COROUTINE | IS_ASYNC_GENERATOR
# A frame that ends at any other instruction has yielded or raised.
RETURNS = {(lambda: None).__code__.co_code[-2], (lambda value: value).__code__.co_code[-2]}
MOST_ITEMS_OF_A_RESULT = 1 << 23
MOST_VARIABLES = 32
SHOWN_VARIABLES = (int, str, *SEQUENCES)


def line_of(frame: FrameType | None) -> int:
    """0 stands for no line, and some instructions have none."""
    return (frame.f_lineno or 0) if frame else 0


class Follower:
    def __init__(self, job: dict[str, Any], own_files: set[str], end: Callable[[object], NoReturn]) -> None:
        self.job, self.own_files, self.end = job, own_files, end
        self.events: list[Any] = []
        self.steps_left: int = job["steps"]
        # What happens when the steps left fall below the checkpoint. Threads move it, to take turns.
        self.checkpoint = 0
        self.at_checkpoint: Callable[[], None] = lambda: end("endless")
        self.bytes_left: int = job["bytes"]
        self.most_events: int = job["events"]
        self.most_depth: int = min(1000, job["depth"])
        self.depth = 0
        self.answers: list[str] = job["answers"][::-1]
        self.has_answered = False
        self.wants_calls: bool = job["calls"]
        self.wants_lines: bool = job["lines"]
        self.peg_lists = PegLists(self.note) if job["peg_lists"] else None
        # The calls that have begun and not returned. A generator stays here while it waits.
        self.open: list[FrameType] = []
        self.unwound = 0
        self.yield_line: int | None = None
        self.printed: list[bytes] = []

    def note(self, event: object) -> None:
        self.gather_prints(0)
        self.events.append(event)
        if len(self.events) > self.most_events:
            self.end("flooded")

    def gather_prints(self, line: int) -> None:
        if self.printed:
            self.events.append({"print": [b"".join(self.printed).decode(errors="replace"), line]})
            self.printed.clear()

    def own_line(self) -> int:
        """The learner's line that is being run."""
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code.co_filename not in self.own_files:
            frame = frame.f_back
        return line_of(frame)

    def write(self, data: bytes) -> None:
        self.printed.append(data)
        if self.wants_calls or self.peg_lists:
            self.gather_prints(self.yield_line or self.own_line())
        self.bytes_left -= len(data)
        if self.bytes_left < 0:
            self.end("flooded")

    def read(self, is_all: bool) -> bytes:
        """The next answer, or all that are left."""
        sys.stdout.flush()
        if not self.answers:
            if self.job["input_ends"] or (is_all and self.has_answered):
                return b""
            self.end("asked")
        self.has_answered = True
        self.note({"answer": self.answers[-1]})
        return f"{self.answers.pop()}\n".encode() + (self.read(True) if is_all else b"")

    def enter(self, frame: FrameType, _event: str, _argument: object) -> Any:
        code = frame.f_code
        if code.co_filename not in self.own_files:
            return None
        self.depth += 1
        if self.depth > self.most_depth:
            self.end({"too_deep": line_of(frame.f_back)})
        if not self.wants_calls and not self.peg_lists:
            return self.count
        is_call = code.co_flags & IS_FUNCTION and (code.co_name == "<lambda>" or not code.co_name.startswith("<"))
        if self.wants_calls and is_call and not (code.co_flags & CAN_RESUME and frame in self.open):
            try:
                self.call(frame)
            except Exception as error:
                self.end(helper_fault(error))
        return self.follow

    def count(self, _frame: FrameType, event: str, _argument: object) -> Any:
        if event == "return":
            self.depth -= 1
        else:
            self.steps_left -= 1
            if self.steps_left < self.checkpoint:
                self.at_checkpoint()
        return self.count

    def call(self, frame: FrameType) -> None:
        code, caller, variables = frame.f_code, frame.f_back, frame.f_locals
        if self.peg_lists:
            self.peg_lists.look(lambda: variables)
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        arguments = [self.argument(variables.get(name)) for name in names]
        line = line_of(caller) if caller and caller.f_code.co_filename in self.own_files else 0
        self.close_unwound()
        self.open.append(frame)
        self.note({"call": [code.co_name.strip("<>"), arguments, line]})

    def argument(self, value: object) -> object:
        peg_list = self.peg_lists.name_of(value) if self.peg_lists and plain(value) is None else None
        described = describe(value)
        if peg_list is None:
            return described
        if not isinstance(described, dict):
            described = {"shown": str(described)}
        return {**described, "peg_list": peg_list}

    def follow(self, frame: FrameType, event: str, argument: object) -> Any:
        self.count(frame, event, argument)
        try:
            self.report(frame, event, argument)
        except Exception as error:
            # Raised from here, it would pass for the program's, and end the counting.
            self.end(helper_fault(error))
        return self.follow

    def report(self, frame: FrameType, event: str, argument: object) -> None:
        if self.peg_lists:
            self.peg_lists.look(lambda: frame.f_locals)
        if event == "return" and frame in self.open:
            self.leave(frame, argument)
        elif event == "line":
            self.close_unwound()
            is_innermost = self.open[-1] is frame if self.open else frame.f_code.co_name == "<module>"
            if is_innermost:
                self.yield_line = None
                if self.wants_lines:
                    self.note({"line": line_of(frame)})
                if self.job["variables"]:
                    self.variables(frame)

    def variables(self, frame: FrameType) -> None:
        """They are no events of the learner's, so they do not count against the allowance."""
        own = [(name, value) for name, value in frame.f_locals.items() if issubclass(type(value), SHOWN_VARIABLES)]
        shown = [[name, describe(value)] for name, value in own if type(name) is str and name[:1] != "_"]
        self.most_events += 1
        self.note({"variables": shown[:MOST_VARIABLES]})

    def leave(self, frame: FrameType, result: object) -> None:
        code = frame.f_code
        if code.co_code[frame.f_lasti] in RETURNS:
            while self.open.pop() is not frame:
                self.note({"return": None})
            self.unwound, self.yield_line = 0, None
            self.note({"return": describe(result)})
            if self.job["results"] and all(outer.f_code is not code for outer in self.open):
                self.result(code.co_name, result)
        elif code.co_flags & IS_GENERATOR:
            self.yield_line = self.yield_line or frame.f_lineno
        elif not code.co_flags & CAN_RESUME:
            self.unwound = len(self.open) - self.open.index(frame)

    def close_unwound(self) -> None:
        """Calls that an error ended count as under way until the program is seen to go on."""
        for _ in range(self.unwound):
            self.open.pop()
            self.note({"return": None})
        self.unwound = 0

    def result(self, name: str, value: Any) -> None:
        if issubclass(type(value), dict):
            value = list(dict.values(value))
        if issubclass(type(value), tuple):
            # As in `return moves, count`.
            value = next((item for item in items(value) or [] if issubclass(type(item), list)), value)
        if items(value) or (type(value) is str and value):
            self.note({"result": [name, describe(value, MOST_ITEMS_OF_A_RESULT, depth=3)]})
