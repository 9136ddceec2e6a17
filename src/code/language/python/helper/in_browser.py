"""Runs the helper on Pyodide. The site's worker writes each request to a file, and calls `answer`."""

import _thread
import json
import os
import sys
import warnings
from typing import Any, NoReturn

# Pyodide loads these for itself. The first six lead out of Python, to the browser. The helper adapts the others for
# each run if it finds them loaded.
NOT_LOADED_AT_THE_START = """js pyodide pyodide_js _pyodide _pyodide_core site
asyncio _asyncio concurrent logging queue random select selectors subprocess tempfile threading"""


def refuse_threads(*_arguments: object) -> NoReturn:
    raise OSError("a browser cannot run threads, so this program needs the installed hanoi")


def set_up(starter: str, modules: "list[list[str]]") -> None:
    for name in list(sys.modules):
        if name.partition(".")[0] in NOT_LOADED_AT_THE_START.split():
            del sys.modules[name]
    sys.meta_path[:] = [finder for finder in sys.meta_path if type(finder).__name__ != "JsFinder"]
    warnings.simplefilter("ignore")
    vars(os).pop("fork", None)
    vars(_thread).update(start_new_thread=refuse_threads)
    names: dict[str, Any] = {"__name__": "start"}
    exec(starter, names)
    names["install"]({name: text for name, text in modules})
    __import__("hanoi_serve")


def answer(request_file: str, answer_file: str) -> None:
    with open(request_file, "rb") as request, open(answer_file, "wb") as answers:
        sys.modules["hanoi_serve"].answer(json.load(request), answers)
