"""A turn in progress. `actions.play` advances it, and `candidates` lists what it allows."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pbem.engine import Illegal, listing
from pbem.engine.language import later, tr
from pbem.games.el_caballero.play.notation import Action, Cell, Place, spell
from pbem.games.el_caballero.play.position import Board, CaballeroCard
from pbem.games.el_caballero.setup.components import TWO_TILE_POWER


class Limit(NamedTuple):
    most: int
    rule: str


LIMITS = {
    "income": Limit(1, later("Income is taken once a turn (C15).")),
    "card": Limit(2, later("A turn has at most two card actions, placing or raising (C19).")),
    "buy-ship": Limit(2, later("At most two ships are bought in a turn (C24).")),
    "buy-castillo": Limit(2, later("At most two castillos are bought in a turn (C26).")),
    "move-grande": Limit(1, later("The Grande moves at most once a turn (C38).")),
}
TILE_DUTY = later("A turn lays one tile, or two with power card 9, and no more (C16).")
CARD_ACTIONS = ("card", "raise")


def limit_of(do: str) -> str:
    """The key in `LIMITS` that a kind of action counts towards, if it has one."""
    return "card" if do in CARD_ACTIONS else do


class Removal(NamedTuple):
    """A card that left the board, and its owner's court just after."""

    at: str
    owner: str
    evicted: bool
    ships: int
    castillo: bool
    refund: int
    court: int


class Outcome(NamedTuple):
    """What an action did. `court` is the mover's after it, and `lost` went over the cap.

    `land` has the numbers that a newly placed card turns to land.
    """

    paid: int = 0
    income: int = 0
    removed: tuple[Removal, ...] = ()
    lost: int = 0
    court: int = 0
    land: tuple[int, ...] = ()


class Tie(NamedTuple):
    """A tie made by a card action. `edge` finds the region again after any merging."""

    edge: Place
    strength: int
    others: Mapping[str, int]


class Turn:
    """One player's turn, which changes the board that it is given."""

    def __init__(self, board: Board, player: str, power: int) -> None:
        self.board = board
        self.player = player
        self.income = board.box.incomes[power]
        self.tiles_due = 2 if power == TWO_TILE_POWER else 1
        self.tiles_owed = self.tiles_due
        self.used = dict.fromkeys(LIMITS, 0)
        # The first card action's ties, which the second must break (C22).
        self.ties: tuple[Tie, ...] = ()
        self.done: tuple[tuple[Action, Outcome], ...] = ()

    def copy(self) -> "Turn":
        other = Turn.__new__(Turn)
        other.__dict__.update(self.__dict__)
        other.board = self.board.copy()
        other.used = self.used.copy()
        return other

    @property
    def court(self) -> int:
        return self.board.courts[self.player]

    def may(self, limit: str) -> bool:
        return self.used[limit] < LIMITS[limit].most

    def require(self, limit: str) -> None:
        if not self.may(limit):
            raise needless(LIMITS[limit].rule)

    def pay(self, price: int, rule: str, **places: object) -> int:
        """`rule` explains the price. It is put into words only for a refusal."""
        if price > self.court:
            short = later(
                "It costs {price} ({rule}), but your court holds {court} at that point (C6)."
            )
            why = tr(rule, **places)
            raise Illegal(tr(short, price=price, rule=why, court=self.court), self._remedy())
        self.board.courts[self.player] -= price
        return price

    def _remedy(self) -> str:
        """What a player who cannot pay can do about it."""
        if self.may("income") and self.income:
            remedy = later("Put `income` before it, which brings {income}, or spend less.")
            return tr(remedy, income=self.income)
        if lost := sum(outcome.lost for action, outcome in self.done if action.do == "income"):
            return tr(
                "Spend less, or write `income` later in the turn: "
                "taken so early, it loses {lost} to the court's cap.",
                lost=lost,
            )
        return tr("Spend less, or leave this action out.")

    def own_card(self, cell: Cell) -> CaballeroCard:
        card = self.board.cards.get(cell)
        if card and card.owner == self.player:
            return card
        reason = later("There is no card at {at}; you act on your own cards (C14).")
        if card:
            reason = later("The card at {at} is {owner}'s; you act on your own cards (C14).")
        own = map(spell, self.board.cards_of(self.player))
        legal = offer(later("Your cards are at {items}."), own)
        reason = tr(reason, at=spell(cell), owner=card and card.owner)
        raise Illegal(reason, legal or tr("You have no card on the board."))

    def remove(self, cell: Cell, worth: int, *, evicted: bool) -> Removal:
        """Take a card off the board. A castillo gets its owner `worth` back (C23, C27)."""
        card = self.board.cards.pop(cell)
        refund = worth if card.castillo else 0
        self.board.courts[card.owner] += refund
        if card.castillo or not evicted:
            self.board.court_ships[card.owner] += len(card.ships)
        ships, court = len(card.ships), self.board.courts[card.owner]
        return Removal(spell(cell), card.owner, evicted, ships, card.castillo, refund, court)


def needless(reason: str) -> Illegal:
    return Illegal(tr(reason), tr("Leave this action out."))


def offer(sentence: str, items: Iterable[object], last: str = "and") -> str:
    """A sentence that lists what would be legal as `{items}`, or nothing if there are none."""
    listed = listing(items, last)
    return tr(sentence, items=listed) if listed else ""


def occupant(board: Board, cell: Cell) -> str:
    """What fills a cell, in words, or nothing."""
    if cell in board.cards:
        return tr("{owner}'s card", owner=board.cards[cell].owner)
    return tr("the tile {tile}", tile=board.tiles[cell]) if cell in board.tiles else ""
