"""The learner's files and cells as code. They are read from memory, so the files themselves are never touched."""

from __future__ import annotations

import _ast
import sys
from importlib.machinery import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import ModuleType
    from typing import Any

WINDOWS = ("turtle", "tkinter", "Tkinter", "pygame", "graphics", "PyQt5", "PyQt6", "PySide6", "kivy", "wx", "curses")
# Magics that run the Python which they are given.
TIMERS = ("time", "timeit", "capture", "prun")
DEFINITIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef)


class NeedsWindow(BaseException):
    """Not an ImportError, which a program would catch."""


def parse(unit: dict[str, Any]) -> Any:
    """Blank lines in front give each line the number that it has in the whole source."""
    lines: list[str] = [""] * (unit["first_line"] - 1) + unit["text"].split("\n")
    first = next((index for index, line in enumerate(lines) if line.strip()), 0)
    if unit["is_cell"] and lines[first].strip().startswith("%%"):
        runs = lines[first].split()[0][2:] in TIMERS
        lines = [line if runs and index > first else "" for index, line in enumerate(lines)]
    if unit["is_cell"]:
        margin = lines[first][: len(lines[first]) - len(lines[first].lstrip())]
        lines = [line.removeprefix(margin).removeprefix(">>> ").removeprefix("... ") for line in lines]
    while True:
        try:
            return compile("\n".join(lines), unit["name"], "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
        except SyntaxError as error:
            # Python stumbles over a magic only where IPython would take it for one.
            if not (
                unit["is_cell"] and error.lineno and error.lineno <= len(lines) and unmagic(lines, error.lineno - 1)
            ):
                raise


def unmagic(lines: list[str], index: int) -> bool:
    text = lines[index].strip()
    indent = lines[index][: len(lines[index]) - len(lines[index].lstrip())]
    target, _, assigned = text.partition("=")
    is_assigned = target.strip().isidentifier() and assigned.strip().startswith(("%", "!"))
    name, _, rest = (assigned.strip() if is_assigned else text).partition(" ")
    if not (is_assigned or text.startswith(("%", "!", "?", ",", ";", "/", "pip ")) or text.endswith("?")):
        return False
    is_continued = text.endswith("\\")
    runs = name[1:] in TIMERS and rest and not rest.startswith("-") and not is_continued
    lines[index] = indent + (f"{target}= " if is_assigned else "") + (rest if runs else "None")
    while is_continued and index + 1 < len(lines):
        index += 1
        is_continued, lines[index] = lines[index].endswith("\\"), ""
    return True


def compiled(tree: Any, name: str) -> Any:
    return compile(tree, name, "exec", dont_inherit=True)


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


class Importer:
    """Serves the learner's own modules, and keeps windows shut."""

    def __init__(self, units: list[dict[str, Any]]) -> None:
        paths = {unit["name"].removesuffix(".py").removesuffix("/__init__"): unit for unit in units}
        self.units = {path.replace("/", "."): unit for path, unit in paths.items()}

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        is_package = any(other.startswith(f"{name}.") for other in self.units)
        if (name in self.units and not self.units[name]["is_main"]) or is_package:
            loader: Any = self
            return ModuleSpec(name, loader, is_package=is_package)
        if name in WINDOWS:
            raise NeedsWindow(name)
        return None

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if unit := self.units.get(module.__name__):
            module.__file__ = unit["name"]
            exec(compiled(parse(unit), unit["name"]), vars(module))


class Installed:
    """Sets up installed packages only when one is wanted, since that can take longer than Python's own start."""

    def find_spec(self, name: str, path: Any = None, _target: object = None) -> ModuleSpec | None:
        import site

        finder: Any = self
        sys.meta_path.remove(finder)
        site.main()
        return next(filter(None, (other.find_spec(name, path) for other in sys.meta_path)), None)
