"""`pbem simulate`."""

import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from pbem.cli.commands import simulate as simulation
from pbem.cli.commands.simulate_report import tally
from pbem.cli.common import AsJson, finish
from pbem.games import DEFAULT
from pbem.runs.clock import now


def _number(help: str, **limits: Any) -> Any:
    return typer.Option(metavar="N", help=help, **limits)


def simulate(
    rules: Annotated[
        str | None, typer.Option(metavar="ID", help=f"A rule set. Default: {DEFAULT}.")
    ] = None,
    players: Annotated[int | None, _number("Default: one for each --seat, or else 4.")] = None,
    games: Annotated[int, _number("How many games to play.", min=1)] = 10,
    seed: Annotated[int, _number("The same seed gives the same games.", min=0, max=2**63)] = 1,
    option: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="An option, as for `pbem new`.")
    ] = None,
    seat: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND", help="bot, greedy or random, once for each seat. Default: all bots."
        ),
    ] = None,
    rotate: Annotated[
        bool, typer.Option("--rotate", help="Move each kind on by one seat after each game.")
    ] = False,
    ahead: Annotated[
        bool, typer.Option(help="Bots send turns, disks and bids ahead, to save waits.")
    ] = False,
    jobs: Annotated[int | None, _number("Processes. Default: one a core.", min=1, max=61)] = None,
    keep: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Leave the games here, as game files.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play bots against each other, and count wins, scores and waits.

    \b
    Example:
      pbem simulate --rules el-grande --players 5 --games 20 --seed 1 --ahead
      pbem simulate --seat bot --seat greedy --seat random --rotate --keep games
    """
    series = simulation.read_series(
        rules,
        players=players,
        kinds=seat or [],
        options=option or [],
        games=games,
        seed=seed,
        rotate=rotate,
        ahead=ahead,
    )
    results, played = simulation.simulate(series, jobs, keep, now()), []
    bar = typer.progressbar(
        length=games, label="Games", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    )
    # After Ctrl-C the games that have ended are still counted.
    with suppress(KeyboardInterrupt), closing(results), bar:
        for game in results:
            played.append(game)
            bar.update(1)
    finish(tally(series, played, keep), as_json)
