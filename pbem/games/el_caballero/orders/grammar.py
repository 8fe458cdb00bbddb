"""What each clause of a turn asks for. A clause with a word left over is refused."""

from dataclasses import replace
from itertools import pairwise

from pbem.games.el_caballero.orders import vocabulary
from pbem.games.el_caballero.orders.clauses import ON_CARDS, Clause
from pbem.games.el_caballero.orders.hints import how_to_write, unknown_word
from pbem.games.el_caballero.orders.roles import INDEFINITE, OWN, PREPOSITIONS
from pbem.games.el_caballero.orders.spots import (
    Unclear,
    at_most_one,
    position,
    require,
    spot_in,
    which_card,
)
from pbem.games.el_caballero.orders.tokens import Token
from pbem.games.el_caballero.orders.wish import PLAIN, WHICH, Spot, Wish
from pbem.games.el_caballero.play.notation import NO_SIDE
from pbem.games.el_caballero.setup.components import LAND, NUMBERS, SIDES, WATER, tile_name

# By piece and verb, the kinds of action that may be meant.
_PLACING = ("", "put", "add")
_MEANINGS = {
    "income": dict.fromkeys(("", "take", "add"), "income"),
    "tile": dict.fromkeys((*_PLACING, "take"), "tile"),
    "card": dict.fromkeys((*_PLACING, "buy", "take"), "card")
    | {"raise": "raise", "recall": "withdraw"},
    "": {"raise": "raise", "recall": "withdraw"},
    "ship": dict.fromkeys(("", "put"), "buy-ship launch-ship move-ship")
    | dict.fromkeys(("add", "take"), "buy-ship launch-ship")
    | {verb: f"{verb}-ship" for verb in ("buy", "launch", "move", "recall")},
    "castillo": dict.fromkeys(("", "put"), "buy-castillo move-castillo")
    | dict.fromkeys(("add", "buy", "take"), "buy-castillo")
    | {"move": "move-castillo"},
    "grande": dict.fromkeys((*_PLACING, "move"), "grande"),
    "alcalde": dict.fromkeys((*_PLACING, "buy", "take"), "alcalde"),
}
# The kinds of word that an action has a use for, beside those that any may have.
_ANY = "on to with cost first"
_PLACE = "cell it at-card at-number of"
_BESIDE = "cell it at-tile of near side land"
_USES = {
    "income": "number of caballeros",
    "tile": f"{_BESIDE} water spelling bonus shape ordinal number turned as running",
    "card": f"{_BESIDE} number facing caballeros with-grande turned",
    "raise": f"{_PLACE} number facing side from by near land caballeros",
    "withdraw": f"{_PLACE} from back court caballeros",
    "ship": f"{_PLACE} side from near water court supply back that-side each",
    "castillo": f"{_PLACE} from supply each",
    "grande": f"{_PLACE} from court",
    "alcalde": "cell side of land water at-tile",
}
# What a number says of a raise, by the word before it. Any other number is the new one.
_RAISING = {"by": "by", "from": "old", "of": "old", "with": "old"}
_MORE = frozenset({"another", "extra", "additional", "more"})
_BONUSES = {"g": "g", "f": "f", "v": "f", "p": PLAIN}


def wish(clause: Clause, previous: Wish | None) -> Wish:
    """What a clause asks for, or `Unreadable`."""
    kinds = _kinds(clause)
    if unknown := clause.all("unknown"):
        raise unknown_word(clause, kinds, unknown[0].text)
    if not kinds:
        raise how_to_write(clause, kinds, "There is no such action.")
    topic = kinds[0].split("-")[-1]
    # "A card at 2,0 with a ship and a castillo": both are on that card.
    carriers = [("card",), *[("alcalde",)] * (topic == "ship")]
    after_card = previous is not None and (previous.kinds in carriers or clause.carried)
    try:
        require(all(token.kind in f"{_ANY} {_USES[topic]}".split() for token in clause.rest))
        require(not (previous and clause.all("first")))
        require(not (clause.all("each") and clause.all("cell", "at-card", "at-number")))
        require(clause.link != "with" or after_card or topic in ("grande", "card"))
        require(not clause.rest or clause.rest[-1].kind not in (*PREPOSITIONS, "by", "as"))
        require(bool(clause.piece or clause.all("cell", "it", "number", "at-number")))
        cost = at_most_one(
            clause.all("cost", "number") if topic == "income" else clause.all("cost")
        )
        read = Wish(clause.text, kinds, cost=cost.number if cost else None)
        bare = not clause.named and not clause.all("to")
        read = replace(read, owned=bool(clause.named & OWN), bare=bare)
        read = {"tile": _tile, "card": _card, "raise": _raise}.get(topic, _piece)(clause, read)
    except Unclear:
        raise how_to_write(clause, kinds, "This cannot be read.") from None
    hangs_on = clause.carried or (not clause.link and not clause.verb)
    follows_on = clause.link != "end" and not (read.owned and topic != "grande")
    hangs_on |= (follows_on or read.at.side != NO_SIDE) and not clause.all("at-card")
    if clause.all("that-side"):
        if not previous or previous.at.side == NO_SIDE or read.at.side != NO_SIDE:
            raise how_to_write(clause, kinds, "This does not say which side.")
        return replace(read, at=read.at._replace(side=previous.at.side, ref="it"))
    is_placed = read.at.cell or read.at.number or read.at.ref in WHICH
    if after_card and hangs_on and topic in ON_CARDS and not is_placed:
        return replace(read, at=read.at._replace(ref="it"))
    return read


