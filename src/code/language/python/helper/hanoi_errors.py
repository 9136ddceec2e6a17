"""Errors as the endings of a run. The reasons for no verdict are worded in `no_verdict.rs`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # "finished", or an object such as {"too_deep": 4}: an `Ending` of the checker's.
    Ending = Any

LONGEST_MESSAGE = 300
HELPER_FILES = ("hanoi_", "standin_")
# These modules raise errors on the program's behalf.
ACTING_FOR_THE_PROGRAM = ("hanoi_board", "hanoi_call", "hanoi_python2", "hanoi_test_call")


def no_verdict(reason: str, message: str = "", line: int = 0) -> Ending:
    """No class of the program's can have a dot in its name."""
    return {"raised": {"kind": f"hanoi.{reason}", "message": message[:LONGEST_MESSAGE], "line": line}}


def has_verdict(ending: Ending) -> bool:
    return not error_in(ending).get("kind", "").startswith("hanoi.")


def error_in(ending: Ending) -> dict[str, Any]:
    """The kind, the message and the line, or nothing if no error ended the run."""
    return ending.get("raised", {}) if isinstance(ending, dict) else {}


def excused(ending: Ending, reason: str, line: int = 0) -> Ending:
    """The same ending, as one that is not known to be the learner's fault."""
    if ending in ("finished", "asked") or "call_failed" in ending or not has_verdict(ending):
        return ending
    if error := error_in(ending):
        return no_verdict(reason, f"{error['kind']}: {error['message']}", line or error["line"])
    return no_verdict(reason, "it did not end", line or (ending["too_deep"] if isinstance(ending, dict) else 0))


def helper_fault(error: BaseException) -> Ending:
    if isinstance(error, (MemoryError, RecursionError)):
        # The program used these up, and the helper only came next.
        return {"raised": {"kind": type(error).__name__, "message": str(error), "line": 0}}
    file, line = (places(error) or [("", 0)])[-1]
    return no_verdict("fault", f"{type(error).__name__} in {file}, line {line}: {message_of(error)}")


def raised(error: BaseException, own_files: set[str]) -> Ending:
    passed = places(error)
    line = next((line for file, line in reversed(passed) if file in own_files), 0)
    origin = passed[-1][0] if passed else ""
    kind, message = type(error).__name__, message_of(error)
    if isinstance(error, SyntaxError) and error.filename in own_files:
        line, message = error.lineno or 0, str(error.msg)
    elif isinstance(error, OSError):
        return no_verdict("system", message, line)
    elif origin.startswith("standin_") and origin not in own_files:
        return no_verdict("window", f"{kind}: {message}", line)
    elif origin.startswith(HELPER_FILES) and origin not in (*own_files, *ACTING_FOR_THE_PROGRAM):
        if not isinstance(error, (Misuse, EOFError, MemoryError, RecursionError)):
            return helper_fault(error)
    kind = "TypeError" if isinstance(error, Misuse) else kind
    return {"raised": {"kind": kind, "message": message[:LONGEST_MESSAGE], "line": line}}


class Misuse(TypeError):
    """A replacement refuses an argument, as the function that it replaces would."""


def places(error: BaseException) -> list[tuple[str, int]]:
    """The files and lines that an error came through, outermost first."""
    found, trace = [], error.__traceback__
    while trace:
        found.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno or 0))
        trace = trace.tb_next
    return found


def message_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""
