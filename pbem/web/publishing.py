"""The replay site: putting games into it, its front page with the standings, and its manifest.

Files that anyone else has put in its folder are never touched.
"""

import hashlib
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pbem.engine import Block, Table, Text
from pbem.engine.errors import PbemError, WrongCall
from pbem.engine.language import ENGLISH, LANGUAGES, speaking, tr, trc
from pbem.engine.schemas import load_schema, schema_problems
from pbem.record.entries import answers_in
from pbem.record.game import Game
from pbem.record.replay import Replay
from pbem.record.verify import continuation_problem, verify
from pbem.storage.files import write_atomically, writing
from pbem.storage.folder import Folder, folder_settings
from pbem.storage.gamefile import GameFile, read_game_file
from pbem.web.page.calls import WEB
from pbem.web.replay_page import replay_pages, state
from pbem.web.templating import GAME_FILE, PAGE, page_in, render

MANIFEST = "pbem-site.json"

# For each file that was published, the hashes that it may have.
Hashes = dict[str, list[str]]


class Summary(NamedTuple):
    """What the index says of a game. One that does not verify has no scores and no winners."""

    id: str
    folder: str
    name: str
    title: str
    verified: bool
    played: str
    state: str
    scores: dict[str, int]
    winners: list[str]
    # For a seat that its namesake did not mostly play: the person who did, or "" if none did.
    played_by: Mapping[str, str] = {}
    # `state` in each language but English that the game has a page in.
    states: Mapping[str, str] = {}

    def people(self) -> dict[str, str]:
        """The seat of each person whose game this counts as."""
        return {who: seat for seat in self.scores if (who := self.played_by.get(seat, seat))}

    def place(self, player: str) -> int:
        """The rules may break a tie for the win; other equal scores share a place."""
        ranks = {name: (name in self.winners, points) for name, points in self.scores.items()}
        return 1 + sum(rank > ranks[player] for rank in ranks.values())

    def ranking(self) -> list[str]:
        return sorted(self.scores, key=self.place)


class Published(NamedTuple):
    """`faults` say why a game does not verify."""

    page: Path
    faults: list[str]


def publish_games(files: Sequence[GameFile], site: Path) -> list[Published]:
    """A game that does not verify is published as such. Raises `WrongCall`."""
    hashes, games = _read_manifest(site)
    pages: dict[str, str] = {}
    published = []
    for file in files:
        game, findings = file.game, verify(file.game)
        folder = games[game.id].folder if game.id in games else _free_folder(game, games.values())
        if game.id in games and games[game.id].verified and not findings.problems:
            _refuse_to_go_back(file, site / folder)
        # Nothing is removed from a site, so a page that is there is kept up to date.
        wanted = {*_languages_of(file), *(games[game.id].states if game.id in games else ())}
        languages = [ENGLISH, *(code for code in game.rule_set.languages if code in wanted)]
        games[game.id] = _summarise(game, folder, not findings.problems, languages[1:])
        pages[f"{folder}/{GAME_FILE}"] = file.text
        for code, page in zip(languages, replay_pages(game, findings, languages), strict=True):
            pages[f"{folder}/{page_in(code)}"] = page
        published.append(Published(site / folder / PAGE, file.located(findings.problems)))
    spoken = [c for c in LANGUAGES if c == ENGLISH or any(c in g.states for g in games.values())]
    for code in spoken:
        with speaking(code, WEB):
            pages[page_in(code)] = _index_page([*games.values()], spoken)
    with writing(site, WrongCall):
        _write_site(site, pages, hashes, games.values())
    return published


def _languages_of(file: GameFile) -> set[str]:
    """Those of its table, where the moderator's settings lie beside the file."""
    folder = Folder(Path(file.name), file.game.name)
    own = folder.settings()
    usual = own.get("language") or folder_settings(folder.root).get("language", ENGLISH)
    return {own["languages"].get(seat, usual) for seat in file.game.seats}


def _refuse_to_go_back(file: GameFile, folder: Path) -> None:
    try:
        shown = read_game_file(folder / GAME_FILE).game
    except PbemError:
        return
    if why := continuation_problem(file.game, shown):
        raise WrongCall(
            f"{file.name} does not continue the copy in the site: {why}. Nothing was written. "
            f"Publish the newer copy; or, if you mean to go back, delete {folder}."
        )


