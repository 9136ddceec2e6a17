"""Loads the compiled helper from standard input, and runs it."""

import marshal
import sys

del sys.path[0]
# The helper needs these, and may itself not be compiled yet.
for name in ("json", "os", "importlib.machinery"):
    __import__(name)
for name, code in marshal.loads(bytes.fromhex(sys.stdin.buffer.readline().decode().strip('"\r\n'))):
    sys.modules[name] = type(sys)(name)
    exec(code, vars(sys.modules[name]))
sys.modules["hanoi_serve"].serve()
