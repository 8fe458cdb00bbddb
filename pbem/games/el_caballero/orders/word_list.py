"""The words of a turn, under the kinds of token that they stand for."""

import re

from pbem.games.common.wording import NUMBER_WORDS, WordList
from pbem.games.el_caballero.orders.vocabulary import MINUS, tidy
from pbem.games.el_caballero.play.notation import Cell

PIECES = {
    "income": "income, Einkommen, inkomen",
    "tile": "tile, tiles, Plättchen, tegel, tegels",
    "card": "card, cards, caballero card, Karte, Karten, kaart, kaarten",
    "ship": "ship, ships, boat, boats, Schiff, Schiffe, schip, schepen",
    "castillo": "castillo, castillos, castle, castles, fort, Burg, kasteel",
    "grande": "grande",
    "alcalde": "alcalde, alcaldes, mayor",
    "pass": "pass, passe, pas",
}
VERBS = {
    "put": "put, place, lay, play, add, putting, placing, laying, playing, lege, setze, leg, zet",
    "take": "take, taking, choose, nehme, neem",
    "buy": "buy, buys, buying, build, purchase, kaufe, koop",
    "launch": "launch, launching",
    "move": "move, moving, mv, sail, shift, transfer, versetze, verplaats",
    "recall": "recall",
    "withdraw": "withdraw, withdrawing, remove, pull, take back, taking back, pick up, entferne",
    "raise": "raise, raising, increase, upgrade, bump, erhöhe, verhoog",
}
_OTHER_WORDS = {
    "back": "back, home, to court, back to court, zurück, terug",
    "from-court": "from court, from my court, from the court",
    "shape LLLL": "all land, land tile, solid land, full land",
    "shape WWWW": "all water, all sea, water tile, open water, open sea, ocean",
    "shape LWLW": "bridge, land bridge, Brücke, brug",
    "shape LLWW": "corner, Ecke, hoek",
    "shape LWWW": "peninsula, one land edge, single land edge, one land side",
    "shape LLLW": "bay, three land edges, three land sides",
    "bonus g": "gold, golden, goud",
    "bonus f": "fish, Fisch, vis",
    "bonus plain": "plain",
    "terrain L": "land, region, island, running",
    "terrain W": "water, sea, lake",
    "twin": "the other one, the other tile",
    "cell 0,0": "starting tile, start tile",
    "side N": "n, north, northern, northwards, up, upwards, top, Norden, noord",
    "side E": "e, east, eastern, eastwards, right, Osten, oost",
    "side S": "s, south, southern, southwards, down, downwards, bottom, Süden, zuid",
    "side W": "w, west, western, westwards, left, Westen",
    "bearing N": "above",
    "bearing S": "below, beneath, under, underneath",
    "that-side": "that side, the same side, that same side",
    "it": "it, that one, darauf, erop",
    "there": "there, its place, the same spot, the same place, dort, daar",
    "each": "each, each of them, each card, both, both cards",
    "host grande": "under my Grande, under the Grande",
    "one 1": "one",
    "a": "a, an, new, ein, eine, einen, een",
    "the": "the, its, der, die, das, de, het",
    "my": "my, mein, meine, meinen, mijn",
    "that": "that, this, that new, the new, my new, the same",
    "on": "on, at, in, for, on top of, auf, für, op, voor",
    "put-it": "put it, place it, lay it",
    "with": "with, as, facing, faces, pointing, showing, looking, towards, w/, mit, met",
    "to": "to, onto, into, up to, over to, ->, →, nach, naar",
    "from": "from, von, van",
    "by": "by",
    "of": "of, of the tile at",
    "near": "next to, beside, between, against",
    "and": "and, plus, und, en",
    "then": "then, after that, finally, lastly, followed by, dann, danach, dan, daarna",
    "filler": "I, I'll, I will, I shall, I'd like, I'd like to, I would like, I would like to, "
    "ich, ik, also, side, edge, cell, field, goes, from the display, one of my",
}

_AXIS = "(?:0|[1-9][0-9]{0,2})(?![0-9])"
# Three numbers with only commas between them are no cell, since either pair could be it.
# Nor does the number of a facing begin one.
_START = rf"(?<![0-9],)(?:{MINUS}|(?<!\b[nesw]))"
_TYPED = rf"{_START}{_AXIS} ?, ?(?:{MINUS} ?)?{_AXIS}(?!,{MINUS}?[0-9]|\.[0-9])"
_SAID = rf"(?:minus )?(?:[0-9]|{'|'.join(w for w, n in NUMBER_WORDS.items() if n < 10)})\b"
_DICTATED = rf"{_SAID} comma {_SAID}|(?:(?<=\bat )|(?=minus|\w+ minus)){_SAID} {_SAID}(?!,\S)"
_EDGE = "(?:land|water)"
WORDS = WordList(
    PIECES | VERBS | _OTHER_WORDS,
    {
        "cell": rf"\( ?{_TYPED} ?\)|{_TYPED}|{_DICTATED}".replace(" ", r"[^\S\n]"),
        "spelling": rf"(?:[lw]{{4}}(?: ?[gf])?|{_EDGE}(?:,? {_EDGE}){{3}})(?![a-z])",
        "fallback": "turn-[0-9]+ ?[:;=]",
    },
)


def cell_of(value: str) -> Cell:
    """The cell of a `cell` token, whether it was typed or dictated."""
    axes = re.findall(r"(-|minus)? ?\b(?!comma|minus)(\w+)", tidy(value))
    x, y = (int(NUMBER_WORDS.get(axis, axis)) * (-1 if minus else 1) for minus, axis in axes)
    return x, y


def tile_of(value: str) -> str:
    """The tile of a `spelling` token, likewise."""
    letters = "".join(edge[0] for edge in re.findall("land|water|[lwgf]", value))
    return letters[:4].upper() + letters[4:]
