"""Python's values as the checker's. No method of the learner's is called, since that would be a part of the run."""

from __future__ import annotations

from collections import deque
from types import FunctionType, MemberDescriptorType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SEQUENCES = (list, tuple, deque)
# The checker's numbers have 64 bits.
NUMBERS = range(-(2**63), 2**63)
# How much of a value is shown, unless it is a result.
MOST_ITEMS_SHOWN, MOST_FIELDS_SHOWN, LONGEST_LABEL = 12, 4, 20


def plain(value: object) -> int | str | None:
    """The value as a number or a text that the checker can hold, if it is one. True and False are not."""
    kind = type(value)
    held: Any = value
    if issubclass(kind, int) and kind is not bool:
        number = int.__index__(held)
        return number if number in NUMBERS else None
    return str.__str__(held) if issubclass(kind, str) else None


def items(value: Any) -> list[Any] | None:
    """What a list, a tuple or a deque holds."""
    if type(value) is list:
        return value
    kinds: tuple[Any, ...] = SEQUENCES
    return next((list(kind.__iter__(value)) for kind in kinds if issubclass(type(value), kind)), None)


def fields(value: object) -> dict[str, object]:
    kind = type(value)
    if issubclass(kind, (type, FunctionType, ModuleType)):
        return {}
    if kind.__dictoffset__:
        try:
            own: dict[str, object] = object.__getattribute__(value, "__dict__")
            return own
        except AttributeError:
            return {}
    slots = vars(kind).items() if "__slots__" in vars(kind) else ()
    named = {}
    for name, slot in slots:
        if type(slot) is MemberDescriptorType:
            try:
                named[name] = slot.__get__(value)
            except AttributeError:
                continue
    return named


def label(value: object) -> str | None:
    """The name that an object such as a peg goes by."""
    own = fields(value)
    names = map(plain, [own.get("_name_"), own.get("name"), *own.values()])
    return next((name for name in names if isinstance(name, str) and len(name) <= LONGEST_LABEL), None)


def describe(value: Any, most: int = MOST_ITEMS_SHOWN, depth: int = 2) -> object:
    """Sequences of more than `most` items are only counted."""
    kind = type(value)
    if value is None or kind is str or (kind is int and value in NUMBERS):
        return value
    if kind is bool or kind is float:
        return {"shown": repr(value)}
    held = items(value)
    field_names = getattr(kind, "_fields", None) if issubclass(kind, tuple) else None
    if held is not None and type(field_names) is tuple:
        return describe_object(value, dict(zip(field_names, held)))
    if held is not None:
        if depth == 0 or len(held) > most:
            return {"shown": f"[{len(held)} items]", "length": len(held)}
        return [describe(item, MOST_ITEMS_SHOWN, depth - 1) for item in held]
    return describe_object(value, value if issubclass(kind, dict) else fields(value))


def describe_object(value: object, own: dict[Any, Any]) -> object:
    """One with a few plain fields may be a move, so those are shown."""
    if 1 < dict.__len__(own) <= MOST_FIELDS_SHOWN:
        shown = {plain(key): label(item) or plain(item) for key, item in dict.items(own)}
        if None not in shown and None not in shown.values():
            return {"shown": repr(shown), "label": label(value)}
    unnamed = "{...}" if issubclass(type(value), (dict, tuple)) else type(value).__name__
    return {"shown": label(value) or unnamed, "label": label(value)}
