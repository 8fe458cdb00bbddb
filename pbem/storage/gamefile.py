"""Read a game file, and give the line of each problem in it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple, cast

from pbem.engine import Problem
from pbem.engine.errors import DataPath, Unusable
from pbem.games import find_rules
from pbem.record.game import Game, GameData
from pbem.record.options import BLIND_FORMAT
from pbem.record.verify import chain_problems, rule_problems, shape_problems, verify
from pbem.storage import gamefile_text
from pbem.storage.files import past_limit, read_bytes, text_within
from pbem.storage.yamlio import TextError, load_yaml
from pbem.storage.yamlio.loading import refuse_too_many_values

MOST_MEGABYTES = 20
_LONGEST_RESHAPED = 1_000_000
RECOVER = (
    "To recover, put back the last copy that pbem wrote: the moderator has it in private/, "
    "under the game's name with .backup.yaml. If the moderator meant to change the position or "
    "the options, `pbem amend` adopts that."
)


class Malformed(Unusable):
    """Readable YAML that is not a game. `faults` has a line for each problem."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__("\n".join([*faults, RECOVER]))
        self.faults = faults


class NotAGame(Unusable):
    """Some other file. `fact` says so without the advice, which is for the command line."""

    def __init__(self, name: str) -> None:
        self.fact = f"{name} is not a game file."
        super().__init__(f"{self.fact} The game file comes first: `pbem COMMAND GAME`.")


class GameFile(NamedTuple):
    name: str
    text: str
    game: Game
    line: Callable[[DataPath], int]

    def located(self, problems: Iterable[Problem]) -> list[str]:
        return _located(self.name, self.line, problems)

    def intact(self) -> Game:
        """The game, if it is as its moderator signed it. Raises `Unusable`."""
        game = self.game
        if chain_problems(game) or not game.is_signed():
            faults = self.located(verify(game).problems[:3])
            raise Malformed([f"{self.name} was edited after the moderator signed it.", *faults])
        if problems := rule_problems(game):
            raise Malformed(self.located(problems))
        return game


def open_game(path: Path) -> Game:
    return read_game_file(path).intact()


def read_game_file(path: Path) -> GameFile:
    return decode_game_file(str(path), read_game_bytes(path))


def read_game_bytes(path: Path) -> bytes:
    return read_bytes(path, MOST_MEGABYTES, Unusable)


def decode_game_file(name: str, raw: bytes) -> GameFile:
    """The game in these bytes, however they were saved. Raises `Unusable`."""
    return parse_game_file(name, text_within(name, raw, MOST_MEGABYTES, Unusable))


def parse_game_file(name: str, text: str) -> GameFile:
    """A game of the right shape, whether or not it is intact. Raises `Unusable`."""
    try:
        data, line = _parse(text)
    except TextError as error:
        where = f"{name}, line {error.line}" if error.line else name
        raise Unusable(f"{where}: {error.reason}\n{RECOVER}") from None
    if data is None:
        raise Unusable(f"{name} is empty.\n{RECOVER}")
    if not isinstance(data, dict) or not data.keys() & {"format", "record", "moderator"}:
        raise NotAGame(name)
    if type(data.get("format")) is int and data["format"] > BLIND_FORMAT:
        fact = f"{name} is in format {data['format']}, and this pbem reads up to {BLIND_FORMAT}"
        raise _too_new(fact)
    if problems := shape_problems(data):
        raise Malformed(_located(name, line, problems))
    rule_set = find_rules(data["rules"])
    if rule_set is None:
        raise Unusable(
            f"{name}, line {line(('rules',))}: this pbem has no rules called {data['rules']}. "
            "Upgrade it, or install the package that adds them."
        )
    for number, entry in enumerate(data["record"]):
        if not isinstance(entry, dict):
            raise Malformed(_located(name, line, [Problem(("record", number), "This is no step.")]))
        if type(entry.get("revision")) is int and entry["revision"] > rule_set.latest_revision:
            raise _too_new(f"{name} was played under revision {entry['revision']} of its rules")
    return GameFile(name, text, Game(cast(GameData, data), rule_set), line)


def looks_like_a_game(text: str) -> bool:
    """Whether the text has a game's own keys, in whatever layout."""
    keys = "moderator", "position", "rules"
    return all(f"\n{key}:" in text or f'"{key}":' in text for key in keys)


def require_readable_size(name: str, text: str) -> None:
    """Raises `Unusable` rather than let a game be saved that could not be opened again."""
    if excess := past_limit(text.encode(), MOST_MEGABYTES):
        raise Unusable(
            f"{name} would grow past the limit of {excess}, so nothing changed. "
            "Take the largest orders out of the inbox, and run this again."
        )


def _too_new(fact: str) -> Unusable:
    return Unusable(f"{fact}. A newer pbem wrote it: upgrade yours. Nothing changed.")


def _located(name: str, line: Callable[[DataPath], int], problems: Iterable[Problem]) -> list[str]:
    return [f"{name}, line {line(problem.path)}: {problem.message}" for problem in problems]


def _parse(text: str) -> tuple[Any, Callable[[DataPath], int]]:
    """The record is read as JSON a line, which is a hundred times as quick as YAML."""
    refuse_too_many_values(text)
    top_text, tail_text = gamefile_text.split(text)
    try:
        tail, lines = gamefile_text.read_tail(tail_text, top_text.count("\n") + 1)
    except gamefile_text.Reshaped:
        if len(text) > _LONGEST_RESHAPED:
            raise
        tail, lines = {}, {}
    top = load_yaml(top_text) if "record" in tail else None
    if top is None or not isinstance(top.data, dict) or top.data.keys() & tail.keys():
        whole = load_yaml(text, longest=_LONGEST_RESHAPED)
        return whole.data, whole.line

    def line(path: DataPath) -> int:
        return lines.get(path[:2]) or lines.get(path[:1]) or top.line(path)

    return {**top.data, **tail}, line
