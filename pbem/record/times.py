"""Times are kept as UTC text, and lengths of time as `48h` or `3d`."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

_SPAN = re.compile(r"([1-9][0-9]{0,3})([hd])")


def to_text(moment: datetime) -> str:
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def to_exact_text(moment: datetime) -> str:
    """With microseconds, to tell apart two orders that were sealed in the same second."""
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="microseconds") + "Z"


def after(now: datetime, earlier: Iterable[str]) -> str:
    """`now` exactly, or if a clock was put back, just later than all the `earlier` times: a
    correction must not look older than its original."""
    return to_exact_text(max([now, *(from_text(t) + timedelta(microseconds=1) for t in earlier)]))


def from_text(text: str) -> datetime:
    """ISO 8601, in UTC unless it has an offset. Raises ValueError."""
    moment = datetime.fromisoformat(text.strip())
    if not 1970 < moment.year < 9000:
        raise ValueError(text)
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def end_of(text: str) -> datetime:
    """As `from_text`, but a bare date lasts until that day ends."""
    moment = from_text(text)
    return moment + timedelta(hours=23, minutes=59) if len(text.strip()) <= 10 else moment


def span(text: str) -> timedelta | None:
    found = _SPAN.fullmatch(text)
    return timedelta(hours=int(found[1]) * (24 if found[2] == "d" else 1)) if found else None
