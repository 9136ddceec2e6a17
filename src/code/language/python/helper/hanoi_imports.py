"""What the program gets when it imports: its own files, a module without its pauses, or a stand-in."""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec

from hanoi_load import compiled, parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

    from hanoi_run import Run

# Each table gives the helper's module and the function in it that sets up a module of this name.
ADAPTED = {
    "threading": ("hanoi_threads", "adapt_threading"),
    "queue": ("hanoi_threads", "adapt_queue"),
    **{
        name: ("hanoi_pauses", f"adapt_{name}")
        for name in "datetime timeit select selectors subprocess getpass termios".split()
    },
}
STAND_INS = {
    **dict.fromkeys(["turtle", "ColabTurtle", "ColabTurtlePlus"], ("standin_turtle", "furnish")),
    **dict.fromkeys(
        "tkinter Tkinter ttk tkMessageBox tkSimpleDialog tkFont customtkinter ttkbootstrap".split(),
        ("standin_tkinter", "furnish"),
    ),
    "pygame": ("standin_pygame", "furnish"),
    **dict.fromkeys("PyQt5 PyQt6 PySide2 PySide6 kivy wx curses winsound".split(), ("standin_window", "furnish")),
    **dict.fromkeys(["msvcrt", "getch", "readchar", "keyboard"], ("hanoi_pauses", "adapt_keyboard")),
    **dict.fromkeys(["IPython", "google"], ("hanoi_magics", "furnish_ipython")),
}
STAND_INS_IF_MISSING = dict.fromkeys(
    "graphics matplotlib mpl_toolkits pylab ipywidgets".split(), ("standin_window", "furnish")
)


def helper_for(name: str) -> str | None:
    """The helper's module that importing this one will need."""
    package = name.partition(".")[0]
    entry = ADAPTED.get(name) or STAND_INS.get(package) or STAND_INS_IF_MISSING.get(package)
    return entry[0] if entry else None


def install(run: Run) -> None:
    others: list[Any] = [*sys.meta_path, Installed()]
    own: list[Any] = [OwnFiles(run.job["units"]), StandIns(STAND_INS, run), Adapter(others, run)]
    sys.meta_path[:] = [*own, *others, StandIns(STAND_INS_IF_MISSING, run)]
    for name in [name for name in ADAPTED if name in sys.modules]:
        set_up(ADAPTED[name], sys.modules[name], run)


def set_up(entry: tuple[str, str], module: ModuleType, run: Run) -> None:
    getattr(__import__(entry[0]), entry[1])(module, run)


class Loader:
    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def spec(self: Any, name: str, is_package: bool) -> ModuleSpec:
        return ModuleSpec(name, self, is_package=is_package)


class OwnFiles(Loader):
    """Serves the learner's own modules."""

    def __init__(self, units: list[dict[str, Any]]) -> None:
        paths = {unit["name"].removesuffix(".py").removesuffix("/__init__"): unit for unit in units}
        self.units = {path.replace("/", "."): unit for path, unit in paths.items()}

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        is_package = any(other.startswith(f"{name}.") for other in self.units)
        is_own = is_package or (name in self.units and not self.units[name]["is_main"])
        return self.spec(name, is_package) if is_own else None

    def exec_module(self, module: ModuleType) -> None:
        if unit := self.units.get(module.__name__):
            module.__file__ = unit["name"]
            exec(compiled(parse(unit), unit["name"]), vars(module))


class StandIns(Loader):
    """Serves the packages of a table, and whatever module is looked for inside them."""

    def __init__(self, table: dict[str, tuple[str, str]], run: Run) -> None:
        self.table, self.run = table, run

    def find_spec(self, name: str, path: object = None, _target: object = None) -> ModuleSpec | None:
        is_inside_a_real_package = bool(path)
        if name.partition(".")[0] not in self.table or is_inside_a_real_package:
            return None
        # A library imports such a module only to learn what the machine has, and must get the truth.
        frame = sys._getframe(1)
        while frame.f_back and "importlib" in frame.f_code.co_filename:
            frame = frame.f_back
        return self.spec(name, True) if frame.f_code.co_filename in self.run.follower.own_files else None

    def exec_module(self, module: ModuleType) -> None:
        set_up(self.table[module.__name__.partition(".")[0]], module, self.run)


class Adapter:
    """Loads a standard module as usual, and then takes its pauses out."""

    def __init__(self, finders: list[Any], run: Run) -> None:
        self.finders, self.run = finders, run

    def find_spec(self, name: str, path: object = None, _target: object = None) -> ModuleSpec | None:
        spec = first_spec(self.finders, name, path) if name in ADAPTED else None
        if spec:
            loader: Any = AdaptingLoader(spec.loader, self.run)
            spec.loader = loader
        return spec


class AdaptingLoader:
    def __init__(self, real: Any, run: Run) -> None:
        self.real, self.run, self.create_module = real, run, real.create_module

    def exec_module(self, module: ModuleType) -> None:
        self.real.exec_module(module)
        set_up(ADAPTED[module.__name__], module, self.run)


class Installed:
    """Sets up installed packages only when one is wanted, since that can take longer than Python's own start."""

    is_set_up = False

    def find_spec(self, name: str, path: object = None, _target: object = None) -> ModuleSpec | None:
        if self.is_set_up:
            return None
        self.is_set_up = True
        __import__("site").main()
        return first_spec([finder for finder in sys.meta_path if not isinstance(finder, StandIns)], name, path)


def first_spec(finders: list[Any], name: str, path: object) -> ModuleSpec | None:
    return next(filter(None, (finder.find_spec(name, path) for finder in finders)), None)
