"""`pbem set`."""

from typing import Annotated

import typer

from pbem.cli.commands.settings import set_settings
from pbem.cli.common import GameFile, KeyFile, finish


def set(
    game: GameFile,
    settings: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KEY=VALUE]...", help="KEY=none removes a setting."),
    ] = None,
    key: KeyFile = None,
) -> None:
    """Change a game's private settings, or list them.

    \b
    moderator=ADDRESS  Where you are mailed what needs you.
    greeting=TEXT      Your own words, at the top of the invitation.
    page=URL           Where you host the page that players tap their moves on.
    publish=DIR        A replay site that each run keeps up to date.
    site=URL           Where you host that site, for a link in the letters.
    download=URL       Where a player with a key gets pbem: a wheel, or a git repository.

    \b
    Example:
      pbem set game.yaml moderator=me@example.org publish=site
    """
    finish(set_settings(game, key, settings or []))
