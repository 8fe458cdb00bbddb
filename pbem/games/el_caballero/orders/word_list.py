"""The words of a turn in each language, under the kinds of token that they stand for."""

import re

from pbem.games.common.wording import NUMBER_WORDS, WordList, merged
from pbem.games.el_caballero.orders.vocabulary import MINUS, tidy
from pbem.games.el_caballero.play.notation import TURN_KEYS, Cell

PIECES = ("income", "tile", "card", "ship", "castillo", "grande", "alcalde", "pass")
VERBS = ("put", "take", "buy", "launch", "move", "recall", "withdraw", "raise")

_ENGLISH = {
    "income": "income",
    "tile": "tile, tiles",
    "card": "card, cards, caballero card",
    "ship": "ship, ships, boat, boats",
    "castillo": "castillo, castillos, castle, castles, fort",
    "grande": "grande",
    "alcalde": "alcalde, alcaldes, mayor",
    "pass": "pass",
    "put": "put, place, lay, play, add, putting, placing, laying, playing",
    "take": "take, taking, choose",
    "buy": "buy, buys, buying, build, purchase",
    "launch": "launch, launching",
    "move": "move, moving, mv, sail, shift, transfer",
    "recall": "recall",
    "withdraw": "withdraw, withdrawing, remove, pull, take back, taking back, pick up",
    "raise": "raise, raising, increase, upgrade, bump",
    "back": "back, home, to court, back to court",
    "from-court": "from court, from my court, from the court",
    "shape LLLL": "all land, land tile, solid land, full land",
    "shape WWWW": "all water, all sea, water tile, open water, open sea, ocean",
    "shape LWLW": "bridge, land bridge",
    "shape LLWW": "corner",
    "shape LWWW": "peninsula, one land edge, single land edge, one land side",
    "shape LLLW": "bay, three land edges, three land sides",
    "bonus g": "gold, golden",
    "bonus f": "fish",
    "bonus plain": "plain",
    "terrain L": "land, region, island, running",
    "terrain W": "water, sea, lake",
    "twin": "the other one, the other tile",
    "cell 0,0": "starting tile, start tile",
    "side N": "north, n, northern, northwards, up, upwards, top",
    "side E": "east, e, eastern, eastwards, right",
    "side S": "south, s, southern, southwards, down, downwards, bottom",
    "side W": "west, w, western, westwards, left",
    "bearing N": "above",
    "bearing S": "below, beneath, under, underneath",
    "that-side": "that side, the same side, that same side",
    "it": "it, that one",
    "there": "there, its place, the same spot, the same place",
    "each": "each, each of them, each card, both, both cards",
    "host grande": "under my Grande, under the Grande",
    "one 1": "one",
    "a": "a, an, new",
    "the": "the, its",
    "my": "my",
    "that": "that, this, that new, the new, my new, the same",
    "on": "on, at, in, for, on top of",
    "put-it": "put it, place it, lay it",
    "with": "with, as, facing, faces, pointing, showing, looking, towards, w/",
    "to": "to, onto, into, up to, over to, ->, →",
    "from": "from",
    "by": "by",
    "of": "of, of the tile at",
    "near": "next to, beside, between, against",
    "and": "and, plus",
    "then": "then, after that, finally, lastly, followed by",
    "filler": "I, I'll, I will, I shall, I'd like, I'd like to, I would like, I would like to, "
    "also, side, edge, cell, field, goes, from the display, one of my",
}
_GERMAN = {
    "income": "nachschub, einkommen",
    "tile": "gebiet, gebietskarte, gebietskarten, plättchen",
    "card": "karte, karten, caballerokarte",
    "ship": "schiff, schiffe",
    "castillo": "burg",
    "alcalde": "alkalde, alkalden",
    "grande": "granden",
    "pass": "passe",
    "put": "lege, setze, spiele",
    "take": "nehme",
    "buy": "kaufe, kauf, baue",
    "move": "versetze, verschiebe",
    "withdraw": "entferne",
    "raise": "erhöhe",
    "back": "zurück, an den hof, zurück an den hof",
    "from-court": "vom hof, von meinem hof",
    "shape WWWW": "offenes meer",
    "shape LWLW": "brücke, landbrücke",
    "shape LLWW": "küste, ecke",
    "shape LWWW": "kap, halbinsel",
    "shape LLLW": "bucht",
    "bonus f": "fisch",
    "terrain W": "wasser",
    "side N": "norden, nord, oben",
    "side E": "osten, o, ost, rechts",
    "side S": "süden, süd, unten",
    "side W": "westen, links",
    "bearing N": "nördlich von, über",
    "bearing E": "östlich von, rechts von",
    "bearing S": "südlich von, unter",
    "bearing W": "westlich von, links von",
    "it": "darauf",
    "there": "dort, dorthin",
    "a": "ein, eine, einen, einer, einem",
    "the": "der, die, das, den, dem",
    "my": "mein, meine, meinen, meiner, meinem",
    "on": "für, bei",
    # Before a number it is "to": erhöhe 1,0 auf 6.
    "on to": "auf",
    "with": "mit, als",
    "to": "nach, zum",
    "from": "von",
    "by": "um",
    "near": "neben",
    "and": "und",
    "then": "dann, danach",
    "filler": "ich, feld, seite",
}
_DUTCH = {
    "income": "inkomen",
    "tile": "tegel, tegels",
    "card": "kaart, kaarten, caballerokaart",
    "ship": "schip, schepen",
    "castillo": "kasteel",
    "pass": "pas",
    "put": "leg, zet, plaats, speel",
    "take": "neem",
    "buy": "koop, bouw",
    "move": "verplaats",
    "withdraw": "verwijder",
    "raise": "verhoog",
    "back": "terug, naar het hof, terug naar het hof",
    "from-court": "uit hof, uit het hof, uit mijn hof, van het hof",
    "shape WWWW": "open zee",
    "shape LWLW": "brug, landbrug",
    "shape LLWW": "kust, hoek",
    "shape LWWW": "kaap, schiereiland",
    "shape LLLW": "baai",
    "bonus g": "goud",
    "bonus f": "vis",
    "terrain L": "regio",
    "terrain W": "zee",
    "side N": "noord, noorden",
    "side E": "oost, o, oosten, rechts",
    "side S": "zuid, z, zuiden",
    "side W": "westen, links",
    "bearing N": "ten noorden van, boven",
    "bearing E": "ten oosten van, rechts van",
    "bearing S": "ten zuiden van, onder",
    "bearing W": "ten westen van, links van",
    "it": "erop, daarop",
    "there": "daar",
    "a": "een",
    "the": "de, het",
    "my": "mijn",
    "on": "op, voor, bij",
    "with": "met, als",
    "to": "naar, tot",
    "from": "van",
    "near": "naast",
    "and": "en",
    "then": "dan, daarna",
    "filler": "ik, veld, kant",
}
_LISTS = (_ENGLISH, _GERMAN, _DUTCH)
# What a slip may have been meant for.
FIRST_WORDS = [
    words.partition(",")[0]
    for each in _LISTS
    for kind, words in each.items()
    if kind in PIECES or kind in VERBS or kind.startswith("side")
]

