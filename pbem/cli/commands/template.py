"""`pbem template`: an order to fill in."""

from pathlib import Path

from pbem.cli.commands.arguments import write_output
from pbem.engine import Fixed, Text
from pbem.reports.template import template as template_text
from pbem.runs.result import Result
from pbem.storage.gamefile import open_game


def template(path: Path, name: str, output: Path | None) -> Result:
    game = open_game(path)
    text = template_text(game, game.seat_named(name))
    if output is None:
        return Result([Fixed([text])])
    write_output(output, f"{text}\n".encode(), path)
    return Result([Text(f"Fill in {output}. `pbem check {path} {output}` says what it would do.")])