def _kinds(clause: Clause) -> tuple[str, ...]:
    verb, path = clause.verb, [(a.kind, b.kind) for a, b in pairwise(clause.rest)]
    home = ("to", "court") in path or any(word.text == "home" for word in clause.rest)
    if verb in ("take", "move", "put", "") and home:
        verb = "recall"
    kinds = _MEANINGS.get(clause.piece, {}).get(verb, "").split()
    waits = ("from", "court") in path or clause.named & {"spare", "waiting"}
    if waits and clause.piece == "ship":
        return ("launch-ship",) if verb not in ("buy", "recall") else ()
    if clause.all("supply") or (kinds[1:] and "new" in clause.named):
        bought = "supply" not in [b for a, b in path if a != "from"]
        return tuple(do for do in kinds if do.startswith("buy") and bought)
    if kinds[1:] and (len(clause.all("cell")) > 1 or clause.all("from")):
        return tuple(do for do in kinds if do.startswith("move"))
    # "A ship" is one more on the board, and never one that is there already.
    if kinds[1:] and clause.named & INDEFINITE:
        return tuple(do for do in kinds if not do.startswith("move"))
    return tuple(kinds)


def _tile(clause: Clause, read: Wish) -> Wish:
    read, rest = position(clause.rest, read)
    edges = _edges(rest)
    spellings = [vocabulary.tile(word.text) or "" for word in clause.all("spelling")]
    # "LLWW as WLLW" names the tile as the display has it, and then as it is to lie.
    lies = [
        b for a, b in pairwise(rest) if a.kind in ("as", "turned", "to") and b.kind == "spelling"
    ]
    if spellings[1:]:
        lies = lies or clause.all("spelling")[1:] * (spellings[0][:4] == spellings[1][:4])
        require(lies[-1:] == clause.all("spelling")[1:])
        require(len({tile_name(spelling[:4]) for spelling in spellings}) == 1)
    bonuses = {_BONUSES[word.text[0]] for word in clause.all("bonus")}
    bonuses |= {spelling[4:] for spelling in spellings if spelling[4:]}
    described = [word.shapes for word in clause.all("shape")]
    shapes = set.intersection(*described) if described else set()
    require(not described or bool(shapes))
    require(not (shapes and spellings) or tile_name(spellings[0][:4]) in shapes)
    twin = "other" if clause.named & {"other", "another"} else "same" if clause.repeats else ""
    require(len(bonuses) < 2)
    slot, bonus = at_most_one(clause.all("ordinal", "number")), "".join(bonuses)
    # A number is a place in the display only in "tile 3".
    require(not slot or slot.kind == "ordinal" or (slot == clause.rest[0] and slot.number > 0))
    return replace(
        read,
        tile=spellings[-1][:4] + bonus.replace(PLAIN, "") if spellings else "",
        shapes=frozenset(() if spellings else shapes),
        twin="" if spellings or shapes or bonus or slot else twin,
        turned=not lies and bool(edges or clause.all("turned")),
        bonus="" if spellings and bonus != PLAIN else bonus,
        edges=tuple(edges),
        slot=slot.number if slot else None,
        nth=bool(slot and slot.kind == "ordinal" and "display" not in slot.text),
    )


