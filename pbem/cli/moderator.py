"""The moderator's commands: resolve, the corrections and the settings."""

from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.common import AsJson, GameFile, KeyFile, Why, finish
from pbem.engine.errors import WrongCall

Name = Annotated[str, typer.Argument(metavar="NAME", help="The player.")]


def address(
    game: GameFile,
    name: Name,
    address: Annotated[
        str | None, typer.Argument(metavar="[ADDRESS]", help="A mail address, or none.")
    ] = None,
    zone: Annotated[
        str | None, typer.Option("--zone", metavar="ZONE", help="The player's time zone.")
    ] = None,
    key: KeyFile = None,
) -> None:
    """Set a seat's mail address or time zone.

    \b
    Example:
      pbem address game.yaml ben ben@example.org --zone Europe/Madrid
    """
    from pbem.cli.commands.address import set_address

    finish(set_address(game, key, name, address, zone))


def archive(
    game: GameFile,
    push: Annotated[
        bool | None, typer.Option("--push/--no-push", help="Push after each commit.")
    ] = None,
    off: Annotated[bool, typer.Option("--off", help="Stop committing.")] = False,
    key: KeyFile = None,
) -> None:
    """Keep the game in git from now on.

    \b
    Example:
      pbem archive game.yaml --push
    """
    from pbem.cli.commands import archive

    finish(archive.set_archive(game, key, on=not off, push=push))


def undo(
    game: GameFile,
    why: Why = "",
    force: Annotated[bool, typer.Option("--force", help="Even across a reveal or a draw.")] = False,
    key: KeyFile = None,
) -> None:
    """Take back the last step, in the open.

    That is a person's last move, with the bots' moves and the draws that followed it.

    \b
    Example:
      pbem undo game.yaml --why "ben's order was a draft"
    """
    from pbem.cli.commands import undo

    finish(undo.undo(game, key, why, force=force))


def amend(game: GameFile, why: Why = "", key: KeyFile = None) -> None:
    """Adopt your edit of the position or the options.

    \b
    Example:
      pbem amend game.yaml --why "we agreed on a deadline"
    """
    from pbem.cli.commands import amend

    finish(amend.amend(game, key, why))


def replace(
    game: GameFile,
    seat: Annotated[str, typer.Argument(metavar="NAME[=ADDRESS]", help="The seat.")],
    player: Annotated[bool, typer.Option("--player", help="For a new key.")] = False,
    plain: Annotated[bool, typer.Option("--plain", help="For plain orders.")] = False,
    bot: Annotated[bool, typer.Option("--bot", help="For a bot.")] = False,
    why: Why = "",
    key: KeyFile = None,
) -> None:
    """Reopen a seat for a new key, player or bot.

    Its key, password and held orders are dropped.

    \b
    Example:
      pbem replace game.yaml ben --player --why "lost his key"
    """
    kinds = [kind for kind, on in {"player": player, "plain": plain, "bot": bot}.items() if on]
    if len(kinds) != 1:
        raise WrongCall("Say who takes the seat, with one of --player, --plain and --bot.")
    from pbem.cli.commands import replace

    finish(replace.replace(game, key, seat, kinds[0], why))


def stand_in(game: GameFile, name: Name, why: Why = "", key: KeyFile = None) -> None:
    """Let the bot answer once for a silent player.

    \b
    Example:
      pbem stand-in game.yaml ben --why "no word for a week"
    """
    from pbem.cli.commands import stand_in

    finish(stand_in.stand_in(game, key, name, why))


def away(
    game: GameFile,
    name: Name,
    until: Annotated[str, typer.Option(metavar="DATE", help="The last day away, or now.")],
    why: Why = "",
    key: KeyFile = None,
) -> None:
    """Hold a player's deadlines.

    \b
    Example:
      pbem away game.yaml ben --until 2027-08-15 --why holiday
    """
    from pbem.cli.commands import away

    finish(away.away(game, key, name, until, why))


def end(game: GameFile, why: Why = "", key: KeyFile = None) -> None:
    """End the game early, with the scores as they stand.

    \b
    Example:
      pbem end game.yaml --why "we all agreed to stop"
    """
    from pbem.cli.commands import end

    finish(end.end(game, key, why))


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
    from pbem.cli.commands import resolve

    finish(resolve.resolve(game, paths or [], key, dry=dry_run), as_json)
