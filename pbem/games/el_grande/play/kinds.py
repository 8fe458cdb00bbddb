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
from pbem.engine.language import joined, later, tr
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
from pbem.games.el_grande.setup.spellings import quoted, typed

_DECLINE = later("Write `special: no`.")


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
        return tr("That is not what {card} does.", card=tr(self.title)), self.how_to_write()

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

    def examples(self) -> Sequence[str]:
        """The ways to write its special, in English."""
        return [later("yes")]

    def example(self, key: str = "") -> str:
        first, *others = map(tr, self.examples())
        return listing([quoted(key, first), *(quoted("", other) for other in others)], "or")

    def how_to_write(self, key: str = "special") -> str:
        said, no = later("For {card}, write {example}, or {no}."), quoted(key, typed("no"))
        return tr(said, card=tr(self.title), example=self.example(key), no=no)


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
        legal = later("With {card} you {move}, but never into or out of the king's region.")
        legal = tr(legal, card=tr(self.title), move=tr(self.does))
        most, left = self.allowance, self.left(actor.player, steps)
        excesses = {
            later("That moves {n} Caballeros; the card allows {most}."): (most.total, left.total),
            later("That moves {n} of your own; the card allows {most}."): (most.own, left.own),
            later("That moves {n} foreign; the card allows {most}."): (most.foreign, left.foreign),
        }
        for excess, (limit, spare) in excesses.items():
            if spare < 0:
                return tr(excess, n=limit - spare, most=limit), legal
        if most.one_region and len({move["from"] for move in steps}) > 1:
            return tr("All these moves must start in the same region."), legal
        move = steps[index]
        owner, source, target = move["owner"], move["from"], move["to"]
        if owner not in actor.rules.seats:
            return tr("{player} is not in this game.", player=owner), legal
        work = WorkingCopy(actor.rules, actor.position)
        self.perform(work, actor.player, steps[:index])
        if reason := board.why_immovable(work.position, owner, {source: move["count"]}):
            legal = later("At that point, those of {player} that can move are: {free}.")
            free = spread(board.holdings(work.position, owner), "in")
            return reason, tr(legal, player=owner, free=free)
        if target == actor.position["king"]:
            return tr("Nothing enters {king}, the king's region.", king=named(target)), legal
        return tr("A move from {region} must end somewhere else.", region=named(source)), legal

    def checked(self, actor: Actor, steps: Sequence[Move]) -> list[Move]:
        return _one_by_one(super().checked(actor, steps))

    def perform(self, work: WorkingCopy, player: str, steps: Sequence[Move]) -> None:
        moves = grouped(steps)
        for move in moves:
            work.move(move["owner"], move["count"], move["from"], move["to"])
        work.note("moves", player, moves=moves)

    def examples(self) -> Sequence[str]:
        foreign = later("1 OWNER from REGION to AREA, ...")
        return [foreign if self.allowance.foreign else later("2 from REGION to AREA, ...")]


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

    def examples(self) -> Sequence[str]:
        return [later("1 AREA, 1 AREA")]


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

    def examples(self) -> Sequence[str]:
        return [example for way in self._ways.values() for example in way.examples()]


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

    def examples(self) -> Sequence[str]:
        return [later("yes"), later("1 province, 1 REGION")]


class OneArea(Card):
    """A card whose one step is an area."""

    takes = ("area",)

    def targets(self, actor: Actor) -> Sequence[str]:
        return board.open_regions(actor.position)

    def next_steps(self, actor: Actor, done: Sequence[str]) -> Sequence[str]:
        return [] if done else self.targets(actor)

    def why_not(self, actor: Actor, steps: Sequence[str], index: int) -> tuple[str, str]:
        legal = tr("Name {areas}, or write `special: no`.", areas=one_of(self.targets(actor)))
        return self.fault(actor, steps[index]), legal

    def fault(self, actor: Actor, area: str) -> str:
        if area == CASTILLO:
            return tr("{card} takes a region, and the Castillo is not one.", card=tr(self.title))
        return tr("{region} is the king's region.", region=named(area))

    def examples(self) -> Sequence[str]:
        return [later("REGION")]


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
        reason = later("{region} is not next to the king, who is in {king}.")
        return tr(reason, region=named(area), king=named(king))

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
        return tr("Your Grande cannot leave {king}, the king's region.", king=king), tr(_DECLINE)

    def fault(self, actor: Actor, area: str) -> str:
        if area == actor.position["players"][actor.player]["home"]:
            return tr("Your Grande is in {region} already.", region=named(area))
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
            reason = later("It cannot go on {area}, which has a scoreboard already.")
            if area == king:
                reason = later("It cannot go on {area}, which is the king's region.")
            return tr(reason, area=named(area)), tr("Put it on {areas}.", areas=one_of(legal))
        reason = later("The {figures} scoreboard cannot leave {king}.")
        reason = tr(reason, figures=board.slashed(figures), king=named(king))
        return reason, tr("The king is there. Use the other one, or write `special: no`.")

    def perform(self, work: WorkingCopy, player: str, steps: Sequence[Scoreboard]) -> None:
        figures, area, lying = steps[0]["scoreboard"], steps[0]["to"], work.position["scoreboards"]
        source = next((where for where in lying if lying[where] == figures), None)
        others = {where: lying[where] for where in lying if where != source}
        work.position["scoreboards"] = {**others, area: list(figures)}
        work.note("scoreboard", player, scoreboard=figures, source=source, to=area)

    def examples(self) -> Sequence[str]:
        return [later("8-4-0 AREA"), later("4-0-0 AREA")]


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
            reason = tr("`yes` does not say which Caballeros to remove.")
            raise Illegal(reason, self._legal(actor), key="special")
        return steps

    def why_not(self, actor: Actor, steps: Sequence[Removal], index: int) -> tuple[str, str]:
        legal = self._legal(actor)
        if index == len(steps):
            spared = dict.fromkeys(step["owner"] for step in self.next_steps(actor, steps))
            return tr("You may not spare {players}.", players=listing(spared)), legal
        owner = steps[index]["owner"]
        if owner not in actor.rules.opponents(actor.player):
            return tr("{player} is not an opponent of yours.", player=owner), legal
        if sum(step["owner"] == owner for step in steps) > 1:
            return tr("{player} loses only one Caballero.", player=owner), legal
        return board.why_immovable(actor.position, owner, {steps[index]["from"]: 1}), legal

    def _legal(self, actor: Actor) -> str:
        rules, position, player = actor
        held = {seat: board.holdings(position, seat) for seat in rules.opponents(player)}
        where = (
            tr("{player} in {region}", player=s, region=one_of(held[s])) for s in held if held[s]
        )
        each = joined(where, "; ")
        return tr("Name one region for each: {each}.", each=each) if each else tr(_DECLINE)

    def perform(self, work: WorkingCopy, player: str, steps: Sequence[Removal]) -> None:
        for step in steps:
            board.lose(work, step["owner"], {step["from"]: 1})

    def examples(self) -> Sequence[str]:
        return [later("OWNER REGION, ...")]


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
        legal = later("{card} needs no `{key}:` line: taking the card keeps it for later.")
        return tr(legal, card=tr(self.title), key=typed(key))
