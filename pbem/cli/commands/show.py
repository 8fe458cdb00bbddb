"""`pbem show`: the position, and who is awaited."""

from pathlib import Path

from pbem.cli.commands.arguments import moments_until
from pbem.engine import Heading
from pbem.reports import status
from pbem.runs.result import Result
from pbem.storage.gamefile import open_game


def show(path: Path, at: int | None) -> Result:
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
