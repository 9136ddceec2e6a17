"""Watches the lists that may serve as pegs, and reports each change in them."""

from __future__ import annotations

from collections import deque
from operator import is_

from hanoi_values import fields, items, label, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

MOST_PEG_LISTS = 64
MOST_ITEMS = 64
# Pegs are set up before the first move, so the search for them can stop early.
MOST_SEARCHES = 600
# What holds the pegs holds little else, unless it is a window with all its widgets.
MOST_ENTRIES, MOST_FIELDS = 12, 40


def is_list(value: object) -> bool:
    return issubclass(type(value), (list, deque))


def disk(item: object) -> int | str | None:
    """What tells a disk from the others. None if the item cannot be one."""
    if (itself := plain(item)) is not None:
        return itself
    numbers = (plain(field) for field in fields(item).values() if type(field) is int)
    # A turtle or a shape may be a disk with no number of its own.
    is_drawing = hasattr(type(item), "_standin_name")
    return next(numbers, object.__getattribute__(item, "_standin_name") if is_drawing else None)


def is_same(now: list[Any], before: list[Any] | None) -> bool:
    """By identity, since `==` may be the learner's."""
    return before is not None and len(now) == len(before) and all(map(is_, now, before))


class PegList:
    def __init__(self, holder: Any, key: object, name: str) -> None:
        # The list is looked up each time, since the program may put a new one in its place.
        self.holder, self.key, self.name = holder, key, name
        self.reported: list[int | str | None] | None = None
        self.seen: list[Any] | None = None


class PegLists:
    def __init__(self, report: Callable[[object], None]) -> None:
        self.report = report
        self.searches = 0
        self.changes = 0
        self.peg_lists: list[PegList] = []
        # The lists are kept, so that no other can get their id.
        self.known: dict[int, tuple[str, object]] = {}

    def look(self, variables: Callable[[], Mapping[str, object]]) -> None:
        if self.searches < MOST_SEARCHES:
            self.searches += 1
            for name, value in list(variables().items()):
                if type(name) is str and not name.startswith("__"):
                    self.search([value], 0, name, 3)
        for peg_list in self.peg_lists:
            try:
                now = peg_list.holder[peg_list.key]
            except LookupError:
                continue
            held = now if type(now) is list else items(now) if is_list(now) else None
            if held is None or len(held) > MOST_ITEMS or is_same(held, peg_list.seen):
                continue
            peg_list.seen = held[:]
            disks = [disk(item) for item in held]
            if disks != peg_list.reported and None not in disks:
                peg_list.reported = disks
                self.changes += 1
                self.known.setdefault(id(now), (peg_list.name, now))
                self.report({"peg_list": [peg_list.name, disks]})

    def search(self, holder: Any, key: object, name: str, depth: int) -> None:
        value = holder[key]
        if value is None or issubclass(type(value), (int, str, float)):
            return
        held = items(value)
        if held is not None and is_list(value) and all(map(self.is_disk, held)):
            is_watched = id(value) in self.known or self.is_watching(holder, key)
            if not is_watched and len(self.peg_lists) < MOST_PEG_LISTS:
                self.watch(holder, key, name)
            return
        if depth == 0:
            return
        is_object = held is None and not issubclass(type(value), dict)
        inside: Any = fields(value) if is_object else value if held is None else held
        if len(inside) <= (MOST_FIELDS if is_object else MOST_ENTRIES):
            keys = list(inside) if held is None else range(len(held))
            own_name = label(value) if is_object and self.lists_in(value) == 1 else None
            for index, inner in enumerate(keys):
                key_name = label(inner) or plain(inner)
                self.search(inside, inner, own_name or f"{name}.{index if key_name is None else key_name}", depth - 1)

    def is_watching(self, holder: Any, key: object) -> bool:
        return any(one.holder is holder and one.key == key for one in self.peg_lists)

    def watch(self, holder: Any, key: object, name: str) -> None:
        while any(peg_list.name == name for peg_list in self.peg_lists):
            name += "'"
        self.peg_lists.append(PegList(holder, key, name))
        self.known[id(holder[key])] = (name, holder[key])

    def is_disk(self, item: object) -> bool:
        return disk(item) is not None and self.lists_in(item) == 0

    def lists_in(self, value: object) -> int:
        return sum(map(is_list, fields(value).values()))

    def name_of(self, value: object) -> str | None:
        """The peg list that a value is, or is the sole holder of."""
        held = [value, *fields(value).values()] if self.lists_in(value) == 1 else [value]
        return next((self.known[id(one)][0] for one in held if id(one) in self.known), None)
