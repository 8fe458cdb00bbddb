"""Finding the files that hold orders, and filing them away afterwards."""

import os
import stat
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pbem.engine.errors import WrongCall
from pbem.storage.files import cause, rename, write_atomically

_NO_ORDERS = ("done", "refused", "thumbs.db", "desktop.ini", "icon\r")
_REASON = ".reason.txt"
_ARRIVING = (".crdownload", ".download", ".part", ".partial")


class Arrival(NamedTuple):
    """`in_folder` files are moved once they are dealt with; those named one by one stay."""

    path: Path
    size: int
    modified_ns: int
    in_folder: bool


def scan(paths: Iterable[Path]) -> tuple[list[Arrival], list[str]]:
    """The files to read, and a message for each thing that is passed over."""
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
                passed.append(f"{name_of(path)}: passed over: {cause(error)}.")
                continue
            if in_folder and _is_hidden(status):
                continue
            if why := _why_not(path, status, in_folder):
                passed.append(f"{name_of(path)}: passed over, as {why}.")
            else:
                arrival = Arrival(path, status.st_size, status.st_mtime_ns, in_folder)
                # A file that is named both alone and by its folder is read once, and moved.
                if in_folder or os.path.realpath(path) not in found:
                    found[os.path.realpath(path)] = arrival
    return list(found.values()), passed


def name_of(path: Path) -> str:
    """A path as one line that can be printed and saved, whatever bytes it is made of."""
    return "".join(char if char.isprintable() else "?" for char in str(path))


def _is_not_for_reading(name: str) -> bool:
    """Hidden files, editors' backups, and what pbem and the system put there."""
    backup = name.startswith("~$") or name.endswith("~") or name[0] == name[-1] == "#"
    return backup or name.startswith(".") or name.endswith(_REASON) or name.lower() in _NO_ORDERS


def _is_hidden(status: os.stat_result) -> bool:
    """Windows and macOS also hide a file by a flag."""
    on_windows = getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    return bool(on_windows or getattr(status, "st_flags", 0) & stat.UF_HIDDEN)


def _why_not(path: Path, status: os.stat_result, in_folder: bool) -> str | None:
    if not stat.S_ISREG(status.st_mode):
        kinds = {stat.S_IFDIR: "a folder", stat.S_IFLNK: "a link"}
        kind = kinds.get(stat.S_IFMT(status.st_mode), "a device or a pipe")
        return f"it is {kind}. Put the file itself here"
    return "it is still being downloaded" if in_folder and path.suffix in _ARRIVING else None


def file_away(arrival: Arrival, reason: str | None) -> Path | None:
    """Move a file to `done/`, or with its reason to `refused/`. It is safe to repeat."""
    path = arrival.path
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    if (status.st_size, status.st_mtime_ns) != (arrival.size, arrival.modified_ns):
        return None  # another order of the same name has come since
    folder = path.parent / ("done" if reason is None else "refused")
    folder.mkdir(exist_ok=True)
    # Cut short, to leave room for the reason's longer name on any file system.
    stem = os.fsencode(path.stem)[:150].decode(errors="ignore") or "order"
    text = f"{reason}\n".encode(errors="replace")
    for number in count(1):
        name = stem if number == 1 else f"{stem}.{number}"
        target = folder / f"{name}{path.suffix[:12]}"
        beside = target.with_name(target.name + _REASON)
        if not os.path.lexists(target) and (not beside.exists() or beside.read_bytes() == text):
            break
    if reason is not None:
        write_atomically(beside, text)
    rename(path, target)
    return target
