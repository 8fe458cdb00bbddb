"""Notes: table talk and absences. They are sealed as choices of no round, and entered at once."""

import re
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from pbem.engine import Choice, Illegal, Json, OrderError, Rules, Unreadable, words
from pbem.engine.language import later, tr
from pbem.orders.absence import end_of_absence
from pbem.orders.keys import Keys, unnumbered
from pbem.orders.rows import plain
from pbem.orders.shared_words import spellings
from pbem.record import times

if TYPE_CHECKING:  # It imports the seals, which a plain seat's page does not load.
    from pbem.record.index import Index

NOTES = ("say", "away")
LONGEST_TALK = 1000
LONGEST_ABSENCE = timedelta(days=60)
MOST_NOTES = 20
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
# Every link to the page has its format's number and then zlib's header, however it was escaped.
_LINK = re.compile(r"\d-(?:2D)?eP[k-n]")
_SECRET_KEY = re.compile(r"PBEM-SECRET-KEY-\d|\b(?=[a-z]{0,51}[2-7])[a-z2-7]{52}\b")
# A line that lost its break, unlike `thanks to our moderator: well done`.
_OTHER_NOTE = re.compile(
    r"(?i)(?<!\bthe )(?<!\bour )(?:{}) ?:|(?:{}) ?: ?(?:\d|{})".format(
        *("|".join(spellings(word)) for word in ("moderator", "away", "until"))
    )
)


def moves_in(choices: Iterable[Choice]) -> list[Choice]:
    return [choice for choice in choices if choice.key not in NOTES]


def read_note(key: str, given: Json, now: datetime | None = None) -> Choice:
    if not isinstance(given, str):
        raise Unreadable(tr("This must be one line of text."), key=key, discreet=True)
    if key == "away":
        return Choice(0, key, end_of_absence(given, now))
    text = plain_text(given)
    if not 0 < len(text) <= LONGEST_TALK:
        legal = tr("Table talk is 1 to {limit} characters.", limit=LONGEST_TALK)
        raise Illegal(tr("This is too long, or empty."), legal, key=key, discreet=True)
    return Choice(0, key, text)


def is_well_formed(choice: Choice) -> bool:
    try:
        return read_note(choice.key, choice.value) == choice
    except OrderError:
        return False


def is_repeated(index: "Index", player: str, note: Choice) -> bool:
    return bool(note.value == (index.last_said if note.key == "say" else index.away).get(player))


def check_limits(index: "Index", player: str, note: Choice, now: datetime) -> None:
    if index.notes_since_step[player] >= MOST_NOTES:
        said = later("{player} has sent {limit} notes since the last move, which is the limit.")
        reason = tr(said, player=player, limit=MOST_NOTES)
        raise Illegal(reason, tr("Send the order without this line."), discreet=True)
    check_absence(note, now)
    if what := credential_in(note.value):
        raise secret_in_talk(what)


def check_absence(note: Choice, now: datetime) -> None:
    if note.key == "away" and times.from_text(note.value) > now + LONGEST_ABSENCE:
        reason = tr("That is more than {days} days from now.", days=LONGEST_ABSENCE.days)
        raise Illegal(reason, tr("Ask the moderator for a longer absence."), discreet=True)


def plain_text(text: str) -> str:
    """One line, with nothing that a terminal or a header would act on."""
    # The zero-width joiner is not printable, but emoji and some scripts need it.
    kept = (char if char.isprintable() or char in "\u200c\u200d" else " " for char in text)
    return " ".join("".join(kept).split())


def credential_in(text: str, game_name: str = "") -> str:
    """What the text has that would let its reader act for a player, if anything."""
    if _SECRET_KEY.search(text):
        return tr("a secret key")
    if _LINK.search("".join(text.split())):
        return tr("a player's own link")
    tag = rf"\[{re.escape(game_name)} [a-z2-7]{{10}}\]"
    return tr("a seat's password") if re.search(tag, text) else ""


def check_talk(rules: Rules, game_name: str, talk: str) -> None:
    """Refuse talk with a choice, a mail address, a link, a password or a key in it."""
    text = plain(talk)
    if what := credential_in(text, game_name):
        raise secret_in_talk(what)
    if _holds_a_choice(rules, text, rules.keys):
        legal = tr("Put each choice on a line of its own.")
        raise secret_in_talk(tr("what looks like a choice"), legal)
    if inner := _OTHER_NOTE.search(text):
        key = inner[0].partition(":")[0].strip().lower()
        raise secret_in_talk(f"`{key}:`", tr("Put `{key}:` on a line of its own.", key=key))
    if _ADDRESS.search(text):
        raise secret_in_talk(tr("a mail address"))


def check_message(rules: Rules, message: str) -> None:
    """Refuse words for the moderator with a choice in them. They may speak of a turn's lines."""
    if what := credential_in(message):
        reason = tr("The moderator may be playing, and this has {what} in it.", what=what)
        raise Illegal(reason, tr("Send it again without that."), key="moderator", discreet=True)
    secret = [key for key in rules.keys if key not in rules.numbered_keys]
    if _holds_a_choice(rules, plain(message), secret):
        reason = tr(
            "The moderator may be playing, and this has what looks like a secret choice in it."
        )
        legal = tr("Put each choice on a line of its own, or leave it out.")
        raise Illegal(reason, legal, key="moderator", discreet=True)


def could_be_a_choice(rules: Rules, message: str) -> bool:
    """Whether it has a small number or a word of the game, other than a player's name."""
    keys = Keys((), names=rules.reserved)
    return any(keys.are_game_words(w) for w in words(message) if w.isalpha() or len(w) < 5)


def secret_in_talk(what: str, legal: str = "") -> OrderError:
    reason = tr("Table talk is public for good, and this has {what} in it.", what=what)
    return Illegal(reason, legal or tr("Send it again without that."), key="say", discreet=True)


def _holds_a_choice(rules: Rules, text: str, among: Collection[str]) -> bool:
    """Whether a line that lost its break is in the text: a key, and then the game's words."""
    keys = Keys.of(rules)
    for colon in re.finditer(r"[*_\"' ]*[:=]", text):
        before, after = text[: colon.start()], text[colon.end() :]
        key, _ = keys.ending(before) or ("", 0)
        # A slip in a secret choice, or in its key, hides nothing from the table.
        if key in among and key not in rules.numbered_keys:
            return True
        key = key or keys.misspelled(before.rpartition(" ")[2]) or ""
        if unnumbered(key) in among and any(keys.game_words(after)[:1]):
            return True
    clause = re.split(r"[,.;!?] (?!\d)", text)[-1]
    key, value = keys.leading(clause) or ("", ())
    return key in among and bool(value) and clause[-1].isalnum() and keys.are_game_words(clause)
