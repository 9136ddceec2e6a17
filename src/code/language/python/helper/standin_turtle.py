"""A turtle that knows where it is, and draws nothing."""

from __future__ import annotations

import math

import standin_window
from standin_events import window
from standin_window import StandIn, Unknown, ask, ignore, returning

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hanoi_run import Run

TURTLE_DRAWING = """begin_fill end_fill begin_poly end_poly clear clearstamp clearstamps dot stamp write tilt tiltangle
settiltangle resizemode setundobuffer shearfactor showturtle st hideturtle ht penup pu up pendown pd down"""
SCREEN_DRAWING = """addshape register_shape bgpic clearscreen resetscreen listen setup setworldcoordinates title tracer
delay colormode"""
# These set a value, or give it back if they are called with none.
TURTLE_SETTINGS = {"speed": 3, "pensize": 1, "width": 1, "pencolor": "black", "fillcolor": "black", "shape": "classic"}
HANDLERS = "onclick onscreenclick onkey onkeypress onkeyrelease ondrag onrelease"
WIDTH, HEIGHT = 800, 600


class Point(tuple[float, float]):
    def __add__(self, other: Any) -> Any:
        return Point((self[0] + other[0], self[1] + other[1]))

    def __sub__(self, other: Any) -> Any:
        return Point((self[0] - other[0], self[1] - other[1]))

    def __abs__(self) -> float:
        return math.hypot(*self)


def point(x: Any, y: Any) -> Any:
    """From two numbers, a pair, or a turtle."""
    if y is not None:
        return Point((x, y))
    return Turtle.position(x) if isinstance(x, Turtle) else Point(x)


def setting(name: str, default: object) -> Callable[..., object]:
    def set_or_get(self: StandIn, *values: object, **options: object) -> object:
        if not values and not options:
            return self._standin_state.get(name, default)
        given = (*values, *options.values())
        self._standin_state[name] = given[0] if len(given) == 1 else given
        return None

    return set_or_get


def listen(_self: object, fun: Any = None, *_arguments: object, **_options: object) -> None:
    if fun:
        position = [0, 0] if getattr(getattr(fun, "__code__", None), "co_argcount", 0) >= 2 else []
        window.listen(lambda: fun(*position), getattr(fun, "__name__", ""))


class Turtle(StandIn):
    """Its methods call each other through the class, since a derived class may have given a name another meaning."""

    __slots__ = ()

    def position(self) -> Any:
        return self._standin_state.get("position", Point((0.0, 0.0)))

    def heading(self) -> Any:
        return self._standin_state.get("heading", 0.0)

    def goto(self, x: Any, y: Any = None) -> None:
        self._standin_state["position"] = point(x, y)

    def setheading(self, to_angle: float) -> None:
        self._standin_state["heading"] = to_angle % 360

    def forward(self, distance: float) -> None:
        (x, y), angle = Turtle.position(self), math.radians(Turtle.heading(self))
        Turtle.goto(self, x + distance * round(math.cos(angle), 12), y + distance * round(math.sin(angle), 12))

    def backward(self, distance: float) -> None:
        Turtle.forward(self, -distance)

    def left(self, angle: float) -> None:
        Turtle.setheading(self, Turtle.heading(self) + angle)

    def right(self, angle: float) -> None:
        Turtle.left(self, -angle)

    def circle(self, radius: float, extent: float | None = None, steps: object = None) -> None:
        arc = 360 if extent is None else extent
        turn = arc if radius >= 0 else -arc
        Turtle.left(self, turn / 2)
        Turtle.forward(self, round(2 * abs(radius) * math.sin(math.radians(arc / 2)), 12))
        Turtle.left(self, turn / 2)

    def xcor(self) -> Any:
        return Turtle.position(self)[0]

    def ycor(self) -> Any:
        return Turtle.position(self)[1]

    def setx(self, x: float) -> None:
        Turtle.goto(self, x, Turtle.ycor(self))

    def sety(self, y: float) -> None:
        Turtle.goto(self, Turtle.xcor(self), y)

    def distance(self, x: Any, y: Any = None) -> Any:
        return abs(point(x, y) - Turtle.position(self))

    def towards(self, x: Any, y: Any = None) -> float:
        across, up = point(x, y) - Turtle.position(self)
        return math.degrees(math.atan2(up, across)) % 360

    def home(self) -> None:
        self._standin_state.update(position=Point((0.0, 0.0)), heading=0.0)

    def shapesize(self, stretch_wid: Any = None, stretch_len: Any = None, outline: Any = None) -> Any:
        before = self._standin_state.get("size", (1.0, 1.0, 1))
        given = (stretch_wid, stretch_wid if stretch_len is None else stretch_len, outline)
        self._standin_state["size"] = tuple(old if new is None else new for old, new in zip(before, given))
        return before

    def color(self, *colors: object) -> Any:
        state = self._standin_state
        if colors:
            state["pencolor"], state["fillcolor"] = (colors, colors) if len(colors) == 3 else (colors[0], colors[-1])
        return state.get("pencolor", "black"), state.get("fillcolor", "black")

    def clone(self) -> Any:
        twin = Turtle.__new__(type(self))
        twin._standin_state.update(self._standin_state)
        vars(twin).update(vars(self))
        return twin

    def getscreen(self) -> Screen:
        return Screen()

    def __getattr__(self, name: str) -> Any:
        return Screen() if name == "screen" else super().__getattr__(name)

    pos, setpos, setposition, teleport, seth, reset = position, goto, goto, goto, setheading, home
    fd, bk, back, lt, rt, turtlesize = forward, backward, backward, left, right, shapesize


class Screen(StandIn):
    __slots__ = ()

    def ontimer(self, fun: Callable[[], object], t: float = 0) -> None:
        window.schedule(t, fun)

    def update(self) -> None:
        window.update()

    def mainloop(self) -> None:
        window.mainloop()

    def bye(self) -> None:
        window.close()

    def numinput(self, title: str, prompt: str, *_limits: object, **_options: object) -> object:
        return ask(prompt, float)

    def textinput(self, title: str, prompt: str) -> object:
        return ask(prompt, str)

    done = exitonclick = mainloop
    window_width, window_height = returning(WIDTH), returning(HEIGHT)
    bgcolor, screensize = setting("bgcolor", "white"), setting("screensize", (WIDTH // 2, HEIGHT // 2))


for kind, drawing in ((Turtle, TURTLE_DRAWING), (Screen, SCREEN_DRAWING)):
    for name in drawing.split():
        setattr(kind, name, ignore)
    for name in HANDLERS.split():
        setattr(kind, name, listen)
for name, default in TURTLE_SETTINGS.items():
    setattr(Turtle, name, setting(name, default))


def furnish(module: Any, run: Run) -> None:
    standin_window.furnish(module, run)
    turtle = Turtle()
    for made in (Screen(), turtle):
        vars(module).update({name: getattr(made, name) for name in vars(type(made)) if not name.startswith("_")})
    vars(module).update(dict.fromkeys(["Turtle", "Pen", "RawTurtle", "RawPen"], Turtle))
    vars(module).update(Screen=Screen, TurtleScreen=Screen, Vec2D=lambda x, y: Point((x, y)))
    vars(module).update({name: Unknown() for name in "getcanvas get_poly isdown isvisible mode undo pen".split()})
    vars(module).update(getturtle=returning(turtle), getpen=returning(turtle))
