"""The kinds of action card (G24): each one's next steps, what they do, and why others are refused.

`cards` has the cards themselves. The kinds that score are in `scoring`, and those that put a
question to players in `asking`.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from pbem.engine import Illegal, Json, listing
from pbem.games.el_grande.play import board
from pbem.games.el_grande.play.board import named, one_of, spread
from pbem.games.el_grande.play.position import (
    Counts,
    Move,
    Placing,
    Position,
    Removal,
    Scoreboard,
    Special,
    WorkingCopy,
    form,
    grouped,
)
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import CASTILLO, COURT, NEIGHBOURS, REGIONS, SCOREBOARDS

_DECLINE = "Write `special: no`."


class Actor(NamedTuple):
    """A card's taker, and the position as its special action begins (G17)."""

    rules: BaseRules
    position: Position
    player: str


class Allowance(NamedTuple):
    """How many moves a card allows: of one's own, of foreign Caballeros, and in all."""

    own: int
    foreign: int
    total: int
    one_region: bool = False

    def room(self, *, own: bool) -> int:
        return min(self.total, self.own if own else self.foreign)

    def less(self, number: int, *, own: bool) -> "Allowance":
        """What is left once this many have moved."""
        mine = number if own else 0
        return Allowance(
            self.own - mine, self.foreign - (number - mine), self.total - number, self.one_region
        )


_NO_MOVES = Allowance(0, 0, 0)


@dataclass(frozen=True, eq=False)
class Card:
    """An action card. `copies` is by stack.

    `extra` is how many more Caballeros it places or recruits, and `loses` how many it takes from
    each opponent, if it names a number.
    """

    name: str
    title: str
    copies: dict[int, int]
    does: str
    allowance: Allowance = _NO_MOVES
    extra: int = 0
    loses: int = 0

    # The forms that its special may have besides `no`. The last of them spells out every step.
    takes: ClassVar[tuple[str, ...]] = ("yes",)
    # What its special is about: move, place, score, remove, recruit, king, grande, scoreboard,
    # evict, back or keep.
    about: ClassVar[tuple[str, ...]] = ()
    # It costs its taker nothing and leaves nothing to choose, so taking it says `yes`.
    implied: ClassVar[bool] = False
    # It has no action to use or decline, so a turn with it needs no `special` at all.
    kept: ClassVar[bool] = False
    # Its `yes` may be written as a power card's number, which is sealed apart from the turn.
    secret_number: ClassVar[bool] = False
    # It may stop after any step. Any other action is carried out in full (G16).
    up_to: ClassVar[bool] = False
    # It moves the king or changes its taker's court, and so which placings are legal.
    bears_on_placing: ClassVar[bool] = False

    def next_steps(self, actor: Actor, done: Sequence[Json]) -> Sequence[Json]:
        """The steps that may follow these."""
        return [] if done else ["yes"]

    def allows(self, actor: Actor, done: Sequence[Json], step: Json) -> bool:
        return step in self.next_steps(actor, done)

    def why_not(self, actor: Actor, steps: Sequence[Json], index: int) -> tuple[str, str]:
        """The fault in this step, or in stopping here if there is no such step; and what to do."""
        return f"That is not what {self.title} does.", self.how_to_write()

    def perform(self, work: WorkingCopy, player: str, steps: Sequence[Json]) -> None:
        """Carry out one step or more. An action that needs answers adds a `StepData` for them."""
        work.do_next({"do": self.name, "player": player})

    def plan(self, actor: Actor, special: Special) -> Sequence[Json]:
        """The steps of a special action, as a veto counts them (G28), or `Illegal`.

        A declined action has none, nor has one that finds nothing to move or score.
        """
        if self.declined(actor.position, special):
            return []
        shape = form(special)
        if shape not in self.takes:
            raise Illegal(*Card.why_not(self, actor, [special], 0), key="special")
        if shape == "yes":
            return self.usual(actor)
        return self.way(shape).checked(actor, special if isinstance(special, list) else [special])

    def checked(self, actor: Actor, steps: Sequence[Json]) -> Sequence[Json]:
        for index, step in enumerate(steps):
            if not self.allows(actor, steps[:index], step):
                raise Illegal(*self.why_not(actor, steps, index), key="special")
        if not self.up_to and self.next_steps(actor, steps):
            raise Illegal(*self.why_not(actor, steps, len(steps)), key="special")
        return steps

    def usual(self, actor: Actor) -> Sequence[Json]:
        """The steps that `yes` stands for."""
        return self.next_steps(actor, [])

    def declined(self, position: Position, special: Special) -> bool:
        return special == "no"

    def way(self, shape: str) -> "Card":
        """The card whose steps a special of this form has."""
        return self

    def may_score(self, rules: BaseRules, position: Position) -> Sequence[str]:
        return ()

    def example(self) -> str:
        return "yes"

    def how_to_write(self, key: str = "special") -> str:
        return f"For {self.title}, write `{key}: {self.example()}`, or `{key}: no`."


