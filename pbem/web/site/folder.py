"""The site's folder and its manifest. Files that anyone else has put there are never touched."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

from pbem.engine.errors import WrongCall
from pbem.engine.schemas import load_schema, schema_problems
from pbem.record.game import Game
from pbem.storage.files import write_atomically
from pbem.web.site.index_page import Summary
from pbem.web.site.pages import PAGE

MANIFEST = "pbem-site.json"

# For each file that was published, the hashes that it may have.
Hashes = dict[str, list[str]]


def free_folder(game: Game, others: Iterable[Summary]) -> str:
    """A folder name that means the same on every file system and in every address."""
    plain = unicodedata.normalize("NFKD", game.name).encode("ascii", "ignore").decode().lower()
    name = "-".join(re.findall("[a-z0-9]+", plain)) or "game"
    taken = {other.folder for other in others}
    names = (name, *(f"{name}-{number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if name not in taken)


def read_manifest(site: Path) -> tuple[Hashes, dict[str, Summary]]:
    """The published files, and the games by id, less those whose page was deleted."""
    path = site / MANIFEST
    if not path.exists() and not path.is_symlink():
        return {}, {}
    try:
        data = json.loads(path.read_bytes())
    except (OSError, ValueError):
        data = None
    if schema_problems(load_schema("site"), data):
        raise WrongCall(f"{path} is not as pbem wrote it. Put it back, or give another folder.")
    games = [Summary(**game) for game in data["games"]]
    return data["files"], {game.id: game for game in games if (site / game.folder / PAGE).exists()}


def write_site(site: Path, pages: Mapping[str, str], old: Hashes, games: Iterable[Summary]) -> None:
    if foreign := [str(path) for name in pages if (path := _in_the_way(site, name, old))]:
        raise WrongCall(
            f"Nothing was written, as pbem did not write these, or they have changed since: "
            f"{', '.join(dict.fromkeys(foreign))}. Move them away, or give another folder."
        )
    summaries = [game._asdict() for game in games]

    def note(hashes: Hashes) -> None:
        data = {"format": 1, "files": old | hashes, "games": summaries}
        write_atomically(site / MANIFEST, json.dumps(data, indent=1).encode() + b"\n")

    new = {name: [_hash(text.encode())] for name, text in pages.items()}
    site.mkdir(parents=True, exist_ok=True)
    # Until all is written either version is ours, so the run after a crash can carry on.
    note({name: old.get(name, []) + new[name] for name in new})
    for name, text in pages.items():
        (site / name).parent.mkdir(exist_ok=True)
        write_atomically(site / name, text.encode())
    note(new)


def _in_the_way(site: Path, name: str, hashes: Hashes) -> Path | None:
    path = site / name
    folder = path.parent
    if folder != site and (folder.is_symlink() or (folder.exists() and not folder.is_dir())):
        return folder
    ours = path.is_file() and _hash(path.read_bytes()) in hashes.get(name, ())
    return path if path.is_symlink() or (path.exists() and not ours) else None


def _hash(content: bytes) -> str:
    """A site that is kept in git may come back with other line ends."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()
