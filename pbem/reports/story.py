"""The record in sentences, and a run in one line."""

from collections.abc import Iterable, Iterator, Sequence

from pbem.engine import Block, Event, Heading, Items, Json, Position, Text, listing
from pbem.engine.language import joined, later, tr
from pbem.orders.shared_words import called
from pbem.record import reasons
from pbem.record.blind import OPEN, is_blind
from pbem.record.entries import ASIDES, STEPS, Entry, NewEntry, UndoEntry
from pbem.record.game import Game
from pbem.record.replay import Moment
from pbem.record.seats import Seat, is_bot, is_keyed, is_moderators
from pbem.reports.status import result, when
from pbem.seals.keys import fingerprint

_LONGEST_NEWS = 72
_MOST_CHANGES = 12
_DEEDS = {
    "commit": later("the {key} choices are fixed"),
    "new": later("a new game"),
    "join": later("{player} joins"),
    "draw": later("a draw"),
    "opening": later("{player}'s secret opened"),
    "say": later("table talk"),
    "away": later("{player}'s absence"),
    "undo": later("an undo"),
    "amend": later("an amendment"),
    "replace": later("{player}'s seat reopened"),
    "stand-in": later("a stand-in for {player}"),
    "continue": later("a new moderator"),
    "end": later("an early end"),
}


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
            said = tell_entry(game, moment.entry, brief=brief)
            blocks.append(Text(joined([said, _amendments(moment)])))
    return list(as_lists(blocks))


def tell_entry(game: Game, entry: Entry, *, brief: bool = False) -> str:
    """A sentence for an entry that the rule set does not tell.

    `brief` does not name the moderator as the author of what a player can ask for by mail.
    """
    why = reasons.told(str(entry.get("why", "")), game.seats)
    return joined([_sentence(game, entry, brief), why and tr("Reason: {why}", why=why)])


def _sentence(game: Game, entry: Entry, brief: bool) -> str:
    player = game.person(str(entry.get("player")), entry["step"])
    key = called(str(entry.get("key")), game.rule_set)
    match entry["type"]:
        case "new":
            return _begun(game, entry)
        case "join":
            key = fingerprint(entry["header"]["key"])
            return tr("{player} joins with the key {key}.", player=player, key=key)
        case "commit":
            said = later("The blind {key} choices of {seats} are fixed, and can be opened.")
            return tr(said, key=key, seats=listing(entry["commitments"]))
        case "say":
            words = entry["answers"][0]["value"]
            return tr('{player} says: "{words}"', player=player, words=words)
        case "away" if entry["until"] <= entry["time"]:
            return tr("{player} is back.", player=player)
        case "away" if "answers" not in entry:
            said = later("The moderator lets {player}'s deadlines wait until {time}.")
            return tr(said, player=player, time=when(entry["until"]))
        case "away":
            said = later("{player} is away until {time}; their deadlines wait.")
            return tr(said, player=player, time=when(entry["until"]))
        case "undo" if brief and not entry["exposed"]:
            deeds = listing(deed(game, game.record[step]) for step in entry["steps"])
            return tr("Taken back: {deeds}.", deeds=deeds)
        case "undo":
            return _undone(game, entry)
        case "amend":
            return tr("The moderator amends the game.")
        case "replace" if "person" in entry:
            return tr("{person} takes over {player}'s seat.", person=entry["person"], player=player)
        case "replace" if brief:
            said = later("{player}'s seat goes to {successor}.")
            return tr(said, player=player, successor=_successor(entry["seat"]))
        case "replace":
            said = later("The moderator reopens {player}'s seat for {successor}.")
            return tr(said, player=player, successor=_successor(entry["seat"]))
        case "stand-in" if entry["key"] == OPEN and is_blind(game.record):
            return tr(
                "{player}'s blind choice gives way to the fallback that was fixed with it.",
                player=player,
            )
        case "stand-in":
            return tr("A stand-in answers once for {player} ({key}).", player=player, key=key)
        case "continue":
            said = later("A new moderator, with the key {key}, takes over. Held orders are lost.")
            exposed = map(_unopened, entry.get("exposed", []))
            return joined([tr(said, key=fingerprint(entry["moderator"])), *exposed])
        case "opening":
            said = later("{player}'s secret of round {round} is lost, and taken on their word.")
            return tr(said, player=player, round=entry["round"])
        case _:
            return tr("The moderator ends the game, with the scores as they stand.")


def _begun(game: Game, entry: NewEntry) -> str:
    kind = later("A blind game of {title}") if is_blind(game.record) else later("A game of {title}")
    name, seats = tr(kind, title=game.rule_set.title), listing(map(_introduced, entry["players"]))
    if "position" in entry:
        said = later("{name} begins from a position that the moderator gives. Clockwise: {seats}.")
        return tr(said, name=name, seats=seats)
    return tr("{name} begins. Clockwise: {seats}.", name=name, seats=seats)


