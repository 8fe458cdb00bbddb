"""`pbem undo`: take back the last step."""

from pathlib import Path

from pbem.cli.commands.arguments import checked_reason
from pbem.referee import corrections
from pbem.runs.desk import open_desk
from pbem.runs.resolve import correct_game
from pbem.runs.result import Result


def undo(path: Path, key: Path | None, why: str, *, force: bool) -> Result:
    with open_desk(path, key) as desk:
        reason = checked_reason(why)
        return correct_game(desk, lambda: corrections.undo(desk.referee, reason, force=force))
