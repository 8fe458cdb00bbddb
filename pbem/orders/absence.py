"""The end of an absence, as people write it: `2027-01-03`, `3 January`, `bis Sonntag`."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from pbem.engine import Ambiguous, Choice, Unreadable, fold, words
from pbem.engine.language import later, tr
from pbem.engine.names import spelt_out
from pbem.orders.shared_words import WORDS, spellings
from pbem.record import times

# `away: no` is an absence that ended long ago.
_BACK = "1971-01-01T00:00:00Z"
_AWAY = spellings("away", "holiday", "holidays", "vacation", "abroad", "travelling", "offline")
_AWAY.add("until")  # `bis morgen` and `tot zondag` are only farewells
_UNTIL = spellings("until", "till")
_FILLERS = _UNTIL | spellings("til", "through", "to", "the", "of")
_SOON = dict.fromkeys(spellings("today"), 0) | dict.fromkeys(spellings("tomorrow"), 1)
_LONGEST_DATE = 5
_ENGLISH = {
    "weekdays": "monday mon, tuesday tue, wednesday wed, thursday thu, friday fri, saturday sat, "
    "sunday sun",
    "months": "jan, feb, mar, apr, may, jun, jul, aug, sep, oct, nov, dec",
}
_WEEKDAYS, _MONTHS = (
    {
        fold(spelling): number
        for known in (_ENGLISH, *WORDS.values())
        for number, names in enumerate(known[kind].split(", "))
        for name in names.split()
        for spelling in (name, spelt_out(name))
    }
    for kind in _ENGLISH
)
_NAMED = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_FORMS = (*_NAMED, "%d %m %Y", "%m %d %Y", "%Y %m %d")
_LEGAL = later("Write the last day away, as `3 January`, or `away: no` once you are back.")


def end_of_absence(text: str, now: datetime | None) -> str:
    """A day with no year is the next such day; with no `now`, only ISO 8601 is read."""
    if fold(text) in spellings("no", "none", "back", "off"):
        return _BACK
    with suppress(ValueError):
        return times.to_text(times.end_of(re.sub(rf"(?i)^({'|'.join(_UNTIL)})\s+", "", text)))
    days = _days(text[:100], now.astimezone(UTC).date()) if now else set()
    if len(days) > 1:
        reason = tr("The day and the month may be either way round.")
        raise Ambiguous(reason, tr(_LEGAL), key="away", discreet=True)
    if not days:
        raise Unreadable(tr("This is not a date."), tr(_LEGAL), key="away", discreet=True)
    return _end_of(days.pop())


def absence_in(sentence: str, now: datetime) -> Choice | None:
    """The absence that a sentence seems to announce: it has a word for one, and a date."""
    tokens, today = words(sentence[:300].replace("t/m", "tot")), now.astimezone(UTC).date()
    if _AWAY.isdisjoint(tokens):
        return None
    # The word comes last in `bis Sonntag im Urlaub`.
    start = next(index for index, word in enumerate(tokens) if word in _AWAY or word in _UNTIL)
    # The last date is the end of a span, and its longest spelling has the month or the year.
    for end in range(len(tokens), start, -1):
        for first in range(max(end - _LONGEST_DATE, start), end):
            if len(days := _days(" ".join(tokens[first:end]), today)) == 1:
                return Choice(0, "away", _end_of(days.pop()))
    return None


def _end_of(day: date) -> str:
    return times.to_text(times.end_of(day.isoformat()))


def _days(text: str, today: date) -> set[date]:
    """Every day that the text can mean."""
    spaced = re.sub(r"(?i)(?<=\d)(st|nd|rd|th)\b|(?<=\d)(?=[a-z])|(?<=sep)t\b", " ", text)
    tokens = [word for word in words(spaced.replace("t/m", "")) if word not in _FILLERS]
    first, is_alone = tokens[0] if tokens else "", len(tokens) == 1
    if is_alone and first in _SOON:
        return {today + timedelta(days=_SOON[first])}
    weekday = [_WEEKDAYS[first]] if first in _WEEKDAYS else []
    # With no date after them, `so` and `do` are just words.
    if weekday and is_alone and len(first) > 2:
        # On a Friday, `Friday` may be today or in a week.
        ahead = (weekday[0] - today.weekday()) % 7
        return {today + timedelta(days=ahead)} if ahead else set()
    months = _ENGLISH["months"].split(", ")
    rest = " ".join(months[_MONTHS[w]] if w in _MONTHS else w for w in tokens[len(weekday) :])
    days = {_parsed(rest, form) or _next(rest, form, today) for form in _FORMS}
    return {day for day in days if day and weekday in ([], [day.weekday()])}


def _next(text: str, form: str, today: date) -> date | None:
    days = (_parsed(f"{text} {year}", form) for year in (today.year, today.year + 1))
    return next((day for day in days if day and day >= today), None)


def _parsed(text: str, form: str) -> date | None:
    try:
        day = datetime.strptime(text, form).replace(tzinfo=UTC).date()
    except ValueError:
        return None
    return day if 1970 < day.year < 9000 else None
