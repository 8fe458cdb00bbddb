"""`pbem end`: end a game early."""

from pathlib import Path

from pbem.cli.commands.arguments import checked_reason
from pbem.referee import corrections
from pbem.runs.desk import open_desk
from pbem.runs.result import Result
from pbem.runs.saving import finish_run


def end(path: Path, key: Path | None, why: str) -> Result:
    with open_desk(path, key) as desk:
        corrections.end(desk.referee, checked_reason(why))
        return finish_run(desk)
