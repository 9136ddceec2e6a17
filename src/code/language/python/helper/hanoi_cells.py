"""Finds the cells of a notebook that answer the Tower of Hanoi, by their words and the names that they share."""

from __future__ import annotations

import _ast
import re

from hanoi_load import DEFINITIONS, UNREADABLE, children, compiled, parse, walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

TITLE = r"(?i)hano[iïy]|汉诺|漢諾|河內|ハノイ|하노이|хано[йї]"
# One of these may turn up in another question, and two together hardly do.
TOPICS = ("move", "dis[ck]", "peg", "rod", "pole", "tower", "aux|auxiliary|spare")
# Two calls of a function with one less and two more arguments, whatever its author's language.
RECURSION = r"(?s)\b(\w+)\(\s*\w+\s*-\s*1\s*,[^,\n]+,.*\b\1\(\s*\w+\s*-\s*1\s*,[^,\n]+,"
IMPORTS = (_ast.Import, _ast.ImportFrom)
COMPREHENSIONS = (_ast.ListComp, _ast.SetComp, _ast.DictComp, _ast.GeneratorExp)


class Cell:
    def __init__(self, unit: dict[str, Any]) -> None:
        self.unit = unit
        self.tree: Any = None
        self.syntax_error: BaseException | None = None
        text = re.sub(r"#.*", "", unit["text"])
        # Read from the text, so that they are known of a cell that does not parse.
        self.defines = set(re.findall(r"(?m)^\s*(?:async def|def|class)\s+(\w+)", text))
        self.has_loop = bool(re.search(r"(?m)^(for|while)\b", text))
        # The global names that it gives a value, and those that it takes from other cells.
        self.binds = set(self.defines)
        self.needs = set(re.findall(r"(\w+)\s*\(", text)) - self.defines
        # The names that it uses outside its functions.
        self.uses = set(self.needs)
        try:
            tree = parse(unit)
            compiled(tree, unit["name"], may_await=True)
        except UNREADABLE as error:
            self.syntax_error = error
        else:
            self.read_names(tree)

    def read_names(self, tree: Any) -> None:
        self.tree = tree
        self.defines = {node.name for node in tree.body if isinstance(node, (*DEFINITIONS, _ast.ClassDef))}
        self.binds, self.needs, self.uses = set(), set(), set()
        for statement in tree.body:
            loaded, stored = set(loaded_globals(statement)), set(stored_globals(statement))
            is_compound = hasattr(statement, "body")
            if not isinstance(statement, (*DEFINITIONS, _ast.ClassDef)):
                self.uses |= loaded
                self.needs |= loaded - self.binds - (stored if is_compound else set())
            self.binds |= stored
        self.needs |= set(loaded_globals(tree)) - self.binds

    def is_about_hanoi(self) -> bool:
        text = self.unit["text"]
        words = " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+", text)).lower()
        topics = sum(bool(re.search(rf"\b({topic})s?\b", words)) for topic in TOPICS)
        return bool(topics >= 2 or re.search(TITLE, text) or re.search(RECURSION, text))

    def imports(self, needed: set[str]) -> list[Any]:
        """Its statements that import any of these names, or that may."""
        statements = [node for node in self.tree.body if imported_names(node)] if self.tree else []
        return [node for node in statements if imported_names(node) & (needed | {"*"})]


def imported_names(statement: Any) -> set[str]:
    nodes = walk(statement) if isinstance(statement, (*IMPORTS, _ast.Try)) else ()
    aliases = [alias for node in nodes if isinstance(node, IMPORTS) for alias in node.names]
    return {alias.asname or alias.name.partition(".")[0] for alias in aliases}


def stored_globals(node: Any) -> Iterator[str]:
    if isinstance(node, (*DEFINITIONS, _ast.ClassDef)):
        yield node.name
    elif isinstance(node, _ast.Name) and isinstance(node.ctx, _ast.Store):
        yield node.id
    elif not isinstance(node, COMPREHENSIONS):
        for child in children(node):
            yield from stored_globals(child)


def loaded_globals(node: Any) -> Iterator[str]:
    if isinstance(node, _ast.Name) and not isinstance(node.ctx, _ast.Store):
        yield node.id
    if isinstance(node, _ast.AugAssign) and isinstance(node.target, _ast.Name):
        yield node.target.id
    local = local_names(node) if isinstance(node, (*DEFINITIONS, _ast.Lambda, *COMPREHENSIONS)) else set()
    for child in children(node):
        yield from (name for name in loaded_globals(child) if name not in local)


