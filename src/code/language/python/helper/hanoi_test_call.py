"""Runs a teacher's call, in place of the program's own questions and demonstrations."""

from __future__ import annotations

import _ast
import sys

from hanoi_call import IMPORTS, top_level
from hanoi_errors import LONGEST_MESSAGE, message_of, places
from hanoi_load import DEFINITIONS, compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hanoi_run import Run

FILE = "<call>"


def call(run: Run, names: dict[str, Any]) -> None:
    set_up(run, names)
    sys.settrace(run.follower.enter)
    try:
        exec(compile(run.job["test_call"]["code"], FILE, "exec", dont_inherit=True), names)
    except Exception as error:
        sys.settrace(None)
        if any(file in run.follower.own_files for file, _ in places(error)):
            raise
        run.end({"call_failed": f"{type(error).__name__}: {message_of(error)}"[:LONGEST_MESSAGE]})


def set_up(run: Run, names: dict[str, Any]) -> None:
    """Runs the rest of the top level. Its steps count, and what it prints does not."""
    follower, units = run.follower, run.job["units"]
    sys.settrace(lambda frame, *_: follower.count if frame.f_code.co_filename in follower.own_files else None)
    for statement in top_level(units):
        if statement.lineno in run.job["demonstrations"]:
            continue
        try:
            exec(compiled(_ast.Module([statement], []), units[0]["name"]), names)
        except Exception:
            # Any other statement may only have needed a demonstration.
            if isinstance(statement, (*DEFINITIONS, _ast.ClassDef, *IMPORTS)):
                raise
    run.terminal.flush()
    follower.printed.clear()
    follower.events.clear()
    follower.depth = 0
