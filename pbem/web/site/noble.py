"""The primitives of seals for the browser: the @noble libraries' files, pinned by their hashes."""

import re
from importlib.resources import files

from pbem.web.site.pinned import Pinned

# package.json has the same versions, for the tests.
VERSIONS = {"ciphers": "2.5.0", "curves": "2.5.1", "hashes": "2.5.1"}
FOLDER = f"noble-{VERSIONS['curves']}"
PRIMITIVES = f"{FOLDER}/primitives.js"
_BY_PACKAGE = re.compile(rb"""( from ['"])@noble/""")


def pinned(beside: str | None) -> list[Pinned]:
    """`beside` is the folder or address of Pyodide, beside which npm puts `@noble`."""
    found = []
    for line in files("pbem.web.site").joinpath("noble.sha256").read_text().splitlines():
        digest, name = line.split()
        package, inside = name.split("/", 1)
        released = f"https://cdn.jsdelivr.net/npm/@noble/{package}@{VERSIONS[package]}/{inside}"
        source = f"{beside.rpartition('/')[0]}/@noble/{name}" if beside else released
        found.append(Pinned(f"{FOLDER}/{name}", source, digest))
    return found


def noble_files(given: dict[str, bytes]) -> dict[str, bytes]:
    """The files for the site by path. A worker has no import map, so imports are made relative."""
    own = files("pbem.web.site").joinpath("static", "primitives.js").read_bytes()
    return {
        path: _BY_PACKAGE.sub(rb"\1./" + b"../" * (path.count("/") - 1), content)
        for path, content in {**given, PRIMITIVES: own}.items()
    }
