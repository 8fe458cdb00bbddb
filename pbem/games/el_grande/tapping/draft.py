"""A turn that is being tapped: recruiting, the card, and then placing and the special action."""

from collections.abc import Mapping, Sequence
from typing import cast

from pbem.engine import Choice, Json, Question, listing
from pbem.engine.names import quantity
from pbem.engine.parts import Part
from pbem.games.common.walks import Stage, Walk, without_forced_taps
from pbem.games.el_grande.play import asking, board, kinds, scoring, veto
from pbem.games.el_grande.play.cards import CARDS, TITLES, name_or_stack, on_offer, takers
from pbem.games.el_grande.play.kinds import Actor, Card
from pbem.games.el_grande.play.position import (
    Counts,
    Move,
    Position,
    Removal,
    StepData,
    Turn,
    WorkingCopy,
    written,
)
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import AREAS, CASTILLO, COURT, PROVINCE


def button(label: str, *value: Json) -> Part:
    """A part that is one tap on a button. The tap is named after the value."""
    return Part(list(value), (":".join(map(str, value)),), label)


def on_area(area: str, wording: str) -> Part:
    """A part that is one tap on an area, the court or the province. `wording` has `{}` for it."""
    return Part(area, (f"area:{area}",), wording.format(named(area)))


def named(place: str) -> str:
    """A place as a sentence has it."""
    return "your court" if place == COURT else board.named(place)


def one_more(counts: Counts, place: str) -> Counts:
    return {**counts, place: counts.get(place, 0) + 1}


def preview_of(work: WorkingCopy, steps: Sequence[StepData]) -> Position:
    """The working position, still at the first of `steps`. What it has set off comes next."""
    added = work.steps[: len(work.steps) - len(steps)]
    return work.position | {"steps": [steps[0], *added, *steps[1:]]}


def closed_to_placing(position: Position) -> dict[tuple[str, ...], str]:
    why = "Caballeros are placed next to the king's region, or in the Castillo."
    return {(f"area:{at}",): why for at in AREAS if at not in board.placing_areas(position)}


_SKIP = button("Skip the special action", "skip")
_NONE = button("Place none", "place-none")
_LATER = button("Place later", "later")
_FEWER = button("Recruit one fewer", "fewer")
_DONE = button("End the special action", "done")


class Draft:
    """The turn so far, and the position that it leads to if nobody vetoes."""

    card: Card  # once it is taken

    def __init__(self, rules: BaseRules, position: Position, question: Question) -> None:
        self.rules, self.player, self.round = rules, question.player, question.round
        self.work = WorkingCopy(rules, position)
        self.position = self.work.position
        self._steps = position["steps"]
        self.turn = cast(Turn, {"special": "no", "first": "special"})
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

    def stage(self, parts: Sequence[Part], *hints: str, may_end: bool = False) -> Stage:
        choice = Choice(self.round, "turn", [{"place": self.placed, **self.turn}])
        return Stage(parts, choice if may_end else None, preview_of(self.work, self._steps), hints)


def preview_action(work: WorkingCopy, player: str, card: Card, steps: Sequence[Json]) -> None:
    """Carry out steps, but score no hidden Castillo: its points would tell who is in it."""
    hidden = isinstance(card, scoring.Scoring) and work.rules.options["castillo"] == "hidden"
    if steps and not (hidden and CASTILLO in steps):
        card.perform(work, player, steps)


def take_turn(rules: BaseRules, position: Position, question: Question) -> Walk:
    draft = Draft(rules, position, question)
    yield from _recruit_and_take_card(draft)
    # The special action is used or skipped by a tap of its own, so that nobody forgets it.
    decided = draft.card.kept
    while True:
        ways = [] if decided else _ways(draft)
        stage = draft.stage(_parts(draft, ways), *_hints(draft, ways), may_end=not ways)
        barred = closed_to_placing(draft.position) if draft.to_place else {}
        if not (decided or ways):
            barred["special:yes",] = "As the board stands, this special action can do nothing."
        match (yield stage._replace(barred=barred)):
            case str(area):
                draft.place(area)
                if not decided:
                    draft.turn["first"] = "place"
            case ["place-none"]:
                draft.turn["first"], draft.allowance = "place", 0
            case ["later"]:
                draft.turn["place"], draft.allowance, decided = "later", 0, True
            case ["skip"]:
                decided = True
            case ["special", way]:
                decided = True
                if draft.placed:
                    draft.allowance = 0
                yield from _use(draft, way)


