"""The learner's files and cells as code. They are read from memory, so the files themselves are never touched."""

from __future__ import annotations

import _ast
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

DEFINITIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef)
UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
# As since Python 3.14, annotations are not evaluated. So they may name any type, in any version's way.
LAZY_ANNOTATIONS: int = annotations.compiler_flag
# A text that parses and has none of these is not looked at for Python 2.
HINTS_OF_PYTHON_2 = ("raw_input", "xrange", "python2")


def parse(unit: dict[str, Any]) -> Any:
    """The unit's syntax tree. If it had to be read as Python 2, the unit is marked so."""
    tree = parse_as_written(unit)
    if sys.version_info >= (3, 12) and "yield" in unit["text"]:
        __import__("hanoi_generators").close_dropped_generators(tree)
    return tree


def parse_as_written(unit: dict[str, Any]) -> Any:
    # Blank lines in front give each line the number that it has in the whole source.
    text = "\n" * (unit["first_line"] - 1) + unit["text"]
    if not unit["is_cell"] and not any(hint in text for hint in HINTS_OF_PYTHON_2):
        try:
            return tree_of(text, unit["name"])
        except SyntaxError:
            pass
    from hanoi_python2 import parse_either_python

    return parse_either_python(text, unit)


def tree_of(text: str, name: str) -> Any:
    return compile(text, name, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)


def compiled(tree: Any, name: str, may_await: bool = False) -> Any:
    make_empty_loops_count(tree)
    flags = LAZY_ANNOTATIONS | (_ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if may_await else 0)
    return compile(tree, name, "exec", flags, dont_inherit=True)


def make_empty_loops_count(node: Any) -> None:
    """`while True: pass` is one jump to itself, which some Pythons do not trace. An empty list is made in it."""
    if isinstance(node, _ast.While) and isinstance(node.test, _ast.Constant) and node.body[0].lineno == node.lineno:
        node.body.insert(0, tree_of("\n" * (node.lineno - 1) + "[]", "").body[0])
    for field in ("body", "orelse", "handlers", "finalbody", "cases"):
        for inner in getattr(node, field, ()):
            make_empty_loops_count(inner)


def children(node: Any) -> Iterator[Any]:
    for name in node._fields:
        value = getattr(node, name, None)
        yield from (item for item in (value if isinstance(value, list) else [value]) if isinstance(item, _ast.AST))


def walk(node: Any) -> Iterator[Any]:
    yield node
    for child in children(node):
        yield from walk(child)


def routines(node: Any, owner: str | None = None, is_nested: bool = False) -> Iterator[dict[str, Any]]:
    for child in children(node):
        if isinstance(child, DEFINITIONS):
            given = child.args.posonlyargs + child.args.args
            keywords = zip(child.args.kwonlyargs, child.args.kw_defaults)
            required = len(given) - len(child.args.defaults)
            is_static = any(getattr(mark, "id", "") == "staticmethod" for mark in child.decorator_list)
            yield {
                "name": child.name,
                "owner": owner,
                "takes_self": owner is not None and not is_static and bool(given),
                "is_constructor": child.name == "__init__",
                "is_nested": is_nested,
                "parameters": [{"name": one.arg, "is_optional": at >= required} for at, one in enumerate(given)]
                + [{"name": one.arg, "is_optional": default is not None} for one, default in keywords],
                "first_line": child.lineno,
                "last_line": child.end_lineno,
            }
            yield from routines(child, None, True)
        elif isinstance(child, _ast.ClassDef):
            yield from routines(child, child.name, is_nested)
        elif isinstance(child, _ast.stmt):
            yield from routines(child, owner, is_nested)
