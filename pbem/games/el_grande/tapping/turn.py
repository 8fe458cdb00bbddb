"""A turn that is being tapped: recruiting, the card, and then placing and the special action."""

from collections.abc import Mapping, Sequence
from typing import cast

from pbem.engine import Choice, Json, Question, listing
from pbem.engine.language import joined, later, tr, trn
from pbem.engine.parts import Offer, Part
from pbem.games.common.walks import Walk, without_forced_taps
from pbem.games.el_grande.play import asking, board, kinds, scoring, veto
from pbem.games.el_grande.play.board import YOUR_COURT, linked, named
from pbem.games.el_grande.play.cards import CARDS, name_or_stack, on_offer, takers, title_of
from pbem.games.el_grande.play.kinds import Actor, Card
from pbem.games.el_grande.play.position import (
    Counts,
    Move,
    Position,
    StepData,
    Turn,
    WorkingCopy,
    written,
)
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import AREAS, COURT, PROVINCE
from pbem.games.el_grande.words.events import capitalised, step_in_words

LABELS = {
    "skip": later("Skip the special action"),
    "place-none": later("Place none"),
    "later": later("Place later"),
    "fewer": later("Recruit one fewer"),
    "done": later("End the special action"),
}
# By the kind of card whose step is to be tapped.
_HINTS: dict[type[Card], str] = {
    kinds.Places: later("Tap any areas to place up to {n} there."),
    kinds.Recruits: later("Tap where a recruit comes from."),
    kinds.RemovesEach: later("Tap the region where {player} loses one."),
    kinds.LaysScoreboard: later("Tap the area that is to pay {figures}."),
    kinds.MovesKing: later("Tap the region that the king goes to."),
    kinds.MovesGrande: later("Tap your Grande's new home."),
    asking.Eviction: later("Tap the region that your opponents must leave."),
    scoring.ScoresOne: later("Tap the area to score."),
}


def button(label: str, *value: Json) -> Part:
    """A part that is one tap on a button. The tap is named after the value."""
    return Part(list(value), (":".join(map(str, value)),), label)


def plain_button(tap: str) -> Part:
    return button(tr(LABELS[tap]), tap)


def on_area(area: str, wording: str, link: str = "") -> Part:
    """A part that is one tap on an area, the court or the province.

    `wording` has `{area}` for it, which includes the `link`.
    """
    place = YOUR_COURT if area == COURT else area
    label = tr(wording, area=linked(link, place) if link else named(place))
    return Part(area, (f"area:{area}",), label)


def placings(areas: Sequence[str]) -> list[Part]:
    return [on_area(area, later("Place 1 {area}"), "in") for area in areas]


def tap_to_place(most: int) -> str:
    return trn(
        "Tap areas to place up to {count} Caballero.",
        "Tap areas to place up to {count} Caballeros.",
        most,
    )


def one_more(counts: Counts, place: str) -> Counts:
    return {**counts, place: counts.get(place, 0) + 1}


def preview_of(work: WorkingCopy, steps: Sequence[StepData]) -> Position:
    """The working position, still at the first of `steps`. What it has set off comes next."""
    added = work.steps[: len(work.steps) - len(steps)]
    return work.position | {"steps": [steps[0], *added, *steps[1:]]}


def closed_to_placing(position: Position) -> dict[tuple[str, ...], str]:
    why = tr("Caballeros are placed next to the king's region, or in the Castillo.")
    return {(f"area:{at}",): why for at in AREAS if at not in board.placing_areas(position)}


