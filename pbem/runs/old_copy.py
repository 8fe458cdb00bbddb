"""Noticing an old copy of the game file, which is easily saved over the real one."""

from contextlib import suppress

from pbem.engine.errors import PbemError, Unusable
from pbem.record.game import Game
from pbem.record.verify import continuation_problem
from pbem.storage.files import cause, write_atomically
from pbem.storage.folder import Folder, account_path
from pbem.storage.gamefile import read_game_file


def guard(folder: Folder, game: Game, text: str, *, dry: bool) -> list[str]:
    """Warn if pbem has written a later version here, and keep that version from harm.

    Raises `Unusable` if the game goes out by mail or git, since a fork could not be recalled.
    """
    backup, path = folder.private("backup.yaml"), folder.game_path
    later = _later_version(folder, game, text)
    if later is None:
        return []
    fact = (
        f"{path} (step {game.step}) is an older copy than the one that pbem last "
        f"wrote here (step {later.step}, with all the orders taken since)."
    )
    cure = f"Copy {backup} over it; or, if you mean to go back, delete that file."
    if folder.settings()["git"] or account_path(folder.root).exists():
        raise Unusable(f"{fact} Nothing changed. {cure}")
    if dry:
        return [f"Warning: {fact} {cure}"]
    kept = folder.private(f"later-{later.head[:8]}.yaml")
    try:
        write_atomically(kept, backup.read_bytes(), private=True)
    except OSError as error:
        raise Unusable(f"{fact} Cannot write {kept}: {cause(error)}. Nothing changed.") from None
    return [
        f"Warning: {fact} Unless you meant to go back, send nothing: copy {kept} over {path}, "
        "and put this run's orders back."
    ]


def _later_version(folder: Folder, game: Game, text: str) -> Game | None:
    backup = folder.private("backup.yaml")
    with suppress(OSError, PbemError):
        if backup.read_bytes() != text.encode():
            last = read_game_file(backup).intact()
            more_inputs = len(last.data["inputs"]) > len(game.data["inputs"])
            if last.id == game.id and (continuation_problem(game, last) or more_inputs):
                return last
    return None