def local_names(scope: Any) -> set[str]:
    nodes = list(walk(scope))
    parameters = {node.arg for node in nodes if isinstance(node, _ast.arg)}
    stored = {node.id for node in nodes if isinstance(node, _ast.Name) and isinstance(node.ctx, _ast.Store)}
    inner = {node.name for node in nodes[1:] if isinstance(node, DEFINITIONS)}
    declared_global = {name for node in nodes if isinstance(node, _ast.Global) for name in node.names}
    return (parameters | stored | inner) - declared_global


class Notebook:
    def __init__(self, units: list[dict[str, Any]]) -> None:
        self.cells = [Cell(unit) for unit in units if unit["is_cell"]]
        # Each is a cell, a name that it needs, and the cell that it takes the name from.
        links = [(cell, name, one) for cell in self.cells for name in cell.needs for one in self.provider(cell, name)]
        users = [(provider, user) for user, _, provider in links]
        helpers = [(user, provider) for user, name, provider in links if name in provider.defines]
        self.neighbours = [*users, *((user, provider) for provider, user in users)]
        # The heart of the answer: the cells about Hanoi, their users, and the functions that they call.
        self.core = reached(reached([cell for cell in self.cells if cell.is_about_hanoi()], users), helpers)
        if any(cell.defines or cell.has_loop or cell.needs for cell in self.core):
            # Any cell that shares a name with them may set something up.
            sharing = reached(self.core, self.neighbours)
            self.answer = [cell for cell in self.cells if cell in sharing]
        else:
            self.answer = self.core = self.cells
        self.functions = {name for cell in self.answer for name in cell.defines}

    def provider(self, cell: Cell, name: str) -> list[Cell]:
        """The cell that this one takes a name from: the last before it, or else the first after it."""
        at = self.cells.index(cell)
        return [other for other in [*reversed(self.cells[:at]), *self.cells[at + 1 :]] if name in other.binds][:1]

    def statements(self, cell: Cell) -> list[Any]:
        """What is run of a cell: the imports that the answer needs, and the rest if the cell is part of the answer."""
        imports = cell.imports({name for one in self.answer for name in one.needs})
        body = cell.tree.body if cell.tree else []
        return [node for node in body if node in imports or (cell in self.answer and not isinstance(node, IMPORTS))]

    def text_of_the_answer(self, cell: Cell) -> str:
        """The cell's text, with the lines blank that belong to other work."""
        if cell in self.answer:
            return str(cell.unit["text"])
        kept = {line for node in self.statements(cell) for line in range(node.lineno, node.end_lineno + 1)}
        lines = enumerate(cell.unit["text"].split("\n"), cell.unit["first_line"])
        return "\n".join(text if line in kept else "" for line, text in lines)

    def is_surely_the_answer(self, cell: Cell) -> bool:
        """Not if work that shares no name with it may be the answer instead, as beside a question on counting moves."""
        own = reached([cell], self.neighbours)
        return cell in self.core and not any(one.defines or one.has_loop for one in self.core if one not in own)

    def is_draft(self, cell: Cell) -> bool:
        """Whether later cells define anew all the functions that this one defines or calls."""
        if cell not in self.answer:
            return False
        own = cell.defines | (cell.uses & self.functions)
        after = self.answer.index(cell) + 1
        defined_so_far = {name for one in self.answer[:after] for name in one.defines}
        defined_later = {name for one in self.answer[after:] for name in one.defines}
        return bool(own) and own <= defined_so_far & defined_later

    def is_scratch(self, cell: Cell, sound: list[Cell]) -> bool:
        """Whether this cell only tries what the sound cells do too, so that the answer is whole without it."""
        calls = cell.uses & self.functions
        if cell.defines or not calls:
            return not cell.defines and not cell.has_loop and any(one.defines or one.has_loop for one in sound)
        return calls <= {name for one in sound for name in one.uses}

    def broken_cell(self) -> Cell | None:
        """The first cell with a syntax error that the answer may not do without."""
        sound = [cell for cell in self.answer if cell.tree]
        broken = [cell for cell in self.answer if not cell.tree]
        return next((cell for cell in broken if not self.is_draft(cell) and not self.is_scratch(cell, sound)), None)


def reached(first: list[Cell], steps: list[tuple[Cell, Cell]]) -> list[Cell]:
    """These cells, and all that the steps lead to from them."""
    found = list(first)
    for cell in found:
        found += dict.fromkeys(end for start, end in steps if start is cell and end not in found)
    return found
