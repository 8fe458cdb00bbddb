"""Notes: table talk and absences. They are sealed as choices of no round, and entered at once."""

from datetime import datetime, timedelta

from pbem.engine import Choice, Illegal, Json, OrderError, Unreadable
from pbem.orders.absence import end_of_absence
from pbem.record import times
from pbem.record.index import Index

NOTES = ("say", "away")
LONGEST_TALK = 1000
LONGEST_ABSENCE = timedelta(days=60)
MOST_NOTES = 20


def read_note(key: str, given: Json, now: datetime | None = None) -> Choice:
    if not isinstance(given, str):
        raise Unreadable("This must be one line of text.", key=key, discreet=True)
    if key == "away":
        return Choice(0, key, end_of_absence(given, now))
    text = plain_text(given)
    if not 0 < len(text) <= LONGEST_TALK:
        legal = f"Table talk is 1 to {LONGEST_TALK} characters."
        raise Illegal("This is too long, or empty.", legal, key=key, discreet=True)
    return Choice(0, key, text)


def is_well_formed(choice: Choice) -> bool:
    try:
        return read_note(choice.key, choice.value) == choice
    except OrderError:
        return False


def is_repeated(index: Index, player: str, note: Choice) -> bool:
    return bool(note.value == (index.last_said if note.key == "say" else index.away).get(player))


def check_limits(index: Index, player: str, note: Choice, now: datetime) -> None:
    if index.notes_since_step[player] >= MOST_NOTES:
        reason = f"{player} has sent {MOST_NOTES} notes since the last move, which is the limit."
        raise Illegal(reason, "Send the order without this line.", discreet=True)
    check_absence(note, now)


def check_absence(note: Choice, now: datetime) -> None:
    if note.key == "away" and times.from_text(note.value) > now + LONGEST_ABSENCE:
        reason = f"That is more than {LONGEST_ABSENCE.days} days from now."
        raise Illegal(reason, "Ask the moderator for a longer absence.", discreet=True)


def plain_text(text: str) -> str:
    """One line, with nothing that a terminal or a header would act on."""
    # The zero-width joiner is not printable, but emoji and some scripts need it.
    kept = (char if char.isprintable() or char in "\u200c\u200d" else " " for char in text)
    return " ".join("".join(kept).split())
