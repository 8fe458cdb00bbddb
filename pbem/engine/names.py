"""Names as people type them: case, accents, spaces and hyphens make no difference."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache

from pbem.engine.language import joined, tr, trn

_WORD = re.compile(r"[^\W_]+")


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    """The runs of letters and digits in `text`, in lower case and without accents."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text)
        text = "".join(char for char in decomposed if not unicodedata.combining(char))
    return tuple(_WORD.findall(text.casefold()))


def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    return "".join(words(text))


def spelt_out(text: str) -> str:
    """As German is typed without its umlauts: Jürgen is Juergen."""
    return re.sub("(?i)(?<=[aou])\u0308", "e", unicodedata.normalize("NFD", text))


def listing(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    texts = [item if isinstance(item, str) else str(item) for item in items]
    if len(texts) < 2:
        return texts[0] if texts else ""
    others, final = joined(texts[:-1], ", "), texts[-1]
    if last == "and":
        return tr("{others} and {last}", others=others, last=final)
    if last == "or":
        return tr("{others} or {last}", others=others, last=final)
    return joined([others, last, final])


def quantity(count: int, noun: str) -> str:
    """`1 point`, `2 points`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


class Lexicon:
    """A set of ids, each known by its own spelling and by any aliases."""

    def __init__(self, ids: Iterable[str], aliases: Mapping[str, Iterable[str]] = {}) -> None:
        self.ids = tuple(ids)
        given = [
            (spelling, name) for name in self.ids for spelling in (name, *aliases.get(name, ()))
        ]
        self._spellings = {fold(spelt_out(spelling)): name for spelling, name in given}
        self._spellings |= {fold(spelling): name for spelling, name in given}
        self._longest = max(map(len, self._spellings), default=0)

    def find(self, text: str) -> str | None:
        return self._spellings.get(fold(text)) or self._spellings.get(fold(spelt_out(text)))

    def find_at(self, tokens: Sequence[str], start: int) -> tuple[str, int] | None:
        """The longest name that `words` output spells from `start`, and the index after it."""
        found = None
        spelling = ""
        for end in range(start, len(tokens)):
            spelling += tokens[end]
            if len(spelling) > self._longest:
                break
            if spelling in self._spellings:
                found = self._spellings[spelling], end + 1
        return found

    def nearest(self, text: str) -> str | None:
        """The id that `text` most looks like, to suggest but never to play."""
        close = get_close_matches(fold(text)[:60], self._spellings, n=1)
        return self._spellings[close[0]] if close else None


def victory(winners: Sequence[str], points: int) -> str:
    names = listing(winners)
    if len(winners) > 1:
        return trn(
            "{names} share the win with {count} point",
            "{names} share the win with {count} points",
            points,
            names=names,
        )
    return trn(
        "{names} wins with {count} point", "{names} wins with {count} points", points, names=names
    )
