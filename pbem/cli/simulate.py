"""`pbem simulate`: play a series of games among bots, and give its figures."""

import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import typer

from pbem.cli.arguments import checked_options, rule_set_named
from pbem.cli.common import AsJson
from pbem.cli.series import Series, Simulated, play_series
from pbem.engine import Block, Heading, Items, Rules, Table, Text, listing
from pbem.engine.errors import WrongCall
from pbem.engine.names import quantity
from pbem.games import DEFAULT
from pbem.games.match import KINDS
from pbem.record.options import DEADLINE_DEFAULTS
from pbem.referee import creation
from pbem.runs.clock import now
from pbem.runs.result import Result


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
) -> Result:
    """Play bots against each other, and count wins, scores and waits.

    \b
    Example:
      pbem simulate --rules el-grande --players 5 --games 20 --seed 1 --ahead
      pbem simulate --seat bot --seat greedy --seat random --rotate --keep games
    """
    rule_set = rule_set_named(rules)
    kinds, options = _kinds(rule_set, players, seat or []), checked_options(rule_set, option or [])
    if timed := [name for name in options if name in DEADLINE_DEFAULTS]:
        raise WrongCall(f"Simulated games have no deadlines. Leave out the option {timed[0]}.")
    series = Series(rule_set, options, kinds, games=games, seed=seed, rotate=rotate, ahead=ahead)
    creation.check_blindness(rule_set(series.seats, options), [], options)
    results, played = play_series(series, jobs, keep, now()), []
    bar = typer.progressbar(
        length=games, label="Games", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    )
    # After Ctrl-C the games that have ended are still counted.
    with suppress(KeyboardInterrupt), closing(results), bar:
        for game in results:
            played.append(game)
            bar.update(1)
    return _tally(series, played, keep)


def _kinds(rule_set: type[Rules], players: int | None, kinds: Sequence[str]) -> tuple[str, ...]:
    counts, kinds = rule_set.player_counts, [kind.strip().lower() for kind in kinds]
    players = players if players is not None else len(kinds) or min(4, counts[-1])
    if kinds and len(kinds) != players:
        raise WrongCall(
            f"--players is {players}, and --seat names {len(kinds)}. "
            "Give --seat once for each seat, or not at all."
        )
    if players not in counts:
        raise WrongCall(
            f"{rule_set.id} is for {counts[0]} to {counts[-1]} players, not {players}. "
            "Change --players, or give --seat once for each seat."
        )
    if unknown := [kind for kind in kinds if kind not in KINDS]:
        raise WrongCall(f"There is no kind of seat {unknown[0]}. Use {listing(KINDS, 'or')}.")
    return tuple(kinds or ["bot"] * players)


_INTERRUPTED = 130
_MOST_SHOWN = 10


def _tally(series: Series, games: Sequence[Simulated], folder: Path | None) -> Result:
    """Fewer `games` than the series has means that it was interrupted.

    A game that broke an invariant counts among the faults alone. Any fault gives status 1.
    """
    whole = [game for game in games if not game.broken]
    faults = [f"Game {game.number}, {fault}" for game in games for fault in game.faults]
    broken = [f"Game {game.number}, {game.broken}" for game in games if game.broken]
    data = {
        "rules": series.rule_set.id,
        "options": dict(series.options),
        "players": len(series.seats),
        "seed": series.seed,
        "rotate": series.rotate,
        "ahead": series.ahead,
        "games": len(whole),
        "interrupted": len(games) < series.games,
        **(_figures(series, whole) if whole else {}),
        "faults": faults,
        "broken": broken,
        "kept": [str(series.path(folder, game.number)) for game in whole] if folder else [],
    }
    trouble = [
        *_listed(faults, "A bot failed, and chance answered for it"),
        *_listed(broken, "A game broke an invariant, and is not counted"),
    ]
    status = 1 if trouble else 0
    if data["interrupted"]:
        trouble.append(f"Stopped after {len(games)} of {series.games} games.")
        status = _INTERRUPTED
    return Result(_page(series, data, folder) if whole else [], tuple(trouble), status, data)


