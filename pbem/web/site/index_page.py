"""The front page: every game of a site, and the standings over those that are finished."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pbem.engine import Block, Table, Text
from pbem.record.game import Game
from pbem.reports import status
from pbem.web.site.pages import render


class Summary(NamedTuple):
    """What the index says of a game. One that does not verify has no scores and no winners."""

    id: str
    folder: str
    name: str
    title: str
    verified: bool
    played: str
    state: str
    scores: dict[str, int]
    winners: list[str]

    def place(self, player: str) -> int:
        """The rules may break a tie for the win; other equal scores share a place."""
        ranks = {name: (name in self.winners, points) for name, points in self.scores.items()}
        return 1 + sum(rank > ranks[player] for rank in ranks.values())

    def ranking(self) -> list[str]:
        return sorted(self.scores, key=self.place)


def summarise(game: Game, folder: str, verified: bool) -> Summary:
    return Summary(
        id=game.id,
        folder=folder,
        name=game.name,
        title=game.rule_set.title,
        verified=verified,
        played=game.record[-1]["time"] if verified else "",
        state=state(game) if verified else "It is left out of the standings.",
        scores=game.rules().scores(game.position) if verified else {},
        winners=game.data.get("winners", []) if verified else [],
    )


def state(game: Game) -> str:
    if game.is_over and game.rules().need(game.position) is not None:
        ended = f"Ended early, in round {game.position['round']}"
        scored = any(game.rules().scores(game.position).values())
        return f"{ended}: {status.result(game)}." if scored else f"{ended}, before anyone scored."
    if game.is_over:
        return f"{status.result(game)}."
    awaited = status.awaited(game)
    if game.data["status"] == "joining":
        return f"Waiting for {awaited} to join."
    return f"Round {game.position['round']}: waiting for {awaited}."


def index_page(games: Sequence[Summary]) -> str:
    newest_first = sorted(games, key=lambda game: (game.played, game.folder), reverse=True)
    names = Counter(game.name for game in games)
    return render("index.html", games=newest_first, namesakes=names, standings=_standings(games))


def _standings(games: Sequence[Summary]) -> list[Block]:
    finished = [game for game in games if game.winners and any(game.scores.values())]
    if not finished:
        return [Text("No game has a result yet.")]
    wins = Counter(name for game in finished for name in game.winners)
    played = {
        name: [game for game in finished if name in game.scores]
        for name in sorted({name for game in finished for name in game.scores})
    }
    places = {n: sum(game.place(n) for game in its) / len(its) for n, its in played.items()}
    rows: list[list[str | int]] = [
        [n, wins[n], len(played[n]), sum(g.scores[n] for g in played[n]), f"{places[n]:.1f}"]
        for n in sorted(played, key=lambda name: (-wins[name], places[name]))
    ]
    return [
        Table(("Player", "Wins", "Games", "Points", "Place"), rows),
        Text("Games with a result only. Place is the average; a shared win counts for each."),
    ]
