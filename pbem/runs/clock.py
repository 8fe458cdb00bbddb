"""The time, and time zones."""

import os
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo

from pbem.engine.errors import WrongCall
from pbem.record import times


def now() -> datetime:
    given = os.environ.get("PBEM_NOW")
    try:
        return times.from_text(given) if given else datetime.now(UTC)
    except (ValueError, OverflowError):
        raise WrongCall(
            "PBEM_NOW is not a time. Set it like 2027-01-05T18:00Z, or unset it."
        ) from None


def time_zone(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise WrongCall(f"There is no time zone {name}. Name one like Europe/Madrid.") from None


def saved_at(modified_ns: int) -> datetime:
    """A file's time of saving. The disk knows nothing of PBEM_NOW, so with that it is now."""
    saved = datetime.fromtimestamp(max(modified_ns, 0) // 10**9, UTC)
    return now() if os.environ.get("PBEM_NOW") else min(saved, now())
