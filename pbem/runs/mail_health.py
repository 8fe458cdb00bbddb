"""What `pbem mail` notes for a whole folder: its last good fetches, and whether mail is down."""

import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from pbem.record import times
from pbem.reports.status import when
from pbem.storage.files import write_atomically

Way = Literal["fetch", "send"]


class Outage(NamedTuple):
    since: str
    why: str


class Health(NamedTuple):
    fetched: dict[str, str]  # by the game's name
    down: dict[Way, Outage]
    mentioned: dict[str, list[str]]  # by topic, what is said only once

    def lines(self) -> list[str]:
        last = max(self.fetched.values(), default=None)
        fetch = f"Mail was last fetched on {when(last)}." if last else "No mail was fetched yet."
        return [fetch, *self.outages()]

    def outages(self) -> list[str]:
        ways: dict[Outage, list[str]] = {}
        for way, outage in self.down.items():
            ways.setdefault(outage._replace(since=when(outage.since)), []).append(way)
        return [
            f"Mail is down. Since {since}, every try to {' or '.join(failing)} has failed. {why}"
            for (since, why), failing in ways.items()
        ]

    def note(self, way: Way, failure: Exception | None, now: datetime) -> None:
        before = self.down.pop(way, None)
        if failure:
            self.down[way] = Outage(before.since if before else times.to_text(now), str(failure))

    def news(self, topic: str, lines: Mapping[str, str]) -> tuple[str, ...]:
        """The lines whose key was not there the last time: a timer mails all that it prints."""
        said = self.mentioned.pop(topic, [])
        if lines:
            self.mentioned[topic] = list(lines)
        return tuple(line for key, line in lines.items() if key not in said)

    def save(self, folder: Path) -> None:
        # No order depends on it, and runs that share a folder do not wait for each other.
        with suppress(OSError):
            write_atomically(_path(folder), json.dumps(self._asdict()).encode(), private=True)


def mail_health(folder: Path) -> Health:
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        data = json.loads(_path(folder).read_bytes())
        down = {way: Outage(*outage) for way, outage in data["down"].items()}
        return Health(dict(data["fetched"]), down, dict(data["mentioned"]))
    return Health({}, {}, {})


def _path(folder: Path) -> Path:
    return folder / "private" / "mail-health.json"
