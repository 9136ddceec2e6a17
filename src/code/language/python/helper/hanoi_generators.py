"""Shows a recursive call whose generator is dropped. Since Python 3.12, it would not be traced."""

from __future__ import annotations

import _ast

from hanoi_load import tree_of, walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# What older Pythons do when they close a generator that has not started.
CLOSING = "try: CALL.throw(GeneratorExit)\nexcept GeneratorExit: pass"


def close_dropped_generators(tree: Any) -> None:
    functions = [node for node in walk(tree) if isinstance(node, _ast.FunctionDef)]
    names = [function.name for function in functions]
    for function in functions:
        is_plain = not function.decorator_list and names.count(function.name) == 1
        if is_plain and is_a_generator(function):
            for node in list(walk(function)):
                for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
                    if isinstance(block, list):
                        block[:] = [closed(each) if calls(each, function.name) else each for each in block]


def is_a_generator(function: Any) -> bool:
    inside = [node for statement in function.body for node in walk(statement)]
    # A yield in an inner function would not be its own.
    has_inner_function = any(isinstance(node, (_ast.FunctionDef, _ast.AsyncFunctionDef)) for node in inside)
    return not has_inner_function and any(isinstance(node, (_ast.Yield, _ast.YieldFrom)) for node in inside)


def calls(statement: Any, name: str) -> bool:
    if not isinstance(statement, _ast.Expr) or not isinstance(statement.value, _ast.Call):
        return False
    called: Any = statement.value.func
    is_on_self = isinstance(called, _ast.Attribute) and getattr(called.value, "id", "") == "self"
    return bool(name == (called.attr if is_on_self else getattr(called, "id", "")))


def closed(statement: Any) -> Any:
    closing = tree_of(CLOSING, "").body[0]
    for node in walk(closing):
        if hasattr(node, "lineno"):
            node.lineno = node.end_lineno = statement.lineno
            node.col_offset = node.end_col_offset = 0
    closing.body[0].value.func.value = statement.value
    return closing
