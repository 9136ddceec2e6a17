"""Runs the cells of a notebook's answer. As in Jupyter, an error ends only its own cell."""

from __future__ import annotations

import _ast

from hanoi_cells import Cell, Notebook
from hanoi_errors import error_in, excused, places, raised
from hanoi_follow import IS_COROUTINE
from hanoi_load import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hanoi_errors import Ending
    from hanoi_run import Run


class FailedCell:
    def __init__(self, cell: Cell, ending: Ending, events: int, is_inside_a_function: bool) -> None:
        self.cell, self.ending, self.is_inside_a_function = cell, ending, is_inside_a_function
        # How many events there were when it failed.
        self.events = events


class NotebookRun:
    def __init__(self, run: Run, names: dict[str, Any]) -> None:
        self.follower, self.names = run.follower, names
        self.notebook = Notebook(run.job["units"])
        self.codes = {cell: self.compile(cell) for cell in self.notebook.cells}
        self.current: Cell | None = None
        self.sound: list[Cell] = []
        self.failed: list[FailedCell] = []
        # First, since the other reviews are of the error that this one picks.
        run.reviews.insert(0, self.review)

    def compile(self, cell: Cell) -> Any:
        return compiled(_ast.Module(self.notebook.statements(cell), []), cell.unit["name"], may_await=True)

    def run(self) -> None:
        """From top to bottom. Then come the cells that stood above something that they need."""
        waiting = self.notebook.cells
        while waiting:
            too_early = [cell for cell in waiting if not self.run_cell(cell, may_wait=True)]
            too_early = [cell for cell in too_early if not self.is_repeated(cell)]
            if too_early == waiting:
                self.run_cell(too_early.pop(0), may_wait=False)
            waiting = too_early
        self.current = None

    def is_repeated(self, cell: Cell) -> bool:
        return bool(cell.uses & self.notebook.functions) and self.notebook.is_scratch(cell, self.sound)

    def run_cell(self, cell: Cell, may_wait: bool) -> bool:
        """False if it needs a name that another cell has yet to make. Then nothing of it is kept."""
        follower, self.current = self.follower, cell
        follower.close_unwound()
        follower.gather_prints(0)
        start, answers = len(follower.events), follower.answers[:]
        try:
            self.execute(self.codes[cell])
        except SystemExit:
            pass
        except Exception as error:
            ending = raised(error, follower.own_files)
            others = [other for other in self.notebook.cells if other is not cell]
            is_too_early = may_wait and any(makes(other, missing_name(ending)) for other in others)
            if is_too_early or self.notebook.is_draft(cell):
                self.forget(start, answers if is_too_early else None)
                return not is_too_early
            follower.gather_prints(0)
            depth = sum(file in follower.own_files for file, _ in places(error))
            self.failed.append(FailedCell(cell, ending, len(follower.events), depth > 1))
            return True
        if cell in self.notebook.answer and cell.tree:
            self.sound.append(cell)
        return True

    def execute(self, code: Any) -> None:
        coroutine = eval(code, self.names)
        if code.co_flags & IS_COROUTINE:
            __import__("asyncio").run(coroutine)

    def forget(self, start: int, answers: list[str] | None) -> None:
        """Drops the events since the start. What was answered is given back, or else stays on record."""
        follower = self.follower
        follower.close_unwound()
        follower.gather_prints(0)
        kept = ["peg_list"] if answers is not None else ["peg_list", "answer"]
        follower.events[start:] = [event for event in follower.events[start:] if next(iter(event)) in kept]
        follower.answers = follower.answers if answers is None else answers

    def review(self, ending: Ending) -> Ending:
        """The run ends with the first error that the answer cannot do without."""
        failures = list(self.failed)
        if self.current and ending not in ("finished", "asked"):
            failures.append(FailedCell(self.current, ending, len(self.follower.events), True))
        for failure in failures:
            is_scratch = self.notebook.is_scratch(failure.cell, self.sound)
            if is_scratch and not failure.is_inside_a_function and not self.is_missed(failure, failures):
                continue
            del self.follower.events[failure.events :]
            is_unsure = (is_scratch and failure.is_inside_a_function) or self.notebook.is_draft(failure.cell)
            if is_unsure or not self.notebook.is_surely_the_answer(failure.cell):
                return excused(failure.ending, "cell", failure.cell.unit["first_line"])
            return failure.ending
        return ending

    def is_missed(self, failure: FailedCell, failures: list[FailedCell]) -> bool:
        """Whether another cell failed for want of a name that this one should have made."""
        return any(makes(failure.cell, missing_name(other.ending)) for other in failures if other is not failure)


def missing_name(ending: Ending) -> str | None:
    error = error_in(ending)
    is_missing = error.get("kind") == "NameError" and "'" in error["message"]
    return str(error["message"].split("'")[1]) if is_missing else None


def makes(cell: Cell, name: str | None) -> bool:
    return name is not None and (name in cell.binds or bool(cell.imports({name})))
