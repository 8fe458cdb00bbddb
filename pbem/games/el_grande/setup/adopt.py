"""Checking and filling in a position that a person wrote, at the start of a round."""

import re
from collections.abc import Iterable, Iterator

from pbem.engine import Json, Lexicon, PositionError, Problem, listing
from pbem.engine.errors import DataPath
from pbem.games.common import power
from pbem.games.el_grande.play import flow
from pbem.games.el_grande.play.cards import CARDS, KING, STACKS, VETO
from pbem.games.el_grande.play.position import Player, Position
from pbem.games.el_grande.setup import components
from pbem.games.el_grande.setup.audit import audit
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import ALIASES, CABALLEROS, COURT, PROVINCE

_AREAS = Lexicon(components.AREAS, ALIASES)
_REGIONS = Lexicon(components.REGIONS, ALIASES)
_CARDS = Lexicon(CARDS)
_STACKS = Lexicon(map(str, STACKS))
_PLAYER_KEYS = Lexicon(
    ("score", "home", "court", "province", "hand", "vetoes", "returned", "power", "took"),
    ALIASES,
)
_RUN = re.compile(r"\s*([0-9]+) ?[-–] ?([0-9]+)\s*")
_MID_ROUND = "A position is taken over only at the start of a round, before any power card."


def adopt(rules: BaseRules, given: Json) -> Position:
    if given == flow.start(rules):
        return flow.start(rules)
    reader = _WrittenPosition(rules)
    position = reader.read(given)
    problems = reader.problems or audit(rules, position)
    if problems:
        raise PositionError(*(Problem(reader.as_written(p.path), p.message) for p in problems))
    return position


