"""The value of one line of an order, as words of known kinds, cut into items.

Items end at commas and at "and". A structured twin is first turned into its phrase, so the two
cannot come to differ.
"""

import re
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from pbem.engine import Ambiguous, Illegal, Json, Lexicon, Unreadable, fold, words
from pbem.games.common import everyday
from pbem.games.el_grande.orders import vocabulary
from pbem.games.el_grande.play.cards import CARDS, TITLES
from pbem.games.el_grande.setup.components import ALIASES, AREAS, CABALLEROS, PLACES

MOST_ITEMS = 30
_LONGEST = 2000
_LONGEST_SAYING = 8
_POSSESSIVE = r"(?i)(?<=\w)(?<!let)['’]s\b"
# The keys of a structured item, in the order of its phrase, and the words that go before each.
_FIELDS = {
    **dict.fromkeys(("count", "owner", "scoreboard", "veto", "allow"), ""),
    **{link: f"{link} " for link in ("from", "to", "after")},
}


class Word(NamedTuple):
    """`kind` is a key of `vocabulary.WORDS`, or number, area, court, province, opponent or card."""

    kind: str
    value: Json = None


Item = list[Word]


class Line:
    """One line of an order. Its errors name its key, and offer `usage` as what would be legal."""

    def __init__(
        self, key: str, value: Json, usage: str, seats: Sequence[str], player: str
    ) -> None:
        self.key = key
        self.usage = usage
        self.player = player
        self._seats = tuple(seats)
        self.text = self._flatten(value, 0)
        if len(self.text) > _LONGEST:
            raise self.unreadable("This line is too long.")
        if re.search(r"(?<![\w-])[-−]\d|\d\.\d", self.text):
            raise self.unreadable("Numbers here are whole, and never negative.")

    @cached_property
    def items(self) -> list[Item]:
        text = re.sub(r"[-=–—]*>|→", " to ", self.text)
        text = re.sub(r"(?i)\b(\d+) ?[x×](?!\w)|(?<!\w)[x×] ?(\d+)\b", self._untimes, text)
        items: list[Item] = []
        for piece in re.split(r"[,;&+\n]", re.sub(_POSSESSIVE, "", text)):
            items.append([])
            for word in self._read(words(piece)):
                if word.kind == "and":
                    items.append([])
                elif word.kind != "filler":
                    items[-1].append(word)
        items = [item for item in items if item]
        if len(items) > MOST_ITEMS:
            raise self.unreadable()
        if any(word.kind == "castilla" for item in items for word in item):
            reason = "There are two Castillas, and the Castillo."
            legal = "Write Castilla la Vieja, Castilla la Nueva or Castillo."
            raise Ambiguous(reason, legal, key=self.key)
        return items

    @property
    def words(self) -> Item:
        return [word for item in self.items for word in item]

    def says(self, kind: str, *beside: str) -> bool:
        """Whether the line is one word of this kind, with at most words of the kinds `beside`."""
        rest = [word.kind for word in self.words if word.kind not in beside]
        parted = len(self.words) > 1 and re.search(r"[.!]\s|\s[-–—]\s", self.text.strip())
        return rest == [kind] and len(self.items) == 1 and not parted

    def unreadable(self, reason: str = "This line cannot be read.") -> Unreadable:
        """An error whose texts hold nothing of the value."""
        return Unreadable(reason, self.usage, key=self.key, discreet=True)

    def uncounted(self) -> Ambiguous:
        reason = "This does not say how many Caballeros, as a number."
        return Ambiguous(reason, self.usage, key=self.key, discreet=True)

    def limit(self, number: int) -> int:
        if number > CABALLEROS:
            reason = f"No number here goes above {CABALLEROS}."
            raise Illegal(reason, self.usage, key=self.key, discreet=True)
        return number

    def _untimes(self, match: re.Match[str]) -> str:
        """`2x` and `x2` are 2, unless a player is called so."""
        name = _names(self._seats).find(match[0])
        return match[0] if name else f" {match[1] or match[2]} "

    def _read(self, typed: tuple[str, ...]) -> Item:
        found: Item = []
        index = 0
        while index < len(typed):
            if not (known := self._known_at(typed, index) or self._owner_at(typed, index)):
                raise self._unknown(typed[index], typed[index + 1 : index + 3])
            word, index = known
            found.append(Word("my", self.player) if word.kind == "my" else word)
        return found

    def _known_at(self, typed: tuple[str, ...], start: int) -> tuple[Word, int] | None:
        """The longest name or saying that starts here, and its end. A player's name comes first."""
        name, name_end = _names(self._seats).find_at(typed, start) or ("", start)
        if name in self._seats:
            return Word("my" if name == self.player else "opponent", name), name_end
        for end in range(min(start + _LONGEST_SAYING, len(typed)), name_end, -1):
            if word := _sayings().get(typed[start:end]):
                return word, end
        if name:
            return _named(name), name_end
        if re.fullmatch("[0-9]{1,6}", typed[start]):
            return Word("number", int(typed[start])), start + 1
        return None

    def _owner_at(self, typed: tuple[str, ...], start: int) -> tuple[Word, int] | None:
        """A player's name with an s and no apostrophe, as in `2 of bens`."""
        for seat in self._seats:
            if typed[start] == f"{fold(seat)}s":
                return Word("my" if seat == self.player else "opponent", seat), start + 1
        return None

    def _unknown(self, word: str, onward: Sequence[str]) -> Unreadable:
        names = _names(self._seats)
        near = names.nearest(word)
        if not near and not names.find("".join(onward[:1])):
            near = names.nearest("".join((word, *onward)))
        fits = near and len(word) > 1 and (near not in CARDS or self.key in ("veto", "allow"))
        hint = f"Did you mean {near}? " if fits else ""
        return Unreadable(f"`{word:.40}` is not known here.", hint + self.usage, key=self.key)

    def _flatten(self, value: Json, depth: int) -> str:
        if isinstance(value, str | int):
            return str(value)
        if depth > 2 or not isinstance(value, list | dict):
            raise self.unreadable()
        if not value:
            return "none"
        if isinstance(value, list):
            return ", ".join(self._flatten(item, depth + 1) for item in value)
        texts = {str(key).lower(): self._flatten(item, depth + 1) for key, item in value.items()}
        if len(texts) < len(value):
            raise self.unreadable("A name is given twice.")
        if texts.keys() <= _FIELDS.keys():
            if {"veto", "allow"}.intersection(texts) - {self.key}:
                raise self.unreadable()
            return " ".join(
                link + texts[key].replace(",", " ") for key, link in _FIELDS.items() if key in texts
            )
        return ", ".join(f"{key} {text}" for key, text in texts.items())


