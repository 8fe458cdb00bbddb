"""`pbem play`."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from pbem.cli.commands import play as command
from pbem.cli.commands.dialogue import Blocks
from pbem.cli.common import GameFile, KeyFile, finish
from pbem.engine.errors import WrongCall
from pbem.reports.media.text import to_text


def play(
    game: GameFile,
    name: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Default: the seat of your key.")
    ] = None,
    key: KeyFile = None,
    web: Annotated[bool, typer.Option("--web", help="Tap the board in your browser.")] = False,
    no_open: Annotated[
        bool, typer.Option("--no-open", help="With --web: only print the address.")
    ] = False,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="With --web. Default: any free one.")
    ] = 0,
) -> None:
    """Be asked for what is due, line by line or in your browser.

    The moderator's answers are played at once; anyone else gets an order to send.

    \b
    Example:
      pbem new game.yaml --me ana --bot ben --bot cy
      pbem play game.yaml --web
    """
    if (no_open or port) and not web:
        raise WrongCall("--no-open and --port go with --web.")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (gives input() line editing and history)
    try:
        if web:
            from pbem.cli.commands.play_web import play_web

            finish(play_web(game, name, key, _say, port=port, browse=not no_open))
        else:
            finish(command.play(game, name, key, _say, input))
    except (EOFError, KeyboardInterrupt):
        again = f"pbem play {game}{' --web' if web else ''}"
        print(f"\nStopped. Every order that was accepted is saved; `{again}` goes on.")


def _say(blocks: Blocks) -> None:
    if blocks:
        print(f"\n{to_text(blocks)}", flush=True)