class TurnSoFar:
    """The turn so far, and the position that it leads to if nobody vetoes."""

    card: Card  # once it is taken

    def __init__(self, rules: BaseRules, position: Position, question: Question) -> None:
        self.rules, self.player, self.round = rules, question.player, question.round
        self.work = WorkingCopy(rules, position)
        self.position = self.work.position
        self._steps = position["steps"]
        self.order = cast(Turn, {"special": "no", "first": "special"})
        self.placed: Counts = {}
        self.allowance = 0  # of placing, which is lost if the special action interrupts it
        self.veto_holders = veto.holders(rules, position, self.player)

    @property
    def court(self) -> int:
        return board.count(self.position, self.player, COURT)

    @property
    def to_place(self) -> int:
        return min(self.allowance, self.court)

    def place(self, area: str) -> None:
        self.work.move(self.player, 1, COURT, area)
        self.placed = one_more(self.placed, area)
        self.allowance -= 1

    def actor(self) -> Actor:
        """The player, were the special action to begin now."""
        return Actor(self.rules, WorkingCopy(self.rules, self.position).position, self.player)

    def stage(self, parts: Sequence[Part], *hints: str, may_end: bool = False) -> Offer:
        choice = Choice(self.round, "turn", [{"place": self.placed, **self.order}])
        return Offer(parts, choice if may_end else None, preview_of(self.work, self._steps), hints)


def preview_action(work: WorkingCopy, player: str, card: Card, steps: Sequence[Json]) -> None:
    """Carry out steps, but score no hidden Castillo: its points would tell who is in it."""
    if steps and not (isinstance(card, scoring.Scoring) and any(map(work.rules.hides, steps))):
        card.perform(work, player, steps)


def take_turn(rules: BaseRules, position: Position, question: Question) -> Walk:
    turn = TurnSoFar(rules, position, question)
    yield from _recruit_and_take_card(turn)
    # The special action is used or skipped by a tap of its own, so that nobody forgets it.
    decided = turn.card.kept
    while True:
        ways = [] if decided else _ways(turn)
        stage = turn.stage(_parts(turn, ways), *_hints(turn, ways), may_end=not ways)
        barred = closed_to_placing(turn.position) if turn.to_place else {}
        if not (decided or ways):
            barred["special:yes",] = tr("As the board stands, this special action can do nothing.")
        match (yield stage._replace(barred=barred)):
            case str(area):
                turn.place(area)
                if not decided:
                    turn.order["first"] = "place"
            case ["place-none"]:
                turn.order["first"], turn.allowance = "place", 0
            case ["later"]:
                turn.order["place"], turn.allowance, decided = "later", 0, True
            case ["skip"]:
                decided = True
            case ["special", way]:
                decided = True
                if turn.placed:
                    turn.allowance = 0
                yield from _use(turn, way)


def _recruit_and_take_card(turn: TurnSoFar) -> Walk:
    """The usual recruits are at court from the start, and cost no tap."""
    position, player = turn.position, turn.player
    limit = board.recruit_limit(position, player)
    usual = recruits = board.from_province(position, player, limit)
    board.recruit(turn.work, player, usual)
    offer = on_offer(position).items()
    cards = [button(tr("Take {card}", card=title_of(card)), "card", stack) for stack, card in offer]
    taken: Mapping[tuple[str, ...], str] = {
        (f"card:{stack}",): tr("Taken by {player}", player=seat)
        for stack, seat in takers(position).items()
    }
    while "card" not in turn.order:
        hint = later("You recruit {n}, so your court has {court}. Take a card.")
        hint = tr(hint, n=sum(recruits.values()), court=turn.court)
        stage = turn.stage([*cards, *_other_recruits(turn, recruits, limit)], hint)
        match (yield stage._replace(barred=taken)):
            case ["fewer"]:
                turn.work.move(player, 1, COURT, PROVINCE)
                recruits = {PROVINCE: recruits[PROVINCE] - 1} if recruits[PROVINCE] > 1 else {}
            case ["recruit", region]:
                turn.work.move(player, 1, region, COURT)
                recruits = one_more(recruits, region)
            case ["card", stack]:
                _take(turn, stack)
    if recruits != usual:
        turn.order["recruit"] = recruits


