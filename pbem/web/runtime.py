"""Python for the browser: Pyodide's and @noble's files, held to pinned hashes, with pbem added."""

import gzip
import hashlib
import io
import json
import re
import zipfile
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from importlib import metadata
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple

import pooch
from platformdirs import user_cache_path

import pbem
from pbem.engine import Json
from pbem.engine.errors import Unfinished, WrongCall
from pbem.engine.language import ENGLISH, LANGUAGES, compiled
from pbem.engine.schemas import schema_folder
from pbem.storage.files import bytes_to_read, cause
from pbem.storage.gamefile import MOST_MEGABYTES
from pbem.web.page.links import VERIFY_PAGE
from pbem.web.templating import PAGE, page_statics, render

# Not 314.0.8, whose loader uses wasm-gc on iOS too. That crashed iOS 18 (WebKit's bug 293113), and
# nothing shows that it no longer does. package.json has the same versions, for the tests.
VERSION = "314.0.7"
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full"
SHA256 = {
    "pyodide.mjs": "6f1d60f7bf529beb300f0f47983c921d3982363640ba20af0e38efdddbc66109",
    "pyodide.asm.mjs": "f7cdc8ece80678ceb712f8e65ebe6d3a83203a180c399865f49612a051693635",
    "pyodide.asm.wasm": "cc36e3cab04fdfc9a63ff13eb52eae2b911bf46c025cc7b281f394bd3de1d5e6",
    "python_stdlib.zip": "fa1957e5777068fc4f7437f96d860ae2fbe9c19732ba06c84e004ec16dd7dd7a",
}
# All that is needed of Pyodide's lock file, as the page loads no packages.
_ABI = "2026_0"
FOLDER = f"pyodide-{VERSION}"
# The libraries that give a browser the primitives of seals.
NOBLE_VERSIONS = {"ciphers": "2.5.0", "curves": "2.5.1", "hashes": "2.5.1"}
_NOBLE_ADDRESS = "https://cdn.jsdelivr.net/npm/@noble"
_BY_PACKAGE = re.compile(rb"""( from ['"])@noble/""")
_UNDERSCORED = re.compile(rb"""( from ['"]\./)_""")
# What only the verifying page needs: each distribution and its packages.
# charset-normalizer has the source of what it compiles.
_INSTALLED = {
    "attrs": ("attr", "attrs"),
    "charset-normalizer": ("charset_normalizer",),
    "jsonschema": ("jsonschema",),
    "jsonschema-specifications": ("jsonschema_specifications",),
    "referencing": ("referencing",),
    "ruamel.yaml": ("ruamel.yaml",),
}
_UNUSED = {"__pycache__", "benchmarks", "cli", "clibz", "tests"}
# The largest parts of Python's library that no page will use.
_LEFT_OUT = (
    *("_pyrepl/", "dbm/", "doctest.py", "encodings/iso", "encodings/mac"),
    *("encodings/cp7", "encodings/cp8", "imaplib", "mailbox", "optparse", "pickletools"),
    *("multiprocessing/", "pdb.py", "pydoc", "sqlite3/", "unittest/", "wsgiref/", "xml"),
)
_NOT_IN_A_BROWSER = re.compile(
    r"(cli|runs|mail)/|web/(?!page/|__init__)|engine/conformance|games/match"
)
_ONLY_TO_VERIFY = (
    "encodings/cp1",
    "pbem/games/el_caballero/bot/",  # a stand-in's answer is checked against the bot's code
    "pbem/games/el_grande/bot/",
    "pbem/storage/",
    "pbem/web/page/verifying",
    "pbem/web/page/pure_rpds",
)
_PACKAGES = (f"pyodide@{VERSION}", *(f"@noble/{n}@{v}" for n, v in NOBLE_VERSIONS.items()))
_ADVICE = f"After `npm install {' '.join(_PACKAGES)}`, `--runtime node_modules/pyodide` will do."


class Pinned(NamedTuple):
    """`name` is its path in the cache, and `source` an address or a path."""

    name: str
    source: str
    sha256: str


def absolute_source(source: str | None) -> str | None:
    if source and not _is_address(source):
        return Path(source).absolute().as_posix()
    return source and source.rstrip("/")


def site_files(source: str | None) -> dict[str, bytes]:
    """The move page and the verifying page, by path. `source` is Pyodide's folder or address.

    Some caches ignore a query, so all but the two pages have their version in their path. The
    large files are gzipped here, since not every host does that. Their names do not end in .gz,
    which some hosts would take as their encoding.
    """
    source, cache = absolute_source(source), user_cache_path("pbem")
    pinned = (Pinned(name, f"{source or ADDRESS}/{name}", SHA256[name]) for name in SHA256)
    given = _gather(pinned, cache / FOLDER)
    made = {f"{FOLDER}/pyodide.js": given["pyodide.mjs"]}

    def large(name: str, content: bytes) -> Json:
        digest = hashlib.sha256(content).hexdigest()
        path = f"{FOLDER}/{name}-{digest[:12]}.bin"
        made[path] = gzip.compress(content, 6, mtime=0)
        return {"name": name, "path": path, "bytes": len(made[path]), "sha256": digest}

    translated = [code for code in LANGUAGES if code != ENGLISH]
    noble, primitives = _versioned("noble", _noble_files(_gather(_noble_pinned(source), cache)))
    page, scripts = _versioned("page", page_statics(translated))
    wasm, glue = large("wasm", given["pyodide.asm.wasm"]), large("glue", given["pyodide.asm.mjs"])
    shared = {"folder": FOLDER, "abi": _ABI, "noble": noble, "wasm": wasm, "glue": glue}
    shared["catalogues"] = {c: large(f"catalogues-{c}", _catalogues(c)) for c in translated}
    standard = given["python_stdlib.zip"]

    def html(template: str, library: Json) -> bytes:
        """static/page/worker.js is told of the runtime."""
        runtime = shared | {"library": library}
        most = bytes_to_read(MOST_MEGABYTES)
        values = {"folder": page, "runtime": json.dumps(runtime), "most": most}
        return render(template, translated=translated, **values).encode()

    moving = large("library", _library(standard, (*_LEFT_OUT, *_ONLY_TO_VERIFY)))
    verifying = large("verify", _library(standard, _LEFT_OUT, _verify_sources()))
    # The pages come last, so that neither is ever there without what it loads.
    pages = {PAGE: html("player.html", moving), VERIFY_PAGE: html("verify.html", verifying)}
    return made | primitives | scripts | pages


