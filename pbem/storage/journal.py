"""The crash journal: what a run must still do once the game is saved.

The journal names the signature of the game that it belongs to. After a crash it is carried out
if that game reached the disk, and thrown away if it did not.
"""

import base64
import errno
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pbem.engine.errors import Unfinished, Unusable
from pbem.storage.files import cause, discard_draft, write_atomically
from pbem.storage.folder import Folder
from pbem.storage.inbox import Arrival, file_away, name_of

_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EIO)


class Chores(NamedTuple):
    """Files to write or, for None, to remove; and orders to file away, with a reason if refused."""

    files: dict[Path, bytes | None]
    moves: list[tuple[Arrival, str | None]]


def save(folder: Folder, signature: str, game_text: str | None, chores: Chores) -> dict[Path, Path]:
    """Write the game, unless `game_text` is None, do the chores, and say where orders went."""
    if game_text is None and not any(chores):
        return {}
    journal = folder.private("journal.json")
    try:
        folder.prepare()
        write_atomically(journal, _to_bytes(folder, signature, chores), private=True)
        if game_text is not None:
            write_atomically(folder.game_path, game_text.encode())
    except OSError as error:
        with suppress(OSError):
            journal.unlink()
        raise Unusable(
            f"Cannot write {error.filename or folder.game_path}: {cause(error)}. "
            "Nothing changed and no order is lost. Mend that, and run this again."
        ) from None
    return _carry_out(folder, chores)


def recover(folder: Folder, signature: str) -> Chores | None:
    """Finish what an interrupted run began; return its chores if it had saved the game."""
    journal = folder.private("journal.json")
    for path in (folder.game_path, journal, folder.private("state.json")):
        discard_draft(path)
    if not journal.exists():
        return None
    try:
        data = json.loads(journal.read_bytes())
        files = {
            folder.root / name: None if content is None else base64.b64decode(content)
            for name, content in data["files"].items()
        }
        moves = [
            (Arrival(folder.root / name, size, modified_ns, in_folder=True), reason)
            for name, size, modified_ns, reason in data["moves"]
        ]
        saved = data["signature"] == signature
        unsent = {path: raw for path, raw in files.items() if not _was_sent(folder, path, raw)}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        raise Unusable(f"{journal} is damaged. Delete it, and run this again.") from None
    chores = Chores(unsent, moves) if saved else Chores({}, [])
    _carry_out(folder, chores)
    return chores if saved else None


def _was_sent(folder: Folder, path: Path, content: bytes | None) -> bool:
    """A run whose chores broke off still sends the messages that it did write."""
    sent = folder.outbox / "sent" / path.name
    if content is None or path.parent != folder.outbox or not sent.is_file():
        return False
    # The copy has lost its attachments, but not the headers with its Message-ID.
    return sent.read_bytes().startswith(content.partition(b"\nContent-Type:")[0])


def _carry_out(folder: Folder, chores: Chores) -> dict[Path, Path]:
    stuck: list[str] = []
    filed: dict[Path, Path] = {}
    try:
        folder.prepare()
        for path, content in chores.files.items():
            if content is None:
                path.unlink(missing_ok=True)
            else:
                write_atomically(path, content, private=path.parent.name != "reports")
        stuck = [trouble for move in chores.moves if (trouble := _move(*move, filed))]
        folder.private("journal.json").unlink()
    except OSError as error:
        stuck.append(f"{error.filename or folder.root} could not be written: {cause(error)}")
    if stuck:
        raise Unfinished(
            f"The game is saved, but {stuck[0]}. Mend that, and the next run finishes the job."
        )
    return filed


def _move(arrival: Arrival, reason: str | None, filed: dict[Path, Path]) -> str | None:
    """A file that will not move is given up on, or it would hold up every later run."""
    try:
        if target := file_away(arrival, reason):
            filed[arrival.path] = target
    except OSError as error:
        if error.errno in _DISK_FAULTS:
            raise
        place = "done" if reason is None else "refused"
        return f"{name_of(arrival.path)} could not be moved into {place}/: {cause(error)}"
    return None


def _to_bytes(folder: Folder, signature: str, chores: Chores) -> bytes:
    files = {
        _from_root(folder, path): None if content is None else base64.b64encode(content).decode()
        for path, content in chores.files.items()
    }
    moves = [(_from_root(folder, a.path), a.size, a.modified_ns, why) for a, why in chores.moves]
    return json.dumps(
        {"format": 1, "signature": signature, "files": files, "moves": moves}
    ).encode()


def _from_root(folder: Folder, path: Path) -> str:
    """Relative where it can be, so that the folder may be moved after a crash."""
    real, root = Path(os.path.realpath(path)), Path(os.path.realpath(folder.root))
    return str(real.relative_to(root) if real.is_relative_to(root) else real)
