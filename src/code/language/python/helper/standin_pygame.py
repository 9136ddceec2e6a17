"""A pygame whose rectangles and clock work, and whose user closes the window once nothing more happens."""

from __future__ import annotations

from collections import defaultdict
from types import SimpleNamespace

import standin_window
from standin_events import MOST_IDLE_FRAMES, SECONDS_OF_A_FRAME, window
from standin_window import StandIn, Thing, returning, unknown_member

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from hanoi_run import Run

# Each edge of a rectangle: its axis, and how many halves of the size it lies from the corner.
EDGES = {"x": (0, 0), "left": (0, 0), "centerx": (0, 1), "right": (0, 2)}
EDGES |= {"y": (1, 0), "top": (1, 0), "centery": (1, 1), "bottom": (1, 2)}
SIZES = {"width": 2, "w": 2, "height": 3, "h": 3}
PAIRS = {down + across: (across, down) for down in ("top", "bottom") for across in ("left", "right")}
PAIRS |= {"midtop": ("centerx", "top"), "midbottom": ("centerx", "bottom"), "center": ("centerx", "centery")}
PAIRS |= {"midleft": ("left", "centery"), "midright": ("right", "centery"), "size": ("width", "height")}
# The mouse is outside the window.
NOWHERE = (-1, -1)


class Rect(StandIn):
    __slots__ = ()

    def __init__(self, *given: Any) -> None:
        numbers = [number for part in given for number in (part if isinstance(part, (tuple, list, Rect)) else [part])]
        self._standin_state.update(enumerate(map(whole, numbers)))

    def __getattr__(self, name: str) -> Any:
        if name in EDGES:
            axis, halves = EDGES[name]
            return self[axis] + self[axis + 2] * halves // 2
        if name in PAIRS:
            return tuple(getattr(self, part) for part in PAIRS[name])
        return self[SIZES[name]] if name in SIZES else super().__getattr__(name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in EDGES:
            axis, halves = EDGES[name]
            self._standin_state[axis] = whole(value) - self[axis + 2] * halves // 2
        elif name in SIZES:
            self._standin_state[SIZES[name]] = whole(value)
        elif name in PAIRS:
            for part, number in zip(PAIRS[name], value):
                setattr(self, part, number)
        else:
            super().__setattr__(name, value)

    def __getitem__(self, index: int) -> Any:
        return self._standin_state.get(index, 0)

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(4))

    def copy(self) -> Rect:
        return Rect(self)

    def move_ip(self, across: Any, down: Any = None) -> None:
        across, down = across if down is None else (across, down)
        self._standin_state.update({0: self[0] + whole(across), 1: self[1] + whole(down)})

    def collidepoint(self, x: Any, y: Any = None) -> Any:
        x, y = x if y is None else (x, y)
        return self.left <= x < self.right and self.top <= y < self.bottom


def whole(number: Any) -> Any:
    return int(number) if isinstance(number, float) else number


class Surface(StandIn):
    __slots__ = ()

    def __init__(self, size: Any = (800, 600), *_arguments: object, **_options: object) -> None:
        self._standin_state["size"] = tuple(size)

    def get_size(self) -> Any:
        return self._standin_state["size"]

    def get_width(self) -> Any:
        return self.get_size()[0]

    def get_height(self) -> Any:
        return self.get_size()[1]

    def get_rect(self, **place: Any) -> Rect:
        rect = Rect(0, 0, self.get_size())
        for name, value in place.items():
            setattr(rect, name, value)
        return rect


class Clock(StandIn):
    __slots__ = ()

    def tick(self, framerate: float = 0) -> int:
        return wait(1000 / framerate if framerate else 1000 * SECONDS_OF_A_FRAME)


def wait(milliseconds: float) -> int:
    window.run.clock.sleep(milliseconds / 1000)
    return int(milliseconds)


def events(*_kinds: object, **_options: object) -> list[object]:
    """None, until the program has been idle for long."""
    idle = window.idle_frames("events")
    if idle > 2 * MOST_IDLE_FRAMES:
        window.end_waiting()
    wait(1)
    return [closing()] if idle > MOST_IDLE_FRAMES else []


def closing() -> object:
    window.waits_for_its_user = True
    return SimpleNamespace(type=unknown_member("QUIT"))


def poll() -> object:
    return next(iter(events()), SimpleNamespace(type=unknown_member("NOEVENT")))


def ticks() -> int:
    return int(1000 * window.run.clock.read())


SUBMODULES: dict[str, dict[str, object]] = {
    "display": {"set_mode": Surface},
    "event": {"get": events, "poll": poll, "wait": closing},
    "time": {"Clock": Clock, "wait": wait, "delay": wait, "get_ticks": ticks},
    "key": {"get_pressed": lambda: defaultdict(bool)},
    "mouse": {"get_pos": returning(NOWHERE), "get_pressed": returning((False, False, False))},
}


def member(name: str) -> Any:
    submodule = Thing()
    vars(submodule).update(SUBMODULES.get(name, {}))
    return submodule if name.islower() and name != "error" else unknown_member(name)


def furnish(module: Any, run: Run) -> None:
    standin_window.furnish(module, run, member)
    vars(module).update(SUBMODULES.get(module.__name__.removeprefix("pygame."), {}), Rect=Rect, Surface=Surface)
    if module.__name__ == "pygame":
        vars(module).update({name: member(name) for name in [*SUBMODULES, "init", "draw", "font", "image", "sprite"]})
