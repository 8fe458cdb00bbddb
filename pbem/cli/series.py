"""A series of games among bots: seeded, spread over the cores, and kept if wanted."""

import hashlib
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import closing
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pbem.engine import Choice, Json, Pick, Position, Question, Rules
from pbem.engine.errors import PbemError, WrongCall
from pbem.engine.table import Chance
from pbem.games.match import Finish, Match
from pbem.record.seats import make_seat
from pbem.referee import creation
from pbem.referee.referee import Referee
from pbem.seals import draws
from pbem.seals.keys import Key
from pbem.storage.files import cause, write_atomically, writing
from pbem.storage.gamefile import to_text

_NAMES = ("ana", "ben", "cy", "dee", "eli")


class Series(NamedTuple):
    """Everything that decides the games. `kinds` are the seats' in the first game."""

    rule_set: type[Rules]
    options: Mapping[str, Json]
    kinds: tuple[str, ...]
    games: int
    seed: int
    rotate: bool
    ahead: bool

    @property
    def seats(self) -> list[str]:
        return [*_NAMES, *(f"seat{n}" for n in range(6, len(self.kinds) + 1))][: len(self.kinds)]

    @property
    def blind(self) -> bool:
        return "blind" in self.options

    def kinds_in(self, number: int) -> dict[str, str]:
        """Each seat's kind in a game. Games are numbered from 1."""
        kinds = deque(self.kinds)
        if self.rotate:
            kinds.rotate(number - 1)
        return dict(zip(self.seats, kinds, strict=True))

    def name(self, number: int) -> str:
        return creation.game_name(f"{self.rule_set.id}-{self.seed}-{number:04}")

    def path(self, folder: Path, number: int) -> Path:
        return folder / f"{self.name(number)}.yaml"


class Simulated(NamedTuple):
    """One game. `slowest` is in seconds of processor time; `text` is its file, if it is kept."""

    number: int
    scores: dict[str, int]
    winners: list[str]
    waits: int
    openings: int  # those of the waits that are for opening blind choices
    slowest: float
    faults: list[str]
    broken: str | None
    text: str | None


def play_series(
    series: Series, jobs: int | None, folder: Path | None, now: datetime
) -> Generator[Simulated, None, None]:
    """Each game's result in order, the same for any number of `jobs` (default: one a core).

    With a folder, a game's file is there by the time its result comes. No file is overwritten:
    a folder that cannot take them all raises `WrongCall` at once.
    """
    if folder:
        _prepare(folder, series)
    jobs = min(jobs or _cores(), series.games)
    kept_at = now if folder else None
    in_turn = (play(series, number, kept_at) for number in range(1, series.games + 1))
    results = _in_parallel(series, kept_at, jobs) if jobs > 1 else in_turn
    return _keeping(results, series, folder) if folder else results


def play(series: Series, number: int, kept_at: datetime | None = None) -> Simulated:
    """One game of the series. Given a time, its result has the text of a game file."""
    rules, seed = series.rule_set(series.seats, series.options), f"{series.seed} {number}"
    key = Key(hashlib.sha256(f"pbem simulate {seed}".encode()).digest())
    nonce = key.derive("simulate", None).hex()[:32]
    kinds, chance = series.kinds_in(number), chance_of(key, nonce)
    match = Match(rules, kinds, seed, chance, ahead=series.ahead, blind=series.blind)
    outcome, text = match.play(), None
    if kept_at and not outcome.broken:
        text = _game_file(series, number, outcome, key=key, nonce=nonce, now=kept_at)
    return Simulated(
        number=number,
        scores=rules.scores(outcome.position),
        winners=rules.winners(outcome.position),
        waits=len(outcome.stops) + outcome.openings,
        openings=outcome.openings,
        slowest=outcome.slowest,
        faults=outcome.faults,
        broken=outcome.broken,
        text=text,
    )


def chance_of(key: Key, nonce: str) -> Chance:
    """The draws that a referee with this key would make, when no player has added a value."""
    chain = [draws.link(key, nonce, draws.LINKS)]
    while len(chain) < draws.LINKS:
        chain.append(draws.link_before(chain[-1]))

    def draw(picks: Sequence[Pick]) -> list[list[str]]:
        return draws.draw(chain.pop(), [], picks)

    return draw


def _game_file(
    series: Series, number: int, outcome: Finish, *, key: Key, nonce: str, now: datetime
) -> str:
    rules, name = series.rule_set(series.seats, series.options), series.name(number)
    options = {**rules.options, **series.options}
    moves = {seat: deque(c for who, c in outcome.moves if who == seat) for seat in rules.seats}
    seats = [make_seat(seat, "bot") for seat in rules.seats]
    game = creation.begin(rules, name, seats, options, key=key, now=now, nonce=nonce)

    def as_played(_rules: Rules, _position: Position, question: Question, *_: object) -> Choice:
        return moves[question.player].popleft()

    referee = Referee(game, key, now, as_played)
    referee.advance()
    if referee.replay.position != outcome.position:
        raise PbemError(f"The referee ends {name} differently. Report this as a bug.")
    return to_text(referee.game().data)


def _in_parallel(
    series: Series, kept_at: datetime | None, jobs: int
) -> Generator[Simulated, None, None]:
    # Ctrl-C reaches every process at a terminal, and only this one should hear it. Workers
    # inherit its deafness where they can, and the initializer sees to Windows.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    others = multiprocessing.active_children()
    spawn = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(jobs, spawn, initializer=signal.signal, initargs=deaf)
    futures = (pool.submit(play, series, n, kept_at) for n in range(1, series.games + 1))
    try:
        hearing = signal.signal(*deaf)
        try:
            running = deque(islice(futures, 4 * jobs))
        finally:
            signal.signal(signal.SIGINT, hearing)
        while running:
            yield running.popleft().result()
            running.extend(islice(futures, 1))
    except BrokenExecutor:
        raise PbemError("A process that plays games was stopped. Try `--jobs 1`.") from None
    finally:
        for worker in multiprocessing.active_children():
            if worker not in others:
                worker.terminate()
        pool.shutdown()


def _keeping(
    results: Generator[Simulated, None, None], series: Series, folder: Path
) -> Generator[Simulated, None, None]:
    with closing(results):
        for game in results:
            if game.text:
                with writing(folder, PbemError, "Try another folder."):
                    write_atomically(series.path(folder, game.number), game.text.encode())
            yield game._replace(text=None)


def _cores() -> int:
    usable: Callable[[int], set[int]] | None = getattr(os, "sched_getaffinity", None)
    # Windows can wait for no more than 61 processes.
    return len(usable(0)) if usable else min(os.cpu_count() or 1, 61)


def _prepare(folder: Path, series: Series) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        paths = (series.path(folder, number) for number in range(1, series.games + 1))
        there = next((path for path in paths if os.path.lexists(path)), None)
    except OSError as error:
        raise WrongCall(f"Cannot use {folder}: {cause(error)}. Give --keep a folder.") from None
    if there:
        raise WrongCall(f"{there} exists already. Give --keep another folder, or change --seed.")
