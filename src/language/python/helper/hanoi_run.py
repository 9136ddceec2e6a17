"""One run of the learner's program, in a process that ends with it."""

from __future__ import annotations

import _ast
import _sitebuiltins
import builtins
import io
import os
import sys
import time

from hanoi_follow import Follower, Terminal
from hanoi_load import DEFINITIONS, Importer, Installed, NeedsWindow, compiled, parse, walk
from hanoi_stage import Stage
from hanoi_values import fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

DEEPEST = 2500
SETTING_UP = (*DEFINITIONS, _ast.ClassDef, _ast.Import, _ast.ImportFrom, _ast.Assign, _ast.AnnAssign)


def raised(error: BaseException, own_files: set[str]) -> object:
    line, trace = getattr(error, "lineno", None) if isinstance(error, SyntaxError) else None, error.__traceback__
    while trace and not isinstance(error, SyntaxError):
        if trace.tb_frame.f_code.co_filename in own_files:
            line = trace.tb_lineno
        trace = trace.tb_next
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return {"raised": {"kind": type(error).__name__, "message": message[:300], "line": line or 0}}


def run(job: dict[str, Any], answer: Callable[[object], NoReturn]) -> NoReturn:
    own_files = {unit["name"] for unit in job["units"]}

    def end(ending: object) -> NoReturn:
        sys.settrace(None)
        follower.gather_prints(0)
        answer({"events": follower.events, "ending": ending})

    follower = Follower(job, own_files, end)
    furnish(job, follower)
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__file__ = job["units"][0]["name"]
    if job["stage"]:
        Stage(job["stage"], follower).furnish(vars(main))
    ending: object = "finished"
    try:
        try:
            if job["call"]:
                call(job, vars(main), follower)
            else:
                run_top_level(job, vars(main), follower)
        finally:
            sys.settrace(None)
            if not getattr(sys.stdout, "closed", False):
                sys.stdout.flush()
    except SystemExit as leaving:
        if isinstance(leaving.code, str):
            follower.write(f"{leaving.code}\n".encode())
    except (Exception, NeedsWindow, KeyboardInterrupt) as error:
        ending = raised(error, own_files)
    if job["results"] and ending == "finished":
        for name, value in list(vars(main).items()):
            for field, held in [("", value), *fields(value).items()]:
                if isinstance(held, list) and not name.startswith("__"):
                    follower.result(f"{name}.{field}", held)
    end(ending)


def furnish(job: dict[str, Any], follower: Follower) -> None:
    """Gives the program a terminal, and takes away its pauses."""

    def limit_depth(depth: int) -> None:
        follower.most_depth = min(max(depth, 1000), DEEPEST)

    def open_file(file: Any, *arguments: Any, **options: Any) -> Any:
        return {0: sys.stdin, 1: sys.stdout}.get(file) or real_open(file, *arguments, **options)

    screen = io.TextIOWrapper(io.BufferedWriter(Terminal(follower)), "utf-8", "replace", "\n", line_buffering=True)
    sys.stdout = sys.stderr = screen
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Terminal(follower)), "utf-8")
    sys.argv = [job["units"][0]["name"], *job["arguments"]]
    finders: list[Any] = [Importer(job["units"]), *sys.meta_path, Installed()]
    sys.meta_path[:] = finders
    sys.setrecursionlimit(4 * DEEPEST)
    real_open = open
    vars(sys).update(setrecursionlimit=limit_depth, __stdout__=screen, __stdin__=sys.stdin)
    vars(time).update(sleep=lambda _seconds: None)
    vars(os).update(system=lambda _command: 0, _exit=sys.exit, get_terminal_size=lambda *_: os.terminal_size((80, 24)))
    vars(builtins).update(
        open=open_file, exit=_sitebuiltins.Quitter("exit", ""), quit=_sitebuiltins.Quitter("quit", "")
    )
    if job["units"][0]["is_cell"]:
        vars(builtins).update(display=print)
    if "random" in sys.modules:
        sys.modules["random"].seed(0)


def run_top_level(job: dict[str, Any], names: dict[str, Any], follower: Follower) -> None:
    codes = [compiled(parse(unit), unit["name"]) for unit in job["units"] if unit["is_main"]]
    threading = sys.modules.get("threading")
    if threading:
        threading.settrace(follower.enter)
    sys.settrace(follower.enter)
    for code in codes:
        exec(code, names)
    for thread in threading.enumerate() if threading else []:
        if threading and thread is not threading.current_thread() and not thread.daemon:
            thread.join()


def call(job: dict[str, Any], names: dict[str, Any], follower: Follower) -> None:
    """Calls one function, after running only those statements of the top level that set things up."""
    wanted = job["call"]
    for unit in (unit for unit in job["units"] if unit["is_main"]):
        for statement in parse(unit).body:
            is_assignment = isinstance(statement, (_ast.Assign, _ast.AnnAssign))
            used = {getattr(node, "id", None) or getattr(node, "attr", None) for node in walk(statement)}
            if isinstance(statement, SETTING_UP) and not (
                is_assignment and used & {wanted["function"], "input", "argv"}
            ):
                try:
                    exec(compiled(_ast.Module([statement], []), unit["name"]), names)
                except Exception:
                    if not is_assignment:
                        raise
    arguments = [value["pile"][1] if isinstance(value, dict) else value for value in wanted["arguments"]]
    if follower.piles:
        piles = dict(sorted(value["pile"] for value in wanted["arguments"] if isinstance(value, dict)))
        follower.piles.look(lambda: piles)
    sys.settrace(follower.enter)
    holder = names[wanted["owner"]] if wanted["owner"] else None
    if holder and wanted["construct"] is not None:
        holder = names["self"] = holder(*wanted["construct"])
    function = getattr(holder, wanted["function"]) if holder else names[wanted["function"]]
    code = getattr(function, "__code__", None)
    keywords = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount] if code else ()
    plain = code.co_argcount - hasattr(function, "__self__") if code and keywords else len(arguments)
    result = function(*arguments[:plain], **dict(zip(keywords, arguments[plain:])))
    if hasattr(result, "__next__"):
        result = list(result)
    follower.result("", next(filter(is_list, [result, *arguments]), result))


def is_list(value: object) -> bool:
    return isinstance(value, list) and not all(isinstance(item, int) for item in value)