def _figures(series: Series, games: Sequence[Simulated]) -> dict[str, Any]:
    sittings = [(g, seat, kind) for g in games for seat, kind in series.kinds_in(g.number).items()]

    def standing(sat: list[tuple[Simulated, str]]) -> dict[str, float]:
        # Joint winners share one win.
        wins = sum(1 / len(game.winners) for game, seat in sat if seat in game.winners)
        return {
            "wins": round(wins, 2),
            "share": round(wins / len(games), 4),
            "score": round(fmean(game.scores[seat] for game, seat in sat), 2),
        }

    return {
        "seats": {seat: standing([(game, seat) for game in games]) for seat in series.seats},
        "kinds": {
            kind: {"seats": series.kinds.count(kind)}
            | standing([(game, seat) for game, seat, sat in sittings if sat == kind])
            for kind in dict.fromkeys(series.kinds)
        },
        "scores": _spread([score for game in games for score in game.scores.values()]),
        "winning_scores": _spread([game.scores[game.winners[0]] for game in games]),
        "waits": _spread([game.waits for game in games]),
        **({"openings": _spread([game.openings for game in games])} if series.blind else {}),
        "slowest_decision": round(max(game.slowest for game in games), 3),
        "results": [
            {"game": g.number, "scores": g.scores, "winners": g.winners, "waits": g.waits}
            for g in games
        ],
    }


def _spread(figures: Sequence[int]) -> dict[str, float]:
    return {"mean": round(fmean(figures), 2), "least": min(figures), "most": max(figures)}


def _listed(faults: Sequence[str], what: str) -> list[str]:
    lines = [f"  {fault}" for fault in faults[:_MOST_SHOWN]]
    if len(faults) > _MOST_SHOWN:
        lines.append(f"  and {len(faults) - _MOST_SHOWN} more.")
    return [f"{what}. Please report this as a bug, with the command:", *lines] if faults else []


def _page(series: Series, data: dict[str, Any], folder: Path | None) -> list[Block]:
    def row(name: str, about: str | int, standing: dict[str, float]) -> list[str | int]:
        wins, share, score = standing["wins"], standing["share"], standing["score"]
        return [name, about, f"{wins:7.1f}", f"{share:6.1%}", f"{score:10.1f}"]

    def spread(key: str) -> str:
        return "{mean:.1f} on average, from {least} to {most}".format(**data[key])

    games = quantity(data["games"], "game")
    options = ", ".join(f"{name}={value}" for name, value in series.options.items())
    mixed, head = len(data["kinds"]) > 1, [f"{'Wins':>7}", " Share", "Mean score"]
    plays = (
        dict.fromkeys(series.seats, "in turn") if series.rotate and mixed else series.kinds_in(1)
    )
    seats = [row(seat, plays[seat], standing) for seat, standing in data["seats"].items()]
    kinds = [row(kind, standing["seats"], standing) for kind, standing in data["kinds"].items()]
    sent = "as the bots send ahead" if series.ahead else "with nothing sent ahead (see --ahead)"
    facts = [
        f"Winning score: {spread('winning_scores')}.",
        f"Waits in a game: {spread('waits')}, {sent}.",
        f"Slowest decision: {data['slowest_decision']:.2f} s.",
        f"Faults of bots: {len(data['faults'])}. Broken invariants: {len(data['broken'])}.",
    ]
    if series.blind:
        facts.insert(2, f"Of those, for opening blind choices: {spread('openings')}.")
    if folder:
        facts.append(f"Kept in {folder}: {games}. `pbem log FILE` tells one.")
    return [
        Heading(f"{series.rule_set.title}: {games} of {len(series.seats)} players"),
        Text(f"Seed {series.seed}; {options}." if options else f"Seed {series.seed}."),
        Table(["Seat", "Plays", *head], seats),
        *([Table(["Kind", "Seats", *head], kinds)] if mixed else []),
        Items(facts),
    ]
