"""`pbem verify`: prove a game's record, and that it continues earlier copies."""

from pathlib import Path

from pbem.engine import Text
from pbem.engine.errors import Unusable
from pbem.record import verify as checks
from pbem.record.game import Game
from pbem.reports.findings import on_trust, verified
from pbem.runs.result import Result
from pbem.storage.encoding import decode
from pbem.storage.gamefile import parse_game_file, read_game_bytes
from pbem.storage.git import GitError, Repository
from pbem.storage.keyring import recall_blind
from pbem.web.player.blind_file import passed_over
from pbem.web.verifier.checks import NotVerified, verify_against, verify_file


def verify(path: Path, against: Path | None, *, history: bool) -> Result:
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
