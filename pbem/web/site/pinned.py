"""Other projects' files for the page: read or fetched, and held to their pinned hashes."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import pooch

from pbem.engine.errors import Unfinished, WrongCall
from pbem.storage.files import cause


class Pinned(NamedTuple):
    """`name` is its path in the cache, and `source` an address or a path."""

    name: str
    source: str
    sha256: str


def is_address(source: str) -> bool:
    return source.startswith(("https://", "http://"))


def gather(wanted: Iterable[Pinned], cache: Path, advice: str) -> dict[str, bytes]:
    """Each file's content by name. One is fetched only if it is not yet in the cache, and right."""
    pooch.get_logger().setLevel("WARNING")
    return {
        file.name: _fetched(file, cache, advice) if is_address(file.source) else _read(file, advice)
        for file in wanted
    }


def _fetched(file: Pinned, cache: Path, advice: str) -> bytes:
    kept = cache / file.name
    try:
        pooch.retrieve(file.source, file.sha256, kept.name, kept.parent)
        return kept.read_bytes()
    except OSError as error:
        fault = f"Cannot fetch {file.source} ({type(error).__name__})."
        raise Unfinished(f"{fault} Check the connection, and run this again. {advice}") from None
    except ValueError:
        fault = f"{file.source} has the wrong hash, so it was not kept."
        raise Unfinished(f"{fault} Try again later. {advice}") from None


def _read(file: Pinned, advice: str) -> bytes:
    try:
        content = Path(file.source).read_bytes()
    except OSError as error:
        raise WrongCall(f"{file.source}: {cause(error)}. {advice}") from None
    if hashlib.sha256(content).hexdigest() != file.sha256:
        raise WrongCall(f"{file.source} has the wrong hash. {advice}")
    return content
