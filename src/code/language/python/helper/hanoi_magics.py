"""What a notebook adds to Python, and leaves behind in a file that was exported from one."""

from __future__ import annotations

import builtins
import sys

from hanoi_load import compiled, tree_of, walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hanoi_run import Run

# Magics that run the Python which they are given.
TIMERS = ("time", "timeit", "capture", "prun")


def parse_with_magics(text: str, unit: dict[str, Any]) -> Any:
    lines = text.split("\n")
    if unit["is_cell"]:
        lines = as_ipython_reads_a_cell(lines)
    while True:
        try:
            return tree_of("\n".join(lines), unit["name"])
        except SyntaxError as error:
            # Python stumbles over a magic only where IPython would take it for one.
            index = (error.lineno or 0) - 1
            if not (0 <= index < len(lines) and is_magic(lines[index], unit["is_cell"])):
                raise
            replace_magic(lines, index)


def as_ipython_reads_a_cell(lines: list[str]) -> list[str]:
    first = next((index for index, line in enumerate(lines) if line.strip()), 0)
    if lines[first].strip().startswith("%%"):
        runs = lines[first].split()[0][2:] in TIMERS
        lines = [line if runs and index > first else "" for index, line in enumerate(lines)]
    margin = indent_of(lines[first])
    return [line.removeprefix(margin).removeprefix(">>> ").removeprefix("... ") for line in lines]


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def split_assignment(line: str) -> tuple[str, str]:
    """`files = ` and `!ls`, or nothing and the whole line."""
    target, _, value = line.strip().partition("=")
    is_assigned = target.strip().isidentifier() and value.strip().startswith(("%", "!"))
    return (f"{target}= ", value.strip()) if is_assigned else ("", line.strip())


def is_magic(line: str, is_cell: bool) -> bool:
    assignment, text = split_assignment(line)
    if is_cell:
        return text.startswith(("%", "!", "?", ",", ";", "/", "pip ")) or text.endswith("?")
    # In a file, `done = !done` is a slip from another language.
    is_command = text.startswith(("%", "!")) and text.lstrip("%! ")[:1].isalpha() and not assignment
    return is_command or text.startswith("pip install ")


def replace_magic(lines: list[str], index: int) -> None:
    assignment, text = split_assignment(lines[index])
    name, _, rest = text.partition(" ")
    is_continued = text.endswith("\\")
    runs = name[1:] in TIMERS and rest and not rest.startswith("-") and not is_continued
    lines[index] = indent_of(lines[index]) + assignment + (rest if runs else "None")
    while is_continued and index + 1 < len(lines):
        index += 1
        is_continued, lines[index] = lines[index].endswith("\\"), ""


class Ignored:
    """Takes any call, such as `drive.mount(...)`, and does nothing."""

    def __getattr__(self, _name: str) -> Ignored:
        return self

    def __call__(self, *_arguments: object, **_options: object) -> Ignored:
        return self


class Shell(Ignored):
    """What `get_ipython()` gives. An export turns each magic into a call of it."""

    def run_line_magic(self, name: str, code: str) -> None:
        run_timed(name, code)

    def run_cell_magic(self, name: str, _options: str, code: str) -> None:
        run_timed(name, code)

    def magic(self, line: str) -> None:
        run_timed(*line.partition(" ")[::2])


def run_timed(magic: str, code: str) -> None:
    """Runs the code of a magic such as `%time`, as if it all stood on the line that gave it."""
    if magic in TIMERS and not code.startswith("-"):
        caller = sys._getframe(2)
        tree = tree_of(code, "<magic>")
        for node in walk(tree):
            node.lineno = node.end_lineno = caller.f_lineno
            node.col_offset = node.end_col_offset = 0
        exec(compiled(tree, caller.f_code.co_filename), caller.f_globals, caller.f_locals)


def install_builtins() -> None:
    vars(builtins).update(display=display, get_ipython=Shell)


def display(*shown: object, **_options: object) -> None:
    for value in shown:
        if not isinstance(value, Ignored):
            print(value)


def furnish_ipython(module: Any, _run: Run) -> None:
    """Serves as `IPython` and `google.colab`."""

    def anything(name: str) -> Ignored:
        if name.startswith("__"):
            raise AttributeError(name)
        return Ignored()

    vars(module).update(__getattr__=anything, get_ipython=Shell, clear_output=Ignored())
    if module.__name__.endswith(".display"):
        vars(module).update(display=display, Markdown=str)
