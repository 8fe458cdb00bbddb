"""The record in sentences, and a run in one line."""

from collections.abc import Iterable, Iterator, Sequence

from pbem.engine import Block, Event, Heading, Items, Json, Position, Text, listing
from pbem.record.blind import OPEN, is_blind
from pbem.record.entries import ASIDES, STEPS, Entry, UndoEntry
from pbem.record.game import Game
from pbem.record.replay import Moment
from pbem.record.seats import Seat, is_bot, is_keyed, is_moderators
from pbem.reports.status import result, when
from pbem.seals.keys import fingerprint

_LONGEST_NEWS = 72
_MOST_CHANGES = 12


def story(
    game: Game, moments: Iterable[Moment], player: str | None = None, *, brief: bool = False
) -> list[Block]:
    """What happened in these moments; with `player`, only what concerns them."""
    blocks: list[Block] = []
    for moment in moments:
        if moment.entry["type"] in STEPS and brief:
            blocks += moment.rules.tell_briefly(moment.events)
        elif moment.entry["type"] in STEPS:
            for event in moment.events:
                told = moment.rules.tell(event)
                wanted = player is None or _concerns(event, player)
                blocks += [block for block in told if wanted or isinstance(block, Heading)]
        elif moment.entry["type"] == "commit" and (brief or not moment.entry["fallbacks"]):
            continue
        elif player in (None, moment.entry.get("player", player)):
            blocks.append(Text(tell_entry(game, moment.entry, brief=brief) + _amendments(moment)))
    return list(as_lists(blocks))


def tell_entry(game: Game, entry: Entry, *, brief: bool = False) -> str:
    """A sentence for an entry that the rule set does not tell.

    `brief` does not name the moderator as the author of what a player can ask for by mail.
    """
    player = game.person(str(entry.get("player")), entry["step"])
    why = f" Reason: {reason}" if (reason := entry.get("why")) else ""
    match entry["type"]:
        case "new":
            seats = listing(map(_introduced, entry["players"]))
            given = " from a position that the moderator gives" if "position" in entry else ""
            kind = "blind game" if is_blind(game.record) else "game"
            return f"A {kind} of {game.rule_set.title} begins{given}. Clockwise: {seats}."
        case "join":
            return f"{player} joins with the key {fingerprint(entry['header']['key'])}."
        case "commit":
            seats = listing(entry["commitments"])
            return f"The blind {entry['key']} choices of {seats} are fixed, and can be opened."
        case "say":
            return f'{player} says: "{entry["answers"][0]["value"]}"'
        case "away" if entry["until"] <= entry["time"]:
            return f"{player} is back.{why}"
        case "away":
            return f"{player} is away until {when(entry['until'])}; their deadlines wait.{why}"
        case "undo" if brief and not entry["exposed"]:
            deeds = listing(deed(game.record[step]) for step in entry["steps"])
            return f"Taken back: {deeds}.{why}"
        case "undo":
            return f"{_undone(game, entry)}{why}"
        case "amend":
            return f"The moderator amends the game.{why}"
        case "replace" if "person" in entry:
            return f"{entry['person']} takes over {player}'s seat.{why}"
        case "replace" if brief:
            return f"{player}'s seat goes to {_successor(entry['seat'])}.{why}"
        case "replace":
            return f"The moderator reopens {player}'s seat for {_successor(entry['seat'])}.{why}"
        case "stand-in" if entry["key"] == OPEN and is_blind(game.record):
            return f"{player}'s blind choice gives way to the fallback that was fixed with it.{why}"
        case "stand-in":
            return f"A stand-in answers once for {player} ({entry['key']}).{why}"
        case "continue":
            key = fingerprint(entry["moderator"])
            lost = f"Held orders are lost.{_unopened(entry.get('exposed', []))}"
            return f"A new moderator, with the key {key}, takes over. {lost}{why}"
        case "opening":
            return f"{player}'s secret of round {entry['round']} is lost, and taken on their word."
        case _:
            return f"The moderator ends the game, with the scores as they stand.{why}"


def _introduced(seat: Seat) -> str:
    kind = "bot" if is_bot(seat) else "moderator" if is_moderators(seat) else ""
    return f"{seat['name']} ({kind})" if kind else seat["name"]


def _successor(seat: Seat) -> str:
    if is_keyed(seat):
        return "a player who joins with a new key"
    return "a bot" if is_bot(seat) else "moderator" if is_moderators(seat) else "a plain player"


def _undone(game: Game, undo: UndoEntry) -> str:
    def described(steps: Iterable[int]) -> str:
        return listing(f"step {step} ({deed(game.record[step])})" for step in steps)

    told = f"The moderator takes back {described(undo['steps'])}."
    if shown := [step for step in undo["exposed"] if game.record[step]["type"] != "commit"]:
        return f"{told} Exposed, and now known to all: {described(shown)}."
    return told + _unopened(undo["exposed"])


def _unopened(commits: Sequence[int]) -> str:
    """Of a blind question that was broken off between its `commit` entry and its move."""
    return "".join(
        f" Exposed: the blind choices of step {step}, whose openings the moderator could have read."
        " Everyone chooses again."
        for step in commits
    )


def deed(entry: Entry) -> str:
    """An entry in a few words."""
    player = entry.get("player")
    if entry["type"] == "move":
        first, *others = entry["answers"]
        return f"{first['key']} revealed" if others else f"{first['player']}'s {first['key']}"
    if entry["type"] == "commit":
        return f"the {entry['key']} choices are fixed"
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
    if len(changes) > _MOST_CHANGES:
        changes = [*changes[:_MOST_CHANGES], f"{len(changes) - _MOST_CHANGES} more"]
    options = ", ".join(f"{name}={value}" for name, value in moment.entry["options"].items())
    return f" (Changed: {'; '.join(changes) or 'options'}. Options: {options}.)"


def _changes(old: Json, new: Json, path: str) -> Iterator[str]:
    """What differs between two positions. A count is told by its change: totals may be hidden."""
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


def _mentions(data: Json, player: str) -> bool:
    if isinstance(data, dict):
        return player in data or _mentions(list(data.values()), player)
    if isinstance(data, list | tuple):
        return any(_mentions(item, player) for item in data)
    return bool(data == player)


def as_lists(blocks: Sequence[Block]) -> Iterator[Block]:
    """Gather sentences in a row into a list, except one that introduces a table."""
    sentences: list[str] = []
    for block in blocks:
        if isinstance(block, Text) and not block.text.endswith(":"):
            sentences.append(block.text)
            continue
        if sentences:
            yield Items(sentences)
        sentences = []
        yield block
    if sentences:
        yield Items(sentences)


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
