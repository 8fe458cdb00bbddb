"""`pbem validate` and `verify`: is a game file well formed, and does its record hold?"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.common import AsJson, GameFile
from pbem.engine import Block, Text
from pbem.engine.errors import Unusable
from pbem.record import verify as checks
from pbem.record.game import Game
from pbem.reports.findings import on_trust, verified
from pbem.runs.result import Result
from pbem.storage.files import decode
from pbem.storage.gamefile import Malformed, parse_game_file, read_game_bytes, read_game_file
from pbem.storage.git import GitError, Repository
from pbem.storage.keyring import recall_blind
from pbem.web.page.blind_steps import passed_over
from pbem.web.page.verifying import NotVerified, verify_against, verify_file


def validate(path: GameFile) -> Result:
    """Check the file against the schemas and invariants.

    \b
    Example:
      pbem validate game.yaml
    """
    try:
        file = read_game_file(path)
    except Malformed as error:
        return Result([], tuple(error.faults), 1)
    game = file.game
    if problems := checks.record_problems(game) + checks.rule_problems(game):
        return Result([], tuple(file.located(problems)), 1)
    blocks: list[Block] = [Text(f"{path} is valid: it fits the schemas and breaks no invariant.")]
    if checks.chain_problems(game) or not game.is_signed():
        edited = "But it was edited after it was signed. `pbem verify` shows where, and the "
        blocks.append(Text(f"{edited}moderator adopts a changed position with `pbem amend`."))
    return Result(blocks)


def verify(
    path: GameFile,
    against: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An earlier copy that it must continue.")
    ] = None,
    history: Annotated[
        bool, typer.Option("--history", help="Each version in git must continue the one before.")
    ] = False,
    as_json: AsJson = False,
) -> Result:
    """Replay the record, and check all that is in it.

    That is every signature, commitment, draw and move. It needs no key.

    \b
    Example:
      pbem verify game.yaml --against last-week.yaml
    """
    try:
        return _verified(path, against, history)
    except NotVerified as error:
        data = {"ok": False, "problems": error.faults}
        return Result([], (*error.faults, str(error)), error.status, data)


def _verified(path: Path, against: Path | None, history: bool) -> Result:
    game, findings = verify_file(str(path), read_game_bytes(path))
    blocks = verified(game, findings)
    if against:
        blocks.append(verify_against(str(path), game, str(against), read_game_bytes(against)))
    if history:
        fault, count = _history_problem(path, game)
        if fault:
            raise NotVerified(str(path), [fault])
        blocks.append(Text(f"Each of its {count} versions in git continues the one before."))
    data = {
        "ok": True,
        "problems": [],
        "name": game.name,
        "id": game.id,
        "step": game.step,
        "head": game.head,
        "on_trust": on_trust(game, findings),
        "corrections": [{"step": e["step"], "type": e["type"]} for e in findings.on_trust],
    }
    # Only this device knows what it opened, and after the last question it seals nothing more.
    return Result(blocks, (*passed_over(game, recall_blind(game.id)),), data=data)


def _history_problem(path: Path, game: Game) -> tuple[str | None, int]:
    """Why the committed versions do not lead up to `game`, and how many there are."""
    path = path.resolve() if path.is_symlink() else path
    repository = Repository(path.parent)
    earlier, count = None, 0
    try:
        if not repository.exists():
            return f"{path} is not in a git repository. Check a clone of the archive.", 0
        if repository.is_shallow():
            return "This clone is shallow. Run `git fetch --unshallow` first.", 0
        for commit_id, raw in repository.versions(path):
            name = f"{path.name} in commit {commit_id[:10]}"
            version = parse_game_file(name, decode(raw)).game
            if checks.chain_problems(version) or not version.is_signed():
                return f"{name} is not as its moderator signed it.", count
            if earlier and (fault := checks.continuation_problem(version, earlier)):
                return f"{name} does not continue the version before it: {fault}.", count
            earlier, count = version, count + 1
    except (GitError, Unusable) as error:
        return str(error).splitlines()[0], count
    if earlier is None:
        return f"git has no version of {path}. `pbem archive` starts committing it.", 0
    fault = checks.continuation_problem(game, earlier)
    return fault and f"{path} does not continue its last committed version: {fault}.", count


def false_record(arguments: Sequence[str]) -> str | None:
    """What is wrong with the first game file among the arguments that does not verify.

    It is asked after a crash. Only `verify` proves each step, as that is slow. The other commands
    take the signature for it, so a record that was never played by the rules can break them.
    """
    for path in map(Path, arguments):
        # Most arguments are no game, and whatever stopped the command may stop this too.
        with suppress(Exception):
            if path.is_file() and (
                problems := checks.verify((file := read_game_file(path)).game).problems
            ):
                advice = f"{path} does not verify. Use an earlier copy, and ask the moderator."
                return "\n".join([*file.located(problems[:3]), advice])
    return None
