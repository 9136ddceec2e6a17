"""Reads Python 2 as Python 3, line for line, so that the lines keep their numbers."""

from __future__ import annotations

import _ast
import builtins
import functools
import re

from hanoi_load import tree_of, walk
from hanoi_magics import parse_with_magics

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

TOKEN = r"""(?sx) \#[^\n]* | \\\n | <> | >>
    | [a-zA-Z]{0,2} (?: \"{3}(?:\\.|.)*?\"{3} | '{3}(?:\\.|.)*?'{3} | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' )
    | \w+ | [ \t]+ | ."""
OPENING, CLOSING = ("(", "[", "{"), (")", "]", "}")
# Stands in front of a translated unit. It is not in `builtins`, where the standard library would meet it.
PRELUDE = "_ = globals().update(__import__('hanoi_python2').OLD_BUILTINS | globals())"


def parse_either_python(text: str, unit: dict[str, Any]) -> Any:
    try:
        tree = parse_with_magics(text, unit)
        if not means_python_2(tree, text):
            return tree
    except SyntaxError:
        translation = translated(text)
        if translation is None:
            raise
        unit["is_python_2"] = True
        tree = parse_with_magics(translation, unit)
    unit["is_python_2"] = True
    return with_old_meanings(tree, has_old_division=not re.search(r"__future__.*division", text))


def means_python_2(tree: Any, text: str) -> bool:
    """For a text that both Pythons can parse. One that adapts itself to its Python is left alone."""
    is_hinted = re.search(r"\b(raw_input|xrange)\s*\(|\A#!.*python2", text)
    adapts = re.search(r"NameError|version_info|\b(raw_input|xrange)\s*=|def (raw_input|xrange)", text)
    if not is_hinted or adapts or any(isinstance(node, _ast.JoinedStr) for node in walk(tree)):
        return False
    return text.startswith("#!") or any(getattr(node, "id", "") in ("raw_input", "xrange") for node in walk(tree))


def translated(text: str) -> str | None:
    """None if nothing in the text is Python 2's alone, or if it could not be Python 2 either."""
    tokens: list[str] = re.findall(TOKEN, text)
    is_balanced = sum(token in OPENING for token in tokens) == sum(token in CLOSING for token in tokens)
    has_open_quote = '"' in tokens or "'" in tokens
    if not is_balanced or has_open_quote or any(re.match(r"""(?i)r?fr?["']""", token) for token in tokens):
        return None
    pieces = [translated_statement(list(map(translated_token, statement))) for statement in statements(tokens)]
    translation = "".join(pieces)
    if translation == text:
        return None
    # A lone `print` and tabs among spaces are slips in Python 3 too, so they were no signs of Python 2.
    translation = re.sub(r"(?m)^([ \t]*)print[ \t]*(?=#|$)", r"\1print()", translation)
    return re.sub(r"(?m)^[ \t]+", lambda margin: margin[0].expandtabs(8), translation)


def statements(tokens: list[str]) -> Iterator[list[str]]:
    """The simple statements and the headings of blocks. What stands between them comes by itself."""
    statement: list[str] = []
    depth = 0
    for token in tokens:
        depth += (token in OPENING) - (token in CLOSING)
        ends = depth == 0 and (token in ("\n", ";", ":") or token.startswith("#"))
        if ends or (token.isspace() and not statement):
            yield from (statement, [token])
            statement = []
        else:
            statement.append(token)
    yield statement


def translated_token(token: str) -> str:
    return "!=" if token == "<>" else re.sub(r"""\A(\d+)L\Z|\Au(r["'])""", r"\1\2", token)


def translated_statement(tokens: list[str]) -> str:
    whole, rest = "".join(tokens), "".join(tokens[1:]).strip(" \t")
    if tokens[:1] == ["print"] and rest and not rest.startswith(("=", ".", "[")) and not is_one_bracket(tokens[1:]):
        file, shown = rest[2:].partition(",")[::2] if rest.startswith(">>") else ("None", rest)
        ending = " " if shown.endswith(",") else "\n"
        arguments = [shown.removesuffix(","), f"end={ending!r}", f"file={file}"]
        return f"print({', '.join(filter(None, arguments))})"
    # With a capital after the comma, it is Python 3.14's way of naming two errors.
    whole = re.sub(r"\A(except\b.*),\s*([a-z_]\w*)\s*\Z", r"\1 as \2", whole)
    return re.sub(r"(?s)\A(raise\s+[\w.]+)\s*,(.*)", r"\1(\2)", whole)


def is_one_bracket(tokens: list[str]) -> bool:
    """Whether all of this stands in one pair of round brackets."""
    words = [token for token in tokens if not token.isspace()]
    depth = 0
    for word in words[:-1]:
        depth += (word in OPENING) - (word in CLOSING)
        if depth == 0:
            return False
    return words[0] == "("


def with_old_meanings(tree: Any, has_old_division: bool) -> Any:
    """Gives the tree Python 2's built-in functions and its division."""
    if has_old_division:
        for node in list(walk(tree)):
            if isinstance(node, (_ast.BinOp, _ast.AugAssign)) and isinstance(node.op, _ast.Div):
                divide_as_of_old(node)
    start = sum(getattr(statement, "module", None) == "__future__" for statement in tree.body)
    start += start > 0 and isinstance(tree.body[0], _ast.Expr)
    tree.body.insert(start, placed(tree_of(PRELUDE, "").body[0], tree.body[min(start, len(tree.body) - 1)]))
    return tree


def divide_as_of_old(node: Any) -> None:
    """`a / b` becomes `a / OldDivisor(b)`, which serves for `/=` too."""
    field = "right" if isinstance(node, _ast.BinOp) else "value"
    call = placed(tree_of("OldDivisor()", "").body[0].value, node)
    call.args = [getattr(node, field)]
    setattr(node, field, call)


def placed(tree: Any, beside: Any) -> Any:
    for node in walk(tree):
        node.lineno = node.end_lineno = beside.lineno
        node.col_offset = node.end_col_offset = 0
    return tree


class OldDivisor:
    """Whole numbers divide to a whole number."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __rtruediv__(self, dividend: Any) -> Any:
        are_whole = isinstance(dividend, int) and isinstance(self.value, int)
        return dividend // self.value if are_whole else dividend / self.value


def old_input(prompt: object = "") -> object:
    """Python 2 evaluates what is typed. Its user would have put quotes round a text."""
    typed = input(prompt)
    return int(typed) if typed.strip().isdecimal() else typed


def as_list(function: Any) -> Any:
    return lambda *arguments: list(function(*arguments))


OLD_BUILTINS = {
    **{name: as_list(getattr(builtins, name)) for name in ("range", "map", "filter", "zip")},
    "raw_input": input,
    "input": old_input,
    "xrange": range,
    "reduce": functools.reduce,
    "cmp": lambda left, right: (left > right) - (left < right),
    "long": int,
    "unicode": str,
    "basestring": str,
    "unichr": chr,
    "OldDivisor": OldDivisor,
}
