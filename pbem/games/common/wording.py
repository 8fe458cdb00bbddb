"""Cutting a text into tokens by a word list, and saying how much of it a reading has used.

Nothing is left out: an unknown word or a stray sign is a token too. A strict caller refuses any
token that it has no use for or that was mended, and a generous one passes over it.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from pbem.engine import Choice, Reading
from pbem.engine.names import fold, spelt_out


def merged(*lists: Mapping[str, str]) -> dict[str, str]:
    """Each language's words for a meaning, together: any of them is taken from anyone."""
    kinds = dict.fromkeys(kind for each in lists for kind in each)
    return {kind: ", ".join(each[kind] for each in lists if kind in each) for kind in kinds}


def _counting(words: str) -> dict[str, str]:
    return {f"number {n}": word for n, word in enumerate(words.split())}


_ENGLISH = {
    "yes": "yes, yeah, yep, yup, sure, ok, okay",
    "no": "no, nope, nah",
    "polite": "please, pls, plz, kindly, thanks, thank you, many thanks, thx, cheers",
    **_counting("zero one two three four five six seven eight nine ten eleven twelve thirteen"),
}
_GERMAN = {
    "yes": "ja, jawohl, jep",
    "no": "nein",
    "polite": "bitte, danke, vielen Dank, danke schön",
    **_counting("null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn"),
}
_DUTCH = {
    "yes": "ja, jawel, jazeker",
    "no": "nee, neen",
    "polite": "alsjeblieft, alstublieft, graag, dank je, dank je wel, bedankt",
    **_counting("nul een twee drie vier vijf zes zeven acht negen tien elf twaalf dertien"),
}
# Every word list begins with these, and may give any of the phrases another meaning.
_EVERYDAY = merged(_ENGLISH, _GERMAN, _DUTCH)
YES, NO = (frozenset(_EVERYDAY[answer].split(", ")) for answer in ("yes", "no"))
NUMBER_WORDS = {
    fold(spelling): n
    for n in range(14)
    for word in _EVERYDAY[f"number {n}"].split(", ")
    for spelling in (word, spelt_out(word))
}
_MARKS = {",": "comma", ";": "semicolon", ":": "colon", ".": "stop", "\n": "newline"}
# The kinds that say nothing, wherever they stand. A word list adds to `filler`.
IDLE = frozenset({"polite", "filler", "comma", "stop", "newline"})

_LETTER = r"[^\W\d_]"
_WORD = rf"{_LETTER}(?:{_LETTER}|[\u0300-\u036f\u00ad]|['\u2019](?={_LETTER}))*"
# A hyphen between letters is as a space, and so is what cannot be seen.
_SPACE = rf"[^\S\n]+|(?<={_LETTER})-(?={_LETTER})|[\u200b-\u200f\u202a-\u202e\u2060\ufeff]"
_PIECE = rf"(?P<space>{_SPACE})|(?P<number>[0-9]{{1,4}}(?![0-9]))|(?P<unknown>{_WORD}|\d+)|(?s:.)"
# The shorter a word, the fewer slips it can bear, as it is then one letter from many others.
_SHORTEST_MENDED, _LOSES_ANY_LETTER, _ANY_SLIP, _LONGEST_WORD = 4, 5, 6, 30


class Token(NamedTuple):
    """`kind` and `value` are a meaning of the word list, or else `value` is the `plain` text.

    The other kinds are `number`, `yes`, `no`, `polite`, `comma`, `semicolon`, `colon`, `stop`,
    `newline`, `sign` (any other one character) and `unknown`.
    """

    kind: str
    value: str
    start: int
    end: int
    mended: bool = False


