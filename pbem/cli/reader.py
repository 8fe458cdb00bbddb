"""Commands for anyone who has the game file."""

from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.common import AsJson, GameFile, finish

At = Annotated[int | None, typer.Option(metavar="N", help="The position after step N.")]


def show(game: GameFile, at: At = None, as_json: AsJson = False) -> None:
    """Show the position, and who is awaited for what.

    \b
    Example:
      pbem show game.yaml
    """
    from pbem.cli.commands import show

    finish(show.show(game, at), as_json)


def log(
    game: GameFile,
    round: Annotated[int | None, typer.Option(metavar="N", help="Only this round.")] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only this player.")] = None,
    steps: Annotated[bool, typer.Option("--steps", help="Number the steps, for --at.")] = False,
) -> None:
    """Tell the game so far.

    \b
    Example:
      pbem log game.yaml --round 3 --player ana
    """
    from pbem.cli.commands import log

    finish(log.log(game, round, player, steps=steps))


def render(
    game: GameFile,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help=".svg or .png.")],
    at: At = None,
) -> None:
    """Draw the board as a picture.

    \b
    Example:
      pbem render game.yaml -o board.png
    """
    from pbem.cli.commands import render

    finish(render.render(game, output, at))


def validate(game: GameFile) -> None:
    """Check the file against the schemas and invariants.

    \b
    Example:
      pbem validate game.yaml
    """
    from pbem.cli.commands import validate

    finish(validate.validate(game))


def verify(
    game: GameFile,
    against: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An earlier copy that it must continue.")
    ] = None,
    history: Annotated[
        bool, typer.Option("--history", help="Each version in git must continue the one before.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Replay the record, and check all that is in it.

    That is every signature, commitment, draw and move. It needs no key.

    \b
    Example:
      pbem verify game.yaml --against last-week.yaml
    """
    from pbem.cli.commands import verify

    finish(verify.verify(game, against, history=history), as_json)


def publish(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="GAME... DIR", help="Game files, then the site's folder.", readable=False
        ),
    ],
) -> None:
    """Write web pages that step through games.

    They need no server. Games that are in the site already stay in it.

    \b
    Example:
      pbem publish game.yaml site
    """
    from pbem.cli.commands import publish

    finish(publish.publish(paths[:-1], paths[-1]))
