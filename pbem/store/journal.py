"""What a run still has to do once the game is saved, written down first so that it gets done.

The journal names the signature of the game that it belongs to. After a crash it is carried out
if that game reached the disk, and thrown away if it did not.
"""

import base64
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pbem.engine.errors import Unfinished, Unusable
from pbem.store.files import cause, write_atomically
from pbem.store.folder import Folder
from pbem.store.inbox import Arrival, file_away


class Chores(NamedTuple):
    """Files to write or, for None, to remove; and orders to file away, with a reason if refused."""

    files: dict[Path, bytes | None]
    moves: list[tuple[Arrival, str | None]]


def save(folder: Folder, signature: str, game_text: str | None, chores: Chores) -> None:
    """Write the game, unless `game_text` is None, and then do the chores."""
    if game_text is None and not any(chores):
        return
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
    _carry_out(folder, chores)


def recover(folder: Folder, signature: str) -> bool:
    """Finish what an interrupted run began, and say whether there was one."""
    journal = folder.private("journal.json")
    if not journal.exists():
        return False
    try:
        data = json.loads(journal.read_bytes())
        files = {
            folder.root / name: None if content is None else base64.b64decode(content)
            for name, content in data["files"].items()
        }
        moves = [(Arrival(folder.root / m[0], m[1], m[2], True), m[3]) for m in data["moves"]]
        saved = data["signature"] == signature
    except (OSError, ValueError, LookupError, TypeError):
        raise Unusable(f"{journal} is damaged. Delete it, and run this again.") from None
    _carry_out(folder, Chores(files, moves) if saved else Chores({}, []))
    return bool(saved)


def _carry_out(folder: Folder, chores: Chores) -> None:
    stuck: list[OSError] = []
    try:
        folder.prepare()
        for path, content in chores.files.items():
            if content is None:
                path.unlink(missing_ok=True)
            else:
                write_atomically(path, content, private=path.parent.name != "reports")
        for arrival, reason in chores.moves:
            try:
                file_away(arrival, reason)
            except (PermissionError, FileExistsError, NotADirectoryError) as error:
                # One file that will not move must not hold up every later run.
                stuck.append(error)
        folder.private("journal.json").unlink()
    except OSError as error:
        stuck.append(error)
    if stuck:
        raise Unfinished(
            f"The game is saved, but {stuck[0].filename or folder.root} could not be written or "
            f"moved: {cause(stuck[0])}. Mend that, and the next run finishes the job."
        )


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