def _summarise(game: Game, folder: str, verified: bool, translated: Sequence[str]) -> Summary:
    def state_in(code: str) -> str:
        with game.rule_set.speaking(code, WEB):
            return state(game) if verified else tr("It is left out of the standings.")

    return Summary(
        id=game.id,
        folder=folder,
        name=game.name,
        title=game.rule_set.title,
        verified=verified,
        played=game.record[-1]["time"] if verified else "",
        state=state_in(ENGLISH),
        states={code: state_in(code) for code in translated},
        scores=game.rules().scores(game.position) if verified else {},
        winners=game.data.get("winners", []) if verified else [],
        played_by=_played_by(game) if verified else {},
    )


def _played_by(game: Game) -> dict[str, str]:
    """A game is the person's who made at least half of a seat's moves. A bot's own seat is its."""
    index = Replay.resume(game).index
    moves: dict[str, list[str]] = {seat: [] for seat in game.seats}
    for entry in (entry for entry in game.record if entry["type"] == "move"):
        for answer in answers_in(entry):
            seat, is_own = answer["player"], index.sealed_by(answer) in ("player", "plain")
            counts = is_own or game.own_kind(seat) == "bot"
            moves[seat].append(game.person(seat, entry["step"]) if counts else "")
    mostly = {
        seat: next((who for who in made if who and 2 * made.count(who) >= len(made)), "")
        for seat, made in moves.items()
        if made
    }
    return {seat: who for seat, who in mostly.items() if who != seat}


def _index_page(games: Sequence[Summary], languages: Sequence[str]) -> str:
    newest_first = sorted(games, key=lambda game: (game.played, game.folder), reverse=True)
    values = {"namesakes": Counter(game.name for game in games), "standings": _standings(games)}
    return render("index.html", games=newest_first, languages=languages, **values)


def _standings(games: Sequence[Summary]) -> list[Block]:
    finished = [game for game in games if game.winners and any(game.scores.values())]
    if not finished:
        return [Text(tr("No game has a result yet."))]
    played: dict[str, list[tuple[Summary, str]]] = {}
    for game in finished:
        for name, seat in game.people().items():
            played.setdefault(name, []).append((game, seat))
    wins = {n: sum(seat in game.winners for game, seat in its) for n, its in played.items()}
    places = {n: sum(game.place(s) for game, s in its) / len(its) for n, its in played.items()}
    rows: list[list[str | int]] = [
        [n, wins[n], len(played[n]), sum(g.scores[s] for g, s in played[n]), f"{places[n]:.1f}"]
        for n in sorted(played, key=lambda name: (-wins[name], places[name], name))
    ]
    head = tr("Player"), tr("Wins"), tr("Games"), tr("Points"), trc("rank", "Place")
    note = tr(
        "Games with a result only, each for whoever made at least half of a seat's moves. "
        "Place is the average; a shared win counts for each."
    )
    return [Table(head, rows), Text(note)]


def _free_folder(game: Game, others: Iterable[Summary]) -> str:
    """A folder name that means the same on every file system and in every address."""
    plain = unicodedata.normalize("NFKD", game.name).encode("ascii", "ignore").decode().lower()
    name = "-".join(re.findall("[a-z0-9]+", plain)) or "game"
    taken = {other.folder for other in others}
    names = (name, *(f"{name}-{number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if name not in taken)


def _read_manifest(site: Path) -> tuple[Hashes, dict[str, Summary]]:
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


def _write_site(
    site: Path, pages: Mapping[str, str], old: Hashes, games: Iterable[Summary]
) -> None:
    if foreign := [str(path) for name in pages if (path := _in_the_way(site, name, old))]:
        raise WrongCall(
            f"Nothing was written, as pbem did not write these, or they have changed since: "
            f"{', '.join(dict.fromkeys(foreign))}. Move them away, or give another folder."
        )
    optional = Summary._field_defaults
    summaries = [{k: v for k, v in g._asdict().items() if v or k not in optional} for g in games]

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
