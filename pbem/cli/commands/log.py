"""`pbem log`: the game so far, in sentences."""

from pathlib import Path

from pbem.cli.commands.arguments import moments_until
from pbem.engine import Block, Text
from pbem.engine.errors import WrongCall
from pbem.reports import status
from pbem.reports.story import story
from pbem.runs.result import Result
from pbem.storage.gamefile import open_game


def log(path: Path, round: int | None, name: str | None, *, steps: bool) -> Result:
    game = open_game(path)
    player = game.seat_named(name) if name else None
    moments = [m for m in moments_until(game, None) if round in (None, m.before["round"])]
    if not moments:
        raise WrongCall(
            f"Nothing has happened in round {round}. Round {game.position['round']} is the last."
        )
    blocks: list[Block] = []
    if steps:
        for moment in moments:
            if told := story(game, [moment], player):
                blocks += [Text(f"Step {moment.entry['step']}:"), *told]
    else:
        blocks += story(game, moments, player)
    if round is None:
        blocks += status.waiting(game, None)
    return Result(blocks)
