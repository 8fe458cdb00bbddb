"""Under Pyodide: add the modules in use to the library's zip as bytecode, for the next visit.

Compiling is most of a start, and only Pyodide's own Python can make its bytecode.
"""

import marshal
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from types import ModuleType
from zipfile import ZipFile

# The rest of the header of a .pyc that is not checked against its source (PEP 552).
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)


def from_source(library: str, modules: Iterable[ModuleType]) -> list[str]:
    """The names in the library of those modules that had to be compiled."""
    # Not `__file__`, which also names the source of a module that is frozen into Python.
    paths = {getattr(getattr(module, "__spec__", None), "origin", None) or "" for module in modules}
    inside = (path.removeprefix(f"{library}/") for path in paths if path.startswith(library))
    return sorted(name for name in inside if name.endswith(".py"))


def precompile(copy: str, names: Iterable[str]) -> Iterator[str]:
    """Add to a copy of the library, a module at a time, so that taps can be answered between."""
    with ZipFile(copy, "a") as archive:
        for name in names:
            code = compile(archive.read(name), name, "exec", dont_inherit=True)
            archive.writestr(f"{name}c", MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code))
            yield name
