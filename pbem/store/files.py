"""Writing, moving and locking files so that a crash loses nothing, on any platform."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pbem.engine.errors import PbemError, Unusable, WrongCall
from pbem.text import decode

_LOCK_WAIT = 120
_MEGABYTE = 1_000_000


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).rstrip(".")


def read_text(path: Path, limit: int, failure: type[PbemError] = WrongCall) -> str:
    """A file that the user named, however it was saved. `limit` is in megabytes."""
    try:
        with path.open("rb") as stream:
            raw = stream.read(limit * _MEGABYTE + 1)
    except OSError as error:
        raise failure(f"{path}: {cause(error)}. Check the name and the folder.") from None
    if len(raw) > limit * _MEGABYTE:
        raise failure(f"{path} is larger than the limit of {limit} MB. Is it the right file?")
    return decode(raw)


def write_atomically(path: Path, content: bytes, *, private: bool = False) -> None:
    """Readers, and the run after a crash, find either the old file or the whole new one."""
    draft = path.with_name(f".{path.name}.tmp")
    mode = 0o600 if private else path.stat().st_mode & 0o777 if path.exists() else 0o666
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        rename(draft, path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    _sync_folder(path.parent)


def rename(source: Path, target: Path) -> None:
    # On Windows a virus scanner or an indexer holds new files open for a moment.
    for pause in (0.05, 0.2, 0.5, 1.0) if sys.platform == "win32" else ():
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def _sync_folder(folder: Path) -> None:
    # Windows, and some network file systems, cannot sync a folder.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def private_folder(folder: Path) -> Path:
    """Make a folder that git ignores whole."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (folder / ".gitignore").exists():
        write_atomically(folder / ".gitignore", b"*\n")
    return folder


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for other runs. The system holds the lock, so a dead process leaves none behind."""
    try:
        private_folder(path.parent)
        stream = path.open("a+b")
    except OSError as error:
        raise Unusable(f"Cannot write {path}: {cause(error)}. Nothing changed.") from None
    with stream:
        give_up = time.monotonic() + _LOCK_WAIT
        while not _try_lock(stream.fileno()):
            if time.monotonic() > give_up:
                raise Unusable(f"Another pbem still holds {path}. Try again when it has finished.")
            time.sleep(0.05)
        yield


def _try_lock(descriptor: int) -> bool:
    # The filelock package would do this, but importing it costs a fifth of a whole run.
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