def _recruit_and_take_card(draft: Draft) -> Walk:
    """The usual recruits are at court from the start, and cost no tap."""
    position, player = draft.position, draft.player
    limit = board.recruit_limit(position, player)
    usual = recruits = board.from_province(position, player, limit)
    board.recruit(draft.work, player, usual)
    cards = [
        button(f"Take {TITLES[card]}", "card", stack) for stack, card in on_offer(position).items()
    ]
    taken: Mapping[tuple[str, ...], str] = {
        (f"card:{stack}",): f"Taken by {seat}" for stack, seat in takers(position).items()
    }
    while "card" not in draft.turn:
        hint = (
            f"You recruit {sum(recruits.values())}, so your court has {draft.court}. Take a card."
        )
        stage = draft.stage([*cards, *_other_recruits(draft, recruits, limit)], hint)
        match (yield stage._replace(barred=taken)):
            case ["fewer"]:
                draft.work.move(player, 1, COURT, PROVINCE)
                recruits = {PROVINCE: recruits[PROVINCE] - 1} if recruits[PROVINCE] > 1 else {}
            case ["recruit", region]:
                draft.work.move(player, 1, region, COURT)
                recruits = one_more(recruits, region)
            case ["card", stack]:
                _take(draft, stack)
    if recruits != usual:
        draft.turn["recruit"] = recruits


def _other_recruits(draft: Draft, recruits: Counts, limit: int) -> list[Part]:
    left = limit - sum(recruits.values())
    parts = [
        Part(["recruit", at], ("recruit", f"area:{at}"), f"Recruit 1 from {named(at)}")
        for at in board.recruitable(draft.position, draft.player, {}, left)
        if at != PROVINCE
    ]
    return without_forced_taps(parts, keep=1) + [_FEWER] * (list(recruits) == [PROVINCE])


def _take(draft: Draft, stack: int) -> None:
    draft.card = CARDS[draft.position["cards"][stack - 1]]
    draft.turn["card"] = name_or_stack(draft.position, stack)
    draft.allowance = draft.work.players[draft.player]["took"] = stack
    if draft.card.kept:
        draft.turn["special"] = "yes"
        veto.keep(draft.work, draft.player)


def _parts(draft: Draft, ways: list[Part]) -> list[Part]:
    areas = board.placing_areas(draft.position) if draft.to_place else ()
    parts = [on_area(area, "Place 1 in {}") for area in areas]
    untouched = areas and not draft.placed
    if not ways:
        return [*parts, _LATER] if untouched else parts
    # Placing none first differs from placing none afterwards only if a veto has it asked again.
    return [*parts, *ways, _SKIP, *([_NONE] if untouched and draft.veto_holders else [])]


def _hints(draft: Draft, ways: list[Part]) -> list[str]:
    left = f"{draft.to_place} more" if draft.placed else quantity(draft.to_place, "Caballero")
    placing = f"Tap areas to place up to {left}"
    if not ways:
        hints = [f"{placing}." if draft.to_place else "Your turn is complete."]
        if draft.veto_holders and draft.turn["special"] != "no" and not draft.card.kept:
            hints.append(f"{listing(draft.veto_holders, 'or')} may veto the special action.")
        return hints
    if not draft.to_place:
        return ["Use the special action, or skip it."]
    if draft.placed:
        return [f"{placing}. The special action ends that."]
    if "score" in draft.card.about:
        return [f"{placing}. Only those placed before the scoring count in it."]
    return [f"{placing}, or use the special action first."]


def way_label(card: Card, way: str) -> str:
    """`way` is the form of the special that a tap begins, or the figures of a scoreboard."""
    if isinstance(card, kinds.LaysScoreboard):
        return f"Put down the {way} scoreboard"
    return {
        "moves": "Move Caballeros",
        "placings": f"Place up to {card.extra} anywhere",
        "areas": "Score in an order of your own",
        "recruits": "Choose whom to recruit",
    }.get(way, f"Use {card.title}")


