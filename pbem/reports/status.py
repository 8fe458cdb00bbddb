"""Where a game stands: its board and picture, who is awaited and by when, and how to check it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, tzinfo

from pbem.engine import Block, Heading, Items, Question, Text, listing
from pbem.engine.names import quantity
from pbem.engine.needs import question_to
from pbem.engine.shapes import Circle, Picture, Polygon, View
from pbem.games.common.drawing import LOOKS, mark
from pbem.record import times
from pbem.record.blind import must_open
from pbem.record.game import Game, Wait
from pbem.record.replay import Moment, Replay
from pbem.referee import deadlines
from pbem.seals.keys import fingerprint

_WHOLE = View()


def when(time: str, zone: tzinfo | None = UTC) -> str:
    """A time as people read it. A zone of None is this machine's."""
    moment = times.from_text(time).astimezone(zone)
    return f"{moment:%a} {moment.day} {moment:%b %Y, %H:%M %Z}"


def title(game: Game) -> str:
    state = {"joining": "waiting for players", "over": "game over"}
    round = f"round {game.position['round']}"
    return f"{game.name}: {game.rule_set.title}, {state.get(game.data['status'], round)}"


def result(game: Game) -> str:
    winners = game.data["winners"]
    points = game.rules().scores(game.position)[winners[0]]
    wins = "wins" if len(winners) == 1 else "share the win"
    return f"{listing(map(game.person, winners))} {wins} with {quantity(points, 'point')}"


def open_question(game: Game, player: str) -> Question | None:
    """What the player is asked now, whether or not they have answered."""
    return question_to(player, game.need())


def awaited(game: Game) -> str:
    """The awaited players, as in `ana and ben`."""
    return listing(dict.fromkeys(game.person(wait["player"]) for wait in game.data["waiting"]))


def task(game: Game, wait: Wait) -> str:
    question = open_question(game, wait["player"])
    if wait["for"] == "join" or question is None:
        return "join with a key"
    if must_open(game, wait["player"]):
        return f"open the blind {question.key} choice"
    return game.rules().prompt(game.position, question).task


def deadline(game: Game, wait: Wait, zone: tzinfo | None = UTC, by: str = ", by") -> str:
    """What follows the task in a sentence; nothing if there is no deadline."""
    options = game.data["options"]
    if ends := deadlines.grace_ends(options, wait):
        late = f". It was due {when(wait['due'], zone)}"
        if deadlines.needs_stand_in(options, wait, ends):
            return f"{late}, and a stand-in answers after {when(times.to_text(ends), zone)}"
        return late
    return f"{by} {when(wait['due'], zone)}" if "due" in wait else ""


def waiting(game: Game, zone: tzinfo | None = UTC) -> list[Block]:
    if game.is_over:
        scores = game.rules().scores(game.position)
        ranked = ", ".join(
            f"{game.person(name)} {scores[name]}"
            for name in sorted(scores, key=lambda n: -scores[n])
        )
        return [Heading("Game over"), Text(f"{result(game)}. Final scores: {ranked}.")]
    items = [
        f"{game.person(wait['player'])}, to {task(game, wait)}{deadline(game, wait, zone)}."
        for wait in game.data["waiting"]
    ]
    blocks: list[Block] = [Heading("Waiting for"), Items(items)] if items else []
    if any(must_open(game, player) for player in game.seats):
        blocks.append(Text("To open, send the moderator what `pbem open GAME --as NAME` prints."))
    return blocks


def awaited_since(game: Game) -> list[str]:
    """For the moderator: who is awaited, for what and since when; or the result."""
    replay, alike = Replay.resume(game), dict[str, list[str]]()
    for wait in game.data["waiting"]:
        since = when(times.to_text(deadlines.awaited_since(replay, wait["player"])))
        due = f", due {when(wait['due'])}" if "due" in wait else ""
        words = f"to {task(game, wait)}, since {since}{due}"
        alike.setdefault(words, []).append(game.person(wait["player"]))
    lines = [f"Waiting for {listing(players)} {words}." for words, players in alike.items()]
    return [result(game)] if game.is_over else lines


def board(game: Game) -> list[Block]:
    if game.data["status"] == "joining":
        return []
    return [*game.rules().show(game.position), *successors(game)]


def successors(game: Game) -> list[Block]:
    """The rules know a seat by its first name, which all that was sealed for it bears."""
    return [
        Text(f"{game.person(seat)} plays the pieces that the board and orders call {seat}.")
        for seat in game.seats
        if game.person(seat) != seat
    ]


def seals(game: Game) -> Text:
    """The step, head and key fingerprints, by which players see that they have the same game."""
    keys = {"moderator": game.data["moderator"]}
    keys |= {name: key for name, seat in game.seats.items() if (key := seat.get("key"))}
    prints = ", ".join(f"{name} {fingerprint(key)}" for name, key in keys.items())
    return Text(f"Step {game.step}, head {game.head[:16]}. Keys: {prints}.")


def picture_of(
    moments: Sequence[Moment], game: Game | None = None, view: View = _WHOLE
) -> Picture | None:
    """The board after the last of these moments, with the last move among them marked.

    If they reach the last step of `game`, only those whom it still awaits are "to play".
    """
    last = moments[-1]
    changes = (m.before for m in reversed(moments) if m.entry["type"] in ("move", "undo", "amend"))
    view = replace(view, before=view.before or next(changes, None))
    if game and last.entry["step"] == game.step:
        awaited = [wait["player"] for wait in game.data["waiting"]]
        view = replace(view, awaited=awaited, ended=game.data["status"] == "over")
    return last.rules.draw_view(last.position, view)


def player_mark(seat: int, x: float, y: float, radius: float) -> Circle | Polygon:
    """The sign that the boards give a seat. At a larger table than theirs, the signs repeat."""
    return mark(seat % len(LOOKS), x, y, radius)