def _named(name: str) -> Word:
    return Word("card" if name in CARDS else "area" if name in AREAS else name, name)


@lru_cache(maxsize=8)
def _names(seats: tuple[str, ...]) -> Lexicon:
    return Lexicon((*PLACES, *CARDS, *seats), ALIASES)


@cache
def _sayings() -> dict[tuple[str, ...], Word]:
    lists = [
        (Word("filler"), everyday.HARMLESS),
        *((Word(kind), text) for kind, text in vocabulary.WORDS.items()),
        *((Word("number", n), text) for text, n in everyday.NUMBER_WORDS.items()),
        (Word("number", 1), vocabulary.ONE),
        (Word("yes"), ", ".join(everyday.YES)),
        (Word("yes", True), vocabulary.PLAIN_YES),
        (Word("number", 2), "both, a couple, beide"),
        *((_named(name), card.does) for name, card in CARDS.items() if set(card.copies) == {3}),
        (Word("no"), ", ".join(everyday.NO)),
        (Word("filler"), ", ".join(everyday.POLITENESS)),
        *((_named(name), text) for name, text in (*vocabulary.SPELLINGS.items(), *TITLES.items())),
        (Word("filler"), vocabulary.FILLERS),
        (Word("castilla"), "castilla, castile, castille"),
    ]
    return {words(saying): word for word, text in lists for saying in text.split(", ")}
