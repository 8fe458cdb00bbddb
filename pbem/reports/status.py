"""Where a game stands: the board, who is awaited for what and by when, and how to check it."""

from datetime import UTC, tzinfo

from pbem.engine import Block, Heading, Items, Question, Text, listing
from pbem.engine.names import quantity
from pbem.engine.needs import question_to
from pbem.record import times
from pbem.record.blind import must_open
from pbem.record.game import Game, Wait
from pbem.referee import deadlines
from pbem.seals.keys import fingerprint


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
    return f"{listing(winners)} {wins} with {quantity(points, 'point')}"


def open_question(game: Game, player: str) -> Question | None:
    """What the player is asked now, whether or not they have answered."""
    return question_to(player, game.need())


def awaited(game: Game) -> str:
    """The awaited players, as in `ana and ben`."""
    return listing(dict.fromkeys(wait["player"] for wait in game.data["waiting"]))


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
            f"{name} {scores[name]}" for name in sorted(scores, key=lambda n: -scores[n])
        )
        return [Heading("Game over"), Text(f"{result(game)}. Final scores: {ranked}.")]
    items = [
        f"{wait['player']}, to {task(game, wait)}{deadline(game, wait, zone)}."
        for wait in game.data["waiting"]
    ]
    blocks: list[Block] = [Heading("Waiting for"), Items(items)] if items else []
    if any(must_open(game, player) for player in game.seats):
        blocks.append(Text("To open, send the moderator what `pbem open GAME --as NAME` prints."))
    return blocks


def board(game: Game) -> list[Block]:
    return [] if game.data["status"] == "joining" else game.rules().show(game.position)


def seals(game: Game) -> Text:
    """The step, head and key fingerprints, by which players see that they have the same game."""
    keys = {"moderator": game.data["moderator"]}
    keys |= {name: key for name, seat in game.seats.items() if (key := seat.get("key"))}
    prints = ", ".join(f"{name} {fingerprint(key)}" for name, key in keys.items())
    return Text(f"Step {game.step}, head {game.head[:16]}. Keys: {prints}.")
