"""Small boards for tests, written as the rules write their examples."""

import re

import pytest

from pbem.engine import Fixed, Illegal, Items, Table
from pbem.games.el_caballero import ElCaballero, ElCaballeroExpansion
from pbem.games.el_caballero.play import actions, scoring
from pbem.games.el_caballero.play.notation import Action, read_place
from pbem.games.el_caballero.play.turn import Turn
from pbem.games.el_caballero.setup.components import tile_name

# The power card that brings no income, so that a court changes only by what a test does.
NO_INCOME = 13
_FIGURE = re.compile(
    r"`[^`]*`|-?\d+,-?\d+(?: [NESW]\b)?"
    r"|\b(?:[LW]{4}[gf]?|C?\d+|[B-DNESW]|ana|ben|cy|north|east|south|west)\b"
)


def cited(text):
    """What a sentence cites, however it is worded: quoted lines, cells, places, tiles, numbers,
    rules, sides and seats (but not A, which is also a word)."""
    return set(_FIGURE.findall(str(text)))


class Scene:
    """Seats are A, B, C and D. `cards` reads like `A 1,0 W4 ship:N castillo grande; B ...`."""

    def __init__(self, tiles, cards="", *, players=2, expansion=False, display=None, **courts):
        self.rules = (ElCaballeroExpansion if expansion else ElCaballero)("ABCD"[:players])
        self.display = display
        given = {
            "tiles": dict(item.split() for item in tiles.split(";")),
            "cards": dict(_card(*item.split()) for item in cards.split(";") if item),
            "players": {seat: {"court": court} for seat, court in courts.items()},
        }
        self.position = self.rules.adopt(given)
        self.events = []

    @property
    def board(self):
        return self.rules.board(self.position)

    def _actions(self, player, text):
        (choice,) = self.rules.parse({"turn": text}, player, 1)
        return [Action.from_data(twin) for twin in choice.value[0]]

    def _tiles_on_show(self, played):
        named = [action.tile for action in played if action.tile]
        return sorted(map(tile_name, named if self.display is None else self.display.split()))

    def act(self, player, text):
        """Part of a turn: the display has the tiles named, and none is owed at the end."""
        played = self._actions(player, text)
        self.position["display"] = self._tiles_on_show(played)
        turn = Turn(self.board, player, NO_INCOME)
        turn.tiles_owed = sum(action.do == "tile" for action in played)
        self.position = actions.play_turn(turn, played).board.saved(self.position)
        return self

    def due(self, player, power=NO_INCOME, played=()):
        """Make it this player's turn, with the others to follow or gone before."""
        spare = (card for card in range(1, 14) if card != power)
        cards = {seat: power if seat == player else next(spare) for seat in self.rules.seats}
        order = sorted(cards, key=cards.get, reverse=True)
        self.position |= {
            "display": self._tiles_on_show(played),
            "played": cards,
            "steps": [f"turn {seat}" for seat in order[order.index(player) :]],
        }
        for seat, card in cards.items():
            self.position["players"][seat]["hand"] = [c for c in range(1, 14) if c != card]
        return self.rules.need(self.position).questions[0]

    def turn(self, player, *texts, power=NO_INCOME):
        """A whole turn with its fallbacks, through `parse`, `check` and `apply`."""
        question = self.due(player, power, self._actions(player, texts[-1]))
        lines = {f"turn-{n}" if n > 1 else "turn": text for n, text in enumerate(texts, 1)}
        (choice,) = self.rules.parse(lines, player, 1)
        self.remarks = self.rules.check(self.position, question, choice, None)
        self.position, self.events = self.rules.apply(self.position, {player: choice.value})
        return self

    def refused(self, player, text, rule):
        """The error for part of a turn, which must cite this rule and offer a way on."""
        with pytest.raises(Illegal) as caught:
            self.act(player, text)
        assert rule in cited(caught.value.reason) and caught.value.legal
        return caught.value

    def refused_turn(self, player, *texts, power=NO_INCOME):
        """The error for a whole turn with its fallbacks."""
        with pytest.raises(Illegal) as caught:
            self.turn(player, *texts, power=power)
        assert (caught.value.key, caught.value.discreet) == ("turn", False)
        return caught.value

    def done(self):
        """The data of each action of the last turn, its income included."""
        return self.events[0].data["actions"]

    def court(self, player):
        return self.position["players"][player]["court"]

    def ships_at_court(self, player):
        return self.position["players"][player].get("ships", 0)

    def card(self, cell):
        return self.position["cards"].get(cell)

    def area(self, text):
        """The area at a place, or the region on a tile."""
        cell, side = read_place(text)
        return self.board.area(cell, side if " " in text else self.board.tiles[cell].index("L"))

    def strengths(self, cell):
        return self.board.strengths(self.area(cell))

    def score(self):
        return {seat: points for seat, points in scoring.points(self.board).items() if points}

    def told(self):
        return text_of(block for event in self.events for block in self.rules.tell(event))


def _card(owner, cell, facing, *pieces):
    ships = [piece[-1] for piece in pieces if piece.startswith("ship:")]
    flags = {piece: True for piece in pieces if ":" not in piece}
    return cell, {"owner": owner, "facing": facing, "ships": ships, **flags}


def text_of(blocks):
    lines = []
    for block in blocks:
        if isinstance(block, Table):
            lines += [" | ".join(map(str, row)) for row in (block.head, *block.rows)]
        else:
            lines += block[0] if isinstance(block, Fixed | Items) else [block.text]
    return "\n".join(lines)
