"""Answers each line of JSON with one of its own. Every run gets a fresh fork of this process."""

from __future__ import annotations

import _ast
import json
import os
import sys

from hanoi_load import compiled, parse, routines, walk
from hanoi_run import raised, run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

HAS_ANSWERED = 86
# Loading these does nothing else, so it is done once and not in each run.
HARMLESS = """abc argparse copy dataclasses datetime doctest enum fileinput functools heapq itertools logging math
pprint queue random shutil string threading timeit typing unittest"""


def newer_syntax(error: Exception) -> str | None:
    text = (getattr(error, "text", None) or "").strip()
    if sys.version_info < (3, 10) and text.startswith("match ") and text.endswith(":"):
        return "match needs Python 3.10"
    if sys.version_info < (3, 12) and str(error).startswith(("f-string: unmatched", "f-string expression part")):
        return "an f-string with its own quotes or a backslash in its braces needs Python 3.12"
    return None


def outline(units: list[dict[str, Any]]) -> object:
    found = []
    own = {unit["name"].removesuffix(".py") for unit in units if not unit["is_main"]}
    for unit in units:
        try:
            tree = parse(unit)
            compiled(tree, unit["name"])
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            if newer := newer_syntax(error):
                return {"Err": {"raised": {"kind": "NeedsNewer", "message": newer, "line": 0}}}
            if unit["is_main"]:
                return {"Err": raised(error, set())}
            continue
        found += [{**routine, "is_nested": routine["is_nested"] or not unit["is_main"]} for routine in routines(tree)]
        imports = (node for node in walk(tree) if isinstance(node, (_ast.Import, _ast.ImportFrom)))
        named = {getattr(node, "module", None) or alias.name for node in imports for alias in node.names}
        for name in sorted(named.intersection(HARMLESS.split()) - own):
            __import__(name)
    return {"Ok": found}


def serve() -> None:
    # The learner's code must find neither the requests nor the answers on its standard streams.
    requests, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb")
    nothing, leave = os.open(os.devnull, os.O_RDWR), os._exit

    def send(answer: object) -> None:
        answers.write(json.dumps(answer, separators=(",", ":")).encode() + b"\n")
        answers.flush()

    def perform(job: dict[str, Any]) -> NoReturn:
        runner = os.getpid()

        def answer_and_leave(answer: object) -> NoReturn:
            if os.getpid() == runner:
                send(answer)
            leave(HAS_ANSWERED)

        try:
            run(job, answer_and_leave)
        finally:
            leave(1)

    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    send(sys.version_info[:2])
    for line in requests:
        request = json.loads(line)
        if "steps" not in request:
            send(outline(request["units"]))
        elif not hasattr(os, "fork") or (child := os.fork()) == 0:
            perform(request)
        elif os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != HAS_ANSWERED:
            send({"events": [], "ending": "crashed"})
