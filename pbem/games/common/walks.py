"""What both games use to build an answer from parts: stages, short taps, and the ranked bid."""

from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence

from pbem.engine import Choice, Illegal, Json, Question, Rules
from pbem.engine.language import later, tr, trn
from pbem.engine.parts import Offer, Part, Target
from pbem.engine.shapes import Circle, Label, Paint, Picture, Rect, Shape
from pbem.games.common import power
from pbem.games.common.drawing import FAINT, INK, PAPER

# Yields each stage of an answer, and is sent the value of the part that was chosen there.
Walk = Generator[Offer, Json, None]


def follow(walk: Walk, parts: Iterable[Part]) -> Offer:
    """The stage after these parts, or `Illegal` if one of them is not offered in its turn."""
    stage = next(walk)
    for part in parts:
        if all(part.value != offered.value for offered in stage.next):
            reason = tr("{part}: that is not possible here.", part=part.label)
            raise Illegal(reason, tr("Start the move again."))
        stage = walk.send(part.value)
    return stage


def route(walk: Walk, values: Iterable[Json]) -> list[Part]:
    """The parts with these values, less those that the walk takes for granted."""
    stage, parts = next(walk), []
    for value in values:
        if offered := [part for part in stage.next if part.value == value]:
            parts.append(min(offered, key=lambda part: len(part.taps)))
            stage = walk.send(value)
    return parts


def without_forced_taps(parts: Sequence[Part], keep: int = 0) -> list[Part]:
    """The parts, less each tap that has no alternative.

    The first `keep` taps stay, and so does a last tap that turns its part.
    """
    choices: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    ways = Counter(part.taps for part in parts)
    for taps in ways:
        for index, tap in enumerate(taps):
            choices[taps[:index]].add(tap)

    def needed(taps: tuple[str, ...]) -> tuple[str, ...]:
        turning = len(taps) - 1 if ways[taps] > 1 else None
        return tuple(
            tap
            for index, tap in enumerate(taps)
            if index < keep or index == turning or len(choices[taps[:index]]) > 1
        )

    short = {taps: needed(taps) or taps[-1:] for taps in ways}
    return [Part(value, short[taps], label, way) for value, taps, label, way in parts]


def bid(
    rules: Rules,
    position: Json,
    question: Question,
    cards: Callable[[list[int]], Mapping[int, str]],
) -> Walk:
    """A ranked list of power cards. `cards` gives each that may follow a list, with its tap."""
    # In open play the cards that are taken are known, so a second choice is of no use.
    just_one = rules.options["power"] == "open" and question.round == position["round"]
    ranked: list[int] = []
    hint = tr("The highest moves first.")
    taps = cards([])
    hand = position["players"][question.player]["hand"]
    barred = {card: tr("Taken") for card in hand if card not in taps}
    while True:
        label = later("Otherwise power card {card}") if ranked else later("Play power card {card}")
        following = {} if ranked and just_one else cards(ranked)
        parts = [
            Part(card, (tap,), tr(label, card=card))
            for card, tap in sorted(following.items())
            if card not in ranked
        ]
        choice = Choice(question.round, "power", ranked) if ranked else None
        if ranked:
            more = tr("Add another, in case that one is taken.")
            hint = more if parts else tr("Your bid is complete.")
            barred[ranked[-1]] = ordinal(len(ranked))
        # Every card keeps its place, so that none slides under a finger.
        why: dict[tuple[str, ...], str] = {
            (taps.get(card, f"power:{card}"),): barred.get(card) or tr("Not now")
            for card in (*taps, *barred)
            if card in ranked or card not in following
        }
        ranked = [*ranked, (yield Offer(parts, choice, position, [hint], why))]


def ordinal(number: int) -> str:
    """Up to the 20th."""
    forms = later("1st"), later("2nd"), later("3rd"), later("{number}th")
    return tr(forms[min(number, 4) - 1], number=number)


def power_target(card: int, brings: Mapping[int, int], note: str = "") -> Target:
    label = trn(
        "Power card {card}, which brings {count} Caballero",
        "Power card {card}, which brings {count} Caballeros",
        brings[card],
        card=card,
    )
    face: list[Shape] = [
        Rect(0, 0, 72, 82, Paint(PAPER)),
        Rect(4, 4, 64, 74, Paint("", "#b83", 2), 6),
        Label(36, 25, str(card), 34, "#831"),
        Circle(51, 52, 5, Paint(FAINT)),
        Rect(44, 58, 14, 12, Paint(FAINT), 4),
        Label(26, 59, f"+{brings[card]}", 22, INK),
    ]
    return Target(label, note, icon=Picture(72, 82, label, face), look="face")


def turn_order(rules: Rules, start: str, played: Mapping[str, int]) -> dict[str, dict[str, str]]:
    """A counter: each seat's place, with its power card; until all are played, among the bids."""
    title, order = tr("Bid order"), list(rules.clockwise(start))
    if len(played) == len(order):
        title, order = tr("Turn order"), sorted(order, key=lambda seat: -played[seat])
    cards = {seat: f" ({card})" for seat, card in played.items()}
    return {title: {seat: ordinal(n) + cards.get(seat, "") for n, seat in enumerate(order, 1)}}


def next_bid(rules: Rules, player: str, round: int) -> dict[Question, str]:
    """The bid for the round after this one, with its title, unless this is the last."""
    following = power.next_round(rules, round)
    title = tr("Bid for round {round}", round=following)
    return {Question(player, following, "power"): title} if following else {}
