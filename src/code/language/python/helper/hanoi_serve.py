"""Answers each line of JSON with one of its own. Every run gets a fresh fork of this process."""

from __future__ import annotations

import _ast
import json
import os
import sys

from hanoi_errors import excused, helper_fault
from hanoi_imports import helper_for
from hanoi_load import UNREADABLE, compiled, parse, routines, walk
from hanoi_run import Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO, NoReturn

    from hanoi_errors import Ending

HAS_ANSWERED = 86
# Loading these does nothing else, so it is done once and not in each run.
HARMLESS = """abc argparse asyncio copy dataclasses datetime doctest enum fileinput functools heapq itertools logging
math pprint queue random shutil string subprocess threading timeit typing unittest"""


def outline(units: list[dict[str, Any]]) -> object:
    found = []
    if units[0]["is_cell"]:
        notebook = __import__("hanoi_notebook").Notebook(units)
        if cell := notebook.broken_cell():
            ending = unreadable(cell.syntax_error, cell.unit)
            return {"Err": ending if notebook.is_surely_the_answer(cell) else excused(ending, "cell")}
    for unit in units:
        try:
            tree = parse(unit)
            compiled(tree, unit["name"], may_await=unit["is_cell"])
        except UNREADABLE as error:
            if unit["is_main"] and not unit["is_cell"]:
                return {"Err": unreadable(error, unit)}
            continue
        found += [{**routine, "is_nested": routine["is_nested"] or not unit["is_main"]} for routine in routines(tree)]
        preload(tree, units)
    return {"Ok": found}


def unreadable(error: BaseException, unit: dict[str, Any]) -> Ending:
    message, line = getattr(error, "msg", str(error)), getattr(error, "lineno", None) or 0
    ending = {"raised": {"kind": type(error).__name__, "message": message, "line": line}}
    return excused(ending, "python2") if unit.get("is_python_2") else ending


def preload(tree: Any, units: list[dict[str, Any]]) -> None:
    """Loads once, in this process, what every run would load."""
    own = {unit["name"].removesuffix(".py") for unit in units if not unit["is_main"]}
    imports = (node for node in walk(tree) if isinstance(node, (_ast.Import, _ast.ImportFrom)))
    named = {getattr(node, "module", None) or alias.name for node in imports for alias in node.names} - own
    for name in sorted(named.intersection(HARMLESS.split())):
        __import__(name)
    for name in filter(None, map(helper_for, [*named, *sys.modules])):
        __import__(name)


def answer(request: dict[str, Any], answers: BinaryIO) -> None:
    def send(reply: object) -> None:
        write_line(reply, answers)

    if request.get("call"):
        __import__("hanoi_call")
    if request.get("test_call"):
        __import__("hanoi_test_call")
    if "cells" in request:
        notebook = __import__("hanoi_cells").Notebook(request["cells"])
        send([notebook.text_of_the_answer(cell) for cell in notebook.cells])
    elif "steps" not in request:
        send(outline(request["units"]))
    elif not hasattr(os, "fork") or (child := os.fork()) == 0:
        perform(request, send)
    elif os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != HAS_ANSWERED:
        send({"events": [], "ending": "crashed"})


def write_line(reply: object, answers: BinaryIO) -> None:
    # A text may hold half of a surrogate pair, which is not valid in JSON even if it is escaped.
    text = json.dumps(reply, ensure_ascii=False, separators=(",", ":"))
    answers.write(text.encode(errors="replace") + b"\n")
    answers.flush()


def perform(job: dict[str, Any], send: Callable[[object], None]) -> NoReturn:
    runner, leave = os.getpid(), os._exit

    def answer_and_leave(reply: object) -> NoReturn:
        if os.getpid() == runner:
            send(reply)
        leave(HAS_ANSWERED)

    try:
        Run(job, answer_and_leave).perform()
    except Exception as error:
        answer_and_leave({"events": [], "ending": helper_fault(error)})
    finally:
        leave(1)


def serve() -> None:
    # The learner's code must find neither the requests nor the answers on its standard streams.
    requests, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    write_line(sys.version_info[:2], answers)
    for line in requests:
        answer(json.loads(line), answers)
