"""`pbem page` and `pbem link`."""

from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.common import GameFile, KeyFile, finish


def page(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write it.")],
    runtime: Annotated[
        str | None,
        typer.Option(
            metavar="FOLDER", help="Pyodide's folder or URL, beside @noble. Default: download."
        ),
    ] = None,
) -> None:
    """Write the page on which players tap their moves, for any static host.

    \b
    Example:
      pbem page site/play
      pbem set game.yaml page=https://example.org/play/
    """
    from pbem.cli.commands import page

    finish(page.page(folder, runtime))


def link(
    game: GameFile,
    name: Annotated[str, typer.Option("--as", metavar="NAME", help="Whose link to print.")],
    key: KeyFile = None,
) -> None:
    """Print a player's "Make your move" link. It holds their password.

    \b
    Example:
      pbem link game.yaml --as ana
    """
    from pbem.cli.commands import link

    finish(link.link(game, name, key))
