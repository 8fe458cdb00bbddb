"""Finding and making keys, and what a player remembers of each game."""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from pbem.engine import Json
from pbem.engine.errors import Unusable
from pbem.seals.canonical import SealError
from pbem.seals.keys import Key, fingerprint
from pbem.storage.files import (
    locked,
    private_folder,
    read_text,
    write_atomically,
    write_once,
    writing,
)


def home() -> Path:
    if given := os.environ.get("PBEM_HOME"):
        return Path(given).expanduser()
    from platformdirs import user_config_path

    # Python from the Microsoft Store is given a private copy of this folder, at another path.
    return user_config_path("pbem", appauthor=False).resolve()


def read_key(path: Path) -> Key:
    try:
        return Key.from_text(read_text(path, 1, Unusable))
    except SealError as error:
        raise Unusable(f"{path} is not a key: {error}. Restore it from your backup.") from None


def is_key_file(path: Path) -> bool:
    try:
        return path.is_file() and bool(read_key(path))
    except Unusable:
        return False


def find_key(public: str, game_path: Path, given: Path | None, whose: str, if_lost: str) -> Key:
    """The key with this public half. Raises `Unusable`."""
    for key in keys_at_hand(game_path, given):
        if key.public == public:
            return key
    places = [str(given)] if given else []
    places += [f"{folder}{os.sep}" for folder in _key_folders(game_path)]
    raise Unusable(
        f"{whose} key ({fingerprint(public)}) is not in {' or '.join(places)}. Nothing changed.\n"
        f"Put your backup of it there, or name it with --key FILE. {if_lost}"
    )


def keys_at_hand(game_path: Path, given: Path | None) -> Iterator[Key]:
    """The key that was named, those in `keys/` beside the game, and those in the home folder."""
    if given:
        yield read_key(given)
    for folder in _key_folders(game_path):
        for path in sorted(folder.glob("*")):
            try:
                if path.is_file():
                    yield read_key(path)
            except Unusable:
                continue


def _key_folders(game_path: Path) -> tuple[Path, Path]:
    return game_path.parent / "keys", home()


def own_key(role: str, game_path: Path, given: Path | None) -> tuple[Key, Path, bool]:
    """The `moderator` or `player` key, its file, and whether it had to be made."""
    path = given or home() / f"{role}.key"
    made = False
    with writing(path, Unusable, "Try --key FILE."):
        if not path.exists() or (path.is_file() and not path.stat().st_size):
            _keep_out_of_git(path, game_path)
            made = write_once(path, Key().to_text().encode())
    # Where the home folder really is can be known only once it exists.
    path = given or home() / path.name
    return read_key(path), path, made


def _keep_out_of_git(path: Path, game_path: Path) -> None:
    ignore, line = path.parent / ".gitignore", b"/" + os.fsencode(path.name)
    if not path.parent.exists():
        private_folder(path.parent)
    elif path.resolve().is_relative_to(game_path.resolve().parent):
        with ignore.open("a+b") as stream:
            stream.seek(0)
            if not {line, b"*"} & set(stream.read().splitlines()):
                stream.write(b"\n" + line + b"\n")


def recall(game_id: str) -> dict[str, str]:
    """The `moderator`, `head` and `time` of the last order that was sealed here for a game."""
    path = home() / "seen" / f"{game_id}.json"
    if not path.exists():
        return {}
    try:
        seen = json.loads(read_text(path, 1, Unusable))
        return {name: str(seen[name]) for name in ("moderator", "head", "time")}
    except (ValueError, KeyError, TypeError):
        raise Unusable(f"{path} is damaged. Delete it, and pbem trusts the game anew.") from None


def remember(game_id: str, seen: dict[str, str]) -> None:
    _write_seen(f"{game_id}.json", seen)


def recall_blind(game_id: str) -> list[Json]:
    """The blind orders that were sealed here for a game, and their openings."""
    path = home() / "seen" / f"{game_id}.blind.json"
    if not path.exists():
        return []
    try:
        return list(json.loads(read_text(path, 1, Unusable))["deeds"])
    except (ValueError, KeyError, TypeError):
        raise Unusable(f"{path} is damaged. Delete it, and pbem forgets what you opened.") from None


def remember_blind(game_id: str, deeds: list[Json]) -> None:
    _write_seen(f"{game_id}.blind.json", {"deeds": deeds})


def _write_seen(name: str, seen: Mapping[str, Json]) -> None:
    folder = home() / "seen"
    with writing(folder, Unusable, "Set PBEM_HOME."), locked(folder / ".lock"):
        write_atomically(folder / name, json.dumps({"format": 1, **seen}).encode())
