"""Watches the lists that may serve as pegs, and reports each change in them."""

from __future__ import annotations

from collections import deque

from hanoi_values import fields, label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

MOST_PILES = 64
MOST_ITEMS = 64
# Pegs are set up before the first move, so the search for them can stop early.
MOST_SEARCHES = 600


def disk(item: object) -> int | str | None:
    """What tells a disk from the others. None if the item cannot be one."""
    if isinstance(item, (int, str)):
        return item
    return next((field for field in fields(item).values() if type(field) is int), None)


class Piles:
    def __init__(self, report: Callable[[object], None]) -> None:
        self.report = report
        self.searches = 0
        # Each pile's place, its key there, its name, and the items it had when last seen.
        self.piles: list[list[Any]] = []
        # The lists are kept, so that no other can get their id.
        self.known: dict[int, tuple[str, object]] = {}

    def look(self, variables: Callable[[], Mapping[str, object]]) -> None:
        if self.searches < MOST_SEARCHES:
            self.searches += 1
            for name, value in list(variables().items()):
                if not str(name).startswith("__"):
                    self.search([value], 0, name, 3)
        for pile in self.piles:
            try:
                now = pile[0][pile[1]]
            except LookupError:
                continue
            if isinstance(now, (list, deque)) and len(now) <= MOST_ITEMS:
                items = [disk(item) for item in now]
                if items != pile[3] and None not in items:
                    pile[3] = items
                    self.known.setdefault(id(now), (pile[2], now))
                    self.report({"pile": [pile[2], items]})

    def search(self, place: Any, key: object, name: str, depth: int) -> None:
        value = place[key]
        if value is None or isinstance(value, (int, str, float)):
            return
        if isinstance(value, (list, deque)) and all(
            isinstance(item, (int, str)) or self.is_disk(item) for item in value
        ):
            is_watched = id(value) in self.known or any(pile[0] is place and pile[1] == key for pile in self.piles)
            if not is_watched and len(self.piles) < MOST_PILES:
                self.watch(place, key, name)
            return
        inside = value if isinstance(value, (dict, list, tuple)) else fields(value)
        if depth > 0 and len(inside) <= 12:
            is_named = inside is not value and label(value) is not None
            for inner in list(inside) if isinstance(inside, dict) else range(len(inside)):
                own = label(value) if is_named and self.lists_in(value) == 1 else f"{name}.{label(inner) or inner}"
                self.search(inside, inner, str(own), depth - 1)

    def watch(self, place: Any, key: object, name: str) -> None:
        while any(pile[2] == name for pile in self.piles):
            name += "'"
        self.piles.append([place, key, name, None])
        self.known[id(place[key])] = (name, place[key])

    def is_disk(self, item: object) -> bool:
        return disk(item) is not None and self.lists_in(item) == 0

    def lists_in(self, value: object) -> int:
        return sum(isinstance(field, (list, deque)) for field in fields(value).values())

    def name_of(self, value: object) -> str | None:
        """The pile that a value is, or is the sole holder of."""
        held = [value, *fields(value).values()] if self.lists_in(value) == 1 else [value]
        return next((self.known[id(one)][0] for one in held if id(one) in self.known), None)
