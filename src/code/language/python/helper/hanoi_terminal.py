"""The program's screen, keyboard and files."""

from __future__ import annotations

import builtins
import io
import os
import sys
from _weakref import ref

from hanoi_errors import Misuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hanoi_follow import Follower

KEYBOARD, SCREEN, ERROR_SCREEN = 0, 1, 2
DEVICES = {
    **dict.fromkeys([KEYBOARD, "/dev/stdin"], KEYBOARD),
    **dict.fromkeys([SCREEN, ERROR_SCREEN, "/dev/stdout", "/dev/stderr"], SCREEN),
}
real_open, real_read, real_write = open, os.read, os.write


class Device(io.RawIOBase):
    """The keyboard or the screen."""

    def __init__(self, follower: Follower, number: int) -> None:
        self.follower, self.number = follower, number

    def fileno(self) -> int:
        return self.number

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.follower.write(bytes(data))
        return len(data)

    def readinto(self, buffer: Any) -> int:
        answer = self.follower.read(False)[: len(buffer)]
        buffer[: len(answer)] = answer
        return len(answer)

    def readall(self) -> bytes:
        return self.follower.read(True)


class Terminal:
    def __init__(self, follower: Follower) -> None:
        self.follower = follower
        # Weak, since a program may count on a file's closing as soon as it is dropped.
        self.opened: list[ref[Any]] = []

    def install(self) -> None:
        screen, keyboard = self.open(SCREEN, "w"), self.open(KEYBOARD)
        errors = real_open(os.devnull, "w", encoding="utf-8") if self.follower.job["drops_stderr"] else screen
        vars(sys).update(stdout=screen, stderr=errors, __stdout__=screen, __stderr__=errors)
        vars(sys).update(stdin=keyboard, __stdin__=keyboard)
        vars(os).update(read=self.read, write=self.write, get_terminal_size=lambda *_: os.terminal_size((80, 24)))
        vars(builtins).update(open=self.open)
        vars(io).update(open=self.open)

    def open(self, file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        device = DEVICES.get(file) if isinstance(file, (int, str)) else None
        if device is None and "r" in mode and self.is_redirected_input(file):
            device = KEYBOARD
        stream: Any
        if device is None:
            try:
                stream = real_open(file, mode, *arguments, **options)
            except (TypeError, ValueError, LookupError) as error:
                raise Misuse(str(error)) from None
        else:
            raw = Device(self.follower, device)
            stream = io.BufferedReader(raw) if device == KEYBOARD else io.BufferedWriter(raw)
            if "b" not in mode:
                stream = io.TextIOWrapper(stream, "utf-8", "replace", "\n", line_buffering=True)
        self.opened.append(ref(stream))
        return stream

    def is_redirected_input(self, file: Any) -> bool:
        """Whether the program opens this file to take the place of `sys.stdin`, as contest code does."""
        line = self.follower.own_line()
        for unit in self.follower.job["units"]:
            lines = unit["text"].replace(" ", "").split("\n")
            if 0 <= line - unit["first_line"] < len(lines) and sys._getframe(2).f_code.co_filename == unit["name"]:
                is_redirected_later = any("stdin=" in text for text in lines) and not os.path.exists(file)
                return "stdin=" in lines[line - unit["first_line"]] or is_redirected_later
        return False

    def read(self, number: int, size: int) -> bytes:
        return self.follower.read(True) if number == KEYBOARD else real_read(number, size)

    def write(self, number: int, data: bytes) -> int:
        return Device(self.follower, SCREEN).write(data) if number in DEVICES else real_write(number, data)

    def flush(self) -> None:
        """Writes out what Python would on its way out. The run's process ends without that."""
        streams: list[Any] = [sys.stdout, *(weak() for weak in self.opened)]
        for stream in streams:
            try:
                stream.flush()
            except Exception:
                # It is gone, closed, or in the middle of the write that ended the run.
                continue
