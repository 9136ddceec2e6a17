"""Calls one of the learner's functions, in place of the program's top level."""

from __future__ import annotations

import _ast
import sys

from hanoi_load import DEFINITIONS, compiled, parse, walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from hanoi_follow import Follower

IMPORTS, ASSIGNMENTS = (_ast.Import, _ast.ImportFrom), (_ast.Assign, _ast.AnnAssign)


def call(job: dict[str, Any], names: dict[str, Any], follower: Follower) -> None:
    wanted = job["call"]
    set_up(job, names, follower)
    arguments = [value["peg_list"][1] if isinstance(value, dict) else value for value in wanted["arguments"]]
    if follower.peg_lists:
        peg_lists = dict(sorted(value["peg_list"] for value in wanted["arguments"] if isinstance(value, dict)))
        follower.peg_lists.look(lambda: peg_lists)
    sys.settrace(follower.enter)
    holder = names[wanted["owner"]] if wanted["owner"] else None
    if holder and wanted["construct"] is not None:
        holder = names["self"] = holder(*wanted["construct"])
    function = names[wanted["function"]] if holder is None else getattr(holder, wanted["function"])
    code = getattr(function, "__code__", None)
    keywords = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount] if code else ()
    plain = code.co_argcount - hasattr(function, "__self__") if code and keywords else len(arguments)
    result = function(*arguments[:plain], **dict(zip(keywords, arguments[plain:])))
    if hasattr(type(result), "__await__"):
        result = __import__("asyncio").run(result)
    if hasattr(type(result), "__next__"):
        result = list(result)
    follower.result("", next(filter(may_hold_moves, [result, *arguments]), result))


def may_hold_moves(value: object) -> bool:
    return isinstance(value, list) and not all(isinstance(item, int) for item in value)


def set_up(job: dict[str, Any], names: dict[str, Any], follower: Follower) -> None:
    """Runs only those statements of the top level that set things up. Their steps count, and their calls do not."""
    sys.settrace(lambda frame, *_: follower.count if frame.f_code.co_filename in follower.own_files else None)
    for statement in top_level(job["units"]):
        if sets_up(statement, job["call"]["function"]):
            try:
                exec(compiled(_ast.Module([statement], []), job["units"][0]["name"]), names)
            except Exception:
                if not isinstance(statement, ASSIGNMENTS):
                    raise
    follower.depth = 0


def top_level(units: list[dict[str, Any]]) -> Iterator[Any]:
    if units[0]["is_cell"]:
        from hanoi_cells import Notebook

        notebook = Notebook(units)
        return (statement for cell in notebook.cells for statement in notebook.statements(cell))
    return iter(parse(units[0]).body)


def sets_up(statement: Any, function: str) -> bool:
    if isinstance(statement, ASSIGNMENTS):
        used = {getattr(node, "id", None) or getattr(node, "attr", None) for node in walk(statement)}
        return not used & {function, "input", "raw_input", "argv", "stdin"}
    if isinstance(statement, _ast.Try):
        return all(isinstance(inner, IMPORTS) for inner in statement.body)
    return isinstance(statement, (*DEFINITIONS, _ast.ClassDef, *IMPORTS))
