"""Python's values as the checker's. No method of the learner's is called, since that would be a part of the run."""

from __future__ import annotations

from collections import deque

SEQUENCES = (list, tuple, deque)


def fields(value: object) -> dict[str, object]:
    if isinstance(value, type) or callable(value) or type(value).__name__ == "module":
        return {}
    slots = getattr(type(value), "__slots__", ())
    named = {name: getattr(value, name) for name in slots if hasattr(value, name)}
    return getattr(value, "__dict__", named)


def label(value: object) -> str | None:
    """The name that an object such as a peg goes by."""
    own = fields(value)
    names = [own.get("_name_"), own.get("name"), *own.values()]
    return next((name for name in names if isinstance(name, str) and len(name) <= 20), None)


def describe(value: object, most: int, depth: int = 2) -> object:
    """Sequences of more than `most` items are only counted."""
    if value is None or type(value) is str:
        return value
    if type(value) is int and abs(value) < 2**63:
        return value
    if isinstance(value, (bool, float)):
        return {"shown": repr(value)}
    if isinstance(value, SEQUENCES) and not hasattr(value, "_fields"):
        if depth == 0 or len(value) > most:
            return {"shown": f"[{len(value)} items]", "length": len(value)}
        return [describe(item, 12, depth - 1) for item in value]
    if isinstance(value, tuple):
        value = dict(zip(getattr(value, "_fields", ()), value))
    own = value if isinstance(value, dict) else fields(value)
    plain = {key: label(item) or item for key, item in own.items() if isinstance(key, (str, int))}
    if len(own) <= 4 and all(type(item) in (int, str) for item in plain.values()) and len(own) > 1:
        return {"shown": repr(plain), "label": label(value)}
    return {
        "shown": label(value) or ("{...}" if isinstance(value, dict) else type(value).__name__),
        "label": label(value),
    }
