"""An order's keys, however they are spelled, and the words that a game has."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from pbem.engine import Rules, Unreadable, fold, listing, words
from pbem.games.common.wording import NUMBER_WORDS
from pbem.orders.rows import labelled

# These say whose order it is. They hold no choice.
HEADING = ("game", "player", "round")
# These hold the sender's own sentences, which are never split or respelled.
FREE_TEXT = ("say", "moderator")
NO_MOVE = (*HEADING, *FREE_TEXT, "away")
CONNECTING = {"and", "from", "to", "then", "after", "or", "in", "into", "of", "with", "at", "on"}
# As common in a remark as in a choice.
_NEUTRAL = CONNECTING | {"the", "a", "i", "my", "me", "s"}
MAX_NUMBER = 20
_LONGEST_KEY = 30
_LONGEST_RUN = 1000
_BULLET = re.compile(r"(?:[-*+]|\d\d?[.)]) ?")
_KEY_SHAPE = re.compile(r"[A-Za-z]+(?:[-_ ][A-Za-z]+)*(?:[-_ ]?\d\d?)?")


def unnumbered(key: str) -> str:
    return re.sub(r"-[0-9]+$", "", key)


class Keys:
    """Those in `numbered` also come as `key-2`. `names` are what the keys' values are made of."""

    def __init__(
        self, keys: Collection[str], numbered: Collection[str] = (), names: Collection[str] = ()
    ) -> None:
        self._names = {fold(key): key for key in keys}
        self._spellings = {
            f"{fold(key)}{number}": key if number == 1 else f"{key}-{number}"
            for key in numbered
            for number in range(1, MAX_NUMBER + 1)
        } | self._names
        self._numbered = tuple(numbered)
        self._words = {word for name in names for word in words(name)} | set(NUMBER_WORDS)

    @classmethod
    def of(cls, rules: Rules, *others: str) -> "Keys":
        names = (*rules.keys, *rules.reserved, *rules.seats)
        return cls((*others, *rules.keys), rules.numbered_keys, names)

    def game_words(self, text: str) -> list[bool]:
        """For each word that tells a choice from a remark, whether it is a number or the game's."""
        telling = (word for word in words(text[:300]) if word not in _NEUTRAL)
        return [word in self._words or any(map(str.isdigit, word)) for word in telling]

    def are_game_words(self, text: str) -> bool:
        return set(self.game_words(text)) == {True}

    def find(self, label: str) -> str | None:
        return self._spellings.get(fold(label[:60]))

    def read(self, text: str) -> tuple[str, str] | None:
        """The key and the value of a line like `key: value` or `key = value`, bulleted or not."""
        if bullet := _BULLET.match(text):
            text = text if text.startswith("**") else text[bullet.end() :]
        parts = labelled(text) or labelled(text.replace("=", ":", 1))
        if parts and (key := self.find(parts[0])):
            return key, parts[1]
        if heading := re.fullmatch(r"(?i)round ?(\d{1,3})", text):
            return "round", heading[1]
        return None

    def leading(self, text: str) -> tuple[str, tuple[str, ...]] | None:
        """The key that a line without a colon begins with, and the words after it."""
        tokens = words(text[:120])
        for count in range(min(len(tokens), 4), 0, -1):
            if key := self._names.get("".join(tokens[:count])):
                return key, tokens[count:]
        if tokens and (key := self.find(tokens[0])):
            return key, tokens[1:]
        return None

    def ending(self, text: str) -> tuple[str, int] | None:
        """The longest key that `text` ends in, even inside a word, and where it begins."""
        for start in range(max(len(text) - _LONGEST_KEY, 0), len(text)):
            if _KEY_SHAPE.fullmatch(text, start) and (key := self.find(text[start:])):
                return key, start
        return None

    def split(self, key: str, value: str) -> list[tuple[str, str]]:
        """The keys and values of a line, which has several if a mail app dropped its breaks."""
        found, start = [], 0
        for colon in re.finditer(r" ?:(?!//)", value[:_LONGEST_RUN]):
            before = value[start : colon.start()]
            if key in FREE_TEXT or re.search(r"""[\[{"]|^'|(?:^| )#(?!\d)""", before):
                break
            if following := self.ending(before):
                found.append((key, before[: following[1]].strip().rstrip(",;")))
                key, start = following[0], colon.end()
        return [*found, (key, value[start:].strip())]

    def misspelled(self, label: str) -> str | None:
        """The key that `label` is only a slip away from."""
        spelling = fold(label[:60]).rstrip("0123456789")
        alike = [name for name in self._names if abs(len(name) - len(spelling)) <= 3]
        close = [name for name in alike if sorted(name) == sorted(spelling)]
        close = close or get_close_matches(spelling, alike, n=1, cutoff=0.75)
        return self._names[close[0]] if close else None

    def unknown(self, label: str, line: int) -> Unreadable:
        """The refusal of a key. It quotes only a slip: any other label may be part of a choice."""
        nearest = self.misspelled(label)
        short = nearest and re.fullmatch(r"(?:[^\W\d]|[ -]){1,24}", label)
        reason = f"There is no key `{label}`." if short else "This line's key is not known."
        if nearest in self._numbered and label[-1].isdigit():
            legal = f"Did you mean `{nearest}`? Its numbers go up to `{nearest}-{MAX_NUMBER}`."
        elif nearest:
            legal = f"Did you mean `{nearest}`?"
        else:
            legal = f"The keys are {listing(self._names.values())}. Put # before a remark."
        return Unreadable(reason, legal, line=line, discreet=True)
