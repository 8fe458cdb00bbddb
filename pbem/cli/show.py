"""`pbem show` and `log`: the position, and the game so far."""

from typing import Annotated

import typer

from pbem.cli.common import AsJson, At, GameFile
from pbem.engine import Block, Heading, Text
from pbem.engine.errors import WrongCall
from pbem.record.game import Game
from pbem.record.replay import Moment, moments_of
from pbem.reports import status
from pbem.reports.story import story
from pbem.runs.result import Result
from pbem.storage.gamefile import open_game


def show(path: GameFile, at: At = None, as_json: AsJson = False) -> Result:
    """Show the position, and who is awaited for what.

    \b
    Example:
      pbem show game.yaml
    """
    game = open_game(path)
    if at is None:
        data = {name: value for name, value in game.data.items() if name not in ("held", "record")}
        blocks = [*status.board(game), *status.waiting(game, None), status.seals(game)]
        return Result([Heading(status.title(game)), *blocks], data=data)
    moment = moments_until(game, at)[-1]
    title = f"{game.name}: round {moment.position['round']}, after step {at} of {game.step}"
    data = {name: game.data[name] for name in ("format", "name", "id", "rules")}
    data |= {"step": at, "head": moment.entry["hash"], "position": moment.position}
    return Result([Heading(title), *moment.rules.show(moment.position)], data=data)


def moments_until(game: Game, step: int | None) -> list[Moment]:
    """The record replayed to the step that `--at` names, or to its end."""
    if step is not None and not 0 <= step <= game.step:
        raise WrongCall(f"--at takes a step from 0 to {game.step}. `pbem log --steps` lists them.")
    return list(moments_of(game.rule_set, game.record[: None if step is None else step + 1]))


def log(
    path: GameFile,
    round: Annotated[int | None, typer.Option(metavar="N", help="Only this round.")] = None,
    name: Annotated[
        str | None, typer.Option("--player", metavar="NAME", help="Only this player.")
    ] = None,
    steps: Annotated[bool, typer.Option("--steps", help="Number the steps, for --at.")] = False,
) -> Result:
    """Tell the game so far.

    \b
    Example:
      pbem log game.yaml --round 3 --player ana
    """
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
