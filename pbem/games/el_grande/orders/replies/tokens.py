"""A reply's clauses as tokens: `3`, `@valencia`, `%ben`, `stack:4`, `title:veto` and the like."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from pbem.engine import Lexicon, words
from pbem.games.common import english, moods, slips
from pbem.games.common.everyday import NUMBER_WORDS
from pbem.games.common.phrases import Phrases
from pbem.games.common.prose import Clause
from pbem.games.el_grande.orders import vocabulary
from pbem.games.el_grande.orders.replies import wording
from pbem.games.el_grande.play.cards import TITLES
from pbem.games.el_grande.setup.components import ALIASES, PLACES

_ORDINALS = ("first|1st", "second|2nd", "third|3rd", "fourth|4th", "fifth|5th")
_CARD = "card|stack|karte|kaart|stapel"
_CUES = Phrases("place, special, king, grande, evict, recruit, back, first, after, extra")
_SPELLINGS = {
    place: [place, *ALIASES.get(place, ()), *vocabulary.SPELLINGS.get(place, place).split(", ")]
    for place in PLACES
}
_PLACES = Lexicon(PLACES, _SPELLINGS)
_MAIN_WORDS = {word for place in PLACES for word in words(place)}
# A spelling that is itself a slip is mended too, so that no slip lies between two of them.
_PLACE_WORDS = {
    word if word in _MAIN_WORDS else slips.mended(word, _MAIN_WORDS)
    for names in _SPELLINGS.values()
    for word in words(" ".join(names))
}

phrases = cache(Phrases)


class Said(NamedTuple):
    """A clause as tokens, with the words that were passed over. Both have single spaces."""

    clause: Clause
    tokens: str
    unknown: str

    def has(self, tokens: str) -> bool:
        return phrases(tokens).within(self.tokens)

    def all(self, tokens: str) -> list[str]:
        return [found[0].strip() for found in phrases(tokens).find_all(self.tokens)]

    def precedes(self, other: "Said") -> bool:
        return self.clause.start < other.clause.start

    @property
    def is_in_doubt(self) -> bool:
        # One takes a card "instead" of another that was only talked of.
        is_instead = self.unknown == "instead" and self.has("take stack:*|title:*")
        return english.WEIGHTY.within(self.unknown) and not is_instead


class Heard(NamedTuple):
    """`doubt` is the first clause that keeps the `orders` from being played, if any."""

    orders: list[Said]
    asides: list[Said]
    doubt: Clause | None

    def all(self, tokens: str) -> set[str]:
        return {token for said in (*self.orders, *self.asides) for token in said.all(tokens)}


class Listener:
    """Hears what one player says while these cards lie face up."""

    def __init__(self, seats: Sequence[str], player: str, face_up: Sequence[str]) -> None:
        self._player = player
        self._seats = Lexicon(seats, {seat: [f"{seat}s"] for seat in seats})
        self._names = [word for seat in seats for word in words(seat)]
        titles = {f"title:{card}": _title(card, face_up) for card in TITLES}
        stacks = {f"stack:{number}": _stack(number) for number in range(1, 6)}
        self._wordings = (wording.SAYINGS, titles, stacks, wording.WORDS)
        named = (f"[it is [the]] ({titles[f'title:{card}']})" for card in face_up)
        self._sayings = [*wording.SAYINGS.values(), *named]

    def hear(self, text: str, telling: str, *sayings: str, talk: Collection[str] = ()) -> Heard:
        """An order has a `telling` token, or two of these: a number, a cue, no unknown word.

        `talk` has clauses that are taken for asides whatever they have.
        """

        def tells(said: str) -> bool:
            tokens, unknown = self.read(said)
            signs = phrases("#").within(tokens) + _CUES.within(tokens) + (not unknown)
            owns = said.endswith("s") and said[:-1] in self._names
            return said not in talk and (phrases(telling).within(tokens) or signs > 1 or owns)

        spelt = {*wording.SPELT, *_PLACE_WORDS, *self._names}
        whole = phrases(", ".join((*sayings, *self._sayings)))
        sifted = moods.sift(
            text.replace(" n ", " & "), moods.Speech(tells, spelt, whole, self._names)
        )
        orders, asides = (
            [Said(clause, *self.read(clause.said)) for clause in clauses]
            for clauses in (sifted.orders, sifted.asides)
        )
        return Heard(orders, asides, sifted.doubt)

    def read(self, said: str) -> tuple[str, str]:
        """The tokens of these words, and the words that are not known."""
        typed, index = said.split(), 0
        tokens, unknown = [], []
        while index < len(typed):
            token, end = max(self._readings(typed, index), key=lambda r: r[1], default=("", index))
            if end == index and not english.MILD.is_all(typed[index]):
                unknown.append(typed[index])
            tokens.append(token)
            index = max(end, index + 1)
        return " ".join(filter(None, tokens)), " ".join(unknown)

    def is_idle(self, said: str) -> bool:
        """Whether these words say nothing, but perhaps to whom they are said."""
        tokens, unknown = self.read(said.removeprefix("sorry"))
        return not unknown and all(token[0] == "%" for token in tokens.split())

    def _readings(self, typed: list[str], index: int) -> Iterator[tuple[str, int]]:
        """Each token that can begin at this word, and where it ends. A player comes first."""
        if seat := self._seats.find_at(typed, index):
            yield "my" if seat[0] == self._player else f"%{seat[0]}", seat[1]
        if place := _PLACES.find_at(typed, index):
            yield f"@{place[0]}", place[1]
        wordings: Sequence[Mapping[str, str]] = self._wordings
        follows = index > 0 and wording.BEFORE_A_REGION.is_all(typed[index - 1])
        if follows or len(typed) == 1 or typed[index + 1 : index + 2] == ["→"]:
            wordings = (wording.SHORT_NAMES, *wordings)
        onward = " ".join(typed[index:])
        for token, text in (item for each in wordings for item in each.items()):
            if found := phrases(text).longest(onward):
                yield token, index + found[0].count(" ")
        if re.fullmatch("[0-9]{1,2}", typed[index]):
            yield str(int(typed[index])), index + 1


def _title(card: str, face_up: Sequence[str]) -> str:
    title = " ".join(str(NUMBER_WORDS.get(word, word)) for word in words(TITLES[card]))
    # "Move the king to Aragón" may be said of the Royal Adviser too.
    title = title.replace("the ", "[the] ") + (" ($, card)" if card == "king" else "")
    names = f"{title}, {wording.NICKNAMES[card]}" if card in face_up else title
    return f"({names}) [card, 1 $]"


def _stack(number: int) -> str:
    before = f"({_CARD} [number], c, number) {number}"
    return f"{before}, {number}|{_ORDINALS[number - 1]} {_CARD} <!#>"
