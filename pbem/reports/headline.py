"""A run in one line, for a commit's subject and a timer's output."""

from collections.abc import Iterator, Sequence

from pbem.engine import listing
from pbem.record.entries import ASIDES, Entry
from pbem.record.game import Game
from pbem.record.replay import Moment
from pbem.reports.status import result
from pbem.reports.story import deed

_LONGEST_NEWS = 72


def headline(game: Game, moments: Sequence[Moment]) -> str:
    """What these moments did. It quotes no text that a player or the moderator wrote."""
    if game.is_over and any(moment.entry["type"] not in ASIDES for moment in moments):
        return f"game over: {result(game)}"
    first, last = moments[0], moments[-1]
    began, reached = first.before["round"], last.position["round"]
    scores = last.rules.scores(last.position)
    outcome = [_lead(scores)] if scores != first.rules.scores(first.before) else []
    steps = f"steps {first.entry['step']} to {last.entry['step']}"
    entries = [moment.entry for moment in moments]
    if any(m.before["round"] != began and m.entry["type"] == "move" for m in moments):
        return "; ".join([f"rounds {began} to {reached}: {steps}", *outcome])
    news = ", ".join(_news(entries, game.rule_set.turn_key)) or deed(last.entry)
    if len(news) > _LONGEST_NEWS and len(moments) > 1:
        news = steps
    if reached > began and not outcome:
        outcome = [f"round {reached} is next"]
    return "; ".join([f"round {began}: {news}", *outcome])


def _lead(scores: dict[str, int]) -> str:
    best = max(scores.values())
    leaders = [name for name in scores if scores[name] == best]
    verb = "leads" if len(leaders) == 1 else "lead"
    return f"after scoring, {listing(leaders)} {verb} with {best}"


def _news(entries: Sequence[Entry], turn_key: str) -> Iterator[str]:
    """A clause for each thing done, with all who did it. Draws and openings are left out."""
    doers: dict[tuple[str, str], list[str]] = {}
    for entry in entries:
        if entry["type"] not in ("draw", "opening"):
            one, several, players = _doing(entry, turn_key)
            doers.setdefault((one, several), []).extend(players)
    for (one, several), players in doers.items():
        names = [*dict.fromkeys(players)]
        yield f"{listing(names)} {several if len(names) > 1 else one}" if names else one


def _doing(entry: Entry, turn_key: str) -> tuple[str, str, list[str]]:
    """A singular verb phrase, its plural, and the players; with no players, a whole clause."""
    if entry["type"] == "move":
        first, *others = entry["answers"]
        if others:
            return f"the {first['key']} choices are revealed", "", []
        if first["key"] == turn_key:
            return "takes a turn", "take turns", [first["player"]]
        choice = f"the {first['key']} choice"
        return f"makes {choice}", f"make {choice}s", [first["player"]]
    if entry["type"] == "join":
        return "joins", "join", [entry["player"]]
    if entry["type"] == "say":
        return "talks", "talk", [entry["player"]]
    if entry["type"] == "undo":
        return f"the moderator takes back step {listing(map(str, entry['steps']))}", "", []
    return deed(entry), "", []