class WordList:
    """A game's words: `{"place pais-vasco": "País Vasco, Basque Country", "to": "to, ->"}`.

    A key is a kind and perhaps a value. Case, accents and hyphens do not matter, nor does leaving
    out a phrase's spaces, and `ä` may be `ae`. The longest phrase wins, and then the later meaning.
    `patterns` has a regular expression for each kind that no list could hold; they go first.
    """

    def __init__(self, meanings: Mapping[str, str], patterns: Mapping[str, str] = {}) -> None:
        own = "".join(f"(?P<{kind}>{pattern})|" for kind, pattern in patterns.items())
        self._piece = re.compile(own + _PIECE, re.IGNORECASE)
        listed = {
            tuple(piece.value for piece in self._pieces(spelling)): meaning
            for meaning, phrases in (*_EVERYDAY.items(), *meanings.items())
            for phrase in phrases.split(", ")
            for spelling in ((phrase,) if phrase.isascii() else (phrase, spelt_out(phrase)))
        }
        self._meanings = {("".join(p),): meaning for p, meaning in listed.items()} | listed
        self._longest = max(map(len, listed))

    def tokens(self, text: str, names: Iterable[str] = ()) -> list[Token]:
        """A word that is one of the players' `names` is `unknown`, unless it is one letter."""
        pieces, taken = list(self._pieces(text)), {plain(name) for name in names if name[1:]}
        found, index = [], 0
        while index < len(pieces):
            token, length = self._phrase(pieces[index : index + self._longest])
            is_a_name = length == 1 and pieces[index].value in taken
            found.append(pieces[index] if is_a_name else token)
            index += length
        return found

    def _pieces(self, text: str) -> Iterator[Token]:
        for piece in self._piece.finditer(text):
            if piece.lastgroup != "space":
                kind = piece.lastgroup or _MARKS.get(piece[0], "sign")
                yield Token(kind, plain(piece[0]), *piece.span())

    def _phrase(self, pieces: Sequence[Token]) -> tuple[Token, int]:
        """The token that these pieces begin with, and how many of them it takes."""
        first, values = pieces[0], tuple(piece.value for piece in pieces)
        length = next((n for n in range(len(values), 0, -1) if values[:n] in self._meanings), 0)
        near = self._near(first.value) if first.kind == "unknown" and not length else set()
        if not length and len(near) != 1:
            return first, 1
        kind, _, value = (self._meanings[values[:length]] if length else near.pop()).partition(" ")
        last = pieces[max(length, 1) - 1]
        value = value or " ".join(values[: length or 1])
        return Token(kind, value, first.start, last.end, not length), length or 1

    def _near(self, typed: str) -> set[str]:
        """The meanings of the words that `typed` may be a slip for."""
        tried = [typed, *_shortened(typed)] if _ANY_SLIP <= len(typed) <= _LONGEST_WORD else [typed]
        # A lost or swapped letter is likelier than a wrong one.
        words = self._slips.get(typed) or [w for slip in tried for w in self._slips.get(slip, ())]
        return {self._meanings[word,] for word in words if word[0] == typed[0]}

    @cached_property
    def _slips(self) -> Mapping[str, set[str]]:
        slips = defaultdict(set)
        for (word, *more), meaning in self._meanings.items():
            if not more and len(word) >= _SHORTEST_MENDED and meaning not in IDLE:
                swapped = (
                    word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(len(word) - 1)
                )
                doubled = (word[: n + 1] + word[n:] for n in range(len(word)))
                lost = (word[:n] + word[n + 1 :] for n, c in enumerate(word) if c in "aeiou")
                shortened = _shortened(word) if len(word) >= _LOSES_ANY_LETTER else lost
                for slip in (word, *swapped, *doubled, *shortened):
                    slips[slip].add(word)
        return slips


def _shortened(word: str) -> list[str]:
    return [word[:n] + word[n + 1 :] for n in range(len(word))]


def plain(text: str) -> str:
    """In lower case, without accents, and with no apostrophe inside a word: `I'll` is `ill`."""
    unwritten = r"(?<=.)[\u0300-\u036f\u00ad'\u2019]"
    return re.sub(unwritten, "", unicodedata.normalize("NFKD", text).casefold())


def sentences(tokens: Iterable[Token], ends: str = ".!?\n") -> list[list[Token]]:
    """The tokens, parted after each of these marks."""
    found: list[list[Token]] = [[]]
    for token in tokens:
        found[-1].append(token)
        if token.value in tuple(ends):
            found.append([])
    return [sentence for sentence in found if sentence]


def reading(choices: Sequence[Choice], tokens: Sequence[Token], used: Collection[Token]) -> Reading:
    """Choices that were read from `used`, of all the text's `tokens`.

    `IDLE` tokens count as used in a sentence that is used, or that has only thanks and marks.
    """
    counted = set(used)
    for sentence in sentences(tokens):
        is_polite = all(token.kind in IDLE - {"filler"} for token in sentence)
        if is_polite or not counted.isdisjoint(sentence):
            counted.update(token for token in sentence if token.kind in IDLE)
    spans: list[tuple[int, int]] = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token in counted:
            spans.append((spans.pop()[0] if before in counted else token.start, token.end))
    return Reading(choices, spans, all(token in counted and not token.mended for token in tokens))


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """The text with spaces over these stretches, so that the rest keeps its place and lines."""
    letters = list(text)
    for start, end in spans:
        letters[start:end] = re.sub(r"[^\n]", " ", text[start:end])
    return "".join(letters)
