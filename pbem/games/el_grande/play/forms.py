"""The forms that a special action takes in a turn."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import TypedDict

from pbem.engine import Json

# The items of a special action. `from` is a keyword, so those that have it cannot be classes.
Move = TypedDict("Move", {"count": int, "owner": str, "from": str, "to": str})
Removal = TypedDict("Removal", {"owner": str, "from": str})


class Placing(TypedDict):
    count: int
    to: str


class Scoreboard(TypedDict):
    scoreboard: list[int]
    to: str


# `yes`, `no` or an area; areas to score; recruits; or the items above.
Special = str | list[str] | dict[str, int] | list[Move] | list[Placing] | list[Removal] | Scoreboard


def form(special: Special) -> str:
    """The shape of a structured special, which does not depend on the card."""
    if isinstance(special, str):
        return special if special in ("yes", "no") else "area"
    if isinstance(special, dict):
        return "scoreboard" if "scoreboard" in special else "recruits"
    if isinstance(special[0], str):
        return "areas"
    if "from" not in special[0]:
        return "placings"
    return "moves" if "to" in special[0] else "removals"


def grouped(steps: Sequence[Json]) -> list[Json]:
    """Moves or placings, with each run of alike ones as one."""
    return [{**step, "count": step["count"] * len(list(run))} for step, run in groupby(steps)]


def written(shape: str, steps: Sequence[Json]) -> Json:
    """The special of this form that has these steps."""
    match shape:
        case "moves" | "placings":
            return grouped(steps)
        case "recruits":
            return dict(Counter(source for step in steps for source in step))
        case "area" | "scoreboard":
            return steps[0]
    return list(steps)
