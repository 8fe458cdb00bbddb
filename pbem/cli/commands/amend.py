"""`pbem amend`: adopt the moderator's edit of the position or the options."""

from pathlib import Path

from pbem.cli.commands.arguments import checked_reason
from pbem.engine.errors import PbemError, Unusable
from pbem.record.verify import chain_problems, record_problems, rule_problems
from pbem.referee import corrections
from pbem.runs.desk import Desk, lock_game, moderator_key
from pbem.runs.result import Result
from pbem.runs.saving import finish_run
from pbem.storage import journal
from pbem.storage.gamefile import RECOVER, read_game_file


def amend(path: Path, key: Path | None, why: str) -> Result:
    with lock_game(path) as path:
        file = read_game_file(path)
        edited = file.game
        if problems := record_problems(edited) or chain_problems(edited):
            raise Unusable("\n".join([*file.located(problems), RECOVER]))
        signed = corrections.as_signed(edited)
        if not signed.is_signed():
            raise Unusable(
                f"Only `position` and `options` can be amended, but more was edited.\n{RECOVER}"
            )
        if problems := rule_problems(edited):
            lines = [
                *file.located(problems),
                "Nothing was adopted. Mend the file, and amend again.",
            ]
            raise PbemError("\n".join(lines))
        desk = Desk(path, signed, file.text, moderator_key(signed, path, key))
        desk.check_age()
        journal.recover(desk.folder, signed.data["signature"])
        corrections.amend(
            desk.referee, edited.position, edited.data["options"], checked_reason(why)
        )
        return finish_run(desk)
