"""The action cards: what each is (G24), and which are on offer, taken or left."""

from pbem.engine import listing
from pbem.engine.language import joined, later, tr
from pbem.games.el_grande.play import asking, kinds, scoring
from pbem.games.el_grande.play.bidding import BACK
from pbem.games.el_grande.play.kinds import Allowance
from pbem.games.el_grande.play.position import Position

# Each has its name, its title, its copies by stack, what it does, and its kind's figures.
_CARDS: tuple[kinds.Card, ...] = (
    kinds.Moves("move-five-from-region", later("Move Five from a Region"), {1: 2},
        later("move up to 5 of anyone's from one region"), Allowance(5, 5, 5, one_region=True)),
    kinds.Moves("move-two-and-two", later("Move Two and Two"), {1: 2},
        later("move up to 2 of your own and 2 foreign"), Allowance(2, 2, 4)),
    kinds.Moves("move-any-three", later("Move Any Three"), {1: 1},
        later("move up to 3 of anyone's"), Allowance(3, 3, 3)),
    kinds.Moves("move-any-four", later("Move Any Four"), {1: 1},
        later("move up to 4 of anyone's"), Allowance(4, 4, 4)),
    kinds.Moves("move-own-four", later("Move Four of Your Own"), {1: 1},
        later("move up to 4 of your own"), Allowance(4, 0, 4)),
    kinds.Moves("move-foreign-three", later("Move Three Foreign"), {1: 1},
        later("move up to 3 foreign Caballeros"), Allowance(0, 3, 3)),
    kinds.Moves("move-own-from-region", later("Leave a Region"), {1: 1},
        later("move any of your own from one region"), Allowance(30, 0, 30, one_region=True)),
    kinds.Places("place-two-anywhere", later("Place Two Anywhere"), {1: 1},
        later("place up to 2 more, anywhere"), extra=2),
    kinds.MovesOrPlaces("own-from-region-or-two-anywhere", later("Leave or Place Two"), {1: 1},
        later("move any of your own from one region, or place up to 2 more anywhere"),
        Allowance(30, 0, 30, one_region=True), extra=2),
    scoring.ScoresOne("score-region", later("Score a Region"), {2: 3, 3: 1},
        later("score one region")),
    kinds.Veto("veto", later("Veto"), {2: 2},
        later("keep it, to stop one special action this round or next")),
    kinds.Decay("decay-all", later("Empty the Courts"), {2: 1},
        later("each opponent's whole court goes to the province")),
    kinds.Decay("decay-three", later("Decay of Authority"), {2: 1},
        later("each opponent loses 3 from court"), loses=3),
    asking.AngryKing("angry-king", later("Angry King"), {2: 1},
        later("each opponent gives up 3 from court or regions"), loses=3),
    kinds.RemovesEach("remove-one-each", later("Remove One Each"), {2: 1},
        later("remove 1 Caballero of each opponent from a region")),
    asking.SecretRemoval("secret-remove-two", later("Secretly Remove Two"), {2: 1},
        later("each opponent picks a region and loses 2 there"), loses=2),
    asking.SecretRemoval("secret-remove-all", later("Secretly Remove All"), {2: 1},
        later("each opponent picks a region and loses all there")),
    scoring.ScoresByValue("score-fours", later("Score the Fours"), {3: 2},
        later("score every region worth 4"), worth=(4,)),
    scoring.ScoresByValue("score-fives", later("Score the Fives"), {3: 2},
        later("score every region worth 5"), worth=(5,)),
    scoring.ScoresByValue("score-sixes-sevens", later("Score the Sixes and Sevens"), {3: 1},
        later("score every region worth 6 or 7"), worth=(6, 7)),
    scoring.ScoresCastillo("score-castillo", later("Score the Castillo"), {3: 2},
        later("score the Castillo")),
    scoring.ScoresFirsts("score-firsts", later("Score First Places"), {3: 1},
        later("score every region, for sole leaders only")),
    scoring.ScoresByCount("score-most", later("Score the Fullest"), {3: 1},
        later("score the regions with the most Caballeros"), pick=max),
    scoring.ScoresByCount("score-fewest", later("Score the Emptiest"), {3: 1},
        later("score the occupied regions with the fewest Caballeros"), pick=min),
    kinds.LaysScoreboard("scoreboard", later("Mobile Scoreboard"), {4: 3},
        later("put a scoreboard on an area")),
    asking.TakesBack(BACK, later("Power Card Back"), {4: 2},
        later("take back a played power card, in secret")),
    kinds.MovesGrande("move-grande", later("Move Your Grande"), {4: 2}, later("move your Grande")),
    kinds.Recruits("court-two", later("Two More to Court"), {4: 1},
        later("recruit up to 2 more"), extra=2),
    asking.SecretScoring("secret-scoring", later("Secret Scoring"), {4: 1},
        later("all pick a region; those picked just once are scored")),
    asking.Eviction("eviction", later("Eviction"), {4: 1},
        later("all opponents must leave one region")),
    kinds.MovesKing("royal-adviser", later("Royal Adviser"), {4: 1},
        later("move the king to a neighbouring region"), next_door=True),
    kinds.MovesKing("king", later("Move the King"), {5: 1}, later("move the king to any region")),
)  # fmt: skip
CARDS = {card.name: card for card in _CARDS}
TITLES = {card.name: card.title for card in _CARDS}
# The one that is kept, and the one that is on offer in every round.
VETO, KING = CARDS["veto"], CARDS["king"]
# The stacks that are drawn from. The fifth is the king card alone.
STACKS = {
    stack: tuple(card.name for card in _CARDS for _ in range(card.copies.get(stack, 0)))
    for stack in (1, 2, 3, 4)
}
# The steps that ask players, by the key of their answers.
ASKING: dict[str, asking.Asking] = {
    "disk": asking.GeneralScoring(),
    **{card.name: card for card in _CARDS if isinstance(card, asking.Asking)},
}
DISKS = tuple(key for key, step in ASKING.items() if isinstance(step, asking.Disk))


def title_of(card: str) -> str:
    return tr(TITLES[card])


def with_stack(stack: int, card: str) -> str:
    return joined([title_of(card), f"({stack})"])


def how_to_take(position: Position) -> str:
    offer = (with_stack(*card) for card in on_offer(position).items())
    return tr("Take {cards}.", cards=listing(offer, "or"))


def takers(position: Position) -> dict[int, str]:
    """Who has taken each stack's card this round."""
    return {held["took"]: seat for seat, held in position["players"].items() if "took" in held}


def on_offer(position: Position) -> dict[int, str]:
    """The face-up cards that nobody has taken, by stack."""
    offer = dict(enumerate(position["cards"], 1))
    for held in position["players"].values():
        if "took" in held:
            offer.pop(held["took"], None)
    return offer


def name_or_stack(position: Position, stack: int) -> str | int:
    """What a turn calls the card of this stack: its name, unless another on the table has that."""
    card = position["cards"][stack - 1]
    return stack if position["cards"].count(card) > 1 else card


def left_in(position: Position, stack: int) -> tuple[str, ...]:
    """The cards of a stack that no earlier round has turned up."""
    left = list(STACKS[stack])
    for card in position["used"].get(str(stack), ()):
        left.remove(card)
    return tuple(left)