_AXIS = "(?:0|[1-9][0-9]{0,2})(?![0-9])"
# Three numbers with only commas between them are no cell, since either pair could be it.
# Nor does the number of a facing begin one.
_START = rf"(?<![0-9],)(?:{MINUS}|(?<!\b[neswoz]))"
_TYPED = rf"{_START}{_AXIS} ?, ?(?:{MINUS} ?)?{_AXIS}(?!,{MINUS}?[0-9]|\.[0-9])"
_SAID = rf"(?:minus )?(?:[0-9]|{'|'.join(w for w, n in NUMBER_WORDS.items() if n < 10)})\b"
_DICTATED = rf"{_SAID} comma {_SAID}|(?:(?<=\bat )|(?=minus|\w+ minus)){_SAID} {_SAID}(?!,\S)"
_EDGE = "(?:land|water)"
WORDS = WordList(
    merged(*_LISTS),
    {
        "cell": rf"\( ?{_TYPED} ?\)|{_TYPED}|{_DICTATED}".replace(" ", r"[^\S\n]"),
        "spelling": rf"(?:[lw]{{4}}(?: ?[gf])?|{_EDGE}(?:,? {_EDGE}){{3}})(?![a-z])",
        "fallback": f"(?:{'|'.join(TURN_KEYS.values())})-[0-9]+ ?[:;=]",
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
