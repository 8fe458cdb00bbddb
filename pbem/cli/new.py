"""`pbem new`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from pbem.cli.commands.arguments import rule_set_named
from pbem.cli.commands.new import Wishes, continue_game, new_game
from pbem.cli.common import GameFile, KeyFile, Why, finish
from pbem.games import DEFAULT, rule_sets


class _NewCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Keep the flags' order: the parser groups them by name, but seats go clockwise."""
        ctx.meta["flags"] = [argument.partition("=")[0] for argument in args]
        return super().parse_args(ctx, args)

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        """List the options only when help is asked for, since that loads every game."""
        with formatter.section("Rules, and their options with the default first"):
            formatter.write_dl([(name, _options(name)) for name in rule_sets()])


COMMAND_CLASS = _NewCommand


def _options(rules_id: str) -> str:
    options = rule_set_named(rules_id).known_options.items()
    return ", ".join(f"{name}={'|'.join(map(str, option.values))}" for name, option in options)


def _seat(help: str) -> Any:
    return typer.Option(metavar="NAME[=ADDRESS]", help=help)


def _file(flag: str, help: str) -> Any:
    return typer.Option(flag, metavar="FILE", help=help)


def new(
    context: typer.Context,
    game: GameFile,
    player: Annotated[list[str] | None, _seat("A seat that joins with a key.")] = None,
    plain: Annotated[list[str] | None, _seat("A seat that sends plain text.")] = None,
    me: Annotated[list[str] | None, _seat("The moderator's own seat.")] = None,
    bot: Annotated[list[str] | None, typer.Option(metavar="NAME", help="A bot's seat.")] = None,
    rules: Annotated[str | None, typer.Option(metavar="ID", help=f"Default: {DEFAULT}.")] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Default: the file's name.")
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=VALUE",
            help="One of those below, or deadline=none|48h, grace=24h, missed=wait|stand-in.",
        ),
    ] = None,
    zone: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=ZONE", help="A player's time zone, like ana=Europe/Madrid."),
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="A private setting, as for `pbem set`."),
    ] = None,
    position: Annotated[Path | None, _file("--from", "Start from this position.")] = None,
    components: Annotated[Path | None, _file("--components", "The figures in your box.")] = None,
    git: Annotated[bool, typer.Option("--git", help="Commit each run that advances.")] = False,
    like: Annotated[Path | None, _file("--like", "A rematch of this game.")] = None,
    old: Annotated[Path | None, _file("--continue", "Take over this game as moderator.")] = None,
    why: Why = "",
    key: KeyFile = None,
) -> None:
    """Create a game. Seats go clockwise as given.

    \b
    Example:
      pbem new game.yaml --me ana --player ben --plain cy=cy@example.org
      pbem new next.yaml --like game.yaml
    """
    given = {"player": player or [], "plain": plain or [], "me": me or [], "bot": bot or []}
    kinds = (flag.removeprefix("--") for flag in context.meta["flags"] if flag.startswith("--"))
    seats = [(kind, given[kind].pop(0)) for kind in kinds if given.get(kind)]
    wishes = Wishes(
        seats=seats,
        rules=rules,
        name=name,
        options=option or [],
        zones=zone or [],
        settings=settings or [],
        position=position,
        components=components,
        git=git,
        like=like,
        key=key,
    )
    finish(continue_game(game, old, wishes, why) if old else new_game(game, wishes))
