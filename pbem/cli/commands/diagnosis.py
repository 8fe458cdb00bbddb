"""After a crash: find out whether the cause is a game file that does not verify.

Only `verify` proves each step, as that is slow. The other commands take the moderator's signature
for it, so a record that was signed but never played by the rules can break them anywhere.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pbem.record.verify import verify
from pbem.storage.gamefile import read_game_file


def false_record(arguments: Sequence[str]) -> str | None:
    """What is wrong with the first game file among the arguments that does not verify."""
    for path in map(Path, arguments):
        # Most arguments are no game, and whatever stopped the command may stop this too.
        with suppress(Exception):
            if path.is_file() and (
                problems := verify((file := read_game_file(path)).game).problems
            ):
                advice = f"{path} does not verify. Use an earlier copy, and ask the moderator."
                return "\n".join([*file.located(problems[:3]), advice])
    return None
