"""The grammar of a turn: tokens make terms, terms fill a clause's slots, and a clause is an intent.

It passes over what it has no use for, and each intent has the tokens that it was read from.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pbem.games.common.wording import Token
from pbem.games.el_caballero.orders.meanings import ANYWHERE, Intent, Spot
from pbem.games.el_caballero.orders.word_list import PIECES, VERBS, cell_of, tile_of
from pbem.games.el_caballero.play.notation import NO_SIDE
from pbem.games.el_caballero.setup.components import LAND, NUMBERS, SIDES

_ARTICLES = ("a", "the", "my", "that")
_PREPOSITIONS = ("on", "with", "put-it", "to", "from", "by", "of", "near")
_MOVABLE = ("ship", "castillo", "grande")
# How firmly each kind of token, or sign, parts two terms.
_SOFT, _AND, _END = 1, 2, 3
_LINKS = {"comma": _SOFT, "newline": _SOFT, "/": _SOFT, "and": _AND, "&": _AND, "+": _AND}
_LINKS |= dict.fromkeys(("then", "semicolon", "stop", "!", "?"), _END)
_MOST_UNKNOWN_WORDS = 3

# For each topic, its slots and the forms of term that can fill them.
_LAID = {"cell": "cell to-cell", "ref": "there it", "bearing": "bearing to-bearing"}
_LAID |= {"landmark": "of-cell of-it of-tile"}
_A_CARD = {"piece": "card", "cell": "cell from-cell", "ref": "it", "held": "held from-number"}
_ON_A_CARD = {
    "cell": "cell to-cell from-cell of-cell",
    "ref": "it to-it from-it of-it there each of-each",
    "host": "host to-host from-host of-host",
    "held": "held to-held from-held of-held",
}
_SIDE = "side to-side from-side bearing to-bearing from-bearing"
_SLOTS = {
    "income": {"verb": "take", "piece": "income"},
    "pass": {"piece": "pass"},
    "tile": {"verb": "put take", "piece": "tile", **_LAID}
    | {kind: kind for kind in ("spelling", "shape", "bonus", "ordinal", "twin")}
    | {f"edge {n}": "terrain side to-side" for n in range(6)},
    "card": {"verb": "put buy", "piece": "card", **_LAID, "number": "number with-number"}
    | {"side": "side to-side", "terrain": "terrain to-terrain", "grande": "grande"},
    "raise": {"verb": "raise", **_A_CARD, "number": "number to-number", "by": "by-number"},
    "withdraw": {"verb": "withdraw take", **_A_CARD, "back": "back"},
    "ship": {"verb": "put take buy launch move recall withdraw", "piece": "ship", **_ON_A_CARD}
    | {"side": f"{_SIDE} that-side", "back": "back", "court": "from-court"},
    "castillo": {"verb": "put buy move", "piece": "castillo", **_ON_A_CARD},
    "grande": {"verb": "put move", "piece": "grande", **_ON_A_CARD},
    "alcalde": {"verb": "put buy", "piece": "alcalde", "cell": _ON_A_CARD["cell"], "ref": "it"}
    | {"side": _SIDE, "terrain": "terrain to-terrain"},
}
# A clause is of a topic only if it has the topic's own word, or one of these forms.
_TOLD_BY = {"tile": "spelling shape twin bonus", "card": "number with-number", "raise": "to-number"}
_TOLD_BY |= {"withdraw": "back", "ship": "launch recall"}


class Term(NamedTuple):
    """A word that tells something, with what leads up to it. `tokens` has them all.

    `link` is the firmest mark since the term before, and `gap` counts the unknown words since.
    """

    kind: str
    value: str = ""
    preposition: str = ""
    article: str = ""
    link: int = 0
    gap: int = 0
    tokens: tuple[Token, ...] = ()

    @property
    def form(self) -> str:
        """Its kind, after any preposition that matters: "for 3" is a price, and "with 3" is not."""
        empty = ("",) if self.kind == "number" else ("", "on", "with", "put-it")
        return self.kind if self.preposition in empty else f"{self.preposition}-{self.kind}"


Slots = dict[str, Term]


class Clause:
    """The terms of one action, and the slots that they fill in each topic that takes them all."""

    def __init__(self) -> None:
        self.terms: list[Term] = []
        self.topics: dict[str, Slots] = {topic: {} for topic in _SLOTS}

    @property
    def topic(self) -> str:
        forms = {term.form for term in self.terms}
        return next((t for t in self.topics if forms & {t, *_TOLD_BY.get(t, "").split()}), "")

    def take(self, term: Term) -> bool:
        slots = {topic: _slot(topic, filled, term) for topic, filled in self.topics.items()}
        if any(slots.values()):
            self.topics = {t: self.topics[t] | {slot: term} for t, slot in slots.items() if slot}
            self.terms.append(term)
        return any(slots.values())

    def is_open_to(self, term: Term) -> bool:
        """Whether a term could go on with this action, given what stands between them."""
        kinds, topic = {each.kind for each in self.terms}, self.topic
        lacking = {"tile": {"spelling"}, "card": {"number", "side"}}.get(topic, set())
        is_whole = kinds >= lacking and kinds & {"cell", "there"}
        is_apart = term.gap and term.link and (is_whole or not topic)
        if is_apart or term.link == _END or term.gap > _MOST_UNKNOWN_WORDS:
            return False
        if term.kind in VERBS:
            return kinds == {"cell"} and not (term.link or term.gap)
        if term.kind == "grande" and topic == "card":
            return "cell" not in kinds
        if term.form in PIECES:
            follows = kinds in ({"cell"}, {"it"}) or (term.kind == "tile" and "cell" not in kinds)
            return kinds <= {*VERBS} or (follows and not term.link)
        if topic == "tile" and term.kind in ("side", "terrain"):
            return "terrain" in (term.kind, *kinds)
        stands_alone = term.link and not term.preposition and term.kind != "side"
        return term.link != _AND and not (stands_alone and (is_whole or not lacking))


def intents(tokens: Sequence[Token]) -> list[Intent]:
    clauses: list[Clause] = []
    for term in _terms(tokens):
        if clauses and clauses[-1].is_open_to(term) and clauses[-1].take(term):
            continue
        # With no mark before it, a stray side is likelier the `n` or `w` of "and" or "with".
        if (term.kind != "side" or term.link) and (clause := Clause()).take(term):
            clauses.append(clause)
    found: list[Intent] = []
    before = Clause()
    for clause in clauses:
        before, last = _filled_in(clause, before), found[-1] if found else None
        if not (before.topic and (read := _intent(before, last))):
            continue
        is_on_it = (read.kinds, read.at, read.source) == (("grande",), Spot(ref="it"), ANYWHERE)
        if is_on_it and last and last.kinds == ("card",) and not last.grande:
            # A card and the Grande on it are one action (C39).
            found[-1] = replace(last, grande=True, tokens=last.tokens + read.tokens)
        elif read.at.ref == "each":
            found += (replace(read, at=read.at._replace(ref=nth)) for nth in ("first", "second"))
        else:
            found.append(read)
    return found


def _terms(tokens: Sequence[Token]) -> Iterator[Term]:
    said = [token for token in tokens if token.kind not in ("filler", "polite")]
    lead: list[Token] = []
    link, gap, last = _END, 0, ""
    for token, following in zip(said, [*(token.kind for token in said[1:]), ""], strict=False):
        if strength := _LINKS.get(token.value if token.kind == "sign" else token.kind):
            link, gap, last = max(link, strength), 0 if strength == _END else gap, ""
            lead = lead if token.kind == "newline" else []
            continue
        preposition = next((t.kind for t in reversed(lead) if t.kind in _PREPOSITIONS), "")
        article = next((t.kind for t in lead if t.kind in _ARTICLES), "")
        term = Term(token.kind, token.value, preposition, article, link, gap, (*lead, token))
        term = _in_context(term, last, following)
        if term.kind in (*_ARTICLES, *_PREPOSITIONS):
            lead = [*lead[-3:], token]
            link = 0 if term.kind == "put-it" else link
        elif term.kind in ("unknown", "yes", "no"):
            # After an article it may be an adjective.
            lead, gap, last = lead if article and not gap else [], gap + 1, ""
        elif term.kind not in ("sign", "colon"):
            yield term
            lead, link, gap, last = [], 0, 0, term.kind


def _in_context(term: Term, last: str, following: str) -> Term:
    """The term, with the kind that it has between its neighbours."""
    kind, is_bare = term.kind, len(term.tokens) == 1
    if kind in VERBS or (kind in _MOVABLE and term.form != kind):
        return term._replace(preposition="", tokens=term.tokens[-1:])
    if kind == "one" and is_bare and last not in ("cell", "side"):
        kind = "tile" if last in ("shape", "bonus", "spelling") else "a"
    elif kind in ("number", "one"):
        is_held = term.article == "my" or (term.article, term.preposition) == ("the", "on")
        kind = "held" if is_held and term.preposition != "with" else "number"
        if kind == "number" and not is_bare and term.tokens[-2].value == "to":
            term = term._replace(preposition="to")
        elif is_bare and last == "tile":
            kind = "ordinal"
        elif is_bare and following in PIECES and last not in ("cell", "side"):
            kind = "unknown"  # a count, as in "two ships"
    elif kind == "card" and term.preposition not in ("", "with") and term.article != "a":
        kind = "host"
    elif kind == "side" and following == "of":
        kind = "bearing"
    elif kind in ("it", "cell") and last == "bearing" and is_bare:
        return term._replace(preposition="of")
    return term._replace(kind=kind)


def _slot(topic: str, filled: Slots, term: Term) -> str:
    """The free slot for a term. Where a piece may move, those of its new place begin with `to`."""
    free = [slot for slot, forms in _SLOTS[topic].items() if term.form in forms.split()]
    if topic in _MOVABLE and free and free[0] in (*_ON_A_CARD, "side") and _may_move(filled):
        is_second = term.kind == "cell" and "cell" in filled and _verb(filled) == "move"
        goes_on = next(reversed(filled), "").startswith("to ") and term.preposition != "from"
        free = [f"to {free[0]}"] if term.preposition == "to" or is_second or goes_on else free
    return next((slot for slot in free if slot not in filled), "")


def _verb(slots: Slots) -> str:
    return slots["verb"].kind if "verb" in slots else ""


def _may_move(slots: Slots) -> bool:
    """As "a ship" is one more on the board, it is never a move."""
    is_new = "court" in slots or ("piece" in slots and slots["piece"].article == "a")
    return _verb(slots) == "move" or (_verb(slots) in ("", "put") and not is_new)


def _filled_in(clause: Clause, before: Clause) -> Clause:
    """A further place, as in "ships at 1,0 N and 2,0 W", takes the words of the one before it."""
    kinds = {term.kind for term in clause.terms}
    is_further = not clause.topic and 0 < clause.terms[0].link < _END and kinds & {"cell", "side"}
    if not (is_further and before.topic in ("ship", "castillo", "alcalde")):
        return clause
    slots, whole = before.topics[before.topic], Clause()
    shared = ("verb", "piece", *(() if "cell" in kinds else ("cell", "ref", "held")))
    terms = [*(slots[slot]._replace(link=_AND) for slot in shared if slot in slots), *clause.terms]
    return whole if all(map(whole.take, terms)) else clause


def _intent(clause: Clause, previous: Intent | None) -> Intent | None:
    topic = clause.topic
    slots = dict(clause.topics[topic])
    if topic in ("tile", "card") and ("cell" in slots or not {"bearing", "landmark"} <= {*slots}):
        # Nothing would check the "below it" of a cell that is given as well, so it is not used.
        for slot in ("bearing", "landmark", *(("ref",) if "cell" in slots else ())):
            slots.pop(slot, None)
    edges, terrain = [], ""
    for slot, term in [item for item in slots.items() if item[0].startswith("edge")]:
        terrain = term.value if term.kind == "terrain" else terrain
        if term.kind == "side" and terrain:
            edges.append((SIDES.index(term.value), terrain))
        elif term.kind == "side" or f"edge {int(slot[-1]) + 1}" not in slots:
            del slots[slot]
    value = {slot: term.value for slot, term in slots.items()}
    number, by, nth = (int(value[s]) if s in value else None for s in ("number", "by", "ordinal"))
    tile, bonus = tile_of(value.get("spelling", "")), value.get("bonus", "")
    tile += bonus if len(tile) == 4 and len(bonus) == 1 else ""
    read = Intent(
        (topic,),
        _spot(slots),
        tile=tile,
        shape=value.get("shape", ""),
        bonus="" if bonus == tile[4:] else bonus,
        ordinal=nth,
        twin="twin" in slots,
        edges=tuple(edges),
        number=number,
        by=by,
        terrain=value.get("terrain", ""),
        grande="grande" in slots,
        is_firm="verb" in slots or not any(term.gap for term in clause.terms),
        tokens=tuple(token for term in slots.values() for token in term.tokens),
    )
    if number not in (None, *NUMBERS):
        return None
    if topic in _MOVABLE:
        return _on_a_card(read, slots, clause.terms[0].link, previous)
    if topic == "card":
        is_card = ("piece" in slots or read.at.cell or read.at.ref) and read.terrain in ("", LAND)
        # "A 4" is a card that counts 4, so it has that number towards any land.
        counts = "piece" not in slots and slots["number"].article == "a"
        return replace(read, terrain=LAND if counts else read.terrain) if is_card else None
    return None if topic in ("raise", "withdraw") and len(slots) < 2 else read


def _spot(slots: Slots, end: str = "") -> Spot:
    cell, side, held, ref = (slots.get(end + slot) for slot in ("cell", "side", "held", "ref"))
    host = slots.get(f"{end}host") or slots.get("piece", Term(""))
    step = SIDES.index(slots["bearing"].value) if "bearing" in slots else NO_SIDE
    if landmark := slots.get("landmark"):
        cell, ref = (landmark, None) if landmark.kind == "cell" else (None, landmark)
    is_it = not cell and (ref or (host.kind in ("host", "card") and host.article == "that"))
    which = "each" if ref and ref.kind == "each" else "it" if is_it else ""
    return Spot(
        cell_of(cell.value) if cell else None,
        SIDES.index(side.value) if side and side.kind != "that-side" else NO_SIDE,
        "grande" if (host.kind, host.value) == ("host", "grande") else which,
        int(held.value) if held else None,
        step,
    )


def _on_a_card(read: Intent, slots: Slots, link: int, previous: Intent | None) -> Intent | None:
    """What is to happen to a ship, a castillo or the Grande."""
    piece, article, verb = read.kinds[0], slots.get("piece", Term("")).article, _verb(slots)
    at, source = read.at, ANYWHERE
    has_ends = any(term.preposition in ("from", "to") or " " in s for s, term in slots.items())
    if has_ends and _may_move(slots):
        at, source = _spot(slots, "to "), at
        if NO_SIDE not in (at.side, source.side) and at == Spot(side=at.side):
            at = source._replace(side=at.side)  # "from east to south" stays on one card
    if any(term.kind == "that-side" for term in slots.values()):
        if not previous or previous.at.side == NO_SIDE:
            return None
        at = at._replace(side=previous.at.side)
    verbs = ["buy", "launch", "move"] if piece == "ship" else ["buy", "move"]
    if "back" in slots or "court" in slots:
        verbs = ["recall" if "back" in slots else "launch"] * (verb != "buy")
    elif verb not in ("", "put", "take") or source != ANYWHERE:
        verbs = [{"withdraw": "recall", "put": "move", "": "move"}.get(verb, verb)]
    elif article in ("a", "my"):
        verbs.remove("move" if article == "a" else "buy")
    # "A 4 at 2,0 and a castillo" puts it on that card.
    carriers = ("card", "raise", *(("alcalde",) if piece == "ship" else ()))
    follows = previous and (previous.kinds[0] in carriers or previous.at.ref == "it")
    is_unplaced = at == Spot(side=at.side) and not slots.keys() & {"host", "to host"}
    if follows and is_unplaced and (link < _END or at.side != NO_SIDE) and verbs != ["recall"]:
        at = at._replace(ref="it")
    kinds = read.kinds if piece == "grande" else tuple(f"{each}-{piece}" for each in verbs)
    is_bare = not (article or has_ends)
    return replace(read, kinds=kinds, at=at, source=source, is_bare=is_bare) if kinds else None
