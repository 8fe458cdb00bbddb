"""Checking and filling in a position that a person wrote, at the start of a round."""

import re
from collections.abc import Iterable
from itertools import chain

from pbem.engine import Json, listing
from pbem.engine.errors import DataPath
from pbem.games.common.reader import DataReader, Reader, one_of
from pbem.games.el_grande.play import flow
from pbem.games.el_grande.play.cards import CARDS, KING, STACKS, VETO
from pbem.games.el_grande.play.position import Position
from pbem.games.el_grande.setup import components
from pbem.games.el_grande.setup.audit import audit
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import ALIASES, CABALLEROS, COURT, PROVINCE

_AREA = one_of("an area", components.AREAS, ALIASES)
_REGION = one_of("a region", components.REGIONS, ALIASES)
_RUN = re.compile(r"\s*([0-9]+) ?[-–] ?([0-9]+)\s*")
_MID_ROUND = "A position is taken over only at the start of a round, before any power card."


def adopt(rules: BaseRules, given: Json) -> Position:
    if given == flow.start(rules):
        return flow.start(rules)
    reader = _WrittenPosition(rules)
    position: Position = reader.fill_in(flow.start(rules) | reader.read(given))
    reader.raise_problems()
    reader.raise_problems(audit(rules, position))
    return position


class _WrittenPosition(DataReader):
    def __init__(self, rules: BaseRules) -> None:
        super().__init__()
        self.rules = rules

    def read(self, given: Json) -> Json:
        """What was given, in the program's spellings."""
        seat, region = one_of("a player", self.rules.seats), self.text(_REGION)
        cards = self.list_of(self.text(one_of("a card", CARDS)), spaced=False)
        count = self.number(CABALLEROS)
        player = {"score": self.number(9999), "home": region, COURT: count, PROVINCE: count}
        player |= {"hand": self.numbers(13), "vetoes": self.numbers(9), "returned": self.secret}
        player |= dict.fromkeys(("power", "took"), lambda _, path: self.note(path, _MID_ROUND))
        readers = {
            "round": self.number(9, 1),
            "start": self.text(seat),
            "king": region,
            "cards": cards,
            "scoreboards": self.keyed(_AREA, self.scoreboard),
            "board": self.keyed(_AREA, self.keyed(seat, count)),
            "players": self.keyed(seat, self.fields(player, ALIASES)),
            "used": self.keyed(one_of("a stack", map(str, STACKS)), cards),
            "steps": self.steps,
        }
        read = self.fields(readers)(given, ())
        self.raise_problems()
        self.require(read, (), ("king", "players"))
        if "players" in read:
            self.require(read["players"], ("players",), self.rules.seats)
        self.raise_problems()
        return read

    def require(self, found: Json, path: DataPath, keys: Iterable[str]) -> None:
        if lacking := listing(f"`{key}`" for key in keys if key not in found):
            self.note(path, f"{f'`{path[-1]}`' if path else 'The position'} lacks {lacking}.")

    def numbers(self, most: int) -> Reader:
        """For a list of different numbers, which may have runs such as `1-4`, as reports do."""

        def run(item: Json, path: DataPath) -> range:
            span = _RUN.fullmatch(item) if isinstance(item, str) else None
            ends = [self.number(most, 1)(end, path) for end in (span.groups() if span else [item])]
            return range(min(ends), max(ends) + 1) if all(ends) else range(0)

        def read(value: Json, path: DataPath) -> list[int]:
            found = sorted(chain(*self.list_of(run, spaced=False)(value, path)))
            if len(set(found)) < len(found):
                self.note(path, f"`{path[-1]}` has a number twice.")
            return found

        return read

    def secret(self, returned: Json, path: DataPath) -> None:
        if returned:
            ask = f"Ask {path[1]} which power card was taken back, add it to `hand`"
            self.note(path, f"A secret cannot pass to a new game. {ask}, and take out `returned`.")

    def scoreboard(self, given: Json, path: DataPath) -> list[int]:
        parts = given if isinstance(given, list) else [given]
        text = "".join(str(part) if isinstance(part, str | int) else "?" for part in parts)
        for figures in components.SCOREBOARDS:
            if re.sub(r"[\s,/–-]", "", text) == "".join(map(str, figures)):
                return list(figures)
        self.note(path, "A scoreboard is [8, 4, 0] or [4, 0, 0].")
        return []

    def steps(self, given: Json, path: DataPath) -> None:
        known = flow.opening_steps(components.SCORING_ROUNDS[0])
        is_opening = isinstance(given, list) and all(step in known for step in given)
        if not (is_opening and {"do": "power"} in given):
            self.note(path, _MID_ROUND)

    def fill_in(self, position: Json) -> Json:
        held = {area: {s: n for s, n in at.items() if n} for area, at in position["board"].items()}
        position["board"] = {area: counts for area, counts in held.items() if counts}
        position["cards"] = self.in_stack_order(position["cards"])
        position["steps"] = flow.opening_steps(position["round"])[bool(position["cards"]) :]
        position["players"] = {seat: self.player(position, seat) for seat in self.rules.seats}
        # A veto in someone's hands cannot be drawn again.
        used, stack = position["used"], str(min(VETO.copies))
        is_held = any("vetoes" in player for player in position["players"].values())
        if is_held and VETO.name not in used.get(stack, ()):
            used.setdefault(stack, []).append(VETO.name)
        return position | {"used": {stack: used[stack] for stack in sorted(used) if used[stack]}}

    def player(self, position: Json, seat: str) -> Json:
        """The court and the province give each other, and the set-up gives the first court."""
        path, found = ("players", seat), position["players"][seat]
        self.require(found, path, ["home"])
        given = {key: found[key] for key in (COURT, PROVINCE) if key in found}
        if not given and position["round"] == self.rules.rounds()[0]:
            given[COURT] = components.IN_COURT
        elif not given:
            self.note(path, f"Say how many Caballeros {seat} has in `court`, or in `province`.")
        on_board = sum(counts.get(seat, 0) for counts in position["board"].values())
        rest = max(0, CABALLEROS - on_board - sum(given.values()))
        usual = {**flow.start(self.rules)["players"][seat], COURT: rest, PROVINCE: rest}
        return (
            usual | given | {key: value for key, value in found.items() if value or key == "hand"}
        )

    def in_stack_order(self, names: list[str]) -> list[str]:
        """The cards on offer may be given in any order, and with or without the king."""
        offer = {} if KING.name in names or not names else dict.fromkeys(KING.copies, KING.name)
        # A card of two stacks goes last, to whichever is left.
        for card in sorted(names, key=lambda card: len(CARDS[card].copies)):
            stack = next((stack for stack in CARDS[card].copies if stack not in offer), 0)
            if not stack:
                message = f"Each stack offers one card, and that of {card} has another here."
                self.note(("cards", names.index(card)), message)
                return []
            offer[stack] = card
        if names and (lacking := [stack for stack in STACKS if stack not in offer]):
            message = f"No card of stack {listing(lacking, 'or')}. Give one of each, or no `cards`."
            self.note(("cards",), message)
        return [offer[stack] for stack in sorted(offer)]
