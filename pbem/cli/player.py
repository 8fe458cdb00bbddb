"""A player's commands."""

from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.common import AsJson, GameFile, KeyFile, finish

As = Annotated[str, typer.Option("--as", metavar="NAME", help="Your name in the game.")]
OrderFile = Annotated[
    Path,
    typer.Argument(metavar="ORDER", help="Your order, or - for standard input.", readable=False),
]
Output = Annotated[
    Path | None, typer.Option("-o", "--output", metavar="FILE", help="Default: print it.")
]
Trust = Annotated[
    str | None,
    typer.Option(metavar="FINGERPRINT", help="Accept a new moderator, or a rewritten history."),
]


def join(
    game: GameFile, name: As, output: Output = None, key: KeyFile = None, trust: Trust = None
) -> None:
    """Take your seat with a key, made if you have none.

    \b
    Example:
      pbem join game.yaml --as ben -o ben-join.txt
    """
    from pbem.cli.commands import join

    finish(join.join(game, name, key, output, trust))


def template(game: GameFile, name: As, output: Output = None) -> None:
    """Print an order to fill in, with the legal choices.

    \b
    Example:
      pbem template game.yaml --as ben -o order.yaml
    """
    from pbem.cli.commands import template

    finish(template.template(game, name, output))


def check(game: GameFile, order: OrderFile, as_json: AsJson = False) -> None:
    """Say what an order would do, or why it is illegal.

    \b
    Example:
      pbem check game.yaml order.yaml
    """
    from pbem.cli.commands import check

    finish(check.check(game, order), as_json)


def seal(
    game: GameFile,
    order: OrderFile,
    output: Output = None,
    key: KeyFile = None,
    trust: Trust = None,
) -> None:
    """Check an order, then commit to it, encrypt and sign it.

    \b
    Example:
      pbem seal game.yaml order.yaml -o ben.txt
    """
    from pbem.cli.commands import seal

    finish(seal.seal(game, order, key, output, trust))


def open(
    game: GameFile, name: As, output: Output = None, key: KeyFile = None, trust: Trust = None
) -> None:
    """Open your blind choice, once everyone's is fixed.

    \b
    Example:
      pbem open game.yaml --as ben -o ben.txt
    """
    from pbem.cli.commands.open import open_blind

    finish(open_blind(game, name, key, output, trust))