class _WrittenPosition:
    """Reads a written position and collects every problem in it. A value that cannot be read
    gives None or 0, and the position is then thrown away."""

    def __init__(self, rules: BaseRules) -> None:
        self.rules = rules
        self.seats = Lexicon(rules.seats)
        self.problems: list[Problem] = []
        self.spellings: dict[DataPath, str | int] = {}

    def as_written(self, path: DataPath) -> DataPath:
        """The path in the author's spelling, as far as the author wrote it."""
        prefixes = (path[: end + 1] for end in range(len(path)))
        return tuple(self.spellings[prefix] for prefix in prefixes if prefix in self.spellings)

    def read(self, given: Json) -> Position:
        position = flow.start(self.rules)
        top = self.mapping(given, (), Lexicon(position), required=("king", "players"))
        position["round"] = self.number(top.get("round", position["round"]), ("round",), 1, 9)
        position["start"] = self.name(top.get("start", position["start"]), ("start",), self.seats)
        if "king" in top:
            position["king"] = self.name(top["king"], ("king",), _REGIONS)
        position["cards"] = self.cards(top.get("cards"))
        for area, figures in self.mapping(top.get("scoreboards"), ("scoreboards",), _AREAS).items():
            position["scoreboards"][area] = self.scoreboard(figures, ("scoreboards", area))
        for area, counts in self.mapping(top.get("board"), ("board",), _AREAS).items():
            for seat, value in self.mapping(counts, ("board", area), self.seats).items():
                if number := self.number(value, ("board", area, seat), 0, CABALLEROS):
                    position["board"].setdefault(area, {})[seat] = number
        if "players" in top:
            players = self.mapping(top["players"], ("players",), self.seats, self.rules.seats)
            for seat in players:
                position["players"][seat] = self.player(players[seat], seat, position)
        position["used"] = self.used(top.get("used"), position)
        position["steps"] = flow.opening_steps(position["round"])[bool(position["cards"]) :]
        steps = [step for _, step in self.items(top.get("steps"), ("steps",))]
        known = all(step in flow.opening_steps(components.SCORING_ROUNDS[0]) for step in steps)
        if not known or ("steps" in top and {"do": "power"} not in steps):
            self.fault(("steps",), _MID_ROUND)
        return position

    def player(self, given: Json, seat: str, position: Position) -> Player:
        path = ("players", seat)
        found = self.mapping(given, path, _PLAYER_KEYS, required=("home",))
        court, province = self.off_board(found, seat, position)
        home = self.name(found["home"], (*path, "home"), _REGIONS) if "home" in found else None
        player: Player = {
            "score": self.number(found.get("score", 0), (*path, "score"), 0, 9999),
            "home": home,
            "court": court,
            "province": province,
            "hand": self.numbers(found.get("hand", list(power.CARDS)), (*path, "hand"), 13),
        }
        if vetoes := self.numbers(found.get("vetoes"), (*path, "vetoes"), 9):
            player["vetoes"] = vetoes
        if found.get("returned"):
            message = (
                f"A secret cannot pass to a new game. Ask {seat} which power card was taken back, "
                "add it to `hand`, and take out `returned`."
            )
            self.fault((*path, "returned"), message)
        for key in ("power", "took"):
            if key in found:
                self.fault((*path, key), _MID_ROUND)
        return player

    def off_board(self, found: dict[str, Json], seat: str, position: Position) -> tuple[int, int]:
        """The court and the province. Either gives the other; the set-up gives the first court."""
        path = ("players", seat)
        given = {
            key: self.number(found[key], (*path, key), 0, CABALLEROS)
            for key in (COURT, PROVINCE)
            if key in found
        }
        if not given and position["round"] == self.rules.rounds()[0]:
            given[COURT] = components.IN_COURT
        elif not given:
            self.fault(path, f"Say how many Caballeros {seat} has in `court`, or in `province`.")
        on_board = sum(counts.get(seat, 0) for counts in position["board"].values())
        rest = max(0, CABALLEROS - on_board - sum(given.values()))
        return given.get(COURT, rest), given.get(PROVINCE, rest)

    def cards(self, given: Json) -> list[str]:
        """The cards on offer, in any order and with or without the king, put in stack order."""
        names = [self.name(card, path, _CARDS) for path, card in self.items(given, ("cards",))]
        if not names or None in names:
            return []
        offer = {} if KING.name in names else dict.fromkeys(KING.copies, KING.name)
        # A card of two stacks goes last, to whichever is left.
        for card in sorted(names, key=lambda card: len(CARDS[card].copies)):
            stack = next((stack for stack in CARDS[card].copies if stack not in offer), 0)
            if not stack:
                message = f"Each stack offers one card, and that of {card} has another here."
                self.fault(("cards", names.index(card)), message)
                return []
            offer[stack] = card
        if lacking := [stack for stack in STACKS if stack not in offer]:
            message = f"No card of stack {listing(lacking, 'or')}. Give one of each, or no `cards`."
            self.fault(("cards",), message)
        return [offer[stack] for stack in sorted(offer)]

    def used(self, given: Json, position: Position) -> dict[str, list[str]]:
        used = {
            stack: [self.name(card, at, _CARDS) for at, card in self.items(cards, ("used", stack))]
            for stack, cards in self.mapping(given, ("used",), _STACKS).items()
        }
        # A veto in someone's hands cannot be drawn again.
        held = any("vetoes" in player for player in position["players"].values())
        stack = str(min(VETO.copies))
        if held and VETO.name not in used.get(stack, ()):
            used.setdefault(stack, []).append(VETO.name)
        return {stack: used[stack] for stack in sorted(used) if used[stack]}

    def scoreboard(self, given: Json, path: DataPath) -> list[int]:
        parts = given if isinstance(given, list) else [given]
        text = "".join(str(part) if isinstance(part, str | int) else "?" for part in parts)
        for figures in components.SCOREBOARDS:
            if re.sub(r"[\s,/–-]", "", text) == "".join(map(str, figures)):
                return list(figures)
        self.fault(path, "A scoreboard is [8, 4, 0] or [4, 0, 0].")
        return []

    def mapping(
        self, given: Json, path: DataPath, keys: Lexicon, required: Iterable[str] = ()
    ) -> dict[str, Json]:
        what = f"`{path[-1]}`" if path else "The position"
        if not isinstance(given, dict) and given not in (None, ""):
            self.fault(path, f"{what} must be a mapping, with keys such as `{keys.ids[0]}`.")
            return {}
        found = {}
        for written, value in (given or {}).items():
            # A key that is refused is filed under a path that no accepted key can have.
            refused = (*path, f"?{written}")
            self.spellings[refused] = str(written)
            key = self.name(written, refused, keys)
            if key in found:
                self.fault(refused, f"{key} is given twice.")
            elif key:
                found[key] = value
                self.spellings[(*path, key)] = str(written)
        if lacking := [f"`{key}`" for key in required if key not in found]:
            self.fault(path, f"{what} lacks {listing(lacking)}.")
        return found

    def items(self, given: Json, path: DataPath) -> Iterator[tuple[DataPath, Json]]:
        """The items of a list, which may also be written with commas and no brackets."""
        if isinstance(given, list):
            for index, item in enumerate(given):
                self.spellings[(*path, index)] = index
                yield (*path, index), item
        elif isinstance(given, str | int):
            yield from ((path, item) for item in str(given).split(",") if item.strip())
        elif given is not None:
            self.fault(path, f"`{path[-1]}` must be a list.")

    def name(self, given: Json, path: DataPath, names: Lexicon) -> Json:
        text = str(given) if isinstance(given, str | int) else ""
        found = names.find(text)
        if not found:
            near = names.nearest(text)
            hint = f"Did you mean {near}?" if near else f"Use {listing(names.ids, 'or')}."
            self.fault(path, f"`{text:.40}` is not known here. {hint}" if text else hint)
        return found

    def numbers(self, given: Json, path: DataPath, most: int) -> list[int]:
        """A list of different numbers, which may have runs such as `1-4`, as reports do."""
        found: list[int] = []
        for at, item in self.items(given, path):
            run = _RUN.fullmatch(item) if isinstance(item, str) else None
            ends = sorted(self.number(n, at, 1, most) for n in (run.groups() if run else [item]))
            found += range(ends[0], ends[-1] + 1)
        if 0 not in found and len(set(found)) < len(found):
            self.fault(path, f"`{path[-1]}` has a number twice.")
        return sorted(found)

    def number(self, given: Json, path: DataPath, least: int, most: int) -> int:
        if isinstance(given, str) and re.fullmatch(r"\s*[0-9]{1,6}\s*", given):
            given = int(given)
        if type(given) is int and least <= given <= most:
            return given
        self.fault(path, f"This must be a whole number from {least} to {most}.")
        return 0

    def fault(self, path: DataPath, message: str) -> None:
        self.problems.append(Problem(path, message))
