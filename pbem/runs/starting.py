"""Starting a game in a folder: a free name for it, and the table of a rematch."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from pbem.engine import Lexicon
from pbem.engine.errors import PbemError, WrongCall
from pbem.record.game import Game
from pbem.record.replay import moments_of
from pbem.record.seats import make_seat
from pbem.referee import creation
from pbem.runs.desk import Desk
from pbem.runs.saving import save_run
from pbem.seals.keys import Key
from pbem.storage.files import locked, writing
from pbem.storage.folder import PERSONAL, Folder, Settings, lock_path
from pbem.storage.gamefile import read_game_file


@contextmanager
def claim(path: Path, name: str, game_id: str | None = None) -> Iterator[None]:
    """Lock a file name and a game's name that are free."""
    with writing(path, WrongCall):
        path.parent.mkdir(parents=True, exist_ok=True)
    with locked(lock_path(path)):
        if path.exists() or path.is_symlink():
            raise WrongCall(f"{path} exists, and pbem overwrites no game. Choose another name.")
        folder = Folder(path, name)
        if _name_is_taken(folder, game_id):
            raise WrongCall(
                f"This folder has another game called {name}; its last copy is "
                f"{folder.private('backup.yaml')}. Use another folder, or another --name."
            )
        yield


def _name_is_taken(folder: Folder, game_id: str | None) -> bool:
    """A game that was deleted before anyone moved gives up its name."""
    try:
        other = read_game_file(folder.private("backup.yaml")).game
    except PbemError:
        return False
    if other.id == game_id:
        return False
    played = any(entry["type"] == "move" for entry in other.record)
    if played or any(other.id.encode() in p.read_bytes() for p in folder.root.glob("*.y*ml")):
        return True
    for path in (*folder.reports(), *folder.queued(), folder.private("settings.yaml")):
        path.unlink(missing_ok=True)
    return False


def first_desk(path: Path, game: Game, key: Key, settings: Settings | None = None) -> Desk:
    """For a game not yet written. A deleted one of its name may have left its state."""
    desk = Desk(path, game, "", key)
    desk.own_settings = settings or desk.own_settings
    desk.state.update(mails=[], answered=[], nudges={}, commit=[], threads={})
    return desk


def next_table(game: Game) -> list[tuple[str, str]]:
    """The kind and name of each person at a rematch. They keep their order; the second starts."""
    first, *others = [(game.own_kind(seat), game.person(seat)) for seat in game.seats]
    return [*others, first]


def carried_over(game: Game, folder: Folder, names: Sequence[str]) -> Settings:
    """An old game's own settings, with those of each of these people who played in it."""
    settings, known = folder.settings(), Lexicon(names)
    seats = {name: seat for seat in game.seats if (name := known.find(game.person(seat)))}
    for key in PERSONAL:
        old = settings[key]
        settings[key] = {name: old[seat] for name, seat in seats.items() if seat in old}
    return settings


def _rematch_nonce(desk: Desk) -> str:
    """It marks the rematch that a letter started, so that not even a crash starts a second."""
    return desk.key.derive("rematch", desk.game.id).hex()[:32]


def is_rematched(desk: Desk) -> bool:
    """Its last copy in private/ still tells of a rematch whose file has been put away."""
    nonce = _rematch_nonce(desk)
    games = [*desk.folder.root.glob("*.yaml"), *desk.folder.neighbours()]
    return any(path.is_file() and nonce.encode() in path.read_bytes() for path in games)


def start_rematch(old: Desk) -> Desk:
    """Beside the old game, and numbered on from it. Raises `PbemError`."""
    game, root = old.referee.game(), old.folder.root
    stem = re.sub(r"-\d{1,3}$", "", game.name)[:55]
    folders = (Folder(root / f"{stem}-{n}.yaml", f"{stem}-{n}") for n in count(2))
    path, name = next(
        f for f in folders if not (f.game_path.exists() or f.private("backup.yaml").exists())
    )
    seats = [make_seat(person, kind) for kind, person in next_table(game)]
    names, options = [seat["name"] for seat in seats], game.data["options"]
    rules = game.rule_set(names, options, game.data.get("components"))
    with claim(path, name):
        new = creation.begin(
            rules, name, seats, options, key=old.key, now=old.now, nonce=_rematch_nonce(old)
        )
        desk = first_desk(path, new, old.key, carried_over(game, old.folder, names))
        desk.pushes = old.pushes
        desk.referee.moments += moments_of(game.rule_set, new.record)
        desk.referee.advance()
        save_run(desk, save_settings=True)
    return desk
