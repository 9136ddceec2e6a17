"""Widgets that remember their options, timers that run, and dialogs that ask like `input`."""

from __future__ import annotations

import standin_window
from standin_events import window
from standin_window import StandIn, Unknown, ask, ignore, returning, unknown_member

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hanoi_run import Run

# A field that is empty, or holds one of these, may be where the user gives the size.
LIKELY_SIZES = ("", *map(str, range(13)))
FIELDS = {"Entry": str, "Spinbox": str, "Combobox": str, "Scale": int, "Slider": int}
VARIABLES = {"StringVar": str, "IntVar": int, "DoubleVar": float, "BooleanVar": bool, "Variable": str}
SUBMODULES = ("ttk", "messagebox", "simpledialog", "font", "scrolledtext")
WIDTH, HEIGHT = 800, 600


class Variable(StandIn):
    __slots__ = ()
    _standin_type: Any = str

    def __init__(self, master: object = None, value: object = None, name: object = None) -> None:
        self._standin_state["value"] = value

    def set(self, value: object) -> None:
        self._standin_state["value"] = value

    def get(self) -> Any:
        state, convert = self._standin_state, self._standin_type
        if state.pop("is_in_a_field", False) and str(state["value"] or "") in LIKELY_SIZES:
            state["value"] = ask("", convert)
        return convert() if state["value"] is None else convert(state["value"])


class Widget(StandIn):
    __slots__ = ()

    def __init__(self, master: object = None, *_arguments: object, **options: Any) -> None:
        self._standin_state["master"] = master
        Widget.configure(self, **options)

    def __getattr__(self, name: str) -> Any:
        if name == "master":
            return self._standin_state.get(name) or Root()
        return super().__getattr__(name)

    def configure(self, settings: dict[str, Any] | None = None, **options: Any) -> None:
        options.update(settings or {})
        self._standin_state.update(options)
        if command := options.get("command"):
            window.listen(command, f"{self._standin_state.get('text')} {getattr(command, '__name__', '')}")

    def cget(self, name: str) -> Any:
        return self._standin_state.get(name, Unknown())

    def __setitem__(self, name: str, value: object) -> None:
        Widget.configure(self, {name: value})

    def after(self, ms: float, func: Callable[..., object] | None = None, *arguments: object) -> int | None:
        if func is None:
            window.run.clock.sleep(ms / 1000)
            return None
        return window.schedule(ms, lambda: func(*arguments))

    def after_idle(self, func: Callable[..., object], *arguments: object) -> int | None:
        return Widget.after(self, 0, func, *arguments)

    def after_cancel(self, timer: object) -> None:
        window.cancel(timer)

    def update(self) -> None:
        window.update()

    def mainloop(self, _threshold: int = 0) -> None:
        window.mainloop()

    def quit(self) -> None:
        window.close()

    def wait_variable(self, _variable: object) -> None:
        if window.timers:
            window.run_next_timer()

    def winfo_width(self) -> Any:
        return self._standin_state.get("width", WIDTH)

    def winfo_height(self) -> Any:
        return self._standin_state.get("height", HEIGHT)

    config, __getitem__, update_idletasks = configure, cget, update
    winfo_reqwidth, winfo_reqheight = winfo_width, winfo_height
    winfo_screenwidth, winfo_screenheight = returning(WIDTH), returning(HEIGHT)
    winfo_exists, winfo_children = returning(True), returning(())
    pack = grid = place = protocol = ignore


class Root(Widget):
    __slots__ = ()
    destroy = Widget.quit


class Field(Widget):
    """A widget that the user types in or slides."""

    __slots__ = ()
    _standin_type: Any = str

    def __init__(self, master: object = None, *_arguments: object, **options: Any) -> None:
        super().__init__(master, **options)
        variable = options.get("textvariable") or options.get("variable") or variable_class(self._standin_type)()
        variable._standin_state["is_in_a_field"] = True
        self._standin_state["variable"] = variable

    def get(self) -> Any:
        return self._standin_type(self._standin_state["variable"].get())

    def set(self, value: object) -> None:
        self._standin_state["variable"].set(value)

    def insert(self, _index: object, text: object) -> None:
        Field.set(self, text)


class Canvas(Widget):
    """Knows where its items are."""

    __slots__ = ()

    def _items(self) -> dict[int, tuple[list[Any], list[object]]]:
        """Each item's coordinates and tags, by its number."""
        items: dict[int, tuple[list[Any], list[object]]] = self._standin_state.setdefault("items", {})
        return items

    def create_rectangle(self, *coordinates: Any, tags: Any = (), tag: Any = (), **_options: object) -> int:
        number = self._standin_state["count"] = self._standin_state.get("count", 0) + 1
        self._items()[number] = (flattened(coordinates), ["all", *flattened([tags, tag])])
        return int(number)

    def find_withtag(self, name: Any) -> tuple[int, ...]:
        items = self._items()
        return (name,) if name in items else tuple(number for number, (_, tags) in items.items() if name in tags)

    def coords(self, name: object, *coordinates: Any) -> list[Any]:
        for number in self.find_withtag(name):
            own = self._items()[number][0]
            own[:] = flattened(coordinates) or own
            return own[:]
        return []

    def move(self, name: object, across: Any, down: Any) -> None:
        for number in self.find_withtag(name):
            own = self._items()[number][0]
            own[:] = [value + (down if index % 2 else across) for index, value in enumerate(own)]

    def moveto(self, name: object, x: Any, y: Any) -> None:
        left, top = Canvas.coords(self, name)[:2]
        Canvas.move(self, name, x - left, y - top)

    def delete(self, *names: object) -> None:
        for number in {number for name in names for number in self.find_withtag(name)}:
            del self._items()[number]

    create_oval = create_line = create_text = create_polygon = create_arc = create_image = create_rectangle
    bbox = coords


def flattened(values: Any) -> list[Any]:
    return [one for value in values for one in (flattened(value) if isinstance(value, (list, tuple)) else [value])]


def derived(name: str, base: type, convert: type) -> type:
    return type(name, (base,), {"_standin_type": convert, "__module__": __name__})


def variable_class(convert: type) -> Any:
    return derived("Variable", Variable, convert)


def dialog(convert: Callable[[str], object], choices: str = "") -> Callable[..., object]:
    return lambda title="", prompt="", *_, message="", **__: ask(f"{prompt or message}{choices}", convert)


def member(name: str) -> Any:
    plain = name.removeprefix("CTk")
    if plain in FIELDS:
        return derived(name, Field, FIELDS[plain])
    if name in VARIABLES:
        return derived(name, Variable, VARIABLES[name])
    if name in SUBMODULES:
        submodule = type(standin_window)(f"tkinter.{name}")
        furnish(submodule, window.run)
        return submodule
    is_class = name[0].isupper() and not name.isupper() and not name.endswith("Error")
    if is_class:
        return {"Canvas": Canvas, "Tk": Root, "Window": Root, "": Root}.get(plain, Widget)
    return unknown_member(name)


def furnish(module: Any, run: Run) -> None:
    standin_window.furnish(module, run, member)
    yes_or_no = dialog(lambda answer: answer.lower().startswith("y"), " (y/n)")
    vars(module).update(askinteger=dialog(int), askfloat=dialog(float), askstring=dialog(str))
    vars(module).update(askyesno=yes_or_no, askokcancel=yes_or_no, askyesnocancel=yes_or_no)
    vars(module).update(showinfo=ignore, showwarning=ignore, showerror=ignore, mainloop=lambda *_: window.mainloop())
