"""`pbem away`: hold a player's deadlines."""

from pathlib import Path

from pbem.cli.commands.arguments import checked_reason
from pbem.engine.errors import WrongCall
from pbem.record import times
from pbem.referee import corrections
from pbem.runs.desk import open_desk
from pbem.runs.result import Result
from pbem.runs.saving import finish_run


def away(path: Path, key: Path | None, name: str, until: str, why: str) -> Result:
    with open_desk(path, key) as desk:
        try:
            back = desk.now if until == "now" else times.end_of(until)
        except (ValueError, OverflowError):
            raise WrongCall("Give --until a date like 2027-01-05, a time, or `now`.") from None
        if back < desk.now:
            raise WrongCall(f"{until} is past. To end an absence, use --until now.")
        corrections.away(desk.referee, desk.game.seat_named(name), back, checked_reason(why))
        return finish_run(desk)
