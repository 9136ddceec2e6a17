"""Says which Python this is, and compiles the helper once for all the submissions that follow."""

import marshal
import sys

if sys.version_info >= (3, 9):
    print(sys.executable, sys.path[1], sep="\n", flush=True)
    # Standard input holds each module's name and text, with a NUL after each.
    pieces = sys.stdin.read().split("\0")
    modules = [(name, compile(text, name, "exec")) for name, text in zip(pieces[::2], pieces[1::2])]
    print(marshal.dumps(modules).hex(), flush=True)
