"""Python for the browser: Pyodide's files, checked against pinned hashes, with pbem added."""

import gzip
import hashlib
import io
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import pbem
from pbem.engine import Json
from pbem.web.site import noble
from pbem.web.site.pinned import Pinned, gather, is_address
from pbem.web.site.verify_library import verify_sources

# package.json has the same version, for the tests.
VERSION = "314.0.8"
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full"
SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
# All that is needed of Pyodide's lock file, as the page loads no packages.
_ABI = "2026_0"
FOLDER = f"pyodide-{VERSION}"
# The largest parts of Python's library that no page will use.
_LEFT_OUT = (
    *("_pyrepl/", "dbm/", "doctest.py", "encodings/iso", "encodings/mac"),
    *("encodings/cp7", "encodings/cp8", "imaplib", "mailbox", "optparse", "pickletools"),
    *("multiprocessing/", "pdb.py", "pydoc", "sqlite3/", "unittest/", "wsgiref/", "xml"),
)
_NOT_IN_A_BROWSER = ("cli/", "runs/", "mail/", "web/site/")
_ONLY_TO_VERIFY = ("encodings/cp1", "pbem/web/verifier/")
_PACKAGES = (f"pyodide@{VERSION}", *(f"@noble/{n}@{v}" for n, v in noble.VERSIONS.items()))
_ADVICE = f"After `npm install {' '.join(_PACKAGES)}`, `--runtime node_modules/pyodide` will do."


class Runtime(NamedTuple):
    """The files by path, and what static/page/worker.js is told of them on each page."""

    files: dict[str, bytes]
    move: Mapping[str, Json]
    verify: Mapping[str, Json]


def runtime_files(source: str | None, cache: Path) -> Runtime:
    """`source` is Pyodide's folder or address.

    The large files are gzipped here, since not every host does that. Their names do not end in
    .gz, which some hosts would take as their encoding.
    """
    if source:
        source = source.rstrip("/") if is_address(source) else Path(source).absolute().as_posix()
    pinned = (Pinned(name, f"{source or ADDRESS}/{name}", SHA256[name]) for name in SHA256)
    given = gather(pinned, cache / FOLDER, _ADVICE)
    files = {f"{FOLDER}/{n.replace('.mjs', '.js')}": given[n] for n in given if n.endswith(".mjs")}

    def large(path: str, content: bytes) -> Json:
        files[path] = gzip.compress(content, 6, mtime=0)
        version = hashlib.sha256(content).hexdigest()[:12]
        return {"path": f"{path}?{version}", "bytes": len(files[path])}

    shared: dict[str, Json] = {"folder": FOLDER, "abi": _ABI, "primitives": noble.PRIMITIVES}
    shared["wasm"] = large(f"{FOLDER}/wasm.bin", given["pyodide.asm.wasm"])
    standard = given["python_stdlib.zip"]
    moving = _library(standard, (*_LEFT_OUT, *_ONLY_TO_VERIFY))
    verifying = _library(standard, _LEFT_OUT, verify_sources())
    return Runtime(
        move=shared | {"library": large(f"{FOLDER}/library.bin", moving)},
        verify=shared | {"library": large(f"{FOLDER}/verify.bin", verifying)},
        files=files | noble.noble_files(gather(noble.pinned(source), cache, _ADVICE)),
    )


def _library(
    standard: bytes, left_out: tuple[str, ...], added: Iterable[tuple[str, bytes]] = ()
) -> bytes:
    """Python's library and pbem in one zip. It is stored, as gzip does better on the whole."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(standard)) as old, zipfile.ZipFile(out, "w") as new:
        pythons = ((name, old.read(name)) for name in old.namelist())
        for name, content in (*pythons, *_own_sources(), *added):
            if not name.startswith(left_out):
                new.writestr(zipfile.ZipInfo(name), content)
    return out.getvalue()


def _own_sources() -> Iterator[tuple[str, bytes]]:
    package = Path(pbem.__file__).parent
    for path in sorted(package.rglob("*.py")):
        inside = path.relative_to(package).as_posix()
        if not inside.startswith(_NOT_IN_A_BROWSER):
            yield f"pbem/{inside}", path.read_bytes()
