"""Runs the helper on Pyodide. The site's worker writes each request to a file, and calls `answer`."""

import asyncio
import json
import os
import socket
import sys
import warnings
from typing import Any

# Pyodide loads these for itself. The first six lead out of Python, to the browser. The helper adapts the others for
# each run if it finds them loaded.
NOT_LOADED_AT_THE_START = """js pyodide pyodide_js _pyodide _pyodide_core site
asyncio _asyncio concurrent logging queue random select selectors subprocess tempfile threading"""


class IdleSocket:
    """An event loop of asyncio needs a pair of sockets, only to be woken by other threads. A browser has neither."""

    def __init__(self, number: int) -> None:
        self.number = number

    def fileno(self) -> int:
        return self.number

    def setblocking(self, _flag: bool) -> None:
        pass

    def send(self, _data: bytes) -> None:
        pass

    def close(self) -> None:
        pass


def set_up(starter: str, modules: "list[list[str]]") -> None:
    for name in list(sys.modules):
        if name.partition(".")[0] in NOT_LOADED_AT_THE_START.split():
            del sys.modules[name]
    sys.meta_path[:] = [finder for finder in sys.meta_path if type(finder).__name__ != "JsFinder"]
    warnings.simplefilter("ignore")
    vars(os).pop("fork", None)
    # Pyodide has an event loop of its own running.
    asyncio._set_running_loop(None)
    vars(socket).update(socketpair=lambda: tuple(map(IdleSocket, os.pipe())))
    names: dict[str, Any] = {"__name__": "start"}
    exec(starter, names)
    names["install"]({name: text for name, text in modules})
    __import__("hanoi_serve")


def answer(request_file: str, answer_file: str) -> None:
    with open(request_file, "rb") as request, open(answer_file, "wb") as answers:
        sys.modules["hanoi_serve"].answer(json.load(request), answers)