def _edges(words: list[Token]) -> list[tuple[int, str]]:
    """The sides of "land north and east, water south", or of "north edge land"."""
    said = [word for word in words if word.kind in ("land", "water", "side")]
    if {word.kind for word in said} == {"side"} and any(word.kind == "running" for word in words):
        said.insert(0, Token("land"))
    if said and said[0].kind == "side":
        said.reverse()
    require(not said or (said[0].kind != "side" and said[-1].kind == "side"))
    require(all("side" in (one.kind, other.kind) for one, other in pairwise(said)))
    edges, terrain = [], ""
    for word in said:
        if word.kind == "side":
            edges.append((SIDES.index(word.side), terrain))
        else:
            terrain = LAND if word.kind == "land" else WATER
    return edges


def _card(clause: Clause, read: Wish) -> Wish:
    read, rest = position(clause.rest, read)
    numbers = clause.all("number", "facing")
    require(len({word.number for word in numbers}) < 2)
    number = numbers[0] if numbers else None
    side = spot_in([word for word in rest if word.kind in ("side", "facing")]).side
    require(number.number in NUMBERS if number else side == NO_SIDE)
    # "A 4" is a card that counts 4, whichever side is named.
    counts = number and number.kind == "number" and number.article & INDEFINITE and clause.implied
    return replace(
        read,
        counts=bool(counts),
        at=read.at._replace(side=side),
        number=number.number if number else None,
        terrain=LAND if clause.all("land") else "",
        grande=bool(clause.all("with-grande")),
    )


def _raise(clause: Clause, read: Wish) -> Wish:
    figures: dict[str, int] = {}
    numbers = clause.all("number", "facing")
    for before, word in pairwise([Token(""), *clause.rest]):
        if word in numbers:
            role = "by" if word.article & _MORE else _RAISING.get(before.kind, "number")
            is_old = word != numbers[-1] or word.article & OWN
            role = "old" if role == "number" and is_old else role
            require(role not in figures and word.number in NUMBERS)
            figures[role] = word.number
    require(not numbers[1:] or bool(clause.all("to", "by")))
    at = spot_in([word for word in clause.rest if word not in numbers[:-1]])
    require(at.side == NO_SIDE or "number" in figures)
    read = replace(read, number=figures.get("number"), old=figures.get("old"), by=figures.get("by"))
    return replace(read, at=_pointed_at(clause, at))


def _pointed_at(clause: Clause, at: Spot) -> Spot:
    """The spot, given that the clause's own piece may be "that card" or "my old card"."""
    which = which_card(clause.named) if clause.piece == "card" and not at.cell else ""
    return at._replace(ref=which or at.ref)


def _piece(clause: Clause, read: Wish) -> Wish:
    """Ships, castillos, the Grande, alcaldes and withdrawing: where to, and where from."""
    do = read.kinds[0]
    require(not clause.all("back") or do in ("withdraw", "recall-ship", "move-ship"))
    require(not clause.all("court") or do in ("withdraw", "recall-ship", "launch-ship", "grande"))
    two_places = do == "grande" and bool(clause.all("from") or clause.all("cell")[1:])
    if not do.startswith("move") and not two_places:
        leaves = do in ("withdraw", "recall-ship", "launch-ship") or clause.all("court", "supply")
        require(bool(leaves) or not clause.all("from"))
        area = at_most_one(clause.all("land", "water")) if do == "alcalde" else None
        terrain = "" if not area else LAND if area.kind == "land" else WATER
        return replace(read, at=_pointed_at(clause, spot_in(clause.rest)), terrain=terrain)
    ends: dict[str, list[Token]] = {"from": [], "to": []}
    end = "from" if clause.verb == "move" or clause.all("to") else "to"
    # "Move my castillo there" has no "to".
    if not clause.all("to", "from") and len(clause.all("cell", "it")) == len(clause.all("it")):
        end = "to"
    for word in clause.rest:
        end = word.kind if word.kind in ends else end
        end = "to" if word.kind == "it" and word.text == "there" else end
        ends[end].append(word)
    source = Spot(ref="court") if clause.all("court") else spot_in(ends["from"])
    at = spot_in(ends["to"])
    # "From the east side to the south side" stays on one card.
    if clause.all("from") and at.side != NO_SIDE and at == Spot(side=at.side):
        at = at._replace(cell=source.cell)
    same = do == "move-ship" and at.ref == "it" and any("same" in w.article for w in ends["to"])
    return replace(read, at=at, source=source, same_card=same)
