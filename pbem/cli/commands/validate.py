"""`pbem validate`: a game file against the schemas and invariants."""

from pathlib import Path

from pbem.engine import Block, Text
from pbem.record import verify as checks
from pbem.runs.result import Result
from pbem.storage.gamefile import Malformed, read_game_file


def validate(path: Path) -> Result:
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
