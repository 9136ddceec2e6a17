"""Loads the helper from standard input, and runs it."""

import marshal
import sys


class HelperImporter:
    def __init__(self, modules: "dict[str, object]") -> None:
        """For each module: its code, or its text if few programs need it."""
        self.modules = modules

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> object:
        return sys.modules["importlib.machinery"].ModuleSpec(name, self) if name in self.modules else None

    def create_module(self, _spec: object) -> None:
        return None

    def exec_module(self, module: object) -> None:
        name = vars(module)["__name__"]
        code = self.modules[name]
        exec(compile(code, name, "exec") if isinstance(code, str) else code, vars(module))  # type: ignore[arg-type]


def install(modules: "dict[str, object]") -> None:
    del sys.path[0]
    # The helper needs these, and may itself not be compiled yet.
    for name in ("json", "os", "importlib.machinery"):
        __import__(name)
    sys.meta_path.insert(0, HelperImporter(modules))  # type: ignore[arg-type]


if __name__ == "__main__":
    compiled_modules: "dict[str, object]" = {}
    install(compiled_modules)
    compiled_modules.update(marshal.loads(bytes.fromhex(sys.stdin.buffer.readline().decode().strip('"\r\n'))))
    __import__("hanoi_serve").serve()
