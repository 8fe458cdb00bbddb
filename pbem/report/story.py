"""The record in sentences."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pbem.engine import Block, Event, Heading, Items, Position, Text, listing
from pbem.referee.course import Moment
from pbem.referee.game import Game, Seat, fingerprint
from pbem.referee.record import STEPS, Entry
from pbem.report.status import result, when

# Entries that leave the game as it is, so that one which is over does not end again.
ASIDES = ("say", "away", "replace", "join", "continue")
_MOST_CHANGES = 12
_LONGEST_NEWS = 72


def story(game: Game, moments: Iterable[Moment], player: str | None = None) -> list[Block]:
    """What happened in these moments; with `player`, only what concerns them."""
    blocks: list[Block] = []
    for moment in moments:
        if moment.entry["type"] in STEPS:
            for event in moment.events:
                told = moment.rules.tell(event)
                wanted = player is None or _concerns(event, player)
                blocks += [block for block in told if wanted or isinstance(block, Heading)]
        elif player in (None, moment.entry.get("player", player)):
            blocks.append(Text(tell_entry(game, moment.entry) + _amendments(moment)))
    return list(_as_lists(blocks))


def headline(game: Game, moments: Sequence[Moment]) -> str:
    """A run in one line, with no words of a player's or the moderator's own."""
    if game.is_over and any(moment.entry["type"] not in ASIDES for moment in moments):
        return f"game over: {result(game)}"
    first, last = moments[0], moments[-1]
    began, reached = first.before["round"], last.position["round"]
    scores = last.rules.scores(last.position)
    best = max(scores.values())
    leaders = [name for name in scores if scores[name] == best]
    lead = f"after scoring, {listing(leaders)} lead{'s' * (len(leaders) == 1)} with {best}"
    outcome = [lead] * (scores != first.rules.scores(first.before))
    steps = f"steps {first.entry['step']} to {last.entry['step']}"
    entries = [moment.entry for moment in moments]
    if any(m.before["round"] != began and m.entry["type"] == "move" for m in moments):
        return "; ".join([f"rounds {began} to {reached}: {steps}", *outcome])
    news = ", ".join(_news(entries)) or _deed(last.entry)
    if len(news) > _LONGEST_NEWS and len(moments) > 1:
        news = steps
    ends = [f"round {reached} is next"] * (reached > began and not outcome)
    return "; ".join([f"round {began}: {news}", *outcome, *ends])


def _news(entries: Sequence[Entry]) -> Iterator[str]:
    """Like deeds are told together, and draws and openings, which nobody chose, not at all."""
    doers: dict[tuple[str, str], list[str]] = {}
    for entry in entries:
        if entry["type"] not in ("draw", "opening"):
            one, several, players = _doing(entry)
            doers.setdefault((one, several), []).extend(players)
    for (one, several), players in doers.items():
        names = [*dict.fromkeys(players)]
        yield f"{listing(names)} {several if len(names) > 1 else one}" if names else one


def _doing(entry: Entry) -> tuple[str, str, list[str]]:
    """What one does, what several do, and who does it; with nobody, the first is a clause."""
    if entry["type"] == "move":
        first, *others = entry["answers"]
        if others:
            return f"the {first['key']} choices are revealed", "", []
        if first["key"] == "turn":
            return "takes a turn", "take turns", [first["player"]]
        choice = f"the {first['key']} choice"
        return f"makes {choice}", f"make {choice}s", [first["player"]]
    if entry["type"] == "join":
        return "joins", "join", [entry["player"]]
    if entry["type"] == "say":
        return "talks", "talk", [entry["player"]]
    if entry["type"] == "undo":
        return f"the moderator takes back step {listing(map(str, entry['steps']))}", "", []
    return _deed(entry), "", []


def tell_entry(game: Game, entry: Entry) -> str:
    """An entry that is not a step of the rules."""
    player = entry.get("player")
    why = f" Reason: {entry['why']}" if entry.get("why") else ""
    match entry["type"]:
        case "new":
            seats = listing(f"{seat['name']}{_kind(seat, ' ({})')}" for seat in entry["players"])
            given = " from a position that the moderator gives" if "position" in entry else ""
            return f"A game of {game.rule_set.title} begins{given}. Clockwise: {seats}."
        case "join":
            return f"{player} joins with the key {fingerprint(entry['header']['key'])}."
        case "say":
            return f'{player} says: "{entry["answers"][0]["value"]}"'
        case "away" if entry["until"] <= entry["time"]:
            return f"{player} is back.{why}"
        case "away":
            return f"{player} is away until {when(entry['until'])}; their deadlines wait.{why}"
        case "undo":
            return f"{_undone(game, entry)}{why}"
        case "amend":
            return f"The moderator amends the game.{why}"
        case "replace":
            kind = _kind(entry["seat"], "{}") or "a player who joins with a new key"
            kind = {"plain": "a plain player", "bot": "a bot"}.get(kind, kind)
            return f"The moderator reopens {player}'s seat for {kind}.{why}"
        case "stand-in":
            return f"A stand-in answers once for {player} ({entry['key']}).{why}"
        case "continue":
            key = fingerprint(entry["moderator"])
            return f"A new moderator, with the key {key}, takes over. Held orders are lost.{why}"
        case "opening":
            return f"{player}'s secret of round {entry['round']} is lost, and taken on their word."
        case _:
            return f"The moderator ends the game, with the scores as they stand.{why}"


def _kind(seat: Seat, form: str) -> str:
    kind = "bot" if "bot" in seat else "moderator" if "me" in seat else "plain"
    return "" if "key" in seat else form.format(kind)


def _undone(game: Game, undo: Entry) -> str:
    def described(steps: Iterable[int]) -> str:
        return listing(f"step {step} ({_deed(game.record[step])})" for step in steps)

    exposed = f" Exposed, and now known to all: {described(undo['exposed'])}."
    return f"The moderator takes back {described(undo['steps'])}.{exposed * bool(undo['exposed'])}"


def _deed(entry: Entry) -> str:
    player = entry.get("player")
    if entry["type"] == "move":
        first, *others = entry["answers"]
        return f"{first['key']} revealed" if others else f"{first['player']}'s {first['key']}"
    deeds = {
        "new": "a new game",
        "join": f"{player} joins",
        "draw": "a draw",
        "opening": f"{player}'s secret opened",
        "say": "table talk",
        "away": f"{player}'s absence",
        "undo": "an undo",
        "amend": "an amendment",
        "replace": f"{player}'s seat reopened",
        "stand-in": f"a stand-in for {player}",
        "continue": "a new moderator",
        "end": "an early end",
    }
    return deeds[entry["type"]]


def _amendments(moment: Moment) -> str:
    if moment.entry["type"] != "amend":
        return ""
    changes = list(_changes(moment.before, moment.position, ""))
    more = [f"{len(changes) - _MOST_CHANGES} more"] * (len(changes) > _MOST_CHANGES)
    options = ", ".join(f"{name}={value}" for name, value in moment.entry["options"].items())
    return (
        f" (Changed: {'; '.join(changes[:_MOST_CHANGES] + more) or 'options'}. Options: {options}.)"
    )


def _changes(old: Any, new: Any, path: str) -> Iterator[str]:
    """Counts are told by their difference, as a total may be one that reports leave out."""
    if isinstance(old or {}, dict) and isinstance(new or {}, dict) and (old or new):
        before: Position = old or {}
        for key in sorted({*before, *(new or {})}):
            yield from _changes(before.get(key), (new or {}).get(key), f"{path} {key}".strip())
    elif old != new and type(old or 0) is type(new or 0) is int:
        yield f"{path} {(new or 0) - (old or 0):+}"
    elif old != new:
        yield f"{path} is now {'gone' if new is None else new}"


def _concerns(event: Event, player: str) -> bool:
    return event.player == player or _mentions(event.data, player)


def _mentions(data: Any, player: str) -> bool:
    if isinstance(data, dict):
        return player in data or _mentions(list(data.values()), player)
    if isinstance(data, list | tuple):
        return any(_mentions(item, player) for item in data)
    return bool(data == player)


def _as_lists(blocks: Sequence[Block]) -> Iterator[Block]:
    """Sentences in a row read better as a list; one that introduces a table stays with it."""
    sentences: list[str] = []
    for block in blocks:
        if isinstance(block, Text) and not block.text.endswith(":"):
            sentences.append(block.text)
            continue
        yield from [Items(sentences)] if sentences else []
        sentences = []
        yield block
    yield from [Items(sentences)] if sentences else []
