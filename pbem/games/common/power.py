"""Power cards: checking a ranked list, and settling who gets which card."""

from collections.abc import Collection, Mapping, Sequence

from pbem.engine import Ask, Block, Choice, Event, Field, Illegal, Option, Question, Text, listing
from pbem.engine.language import joined, later, tr, trn
from pbem.engine.rules import Rules

CARDS = tuple(range(1, 14))
KEYS = ("power", "next-power")
TRANSLATED_KEYS = {
    "de": {"power": "macht", "next-power": "nächste-macht"},
    "nl": {"power": "macht", "next-power": "volgende-macht"},
}
OPTION = Option(("sealed", "open"), "power cards are revealed together, or played one by one")
USAGE = later(
    "Write a power card from 1 to 13, or several with the most wanted first, with commas."
)


def phrase(choice: Choice, round: int) -> dict[str, str]:
    return {"power" if choice.round == round else "next-power": ", ".join(map(str, choice.value))}


def next_round(rules: Rules, round: int) -> int | None:
    return next((each for each in rules.rounds() if each > round), None)


def ask(rules: Rules, round: int, start: str, played: Collection[str]) -> Ask:
    """Who is asked for a power card, when those in `played` have theirs on the table."""
    waiting = [
        Question(seat, round, "power") for seat in rules.clockwise(start) if seat not in played
    ]
    if rules.options["power"] == "sealed":
        return Ask(tuple(waiting), "together")
    return Ask((waiting[0],))


def blind_keys(rules: Rules) -> tuple[str, ...]:
    """Cards that are played one by one are no secret."""
    return ("power",) if rules.options["power"] == "sealed" else ()


def check(ranked: Sequence[int], hand: Collection[int], taken: Collection[int] = ()) -> None:
    """Raise `Illegal` unless the list has a card that is in hand and not `taken` in open play.

    Cards that are not in hand are passed over, so that a list sent a round ahead still stands
    when one of its cards has been played since.
    """
    if not any(card in hand and card not in taken for card in ranked):
        free = listing((card for card in sorted(hand) if card not in taken), "or")
        legal = tr("Play {cards}.", cards=free)
        if any(card in hand for card in ranked):
            raise Illegal(tr("That value is already played this round."), legal, key="power")
        raise Illegal(tr("No card of this list is in your hand."), legal, key="power")


def vet(ranked: Sequence[int], hand: Collection[int]) -> None:
    """Raise `Illegal` if a list that has just arrived names a card that is not in hand."""
    gone = [card for card in ranked if card not in hand]
    if gone:
        legal = tr("Your hand has {cards}.", cards=listing(sorted(hand)))
        raise Illegal(tr("Not in your hand: {cards}.", cards=listing(gone)), legal, key="power")


def restates(choice: Choice, round: int, card: int | None) -> bool:
    """Whether a choice only names the card that its player got, as people do above a turn."""
    return (choice.round, choice.key, choice.value) == (round, "power", [card])


def settle(
    ranked: Sequence[int], hand: Collection[int], taken: Collection[int], back: Collection[int] = ()
) -> int:
    """The first free card of the list; else the nearest free one below its last, else above.

    `back` has cards that may be in hand in secret: they count only where the list names them.
    """
    for card in ranked:
        if (card in hand or card in back) and card not in taken:
            return card
    free = [card for card in hand if card not in taken]
    below = [card for card in free if card < ranked[-1]]
    return max(below) if below else min(free)


def played(player: str, ranked: Sequence[int], card: int) -> Event:
    return Event("power", player, {"card": card, "ranked": list(ranked)})


def tell(event: Event) -> list[Block]:
    card, ranked = event.data["card"], event.data["ranked"]
    if ranked[0] == card:
        told = later("{player} plays power card {card}.")
    elif card in ranked:
        told = later(
            "{player} asks for {wanted} and plays power card {card}, the first of them that is "
            "free."
        )
    else:
        told = later(
            "{player} asks for {wanted} and plays power card {card}, the nearest free card."
        )
    return [Text(tr(told, player=event.player, card=card, wanted=joined(ranked, ", ")))]


def tell_briefly(events: Sequence[Event]) -> list[Block]:
    """The `power` events among these, in one sentence, with the highest card first."""
    plays = [event for event in events if event.kind == "power"]
    told = []
    for event in sorted(plays, key=lambda event: -event.data["card"]):
        card, wanted = event.data["card"], event.data["ranked"][0]
        play = f"{event.player} {card}"
        told.append(
            play if wanted == card else tr("{play} (wanted {card})", play=play, card=wanted)
        )
    line = trn("Power card: {plays}.", "Power cards: {plays}.", len(told), plays=joined(told, ", "))
    return [Text(line)] if told else []


def field(rules: Rules, start: str, free: Sequence[int], brings: Mapping[int, int]) -> Field:
    """The `power:` line. `brings` gives the Caballeros that each card brings to court."""
    cards = ", ".join(f"{card} (+{brings[card]})" for card in sorted(free))
    help = [
        tr(
            "The highest card moves first. "
            "Your cards, each with the Caballeros that it brings: {cards}.",
            cards=cards,
        )
    ]
    if rules.options["power"] == "sealed":
        clash = later(
            "If two want the same, it goes to the first clockwise from {player}, "
            "so list several, the most wanted first."
        )
        help.append(tr(clash, player=start))
    return Field("power", help, ", ".join(map(str, sorted(free, reverse=True)[:3])))


def next_field(rules: Rules, round: int) -> list[Field]:
    """The `next-power:` line, unless this is the last round."""
    following = next_round(rules, round)
    help = [tr("Your power cards for round {round}, the most wanted first.", round=following)]
    return [Field("next-power", help, optional=True)] if following else []
