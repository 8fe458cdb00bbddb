"""When an answer is due: first a reminder, then grace, then more waiting or a stand-in."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from pbem.record import times
from pbem.record.game import Game, Wait
from pbem.record.options import DEADLINE_DEFAULTS, Options
from pbem.record.replay import Replay


def setting(options: Options, name: str) -> str:
    return str(options.get(name, DEADLINE_DEFAULTS[name]))


def waiting(
    replay: Replay,
    owed: Sequence[tuple[str, str]],
    before: Game,
    reminded: Collection[str],
    now: datetime,
) -> list[Wait]:
    """The file's `waiting`. A reminder is remembered for as long as its deadline stands."""
    waits = []
    for player, key in owed:
        wait: Wait = {"player": player, "for": key}
        if due := _due(replay, player):
            wait["due"] = times.to_text(due)
            same = (old for old in before.awaited(player) if wait.items() <= old.items())
            wait = next(same, wait)
            if player in reminded and needs_reminder(wait, now):
                wait = {**wait, "reminded": times.to_text(now)}
        waits.append(wait)
    return waits


def needs_reminder(wait: Wait, now: datetime) -> bool:
    return "due" in wait and "reminded" not in wait and times.from_text(wait["due"]) <= now


def grace_ends(options: Options, wait: Wait) -> datetime | None:
    """When the grace ends. It runs from the reminder, so that a late timer shortens nobody's."""
    if "reminded" not in wait:
        return None
    grace = times.span(setting(options, "grace")) or timedelta()
    return times.from_text(wait["reminded"]) + grace


def needs_stand_in(options: Options, wait: Wait, now: datetime) -> bool:
    ends = grace_ends(options, wait)
    wanted = setting(options, "missed") == "stand-in" and wait["for"] != "join"
    return wanted and ends is not None and ends <= now


def awaited_since(replay: Replay, player: str) -> datetime:
    """When a player's time began to run. While they are away, that is still to come."""
    index = replay.index
    seated = replay.record[index.replaced.get(player, 0)]
    starts = index.asked["time"], seated["time"], index.excused.get(player) or seated["time"]
    return max(map(times.from_text, starts))


def _due(replay: Replay, player: str) -> datetime | None:
    allowed = times.span(setting(replay.index.options, "deadline"))
    return awaited_since(replay, player) + allowed if allowed else None