def _introduced(seat: Seat) -> str:
    if is_bot(seat):
        return tr("{name} (bot)", name=seat["name"])
    return tr("{name} (moderator)", name=seat["name"]) if is_moderators(seat) else seat["name"]


def _successor(seat: Seat) -> str:
    if is_keyed(seat):
        return tr("a player who joins with a new key")
    if is_bot(seat):
        return tr("a bot")
    return tr("the moderator") if is_moderators(seat) else tr("a plain player")


def _undone(game: Game, undo: UndoEntry) -> str:
    def described(steps: Iterable[int]) -> str:
        return listing(
            tr("step {step} ({deed})", step=step, deed=deed(game, game.record[step]))
            for step in steps
        )

    told = tr("The moderator takes back {steps}.", steps=described(undo["steps"]))
    if shown := [step for step in undo["exposed"] if game.record[step]["type"] != "commit"]:
        return joined([told, tr("Exposed, and now known to all: {steps}.", steps=described(shown))])
    return joined([told, *map(_unopened, undo["exposed"])])


def _unopened(step: int) -> str:
    """Of a blind question that was broken off between its `commit` entry and its move."""
    return tr(
        "Exposed: the blind choices of step {step}, whose openings the moderator could "
        "have read. Everyone chooses again.",
        step=step,
    )


def deed(game: Game, entry: Entry) -> str:
    """An entry in a few words."""
    if entry["type"] == "move":
        first, *others = entry["answers"]
        key = called(first["key"], game.rule_set)
        if others:
            return tr("{key} revealed", key=key)
        return tr("{player}'s {key}", player=first["player"], key=key)
    key = called(str(entry.get("key")), game.rule_set)
    return tr(_DEEDS[entry["type"]], player=entry.get("player"), key=key)


def _amendments(moment: Moment) -> str:
    if moment.entry["type"] != "amend":
        return ""
    changes = list(_changes(moment.before, moment.position, ""))
    if (count := len(changes) - _MOST_CHANGES) > 0:
        changes[_MOST_CHANGES:] = [tr("{count} more", count=count)]
    options = ", ".join(f"{name}={value}" for name, value in moment.entry["options"].items())
    changed = joined(changes, "; ") or tr("options")
    return tr("(Changed: {changed}. Options: {options}.)", changed=changed, options=options)


def _changes(old: Json, new: Json, path: str) -> Iterator[str]:
    """What differs between two positions. A count is told by its change: totals may be hidden."""
    if isinstance(old or {}, dict) and isinstance(new or {}, dict) and (old or new):
        before: Position = old or {}
        for key in sorted({*before, *(new or {})}):
            yield from _changes(before.get(key), (new or {}).get(key), f"{path} {key}".strip())
    elif old != new and type(old or 0) is type(new or 0) is int:
        yield f"{path} {(new or 0) - (old or 0):+}"
    elif old != new and new is None:
        yield tr("{path} is now gone", path=path)
    elif old != new:
        yield tr("{path} is now {new}", path=path, new=new)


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
    has_scored = any(scores[name] > had for name, had in first.rules.scores(first.before).items())
    outcome = [_lead(scores)] if has_scored else []
    steps = f"steps {first.entry['step']} to {last.entry['step']}"
    entries = [moment.entry for moment in moments]
    if any(m.before["round"] != began and m.entry["type"] == "move" for m in moments):
        return "; ".join([f"rounds {began} to {reached}: {steps}", *outcome])
    news = ", ".join(_news(game, entries)) or deed(game, last.entry)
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


def _news(game: Game, entries: Sequence[Entry]) -> Iterator[str]:
    """A clause for each thing done, with all who did it. Draws and openings are left out."""
    doers: dict[tuple[str, str], list[str]] = {}
    for entry in entries:
        if entry["type"] not in ("draw", "opening"):
            one, several, players = _doing(game, entry)
            doers.setdefault((one, several), []).extend(players)
    for (one, several), players in doers.items():
        names = [*dict.fromkeys(players)]
        yield f"{listing(names)} {several if len(names) > 1 else one}" if names else one


def _doing(game: Game, entry: Entry) -> tuple[str, str, list[str]]:
    """A singular verb phrase, its plural, and the players; with no players, a whole clause."""
    if entry["type"] == "move":
        first, *others = entry["answers"]
        if others:
            return f"the {first['key']} choices are revealed", "", []
        if first["key"] == game.rule_set.turn_key:
            return "takes a turn", "take turns", [first["player"]]
        choice = f"the {first['key']} choice"
        return f"makes {choice}", f"make {choice}s", [first["player"]]
    if entry["type"] == "join":
        return "joins", "join", [entry["player"]]
    if entry["type"] == "say":
        return "talks", "talk", [entry["player"]]
    if entry["type"] == "undo":
        return f"step {listing(map(str, entry['steps']))} taken back", "", []
    return deed(game, entry), "", []
