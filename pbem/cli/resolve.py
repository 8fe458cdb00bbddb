"""`pbem resolve`."""

from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.common import AsJson, GameFile, KeyFile, finish
from pbem.desk import resolve as desk


def resolve(
    game: GameFile,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...",
            readable=False,
            help="Orders, mails, or folders of them. Default: orders/ beside the game.",
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Write nothing, and stop before a reveal or a draw.")
    ] = False,
    key: KeyFile = None,
    as_json: AsJson = False,
) -> None:
    """Take in orders and advance as far as they allow.

    Files in a folder are moved to done/ or refused/ inside it.

    \b
    Example:
      pbem resolve game.yaml orders/
    """
    finish(desk.resolve(game, paths or [], key, dry=dry_run), as_json)