class Moves(Card):
    """G21. An order may give alike steps as one, with a `count`."""

    takes = ("moves",)
    about = ("move",)
    up_to = True

    def left(self, player: str, done: Sequence[Move]) -> Allowance:
        left = self.allowance
        for move in done:
            left = left.less(move["count"], own=move["owner"] == player)
        return left

    def movable(
        self, actor: Actor, done: Sequence[Move], regions: Sequence[str] = REGIONS
    ) -> dict[tuple[str, str], int]:
        """How many more can move, by region and owner."""
        rules, position, player = actor
        left, held = self.left(player, done), _board_after(position, done)
        own, foreign = left.room(own=True), left.room(own=False)
        if left.one_region and done:
            regions = [region for region in regions if region == done[0]["from"]]
        found = {}
        for region in regions:
            if region in held and region not in (position["king"], CASTILLO):
                for owner in rules.seats:
                    there, room = held[region].get(owner), own if owner == player else foreign
                    if there and room:
                        found[region, owner] = min(there, room)
        return found

    def destinations(self, position: Position, source: str) -> list[str]:
        return [area for area in board.open_areas(position) if area != source]

    def next_steps(self, actor: Actor, done: Sequence[Move]) -> list[Move]:
        movable = self.movable(actor, done)
        return [
            {"count": 1, "owner": owner, "from": source, "to": target}
            for source in REGIONS
            for owner in actor.rules.clockwise(actor.player)
            if (source, owner) in movable
            for target in self.destinations(actor.position, source)
        ]

    def allows(self, actor: Actor, done: Sequence[Move], step: Move) -> bool:
        source = step["from"]
        most = self.movable(actor, done, [source]).get((source, step["owner"]), 0)
        return step["count"] <= most and step["to"] in self.destinations(actor.position, source)

    def why_not(self, actor: Actor, steps: Sequence[Move], index: int) -> tuple[str, str]:
        legal = f"With {self.title} you {self.does}, but never into or out of the king's region."
        allowed, left = self.allowance, self.left(actor.player, steps)
        for limit, spare, whose in (
            (allowed.total, left.total, "Caballeros"),
            (allowed.own, left.own, "of your own"),
            (allowed.foreign, left.foreign, "foreign"),
        ):
            if spare < 0:
                return f"That moves {limit - spare} {whose}; the card allows {limit}.", legal
        if allowed.one_region and len({move["from"] for move in steps}) > 1:
            return "All these moves must start in the same region.", legal
        move = steps[index]
        owner, source, target = move["owner"], move["from"], move["to"]
        if owner not in actor.rules.seats:
            return f"{owner} is not in this game.", legal
        work = WorkingCopy(actor.rules, actor.position)
        self.perform(work, actor.player, steps[:index])
        if reason := board.why_immovable(work.position, owner, {source: move["count"]}):
            free = spread(board.holdings(work.position, owner), "in")
            return reason, f"At that point, those of {owner} that can move are: {free}."
        if target == actor.position["king"]:
            return f"Nothing enters {named(target)}, the king's region.", legal
        return f"A move from {named(source)} must end somewhere else.", legal

    def checked(self, actor: Actor, steps: Sequence[Move]) -> list[Move]:
        return _one_by_one(super().checked(actor, steps))

    def perform(self, work: WorkingCopy, player: str, steps: Sequence[Move]) -> None:
        moves = grouped(steps)
        for move in moves:
            work.move(move["owner"], move["count"], move["from"], move["to"])
        work.note("moves", player, moves=moves)

    def example(self) -> str:
        return f"{'1 OWNER' if self.allowance.foreign else '2'} from REGION to AREA, ..."


def _board_after(position: Position, moves: Sequence[Move]) -> dict[str, dict[str, int]]:
    held = position["board"]
    for move in moves:
        held, owner = held.copy(), move["owner"]
        for area, change in (move["from"], -move["count"]), (move["to"], move["count"]):
            there = held.get(area, {})
            held[area] = {**there, owner: there.get(owner, 0) + change}
    return held


def _one_by_one(groups: Sequence[Json]) -> list[Json]:
    return [{**group, "count": 1} for group in groups for _ in range(group["count"])]