def _other_recruits(turn: TurnSoFar, recruits: Counts, limit: int) -> list[Part]:
    left, label = limit - sum(recruits.values()), later("Recruit 1 {area}")
    parts = [
        Part(["recruit", at], ("recruit", f"area:{at}"), tr(label, area=linked("from", at)))
        for at in board.recruitable(turn.position, turn.player, {}, left)
        if at != PROVINCE
    ]
    fewer = [plain_button("fewer")] if list(recruits) == [PROVINCE] else []
    return without_forced_taps(parts, keep=1) + fewer


def _take(turn: TurnSoFar, stack: int) -> None:
    turn.card = CARDS[turn.position["cards"][stack - 1]]
    turn.order["card"] = name_or_stack(turn.position, stack)
    turn.allowance = turn.work.players[turn.player]["took"] = stack
    if turn.card.kept:
        turn.order["special"] = "yes"
        veto.keep(turn.work, turn.player)


def _parts(turn: TurnSoFar, ways: list[Part]) -> list[Part]:
    areas = board.placing_areas(turn.position) if turn.to_place else ()
    parts = placings(areas)
    untouched = areas and not turn.placed
    if not ways:
        return [*parts, plain_button("later")] if untouched else parts
    # Placing none first differs from placing none afterwards only if a veto has it asked again.
    none = [plain_button("place-none")] if untouched and turn.veto_holders else []
    return [*parts, *ways, plain_button("skip"), *none]


def _hints(turn: TurnSoFar, ways: list[Part]) -> list[str]:
    left = turn.to_place
    more = tr("Tap areas to place up to {n} more.", n=left)
    placing = more if turn.placed else tap_to_place(left)
    if not ways:
        hints = [placing if left else tr("Your turn is complete.")]
        if turn.veto_holders and turn.order["special"] != "no" and not turn.card.kept:
            holders = listing(turn.veto_holders, "or")
            hints.append(tr("{players} may veto the special action.", players=holders))
        return hints
    if not turn.to_place:
        return [tr("Use the special action, or skip it.")]
    if turn.placed:
        return [joined([placing, tr("The special action ends that.")])]
    if "score" in turn.card.about:
        return [joined([placing, tr("Only those placed before the scoring count in it.")])]
    return [
        trn(
            "Tap areas to place up to {count} Caballero, or use the special action first.",
            "Tap areas to place up to {count} Caballeros, or use the special action first.",
            left,
        )
    ]


def way_label(card: Card, way: str) -> str:
    """`way` is the form of the special that a tap begins, or the figures of a scoreboard."""
    if isinstance(card, kinds.LaysScoreboard):
        return tr("Put down the {figures} scoreboard", figures=way)
    label = {
        "moves": later("Move Caballeros"),
        "placings": later("Place up to {n} anywhere"),
        "areas": later("Score in an order of your own"),
        "recruits": later("Choose whom to recruit"),
    }.get(way, later("Use {card}"))
    return tr(label, n=card.extra, card=tr(card.title))


def _ways(turn: TurnSoFar) -> list[Part]:
    """The parts that begin the special action. There are none if it could do nothing."""
    card, actor = turn.card, turn.actor()
    ways: list[str] = []
    for shape in card.takes:
        if shape == "yes":
            ways += [shape] if "removals" not in card.takes and card.usual(actor) else []
            continue
        steps = card.way(shape).next_steps(actor, [])
        if shape == "scoreboard":
            ways += dict.fromkeys(board.slashed(step[shape]) for step in steps)
        elif isinstance(card, scoring.Scores):
            # The order of the regions matters only to a veto part-way.
            ways += [shape] if shape == "areas" and turn.veto_holders and steps[1:] else []
        elif steps:
            ways.append(shape)
    return [button(way_label(card, way), "special", way) for way in ways]


