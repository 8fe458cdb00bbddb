"""`pbem timer`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from pbem.cli.commands import timer as command
from pbem.cli.common import finish
from pbem.engine.errors import WrongCall


def timer(
    action: Annotated[
        Literal["install", "status", "remove"] | None,
        typer.Argument(metavar="install|status|remove", help="Default: status."),
    ] = None,
    folder: Annotated[
        Path, typer.Argument(metavar="[FOLDER]", help="The games' folder.", readable=False)
    ] = Path(),
    every: Annotated[
        str | None, typer.Option(metavar="TIME", help="From 1m to 1h. Default: 5m.")
    ] = None,
    show: Annotated[
        bool, typer.Option("--print", help="Show what would be installed, and change nothing.")
    ] = False,
    system: Annotated[
        Literal["systemd", "cron", "launchd", "windows"] | None,
        typer.Option(help="Default: this system's own scheduler."),
    ] = None,
) -> None:
    """Have the system run `pbem mail` for a folder's games.

    `install` first tries the logins as the timer will. Status 4: the games are not being served.

    \b
    Example:
      pbem timer install --every 5m
      pbem timer status
      pbem timer install --print --system launchd
    """
    if action == "install" or (show and action is None):
        finish((command.show if show else command.install)(folder, every or "5m", system))
    if show or every:
        raise WrongCall("--every and --print go with `pbem timer install`.")
    finish((command.remove if action == "remove" else command.status)(folder, system))