class Places(Card):
    """Placing as in G15, but in any open area."""

    takes = ("placings",)
    about = ("place",)
    up_to = bears_on_placing = True

    def next_steps(self, actor: Actor, done: Sequence[Placing]) -> list[Placing]:
        most = min(self.extra, board.count(actor.position, actor.player, COURT))
        areas = board.open_areas(actor.position) if len(done) < most else []
        return [Placing(count=1, to=area) for area in areas]

    def checked(self, actor: Actor, steps: Sequence[Placing]) -> list[Placing]:
        _, position, player = actor
        each, areas = _one_by_one(steps), board.open_areas(position)
        placed = Counter(step["to"] for step in each)
        board.check_placing(position, player, placed, self.extra, areas, "special")
        return each

    def perform(self, work: WorkingCopy, player: str, steps: Sequence[Placing]) -> None:
        board.place(work, player, Counter(step["to"] for step in steps))

    def example(self) -> str:
        return "1 AREA, 1 AREA"


class MovesOrPlaces(Card):
    takes = ("moves", "placings")
    about = ("move", "place")
    bears_on_placing = True

    @cached_property
    def _ways(self) -> dict[str, Card]:
        figures = self.name, self.title, self.copies, self.does, self.allowance, self.extra
        return {"moves": Moves(*figures), "placings": Places(*figures)}

    def way(self, shape: str) -> Card:
        return self._ways[shape]

    def perform(self, work: WorkingCopy, player: str, steps: Sequence[Json]) -> None:
        self.way(form(list(steps))).perform(work, player, steps)

    def example(self) -> str:
        return "` or `".join(way.example() for way in self._ways.values())


class Recruits(Card):
    """Recruiting as in G13. It is chosen one by one, but a veto counts it as a single step."""

    takes = ("yes", "recruits")
    about = ("recruit",)
    up_to = bears_on_placing = True

    def next_steps(self, actor: Actor, done: Sequence[Counts]) -> list[Counts]:
        taken = Counter(source for step in done for source in step)
        sources = board.recruitable(actor.position, actor.player, taken, self.extra)
        return [{source: 1} for source in sources]

    def usual(self, actor: Actor) -> list[Counts]:
        counts = board.from_province(actor.position, actor.player, self.extra)
        return [counts] if counts else []

    def checked(self, actor: Actor, steps: Sequence[Counts]) -> list[Counts]:
        board.check_recruits(actor.position, actor.player, steps[0], self.extra, "special")
        return [counts for counts in steps if counts]

    def perform(self, work: WorkingCopy, player: str, steps: Sequence[Counts]) -> None:
        board.recruit(work, player, steps[0])

    def example(self) -> str:
        return "yes` or `1 province, 1 REGION"


class OneArea(Card):
    """A card whose one step is an area."""

    takes = ("area",)

    def targets(self, actor: Actor) -> Sequence[str]:
        return board.open_regions(actor.position)

    def next_steps(self, actor: Actor, done: Sequence[str]) -> Sequence[str]:
        return [] if done else self.targets(actor)

    def why_not(self, actor: Actor, steps: Sequence[str], index: int) -> tuple[str, str]:
        legal = f"Name {one_of(self.targets(actor))}, or write `special: no`."
        return self.fault(actor, steps[index]), legal

    def fault(self, actor: Actor, area: str) -> str:
        if area == CASTILLO:
            return f"{self.title} takes a region, and the Castillo is not one."
        return f"{named(area)} is the king's region."

    def example(self) -> str:
        return "REGION"


@dataclass(frozen=True, eq=False)
class MovesKing(OneArea):
    next_door: bool = False

    about = ("king",)
    bears_on_placing = True

    def targets(self, actor: Actor) -> Sequence[str]:
        king = board.king_region(actor.position)
        return NEIGHBOURS[king] if self.next_door else super().targets(actor)

    def fault(self, actor: Actor, area: str) -> str:
        king = board.king_region(actor.position)
        if area in (CASTILLO, king):
            return super().fault(actor, area)
        return f"{named(area)} is not next to the king, who is in {named(king)}."

    def declined(self, position: Position, special: Special) -> bool:
        return special == "no" or (special == position["king"] and not self.next_door)

    def perform(self, work: WorkingCopy, player: str, steps: Sequence[str]) -> None:
        work.note("king", player, source=work.position["king"], to=steps[0])
        work.position["king"] = steps[0]


