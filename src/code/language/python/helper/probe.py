"""Says which Python this is, and compiles the helper once for all the submissions that follow."""

import marshal
import sys

if sys.version_info >= (3, 9):
    print(sys.executable, sys.path[1], sys.version_info[1], sep="\n", flush=True)
    # Standard input holds each module's name, when to compile it, and its text, with a NUL after each.
    pieces = sys.stdin.read().split("\0")
    modules = [
        (name, compile(text, name, "exec") if when == "now" else text)
        for name, when, text in zip(pieces[::3], pieces[1::3], pieces[2::3])
    ]
    print(marshal.dumps(modules).hex(), flush=True)
