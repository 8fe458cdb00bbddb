"""The power cards and the action cards, and who has which in a position."""

from typing import NamedTuple

from pbem.engine import Json, Position

# The Caballeros that each power card brings to court.
BRINGS = dict(enumerate((6, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1, 0, 0), start=1))
# What `angry-king` and `decay-three` take from each opponent.
TRIBUTE = 3


class Card(NamedTuple):
    """`copies` is by stack. `forms` has the shapes that its special takes, as `form` names them."""

    copies: dict[int, int]
    forms: tuple[str, ...]
    does: str
    example: str = "yes"


_ANY = "1 OWNER from REGION to AREA, ..."
_OWN = "2 from REGION to AREA, ..."
_TWO = "1 AREA, 1 AREA"
_MOVES, _YES, _AREA = ("moves",), ("yes",), ("area",)
_ORDER = ("yes", "area", "areas")

CARDS = {
    "move-five-from-region": Card({1: 2}, _MOVES, "move up to 5 of anyone's from one region", _ANY),
    "move-two-and-two": Card({1: 2}, _MOVES, "move up to 2 of your own and 2 foreign", _ANY),
    "move-any-three": Card({1: 1}, _MOVES, "move up to 3 of anyone's", _ANY),
    "move-any-four": Card({1: 1}, _MOVES, "move up to 4 of anyone's", _ANY),
    "move-own-four": Card({1: 1}, _MOVES, "move up to 4 of your own", _OWN),
    "move-foreign-three": Card({1: 1}, _MOVES, "move up to 3 foreign Caballeros", _ANY),
    "move-own-from-region": Card({1: 1}, _MOVES, "move any of your own from one region", _OWN),
    "place-two-anywhere": Card({1: 1}, ("placings",), "place up to 2 more, anywhere", _TWO),
    "own-from-region-or-two-anywhere": Card(
        {1: 1},
        ("moves", "placings"),
        "move any of your own from one region, or place up to 2 more anywhere",
        f"{_OWN}` or `{_TWO}",
    ),
    "score-region": Card({2: 3, 3: 1}, _AREA, "score one region", "REGION"),
    "veto": Card({2: 2}, _YES, "keep it, to stop one special action this round or next"),
    "decay-all": Card({2: 1}, _YES, "each opponent's whole court goes to the province"),
    "decay-three": Card({2: 1}, _YES, "each opponent loses 3 from court"),
    "angry-king": Card({2: 1}, _YES, "each opponent gives up 3 from court or regions"),
    "remove-one-each": Card(
        {2: 1},
        ("removals", "yes"),
        "remove 1 Caballero of each opponent from a region",
        "OWNER REGION, ...",
    ),
    "secret-remove-two": Card({2: 1}, _YES, "each opponent picks a region and loses 2 there"),
    "secret-remove-all": Card({2: 1}, _YES, "each opponent picks a region and loses all there"),
    "score-fours": Card({3: 2}, _ORDER, "score every region worth 4"),
    "score-fives": Card({3: 2}, _ORDER, "score every region worth 5"),
    "score-sixes-sevens": Card({3: 1}, _ORDER, "score every region worth 6 or 7"),
    "score-castillo": Card({3: 2}, _ORDER, "score the Castillo"),
    "score-firsts": Card({3: 1}, _YES, "score every region, for sole leaders only"),
    "score-most": Card({3: 1}, _ORDER, "score the regions with the most Caballeros"),
    "score-fewest": Card({3: 1}, _ORDER, "score the occupied regions with the fewest Caballeros"),
    "scoreboard": Card(
        {4: 3}, ("scoreboard",), "put a scoreboard on an area", "8-4-0 AREA` or `4-0-0 AREA"
    ),
    "power-card-back": Card({4: 2}, _YES, "take back a played power card, in secret", "NUMBER"),
    "move-grande": Card({4: 2}, _AREA, "move your Grande", "REGION"),
    "court-two": Card(
        {4: 1}, ("yes", "recruits"), "recruit up to 2 more", "yes` or `1 province, 1 REGION"
    ),
    "secret-scoring": Card({4: 1}, _YES, "all pick a region; those picked just once are scored"),
    "eviction": Card({4: 1}, _AREA, "all opponents must leave one region", "REGION"),
    "royal-adviser": Card({4: 1}, _AREA, "move the king to a neighbouring region", "REGION"),
    "king": Card({5: 1}, _AREA, "move the king to any region", "REGION"),
}

# The stacks that are drawn from. The fifth is the king card alone.
STACKS = {
    stack: tuple(name for name, card in CARDS.items() for _ in range(card.copies.get(stack, 0)))
    for stack in (1, 2, 3, 4)
}


class Allowance(NamedTuple):
    """How many moves a card allows: of one's own, of foreign Caballeros, and in all."""

    own: int
    foreign: int
    total: int
    one_region: bool = False


ALLOWANCES = {
    "move-five-from-region": Allowance(5, 5, 5, one_region=True),
    "move-two-and-two": Allowance(2, 2, 4),
    "move-any-three": Allowance(3, 3, 3),
    "move-any-four": Allowance(4, 4, 4),
    "move-own-four": Allowance(4, 0, 4),
    "move-foreign-three": Allowance(0, 3, 3),
    "move-own-from-region": Allowance(30, 0, 30, one_region=True),
    "own-from-region-or-two-anywhere": Allowance(30, 0, 30, one_region=True),
}


def form(special: Json) -> str:
    """The shape of a structured special, which does not depend on the card."""
    if isinstance(special, str):
        return special if special in ("yes", "no") else "area"
    if isinstance(special, dict):
        return "scoreboard" if "scoreboard" in special else "recruits"
    if isinstance(special[0], str):
        return "areas"
    if "from" not in special[0]:
        return "placings"
    return "moves" if "to" in special[0] else "removals"


def how_to_write(card: str, key: str = "special") -> str:
    own = f" Your own region goes on a line `{card}: REGION`." if card == "secret-scoring" else ""
    return f"For {card}, write `{key}: {CARDS[card].example}`, or `{key}: no`.{own}"


def on_offer(position: Position) -> dict[int, str]:
    """The face-up cards that nobody has taken, by stack."""
    taken = [player.get("took") for player in position["players"].values()]
    return {stack: card for stack, card in enumerate(position["cards"], 1) if stack not in taken}


def card_of(position: Position, player: str) -> str:
    """The card that the player has taken this round."""
    card: str = position["cards"][position["players"][player]["took"] - 1]
    return card


def left_in(position: Position, stack: int) -> tuple[str, ...]:
    """The cards of a stack that no earlier round has turned up."""
    left = list(STACKS[stack])
    for card in position["used"].get(str(stack), ()):
        left.remove(card)
    return tuple(left)
