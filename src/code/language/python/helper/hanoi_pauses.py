"""Takes the pauses out of the standard modules, other than `time` and `threading`."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hanoi_run import Run

# Commands that only tidy the screen, or wait.
SCREEN_COMMANDS = "clear cls reset tput title color mode chcp pause sleep timeout".split()


def ignore(*_arguments: object, **_options: object) -> None:
    return None


def adapt_datetime(module: Any, run: Run) -> None:
    real: Any = module.datetime

    class datetime(real):  # type: ignore[misc]
        @classmethod
        def now(cls, tz: object = None) -> Any:
            return cls.fromtimestamp(run.clock.read_date(), tz)

        @classmethod
        def utcnow(cls) -> Any:
            return cls.now(module.timezone.utc).replace(tzinfo=None)

    module.datetime = datetime


def adapt_timeit(module: Any, run: Run) -> None:
    module.default_timer = run.clock.read


def adapt_select(module: Any, run: Run) -> None:
    real = module.select

    def select(reading: Any, writing: Any, failing: Any, timeout: float | None = None) -> Any:
        if timeout is None:
            return real(reading, writing, failing)
        # Nobody presses a key within the time allowed, unless the program waits for just that.
        if not run.clock.poll():
            reading = [stream for stream in reading if stream not in (0, sys.stdin)]
        run.clock.wait(lambda: any(real(reading, writing, failing, 0)), timeout)
        return real(reading, writing, failing, 0)

    module.select = select


def adapt_selectors(module: Any, run: Run) -> None:
    """This is where asyncio waits."""
    real = module.DefaultSelector.select

    def select(selector: object, timeout: float | None = None) -> Any:
        run.clock.wait(lambda: real(selector, 0), timeout)
        return real(selector, None if timeout is None else 0)

    module.DefaultSelector.select = select


class FinishedProcess:
    """A screen command that was not run."""

    returncode = 0
    wait = poll = staticmethod(lambda *_, **__: 0)
    kill = terminate = __exit__ = ignore

    def __init__(self, command: object, is_text: bool) -> None:
        self.args, self.output = command, "" if is_text else b""

    def __enter__(self) -> FinishedProcess:
        return self

    def communicate(self, *_arguments: object, **_options: object) -> tuple[object, object]:
        return self.output, self.output


def adapt_subprocess(module: Any, _run: Run) -> None:
    real: Any = module.Popen

    class Popen(real):  # type: ignore[misc]
        def __new__(cls, args: Any, *_arguments: object, **options: object) -> Any:
            words = (args if isinstance(args, str) else " ".join(map(str, args))).split()
            program = next((word for word in words if word not in ("cmd", "/c", "sh", "bash", "-c")), "")
            if os.path.basename(program) in SCREEN_COMMANDS:
                return FinishedProcess(args, any(map(options.get, ("text", "encoding", "universal_newlines"))))
            return object.__new__(cls)

    module.Popen = Popen


def read_key() -> str:
    """A key is an answer like any other, and an empty answer is Enter."""
    return input()[:1] or "\r"


def adapt_getpass(module: Any, _run: Run) -> None:
    module.getpass = lambda prompt="Password: ", *_, **__: input(prompt)


def adapt_termios(module: Any, _run: Run) -> None:
    vars(module).update(tcgetattr=lambda _: [0, 0, 0, 0, 0, 0, [0] * 32], tcsetattr=ignore, tcflush=ignore)


def adapt_keyboard(module: Any, run: Run) -> None:
    """Serves as `msvcrt`, `getch`, `readchar` and `keyboard`."""

    def read_byte() -> bytes:
        return read_key().encode()

    getch = read_byte if module.__name__ == "msvcrt" else read_key
    vars(module).update(dict.fromkeys(["getwch", "getwche", "readchar", "readkey", "read_key"], read_key))
    vars(module).update(dict.fromkeys(["kbhit", "is_pressed"], lambda *_: run.clock.poll()))
    vars(module).update(getch=getch, getche=getch, wait=ignore, pause=ignore)
