"""Reading files however they were saved; writing and locking so that a crash loses nothing."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pbem.engine.errors import PbemError, Unusable, WrongCall

_LOCK_WAIT = 120
_MEGABYTE = 1_000_000
_MOST_LINES = 100_000
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # the wide ones by their byte order mark


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).rstrip(".")


@contextmanager
def writing(
    place: Path, failure: type[PbemError], advice: str = "Mend that, and run this again."
) -> Iterator[None]:
    """Turn the system's refusal to write at or under `place` into a message."""
    try:
        yield
    except OSError as error:
        raise failure(f"Cannot write {error.filename or place}: {cause(error)}. {advice}") from None


def decode(raw: bytes) -> str:
    """The text in `raw`, as `plain_lines` leaves it. Never raises."""
    if raw.isascii():
        return plain_lines(raw.decode())
    from charset_normalizer import from_bytes  # a twentieth of a run, and seldom needed

    # With no sample to judge, it takes the first encoding that fits. By looks it takes some UTF-8
    # for cp1252, which would change an order or break a signature.
    best = from_bytes(
        raw, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    return plain_lines(raw.decode(errors="replace") if best is None else str(best))


def plain_lines(text: str) -> str:
    """With `\\n` at each line's end, and no byte order mark or Ctrl-Z."""
    text = text.replace("\ufeff", "").replace("\x1a", "")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int, failure: type[PbemError] = WrongCall) -> str:
    """A file that the user named, however it was saved. `limit` is in megabytes."""
    return text_within(str(path), read_bytes(path, limit, failure), limit, failure)


def read_bytes(path: Path, limit: int, failure: type[PbemError]) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(bytes_to_read(limit))
    except OSError as error:
        # Windows says of a folder only that permission is denied.
        why = "this is a folder" if os.path.isdir(path) else cause(error)  # noqa: PTH112
        raise failure(f"{path}: {why}. Check the name and the folder.") from None


def bytes_to_read(limit: int) -> int:
    """Enough of a file to show whether it passes a limit in megabytes."""
    return limit * _MEGABYTE + 1


def text_within(name: str, raw: bytes, limit: int, failure: type[PbemError]) -> str:
    if excess := past_limit(raw, limit):
        raise failure(f"{name} is larger than the limit of {excess}. Is it the right file?")
    return decode(raw)


def past_limit(raw: bytes, megabytes: int) -> str | None:
    """The limit that a file of this content passes, if any."""
    if len(raw) > megabytes * _MEGABYTE:
        return f"{megabytes} MB"
    lines = max(raw.count(b"\n"), raw.count(b"\r"))
    return f"{_MOST_LINES:,} lines" if lines > _MOST_LINES else None


def write_atomically(path: Path, content: bytes, *, private: bool = False) -> None:
    """Readers, and the run after a crash, find either the old file or the whole new one."""
    draft = _draft_of(path)
    mode = 0o600 if private else path.stat().st_mode & 0o777 if path.exists() else 0o666
    try:
        draft.unlink(missing_ok=True)
        # Windows can neither replace nor delete a file that its owner may not write.
        with _open(draft, os.O_EXCL, mode | 0o200) as stream:
            _write_through(stream, content)
        rename(draft, path)
    except OSError as error:
        discard_draft(path)
        error.filename = str(path)
        raise
    _sync_folder(path.parent)


def stamp(path: Path) -> tuple[int, int, int] | None:
    """What changes when a file does. None if it is not there."""
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


def discard_draft(path: Path) -> None:
    """Remove what a kill in the middle of `write_atomically` leaves."""
    with suppress(OSError):
        if os.path.lexists(_draft_of(path)):
            _draft_of(path).unlink()


def write_once(path: Path, content: bytes) -> bool:
    """Fill a private file that is missing or empty, and say whether this call did.

    A draft would leave a second copy of a secret after a kill, and its rename could overwrite.
    """
    with _open(path, 0, 0o600) as stream:
        _wait_for_lock(stream.fileno(), path)
        if path.stat().st_size or not path.is_file():
            return False
        try:
            with suppress(PermissionError):  # a memory stick knows no modes
                path.chmod(0o600)
            _write_through(stream, content)
        except OSError:
            stream.truncate(0)
            raise
    _sync_folder(path.parent)
    return True


def _draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.tmp")


def _open(path: Path, flags: int, mode: int) -> BinaryIO:
    flags |= os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
    return os.fdopen(os.open(path, flags, mode), "wb", buffering=0)


def _write_through(stream: BinaryIO, content: bytes) -> None:
    rest = memoryview(content)
    while rest:
        rest = rest[stream.write(rest) :]
    os.fsync(stream.fileno())
    if sys.platform == "darwin":
        import fcntl

        # There fsync leaves the data in the drive's cache. Network folders do not know this call.
        with suppress(OSError):
            fcntl.fcntl(stream.fileno(), fcntl.F_FULLFSYNC)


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
    ignore = folder / ".gitignore"
    # This comes before the lock, so runs would fight over a draft. A kill leaves it empty at worst.
    if not (ignore.exists() and ignore.stat().st_size):
        ignore.write_bytes(b"*\n")
    return folder


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for other runs. The system holds the lock, so a dead process leaves none behind."""
    with ExitStack() as stack:
        try:
            private_folder(path.parent)
            _wait_for_lock(stack.enter_context(_open(path, 0, 0o666)).fileno(), path)
        except OSError as error:
            raise Unusable(
                f"Cannot lock {path}: {cause(error)}. Nothing changed. "
                "Mend that, or move the game to a folder that you can write in."
            ) from None
        yield


def _wait_for_lock(descriptor: int, path: Path) -> None:
    give_up = time.monotonic() + _LOCK_WAIT
    while not _try_lock(descriptor):
        if time.monotonic() > give_up:
            raise Unusable(f"Another pbem still holds {path}. Try again when it has finished.")
        time.sleep(0.05)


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
