"""Objects and modules that take any call and draw nothing. A library with no stand-in of its own gets just these."""

from __future__ import annotations

import itertools
import opcode
import re
import sys
from types import FunctionType, MethodType

from standin_events import window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from hanoi_run import Run

ARITHMETIC = "add sub mul truediv floordiv mod pow and or xor matmul".split()
serial_numbers = itertools.count(1)


def program_text() -> str:
    return "\n".join(unit["text"] for unit in window.run.job["units"])


def ignore(*_arguments: object, **_options: object) -> None:
    return None


def returning(value: object) -> Callable[..., Any]:
    return lambda *_, **__: value


class StandIn:
    """The base of whatever the program makes with a library, or derives from it."""

    # Slots, so that the fields which the follower sees are the program's own.
    __slots__ = ("_standin_name", "_standin_state", "__dict__", "__weakref__")
    _standin_name: str
    _standin_state: dict[Any, Any]
    # The attributes that the program sets on `self`. It may test for them with `hasattr`.
    _standin_own_attributes: set[str] = set()

    def __new__(cls, *_arguments: object, **_options: object) -> Any:
        made = object.__new__(cls)
        made._standin_name, made._standin_state = f"drawing {next(serial_numbers)}", {}
        return made

    def __init__(self, *_arguments: object, **_options: object) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        is_derived = not type(self).__module__.startswith("standin_")
        if name.startswith("__") or (is_derived and name in StandIn._standin_own_attributes):
            raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")
        return unknown_member(name)

    def __repr__(self) -> str:
        return "<stand-in>"


class Unknown(StandIn):
    """A value that only the real library knows. It can be used in any way, and the window notes when that matters."""

    __slots__ = ()

    def __call__(self, *arguments: object, **options: object) -> Unknown:
        if any(isinstance(given, (FunctionType, MethodType)) for given in (*arguments, *options.values())):
            # The real library would call this later.
            window.waits_for_its_user = True
        return Thing() if self._standin_state.get("is_class") else Unknown()

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        return (StandIn,)

    def __getitem__(self, _key: object) -> Unknown:
        return Unknown()

    def __enter__(self) -> Unknown:
        return self

    def __iter__(self) -> Iterator[Unknown]:
        """As many items as `width, height = ...` takes."""
        frame = sys._getframe(1)
        instruction, count = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
        if instruction != opcode.opmap["UNPACK_SEQUENCE"]:
            window.guess()
            count = 0
        return iter([Unknown() for _ in range(count)])

    def __index__(self) -> int:
        window.has_made_up_a_number = True
        return 1

    def __float__(self) -> float:
        return float(self.__index__())

    def __format__(self, _format: str) -> str:
        return repr(self)

    def __bool__(self, *_other: object) -> bool:
        window.guess()
        return False

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, (int, float, str, tuple)) and bool(self))

    __hash__ = object.__hash__
    __lt__ = __le__ = __gt__ = __ge__ = __contains__ = __instancecheck__ = __len__ = __bool__
    __setitem__ = __exit__ = ignore


for name in [*ARITHMETIC, *(f"r{name}" for name in ARITHMETIC), "neg", "pos", "abs", "round", "invert"]:
    setattr(Unknown, f"__{name}__", lambda *_: Unknown())


class Thing(Unknown):
    """An object or a constant of the library's, of which at least it is known that it exists."""

    __slots__ = ()

    def __bool__(self, *_other: object) -> bool:
        return True


class LibraryError(Exception):
    """Never raised. The program may name it after `except`."""


constants: dict[str, Thing] = {}


def unknown_member(name: str) -> Any:
    if name.lower().endswith("error") or name == "Terminator":
        return LibraryError
    if name[0].isupper() and name not in constants:
        constants[name] = Thing()
        constants[name]._standin_state["is_class"] = True
    return constants[name] if name in constants else Unknown()


def furnish(module: Any, run: Run, member: Callable[[str], Any] = unknown_member) -> None:
    """Gives the module every name that is asked of it."""

    def attribute(name: str) -> Any:
        if name == "__all__":
            window.has_given_all_names = True
            return names_for_a_star(module, sys._getframe(1).f_globals)
        if name.startswith("__"):
            raise AttributeError(name)
        return vars(module).setdefault(name, member(name))

    window.open(module.__name__, run)
    StandIn._standin_own_attributes = set(re.findall(r"self\.(\w+)\s*=[^=]", program_text())) - {"master"}
    module.__getattr__ = attribute
    if module.__name__ == "graphics":
        vars(module).update(color_rgb=Unknown(), update=Unknown())


def names_for_a_star(module: Any, taken: dict[str, object]) -> list[str]:
    """Those that the stand-in has, and the program's words with a capital, which may be classes and constants."""
    capitalised = set(re.findall(r"(?<![\w.])[A-Z]\w*", program_text())) - {*taken, *vars(sys.modules["builtins"])}
    return sorted(capitalised | {name for name in vars(module) if not name.startswith("_")})


def ask(prompt: object, convert: Callable[[str], object]) -> object:
    """A dialog is a question like any other, and asks again until it can use the answer."""
    while True:
        try:
            return convert(input(f"{prompt} "))
        except ValueError:
            continue