def _ways(draft: Draft) -> list[Part]:
    """The parts that begin the special action. There are none if it could do nothing."""
    card, actor = draft.card, draft.actor()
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
            ways += [shape] if shape == "areas" and draft.veto_holders and steps[1:] else []
        elif steps:
            ways.append(shape)
    return [button(way_label(card, way), "special", way) for way in ways]


def _use(draft: Draft, way: str) -> Walk:
    """A part for each step that the card allows next, until it allows none or is ended."""
    card, actor = draft.card.way(way), draft.actor()
    if way == "yes":
        draft.turn["special"] = way
        preview_action(draft.work, draft.player, card, card.usual(actor))
        return
    done: list[Json] = []
    while steps := _narrowed(draft, way, card.next_steps(actor, done)):
        step = steps[0]
        if steps[1:] or (card.up_to and (done or step != {PROVINCE: 1})):
            parts, hint = _labelled(draft, card, steps, done)
            may_stop = card.up_to and bool(done)
            if may_stop and draft.to_place:
                value = yield draft.stage([*parts, _DONE], hint)
            else:
                value = yield draft.stage(parts, hint, may_end=may_stop)
            if value == _DONE.value:
                return
            step = value[1]
        done.append(step)
        preview_action(draft.work, draft.player, card, [step])
        draft.turn["special"] = written(card.takes[-1], done)


def _narrowed(draft: Draft, way: str, steps: Sequence[Json]) -> Sequence[Json]:
    if isinstance(draft.card, kinds.LaysScoreboard):
        return [step for step in steps if board.slashed(step["scoreboard"]) == way]
    # The order of the opponents matters only to a veto part-way.
    if way == "removals" and not draft.veto_holders:
        return [step for step in steps if step["owner"] == steps[0]["owner"]]
    return steps


def _labelled(
    draft: Draft, card: Card, steps: Sequence[Json], done: list[Json]
) -> tuple[list[Part], str]:
    """The parts for these steps, and the hint."""
    areas = steps
    match card:
        case kinds.Moves():
            return _moves(draft.player, steps, done[-1:]), _move_hint(steps)
        case kinds.RemovesEach():
            return _removals(steps)
        case kinds.Places():
            areas, left = [step["to"] for step in steps], min(draft.court, card.extra - len(done))
            wording, hint = "Place 1 in {}", f"Tap any areas to place up to {left} there."
        case kinds.Recruits():
            areas = [source for step in steps for source in step]
            wording, hint = "Recruit 1 from {}", "Tap where a recruit comes from."
        case kinds.LaysScoreboard():
            areas, figures = [step["to"] for step in steps], board.slashed(steps[0]["scoreboard"])
            wording, hint = f"Put {figures} on {{}}", f"Tap the area that is to pay {figures}."
        case kinds.MovesKing():
            wording, hint = "Move the king to {}", "Tap the region that the king goes to."
        case kinds.MovesGrande():
            wording, hint = "Move your Grande to {}", "Tap your Grande's new home."
        case asking.Eviction():
            wording, hint = "Evict from {}", "Tap the region that your opponents must leave."
        case scoring.ScoresOne():
            wording, hint = "Score {}", "Tap the area to score."
        case _:
            wording, hint = "Score {}", "Tap the region to score next."
    return [
        on_area(area, wording)._replace(value=["step", step])
        for step, area in zip(steps, areas, strict=True)
    ], hint


def _moves(player: str, steps: Sequence[Move], last: list[Move]) -> list[Part]:
    parts = []
    for step in steps:
        owner, source, target = step["owner"], step["from"], step["to"]
        whose = "yours" if owner == player else f"{owner}'s"
        label = f"Move 1 of {whose} from {named(source)} to {named(target)}"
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
        return "Tap a Caballero to pick it up, then where it goes."
    return f"Tap where a Caballero goes from {named(steps[0]['from'])}."


def _removals(steps: Sequence[Removal]) -> tuple[list[Part], str]:
    parts = [
        Part(
            ["step", step],
            (f"owner:{step['owner']}", f"area:{step['from']}"),
            f"Remove 1 of {step['owner']}'s from {named(step['from'])}",
        )
        for step in steps
    ]
    hint = f"Tap the region where {steps[0]['owner']} loses one."
    if steps[0]["owner"] != steps[-1]["owner"]:
        hint = "Tap an opponent, then the region where they lose one."
    return without_forced_taps(parts), hint