class MovesGrande(OneArea):
    about = ("grande",)

    def targets(self, actor: Actor) -> Sequence[str]:
        home, regions = actor.position["players"][actor.player]["home"], super().targets(actor)
        return [region for region in regions if region != home] if home in regions else []

    def why_not(self, actor: Actor, steps: Sequence[str], index: int) -> tuple[str, str]:
        if self.targets(actor):
            return super().why_not(actor, steps, index)
        king = named(board.king_region(actor.position))
        return f"Your Grande cannot leave {king}, the king's region.", _DECLINE

    def fault(self, actor: Actor, area: str) -> str:
        if area == actor.position["players"][actor.player]["home"]:
            return f"Your Grande is in {named(area)} already."
        return super().fault(actor, area)

    def perform(self, work: WorkingCopy, player: str, steps: Sequence[str]) -> None:
        work.note("grande", player, source=work.players[player]["home"], to=steps[0])
        work.players[player]["home"] = steps[0]


class LaysScoreboard(Card):
    takes = about = ("scoreboard",)

    def next_steps(self, actor: Actor, done: Sequence[Scoreboard]) -> list[Scoreboard]:
        return [
            Scoreboard(scoreboard=list(figures), to=area)
            for figures in (() if done else SCOREBOARDS)
            for area in board.scoreboard_areas(actor.position, figures)
        ]

    def why_not(self, actor: Actor, steps: Sequence[Scoreboard], index: int) -> tuple[str, str]:
        figures, area = steps[index]["scoreboard"], steps[index]["to"]
        king = board.king_region(actor.position)
        if legal := board.scoreboard_areas(actor.position, figures):
            fault = "is the king's region" if area == king else "has a scoreboard already"
            return f"It cannot go on {named(area)}, which {fault}.", f"Put it on {one_of(legal)}."
        reason = f"The {board.slashed(figures)} scoreboard cannot leave {named(king)}."
        return reason, "The king is there. Use the other one, or write `special: no`."

    def perform(self, work: WorkingCopy, player: str, steps: Sequence[Scoreboard]) -> None:
        figures, area, lying = steps[0]["scoreboard"], steps[0]["to"], work.position["scoreboards"]
        source = next((where for where in lying if lying[where] == figures), None)
        others = {where: lying[where] for where in lying if where != source}
        work.position["scoreboards"] = {**others, area: list(figures)}
        work.note("scoreboard", player, scoreboard=figures, source=source, to=area)

    def example(self) -> str:
        return "8-4-0 AREA` or `4-0-0 AREA"


class RemovesEach(Card):
    takes = ("yes", "removals")
    about = ("remove",)

    def next_steps(self, actor: Actor, done: Sequence[Removal]) -> list[Removal]:
        hit = [removal["owner"] for removal in done]
        return [
            {"owner": seat, "from": region}
            for seat in actor.rules.opponents(actor.player)
            if seat not in hit
            for region in board.holdings(actor.position, seat)
        ]

    def usual(self, actor: Actor) -> list[Removal]:
        steps = self.next_steps(actor, [])
        if len(steps) > len({step["owner"] for step in steps}):
            reason = "`yes` does not say which Caballeros to remove."
            raise Illegal(reason, self._legal(actor), key="special")
        return steps

    def why_not(self, actor: Actor, steps: Sequence[Removal], index: int) -> tuple[str, str]:
        legal = self._legal(actor)
        if index == len(steps):
            spared = dict.fromkeys(step["owner"] for step in self.next_steps(actor, steps))
            return f"You may not spare {listing(spared)}.", legal
        owner = steps[index]["owner"]
        if owner not in actor.rules.opponents(actor.player):
            return f"{owner} is not an opponent of yours.", legal
        if sum(step["owner"] == owner for step in steps) > 1:
            return f"{owner} loses only one Caballero.", legal
        return board.why_immovable(actor.position, owner, {steps[index]["from"]: 1}), legal

    def _legal(self, actor: Actor) -> str:
        rules, position, player = actor
        held = {seat: board.holdings(position, seat) for seat in rules.opponents(player)}
        each = "; ".join(f"{seat} in {one_of(held[seat])}" for seat in held if held[seat])
        return f"Name one region for each: {each}." if each else _DECLINE

    def perform(self, work: WorkingCopy, player: str, steps: Sequence[Removal]) -> None:
        for step in steps:
            board.lose(work, step["owner"], {step["from"]: 1})

    def example(self) -> str:
        return "OWNER REGION, ..."


class Decay(Card):
    implied = True

    def lost(self, court: int) -> int:
        return min(self.loses or court, court)

    def perform(self, work: WorkingCopy, player: str, steps: Sequence[str]) -> None:
        for seat in work.rules.opponents(player):
            board.lose(work, seat, {COURT: self.lost(work.players[seat][COURT])})


class Veto(Card):
    about = ("keep",)
    implied = kept = True

    def next_steps(self, actor: Actor, done: Sequence[Json]) -> list[Json]:
        return []

    def how_to_write(self, key: str = "special") -> str:
        return f"{self.title} needs no `{key}:` line: taking the card keeps it for later."
