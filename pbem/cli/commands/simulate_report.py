"""The figures of a series of simulated games, as data and as a page."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from pbem.cli.commands.simulate import Played, Series
from pbem.engine import Block, Heading, Items, Table, Text
from pbem.engine.names import quantity
from pbem.runs.result import Result

_INTERRUPTED = 130
_MOST_SHOWN = 10


def tally(series: Series, games: Sequence[Played], folder: Path | None) -> Result:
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


def _figures(series: Series, games: Sequence[Played]) -> dict[str, Any]:
    sittings = [(g, seat, kind) for g in games for seat, kind in series.kinds_in(g.number).items()]

    def standing(sat: list[tuple[Played, str]]) -> dict[str, float]:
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
