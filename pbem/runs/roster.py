"""Which games to serve: a folder's own, and of several copies of one game the real one."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pbem.engine.errors import PbemError, Unusable
from pbem.runs.desk import require_file
from pbem.storage.files import cause, read_text
from pbem.storage.folder import Folder, account_path, lock_path
from pbem.storage.gamefile import MOST_MEGABYTES, looks_like_a_game, read_game_file

GAME_SUFFIXES = (".yaml", ".yml", ".json")
_HEAD = re.compile(r'^name: "?([\w-]+)"?\nid: "?([0-9a-f]{64})"?$', re.MULTILINE)


class Listed(NamedTuple):
    """A game that is known by the head of its file, and has not been opened or checked."""

    path: Path
    name: str
    id: str

    @property
    def folder(self) -> Folder:
        return Folder(self.path, self.name)


class Roster(NamedTuple):
    games: list[Listed]
    passed_over: dict[Path, str]  # game files that are not served, and why
    errors: list[PbemError]


def find_games(paths: Iterable[Path]) -> Roster:
    """The games that are named, or lie in a folder that is named; each once, by its id."""
    roster = Roster([], {}, [])
    copies: dict[str, dict[str, Listed]] = {}
    for given in paths:
        try:
            found = _in_folder(given, roster) if given.is_dir() else [_identify(given)]
        except PbemError as error:
            roster.errors.append(error)
            continue
        for game in found:
            copies.setdefault(game.id, {})[os.path.realpath(game.path)] = game
    for same in (list(files.values()) for files in copies.values()):
        real = max(same, key=_claim_to_be_real) if len(same) > 1 else same[0]
        roster.games.append(real)
        why = f"it is a copy of {real.path}"
        roster.passed_over.update({copy.path: why for copy in same if copy != real})
    roster.games.sort()
    return roster


def _identify(path: Path) -> Listed:
    path = require_file(path)
    if head := _HEAD.search(read_text(path, MOST_MEGABYTES, Unusable)):
        return Listed(path, head[1], head[2])
    try:
        game = read_game_file(path).game
    except PbemError:
        # A game that was served keeps its place however it is damaged, or a copy would take it.
        if folder := _served_as(path):
            return _identify(folder.private("backup.yaml"))._replace(path=path)
        raise
    return Listed(path, game.name, game.id)


def _in_folder(root: Path, roster: Roster) -> list[Listed]:
    try:
        files = sorted(path for path in root.iterdir() if path.is_file() and path.name[0] != ".")
    except OSError as error:
        raise Unusable(f"{root}: {cause(error)}. Check the folder.") from None
    games = []
    for path in files:
        try:
            if _is_a_game_file(path):
                game = _identify(path)
                if _is_refereed_here(game):
                    games.append(game)
                else:
                    why = "this folder's private/ does not know it; name the file to serve it"
                    roster.passed_over[path] = why
        except PbemError as error:
            roster.errors.append(error)
    return games


def _is_a_game_file(path: Path) -> bool:
    """One that was served before still is, so that damage to it is not passed over in silence."""
    if path.suffix.lower() not in GAME_SUFFIXES and not lock_path(path).exists():
        return False
    with suppress(PbemError):
        if looks_like_a_game(read_text(path, MOST_MEGABYTES)):
            return True
    return _served_as(path) is not None


def _served_as(path: Path) -> Folder | None:
    backups = path.parent.glob("private/*.backup.yaml") if lock_path(path).exists() else ()
    folders = (Folder(path, each.name.partition(".")[0]) for each in backups)
    return next(filter(_was_served, folders), None)


def _is_refereed_here(game: Listed) -> bool:
    """A player's copy of someone else's game is not, nor an old game whose name is used again."""
    with suppress(PbemError):
        return _identify(game.folder.private("backup.yaml")).id == game.id
    return game.folder.private("settings.yaml").exists()


def _was_served(folder: Folder) -> bool:
    with suppress(PbemError):
        return folder.state().get("file") == folder.game_path.name
    return False


def _claim_to_be_real(game: Listed) -> tuple[int, ...]:
    """The file that was served before stays the real one, even if it is damaged or behind."""
    path, progress = game.path, 0
    with suppress(PbemError):
        data = read_game_file(path).game.data
        progress = len(data["record"]) + len(data["inputs"])
    return (
        account_path(path.parent).exists(),
        _was_served(game.folder),
        progress,
        lock_path(path).exists(),
        path.stem == game.name,
        -len(str(path)),
    )
