"""One run of the learner's program, in a process that ends with it."""

from __future__ import annotations

import _sitebuiltins
import builtins
import os
import sys

import hanoi_imports
from hanoi_clock import Clock
from hanoi_errors import excused, helper_fault, raised
from hanoi_follow import Follower
from hanoi_load import compiled, parse
from hanoi_terminal import Terminal
from hanoi_values import fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

    from hanoi_errors import Ending

STACK_FRAMES = 10_000


class Run:
    def __init__(self, job: dict[str, Any], answer: Callable[[object], NoReturn]) -> None:
        self.job, self.answer = job, answer
        self.follower = Follower(job, {unit["name"] for unit in job["units"]}, self.end)
        self.terminal, self.clock = Terminal(self.follower), Clock(self.follower)
        # What is still to be run when the top level is over.
        self.at_exit: list[Callable[[], None]] = [run_exit_functions]
        # Each may change the ending, since it knows what the tool had a hand in.
        self.reviews: list[Callable[[Ending], Ending]] = []
        self.is_ending = False

    def perform(self) -> NoReturn:
        main = sys.modules["__main__"] = type(sys)("__main__")
        main.__file__ = self.job["units"][0]["name"]
        self.furnish(vars(main))
        ending = self.attempt(lambda: self.run_program(vars(main)))
        for function in self.at_exit:
            ending = self.attempt(function) if ending == "finished" else ending
        sys.settrace(None)
        self.terminal.flush()
        if self.job["results"] and ending == "finished":
            self.report_lists(vars(main))
        self.end(ending)

    def furnish(self, names: dict[str, Any]) -> None:
        """Gives the program its terminal, its clock and its modules."""

        def limit_depth(depth: int) -> None:
            self.follower.most_depth = min(max(depth, 1000), self.job["depth"])

        units = self.job["units"]
        self.terminal.install()
        self.clock.install()
        hanoi_imports.install(self)
        sys.setrecursionlimit(STACK_FRAMES)
        vars(sys).update(setrecursionlimit=limit_depth, argv=[units[0]["name"], *self.job["arguments"]])
        vars(os).update(system=lambda _command: 0, _exit=lambda _status: self.end("finished"))
        vars(builtins).update(exit=_sitebuiltins.Quitter("exit", ""), quit=_sitebuiltins.Quitter("quit", ""))
        if any(unit["is_cell"] or "get_ipython" in unit["text"] for unit in units):
            __import__("hanoi_magics").install_builtins()
        if self.job["board"]:
            __import__("hanoi_board").LessonBoard(self.job["board"], self.follower).furnish(names)
        if "random" in sys.modules:
            sys.modules["random"].seed(0)

    def run_program(self, names: dict[str, Any]) -> None:
        main = self.job["units"][0]
        if self.job["test_call"]:
            __import__("hanoi_test_call").call(self, names)
        elif self.job["call"]:
            __import__("hanoi_call").call(self.job, names, self.follower)
        elif main["is_cell"]:
            notebook = __import__("hanoi_notebook").NotebookRun(self, names)
            sys.settrace(self.follower.enter)
            notebook.run()
        else:
            code = compiled(parse(main), main["name"])
            sys.settrace(self.follower.enter)
            exec(code, names)

    def attempt(self, action: Callable[[], None]) -> Ending:
        try:
            action()
        except SystemExit as leaving:
            if isinstance(leaving.code, str) and not self.job["drops_stderr"]:
                self.terminal.flush()
                self.follower.write(f"{leaving.code}\n".encode(errors="replace"))
        except BaseException as error:
            sys.settrace(None)
            return raised(error, self.follower.own_files)
        return "finished"

    def report_lists(self, names: dict[str, Any]) -> None:
        for name, value in list(names.items()):
            for field, held in [("", value), *fields(value).items()]:
                if issubclass(type(held), list) and not str(name).startswith("__"):
                    self.follower.result(f"{name}.{field}", held)

    def review_python_2(self, ending: Ending) -> Ending:
        is_translated = any(unit.get("is_python_2") for unit in self.job["units"])
        return excused(ending, "python2") if is_translated else ending

    def end(self, ending: Ending) -> NoReturn:
        sys.settrace(None)
        try:
            # Flushing may flood the screen, which leads here again.
            if not self.is_ending:
                self.is_ending = True
                self.terminal.flush()
            self.follower.gather_prints(0)
            for review in [*self.reviews, self.clock.review, self.review_python_2]:
                ending = review(ending)
        except Exception as error:
            ending = helper_fault(error)
        self.answer({"events": self.follower.events, "ending": ending})


def run_exit_functions() -> None:
    if "atexit" in sys.modules:
        sys.modules["atexit"]._run_exitfuncs()
