"""Finding the files that hold orders, and filing them away afterwards."""

import os
import stat
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pbem.engine.errors import WrongCall
from pbem.store.files import cause, rename, write_atomically

_SYSTEM_FILES = ("thumbs.db", "desktop.ini")


class Arrival(NamedTuple):
    """`in_folder` files are moved once they are dealt with; those named one by one stay."""

    path: Path
    size: int
    modified_ns: int
    in_folder: bool


def scan(paths: Iterable[Path]) -> tuple[list[Arrival], list[str]]:
    """The files to read, and a word on each thing that is passed over."""
    found: dict[str, Arrival] = {}
    passed = []
    for given in paths:
        try:
            in_folder = given.is_dir()
            inside = sorted(given.iterdir()) if in_folder else [given]
            given.stat()
        except OSError as error:
            raise WrongCall(
                f"{given}: {cause(error)}. Name a folder of orders, or a file."
            ) from None
        for path in inside:
            if in_folder and _is_not_for_reading(path.name):
                continue
            try:
                status = path.stat(follow_symlinks=not in_folder)
            except OSError as error:
                passed.append(f"{path}: passed over: {cause(error)}.")
                continue
            if stat.S_ISREG(status.st_mode):
                arrival = Arrival(path, status.st_size, status.st_mtime_ns, in_folder)
                found.setdefault(os.path.realpath(path), arrival)
            else:
                kinds = {stat.S_IFDIR: "a folder", stat.S_IFLNK: "a link"}
                kind = kinds.get(stat.S_IFMT(status.st_mode), "a device or a pipe")
                passed.append(f"{path}: passed over, as it is {kind}. Put the file itself here.")
    return list(found.values()), passed


def _is_not_for_reading(name: str) -> bool:
    """Hidden files, editors' backups and our own two folders."""
    own = name.lower() in ("done", "refused", *_SYSTEM_FILES)
    return own or name.startswith((".", "~$")) or name.endswith("~")


def file_away(arrival: Arrival, reason: str | None) -> None:
    """Move a file to `done/`, or with its reason to `refused/`. It is safe to repeat."""
    path = arrival.path
    try:
        status = path.stat()
    except FileNotFoundError:
        return
    if (status.st_size, status.st_mtime_ns) != (arrival.size, arrival.modified_ns):
        return  # another order of the same name has come since
    folder = path.parent / ("done" if reason is None else "refused")
    folder.mkdir(exist_ok=True)
    # Cut short, to leave room for the reason's longer name on any file system.
    stem, suffix = (
        path.stem.encode(errors="replace")[:150].decode(errors="ignore"),
        path.suffix[:12],
    )
    for number in count(1):
        target = folder / f"{stem}{f'.{number}' * (number > 1)}{suffix}"
        beside = target.with_name(f"{target.name}.reason.txt")
        text = f"{reason}\n".encode(errors="replace")
        if not os.path.lexists(target) and (not beside.exists() or beside.read_bytes() == text):
            break
    if reason is not None:
        write_atomically(beside, text)
    rename(path, target)
