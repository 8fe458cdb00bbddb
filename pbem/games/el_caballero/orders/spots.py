"""The place that some of a clause's words name."""

from dataclasses import replace

from pbem.games.el_caballero.orders.tokens import Token
from pbem.games.el_caballero.orders.wish import WHICH, Spot, Wish
from pbem.games.el_caballero.play.notation import NO_SIDE, around
from pbem.games.el_caballero.setup.components import SIDES


class Unclear(Exception):
    """The words of a clause do not fit together."""


def require(holds: bool) -> None:
    if not holds:
        raise Unclear


def at_most_one(found: list[Token]) -> Token | None:
    require(len(found) < 2)
    return found[0] if found else None


def spot_in(words: list[Token]) -> Spot:
    cell = at_most_one([word for word in words if word.kind == "cell"])
    side = at_most_one([word for word in words if word.kind in ("side", "facing")])
    number = at_most_one([word for word in words if word.kind == "at-number"])
    ref = ""
    for word in () if cell else words:
        if word.kind == "at-tile":
            ref = "the tile" if word.text == "tile" else "a tile"
        elif word.kind == "it":
            ref = "it"
        elif word.kind == "at-card" and "grande" in word.text:
            ref = "grande"
        elif word.kind == "at-card":
            ref = which_card(word.article) or ("the card" if word.article == {"the"} else ref)
    place = cell.cell if cell else None, SIDES.index(side.side) if side else NO_SIDE
    return Spot(*place, ref, number.number if number else None)


def which_card(article: frozenset[str]) -> str:
    if article & {"that", "this", "new", "same"}:
        return "it"
    return "old" if "existing" in article else min(article & {*WHICH}, default="")


def position(words: list[Token], read: Wish) -> tuple[Wish, list[Token]]:
    """Where a tile or card goes (at a cell, "north of" one or "next to" one); the other words."""
    rest: list[Token] = []
    cells: list[Token] = []
    beside: list[Spot] = []
    for index, word in enumerate(words):
        kinds = [before.kind for before in words[max(0, index - 2) : index]]
        if word.kind not in ("cell", "it", "at-tile") or word.text == "its":
            rest.append(word)
        elif word.kind == "cell" and (kinds == ["at-tile", "on"] or kinds[-1:] == ["at-tile"]):
            # In "south of the tile at 0,0" the board tells whether the cell is the tile's.
            require(bool(beside))
            beside[-1] = beside[-1]._replace(cell=word.cell, ref="tile or own")
        elif word.kind == "at-tile" and kinds[-1:] == ["at-tile"]:
            continue
        elif kinds == ["side", "of"]:
            beside.append(spot_in([word, rest[-2]]))
            del rest[-2:]
        elif kinds[-1:] == ["near"]:
            beside.append(spot_in([word]))
        elif word.kind == "cell" or not any(each.kind == "cell" for each in words):
            there = word.kind == "it" and word.text not in ("it", "that", "this")
            require((word.kind == "cell" or there) and kinds[-1:] != ["of"])
            cells.append(word)
    require(len(beside) < 2 and len(cells) < 2)
    at, near = spot_in(cells), beside[0] if beside else Spot()
    if at.cell and not near.cell and near.side != NO_SIDE:
        near = Spot()  # "south of it" only describes the cell
    if near.cell and near.side != NO_SIDE and not (at.cell or near.ref):
        at, near = Spot(around(near.cell)[near.side]), Spot()
    return replace(read, at=at, beside=near), rest