def _use(turn: TurnSoFar, way: str) -> Walk:
    """A part for each step that the card allows next, until it allows none or is ended."""
    card, actor = turn.card.way(way), turn.actor()
    if way == "yes":
        turn.order["special"] = way
        preview_action(turn.work, turn.player, card, card.usual(actor))
        return
    done: list[Json] = []
    while steps := _narrowed(turn, way, card.next_steps(actor, done)):
        step = steps[0]
        if steps[1:] or (card.up_to and (done or step != {PROVINCE: 1})):
            parts, hint = _labelled(turn, card, steps, done)
            may_stop = card.up_to and bool(done)
            if may_stop and turn.to_place:
                value = yield turn.stage([*parts, plain_button("done")], hint)
            else:
                value = yield turn.stage(parts, hint, may_end=may_stop)
            if value == ["done"]:
                return
            step = value[1]
        done.append(step)
        preview_action(turn.work, turn.player, card, [step])
        turn.order["special"] = written(card.takes[-1], done)


def _narrowed(turn: TurnSoFar, way: str, steps: Sequence[Json]) -> Sequence[Json]:
    if isinstance(turn.card, kinds.LaysScoreboard):
        return [step for step in steps if board.slashed(step["scoreboard"]) == way]
    # The order of the opponents matters only to a veto part-way.
    if way == "removals" and not turn.veto_holders:
        return [step for step in steps if step["owner"] == steps[0]["owner"]]
    return steps


def _labelled(
    turn: TurnSoFar, card: Card, steps: Sequence[Json], done: list[Json]
) -> tuple[list[Part], str]:
    """The parts for these steps, and the hint."""
    if isinstance(card, kinds.Moves):
        return _moves(turn.player, steps, done[-1:]), _move_hint(steps)
    parts = [
        Part(["step", step], _taps(step), capitalised(step_in_words(turn.rules, card.name, step)))
        for step in steps
    ]
    first = steps[0] if isinstance(steps[0], dict) else {}
    hint = _HINTS.get(type(card), later("Tap the region to score next."))
    if "owner" in first and first["owner"] != steps[-1]["owner"]:
        hint = later("Tap an opponent, then the region where they lose one.")
    left, figures = min(turn.court, card.extra - len(done)), first.get("scoreboard", ())
    hint = tr(hint, n=left, figures=board.slashed(figures), player=first.get("owner"))
    return without_forced_taps(parts), hint


def _taps(step: Json) -> tuple[str, ...]:
    match step:
        case {"owner": owner, "from": region}:
            return f"owner:{owner}", f"area:{region}"
        case {"to": area} | str(area):
            return (f"area:{area}",)
    return tuple(f"area:{source}" for source in step)


def _moves(player: str, steps: Sequence[Move], last: list[Move]) -> list[Part]:
    parts = []
    # There may be hundreds of moves, so each area is put in words just once.
    sources, targets = ({at: str(linked(link, at)) for at in AREAS} for link in ("from", "to"))
    own = later("Move 1 of yours {source} {to}")
    foreign = later("Move 1 of {owner}'s {source} {to}")
    for step in steps:
        owner, source, target = step["owner"], step["from"], step["to"]
        said = own if owner == player else foreign
        label = tr(said, owner=owner, source=sources[source], to=targets[target])
        taps = f"area:{source}", f"owner:{owner}", f"area:{target}"
        parts.append(Part(["step", step], taps, label))
    parts = without_forced_taps(parts)
    again = [p._replace(taps=("again",)) for p in parts if p.value[1] in last and p.taps[1:]]
    # A token is small, so its region and then its owner's button do the same.
    by_token = [
        part._replace(taps=(f"piece:{step['from']}:{step['owner']}", part.taps[-1]))
        for part, step in zip(parts, steps, strict=True)
        if f"owner:{step['owner']}" in part.taps
    ]
    return [*parts, *by_token, *again]


def _move_hint(steps: Sequence[Move]) -> str:
    movable = {(step["from"], step["owner"]) for step in steps}
    if len(movable) > 1:
        return tr("Tap a Caballero to pick it up, then where it goes.")
    return tr("Tap where a Caballero goes from {region}.", region=named(steps[0]["from"]))
