"""Loads the helper from standard input, and runs it."""

import marshal
import sys

del sys.path[0]
# The helper needs these, and may itself not be compiled yet.
for name in ("json", "os", "importlib.machinery"):
    __import__(name)
# Each module's code, or its text if few programs need it.
modules = dict(marshal.loads(bytes.fromhex(sys.stdin.buffer.readline().decode().strip('"\r\n'))))


class HelperImporter:
    def find_spec(self, name: str, _path: object = None, _target: object = None) -> object:
        return sys.modules["importlib.machinery"].ModuleSpec(name, self) if name in modules else None

    def create_module(self, _spec: object) -> None:
        return None

    def exec_module(self, module: object) -> None:
        name = vars(module)["__name__"]
        code = modules[name]
        exec(compile(code, name, "exec") if isinstance(code, str) else code, vars(module))


sys.meta_path.insert(0, HelperImporter())  # type: ignore[arg-type]
__import__("hanoi_serve").serve()
