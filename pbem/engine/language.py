"""What a player reads, in their language. Outside `speaking` it is all English."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple, Self

if TYPE_CHECKING:
    from gettext import NullTranslations

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "de": "Deutsch", "nl": "Nederlands"}
# By package and language. A browser has no Babel, so the page puts in compiled ones.
catalogues: dict[tuple[str, str], "NullTranslations"] = {}


class _Reader(NamedTuple):
    language: str
    catalogues: Sequence["NullTranslations"]


_NOBODY = _Reader(ENGLISH, ())
_reader = ContextVar("reader", default=_NOBODY)


class Message(str):
    """Text that keeps what it was made from, so that it can be `retold` to another reader.

    Joining or slicing it gives plain text, which stays in its language.
    """

    make: Callable[[], str]

    @classmethod
    def of(cls, make: Callable[[], str]) -> Self:
        message = cls(make())
        message.make = make
        return message

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """A copy for another process is plain text, as `make` cannot be pickled."""
        return str, ("".join(self),)


def retold(text: str) -> str:
    """A message in the present reader's language. Plain text stays as it is."""
    return Message.of(text.make) if isinstance(text, Message) else text


def tr(text: str, /, **places: object) -> str:
    """A whole sentence or label, with `{named}` places. A place may be a message too."""
    return Message.of(lambda: _filled(_found(text, lambda each: each.gettext(text)), places))


def trn(one: str, several: str, count: int, /, **places: object) -> str:
    """As `tr`, in the form that goes with `count`, which is also the place `{count}`."""

    def make() -> str:
        english = one if count == 1 else several
        form = _found(english, lambda each: each.ngettext(one, several, count))
        return _filled(form, {"count": count, **places})

    return Message.of(make)


def trc(context: str, text: str, /, **places: object) -> str:
    """As `tr`, for English words that have several translations, such as a name in each case."""
    return Message.of(lambda: _filled(_found(text, lambda c: c.pgettext(context, text)), places))


def later(text: str) -> str:
    """Marks a constant for the catalogues. `tr` translates it where it is used."""
    return text


def joined(parts: Iterable[object], between: str = " ") -> str:
    """Whole sentences or items in a row, as one message. Empty ones are left out."""
    texts = [part if isinstance(part, str) else str(part) for part in parts]
    return Message.of(lambda: between.join(retold(text) for text in texts if text))


def language() -> str:
    """The present reader's."""
    return _reader.get().language


@contextmanager
def speaking(language: str, *packages: str) -> Iterator[None]:
    """Translate by the catalogues of these packages, and then by pbem's own."""
    wanted = () if language == ENGLISH else (*packages, "pbem")
    token = _reader.set(_Reader(language, [_catalogue(each, language) for each in wanted]))
    try:
        yield
    finally:
        _reader.reset(token)


def compiled(package: str, language: str) -> bytes:
    """The package's `locales/LANGUAGE.po`, as an MO file."""
    from importlib.resources import files

    from babel.messages import mofile, pofile

    with (files(package) / "locales" / f"{language}.po").open("rb") as source:
        mofile.write_mo(result := BytesIO(), pofile.read_po(source))
    return result.getvalue()


def _catalogue(package: str, language: str) -> "NullTranslations":
    from gettext import GNUTranslations

    if (package, language) not in catalogues:
        catalogues[package, language] = GNUTranslations(BytesIO(compiled(package, language)))
    return catalogues[package, language]


def _found(english: str, look_up: Callable[["NullTranslations"], str]) -> str:
    for catalogue in _reader.get().catalogues:
        if (text := look_up(catalogue)) != english:
            return text
    return english


def _filled(text: str, places: Mapping[str, object]) -> str:
    if not places:
        return text
    return text.format_map({k: retold(v) if isinstance(v, str) else v for k, v in places.items()})