def _catalogues(code: str) -> bytes:
    """For `Calls.learn`."""
    root = Path(pbem.__file__).parent
    folders = (path.parents[1].relative_to(root.parent) for path in root.rglob(f"{code}.po"))
    packages = sorted(".".join(folder.parts) for folder in folders)
    return json.dumps({p: b64encode(compiled(p, code)).decode() for p in packages}).encode()


def _versioned(name: str, contents: Mapping[str, bytes]) -> tuple[str, dict[str, bytes]]:
    """A folder that is named for all that is in it, and the files by their paths there."""
    digest = hashlib.sha256(repr(sorted(contents.items())).encode()).hexdigest()
    folder = f"{name}-{digest[:12]}"
    return folder, {f"{folder}/{path}": content for path, content in contents.items()}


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
        if not _NOT_IN_A_BROWSER.match(inside):
            yield f"pbem/{inside}", path.read_bytes()


def _noble_pinned(beside: str | None) -> list[Pinned]:
    """`beside` is the folder or address of Pyodide, beside which npm puts `@noble`."""
    found = []
    for line in files("pbem.web").joinpath("noble.sha256").read_text().splitlines():
        digest, name = line.split()
        package, inside = name.split("/", 1)
        released = f"{_NOBLE_ADDRESS}/{package}@{NOBLE_VERSIONS[package]}/{inside}"
        source = f"{beside.rpartition('/')[0]}/@noble/{name}" if beside else released
        found.append(Pinned(f"noble-{NOBLE_VERSIONS[package]}/{name}", source, digest))
    return found


def _noble_files(given: dict[str, bytes]) -> dict[str, bytes]:
    """A worker has no import map, so imports are made relative. No name begins with `_`, since
    GitHub Pages drops such files."""
    made = {"primitives.js": files("pbem.web").joinpath("static", "primitives.js").read_bytes()}
    made |= {path.partition("/")[2].replace("/_", "/"): given[path] for path in given}
    return {
        path: _BY_PACKAGE.sub(rb"\1./" + b"../" * path.count("/"), _UNDERSCORED.sub(rb"\1", code))
        for path, code in made.items()
    }


def _verify_sources() -> Iterator[tuple[str, bytes]]:
    """By path in the library's zip: the installed libraries, their licences, and the schemas."""
    yield "rpds.py", files("pbem.web.page").joinpath("pure_rpds.py").read_bytes()
    yield from _pure_files("pbem/schemas", schema_folder())
    for distribution, packages in _INSTALLED.items():
        for package in packages:
            yield from _pure_files(package.replace(".", "/"), files(package))
        for file in metadata.files(distribution) or ():
            if file.name.startswith(("LICENSE", "COPYING")):
                yield f"licences/{file}", file.read_binary()


def _pure_files(path: str, folder: Traversable) -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir() and entry.name not in _UNUSED:
            yield from _pure_files(f"{path}/{entry.name}", entry)
        elif entry.is_file() and not entry.name.endswith((".so", ".pyd", ".pyi")):
            yield f"{path}/{entry.name}", entry.read_bytes()


def _is_address(source: str) -> bool:
    return source.startswith(("https://", "http://"))


def _gather(wanted: Iterable[Pinned], cache: Path) -> dict[str, bytes]:
    """Each file's content by name. One is fetched only if it is not yet in the cache, and right."""
    pooch.get_logger().setLevel("WARNING")
    return {
        file.name: _fetched(file, cache) if _is_address(file.source) else _read(file)
        for file in wanted
    }


def _fetched(file: Pinned, cache: Path) -> bytes:
    kept = cache / file.name
    try:
        pooch.retrieve(file.source, file.sha256, kept.name, kept.parent)
        return kept.read_bytes()
    except OSError as error:
        fault = f"Cannot fetch {file.source} ({type(error).__name__})."
        raise Unfinished(f"{fault} Check the connection, and run this again. {_ADVICE}") from None
    except ValueError:
        fault = f"{file.source} has the wrong hash, so it was not kept."
        raise Unfinished(f"{fault} Try again later. {_ADVICE}") from None


def _read(file: Pinned) -> bytes:
    try:
        content = Path(file.source).read_bytes()
    except OSError as error:
        raise WrongCall(f"{file.source}: {cause(error)}. {_ADVICE}") from None
    if hashlib.sha256(content).hexdigest() != file.sha256:
        raise WrongCall(f"{file.source} has the wrong hash. {_ADVICE}")
    return content
