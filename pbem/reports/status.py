"""Where a game stands: its board and picture, who is awaited and by when, and how to check it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, tzinfo

from pbem.engine import Block, Heading, Items, Prompt, Question, Text, listing
from pbem.engine.language import Message, joined, later, tr
from pbem.engine.names import victory
from pbem.engine.needs import question_to
from pbem.engine.shapes import Circle, Picture, Polygon, View
from pbem.games.common.drawing import LOOKS, mark
from pbem.orders.shared_words import written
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
    return Message.of(
        lambda: tr(
            "{weekday} {day} {month} {year}, {time}",
            weekday=tr("Mon Tue Wed Thu Fri Sat Sun").split()[moment.weekday()],
            day=moment.day,
            month=tr("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[moment.month - 1],
            year=moment.year,
            time=f"{moment:%H:%M %Z}",
        )
    )


def title(game: Game) -> str:
    state = {"joining": "waiting for players", "over": "game over"}
    round = f"round {game.position['round']}"
    return f"{game.name}: {game.rule_set.title}, {state.get(game.data['status'], round)}"


def result(game: Game) -> str:
    winners = game.data["winners"]
    return victory([*map(game.person, winners)], game.rules().scores(game.position)[winners[0]])


def open_question(game: Game, player: str) -> Question | None:
    """What the player is asked now, whether or not they have answered."""
    return question_to(player, game.need())


def awaited(game: Game) -> str:
    """The awaited players, as in `ana and ben`."""
    return listing(dict.fromkeys(game.person(wait["player"]) for wait in game.data["waiting"]))


def _prompt(game: Game, wait: Wait) -> Prompt:
    question = open_question(game, wait["player"])
    if wait["for"] == "join" or question is None:
        return Prompt(tr("join with a key"), [], request=tr("Please join with a key."))
    if must_open(game, wait["player"]):
        key = written(question.key, game.rule_set)
        request = tr("Please open the blind {key} choice.", key=key)
        return Prompt(tr("open the blind {key} choice", key=key), [], request=request)
    return game.rules().prompt(game.position, question)


def task(game: Game, wait: Wait) -> str:
    """A label, which a translation may only set apart, as after a colon."""
    return _prompt(game, wait).task


def request(game: Game, wait: Wait) -> str:
    prompt = _prompt(game, wait)
    return prompt.request or tr("Please {task}.", task=prompt.task)


def deadline(game: Game, wait: Wait, zone: tzinfo | None = UTC) -> str:
    """A sentence; nothing if there is no deadline."""
    if "due" not in wait:
        return ""
    options, due = game.data["options"], when(wait["due"], zone)
    if not (ends := deadlines.grace_ends(options, wait)):
        return tr("It is due by {due}.", due=due)
    if deadlines.needs_stand_in(options, wait, ends):
        end = when(times.to_text(ends), zone)
        return tr("It was due {due}, and a stand-in answers after {end}.", due=due, end=end)
    return tr("It was due {due}.", due=due)


def _awaited_for(game: Game, wait: Wait, zone: tzinfo | None) -> str:
    player, label = game.person(wait["player"]), task(game, wait)
    if "due" in wait and "reminded" not in wait:
        time = when(wait["due"], zone)
        return tr("{player}, to {label}, by {time}.", player=player, label=label, time=time)
    said = tr("{player}, to {label}.", player=player, label=label)
    return joined([said, deadline(game, wait, zone)])


def waiting(game: Game, zone: tzinfo | None = UTC) -> list[Block]:
    if game.is_over:
        scores = game.rules().scores(game.position)
        best_first = sorted(scores, key=lambda name: -scores[name])
        ranked = ", ".join(f"{game.person(name)} {scores[name]}" for name in best_first)
        said = tr("{result}. Final scores: {ranked}.", result=result(game), ranked=ranked)
        return [Heading(tr("Game over")), Text(said)]
    items = [_awaited_for(game, wait, zone) for wait in game.data["waiting"]]
    blocks: list[Block] = [Heading(tr("Waiting for")), Items(items)] if items else []
    if any(must_open(game, player) for player in game.seats):
        how = tr("To open, send the moderator what `pbem open GAME --as NAME` prints.")
        blocks.append(Text(how))
    return blocks


def awaited_since(game: Game) -> list[str]:
    """For the moderator: who is awaited, for what and since when; or the result."""
    replay, alike = Replay.resume(game), dict[str, list[str]]()
    for wait in game.data["waiting"]:
        start = times.to_text(deadlines.awaited_since(replay, wait["player"]))
        # The end of an absence may be still to come.
        is_excused = start == replay.index.excused.get(wait["player"])
        since = f"{'excused until' if is_excused else 'since'} {when(start)}"
        due = f", due {when(wait['due'])}" if "due" in wait else ""
        words = f"to {task(game, wait)}, {since}{due}"
        alike.setdefault(words, []).append(game.person(wait["player"]))
    lines = [f"Waiting for {listing(players)} {words}." for words, players in alike.items()]
    return [result(game)] if game.is_over else lines


def board(game: Game) -> list[Block]:
    if game.data["status"] == "joining":
        return []
    return [*game.rules().show(game.position), *successors(game)]


def successors(game: Game) -> list[Block]:
    """The rules know a seat by its first name, which all that was sealed for it bears."""
    said = later("{player} plays the pieces that the board and orders call {seat}.")
    handed_on = (seat for seat in game.seats if game.person(seat) != seat)
    return [Text(tr(said, player=game.person(seat), seat=seat)) for seat in handed_on]


def seals(game: Game) -> Text:
    """The step, head and key fingerprints, by which players see that they have the same game."""
    keys = {tr("moderator"): game.data["moderator"]}
    keys |= {name: key for name, seat in game.seats.items() if (key := seat.get("key"))}
    step, head = game.step, game.head[:16]
    prints = ", ".join(f"{name} {fingerprint(key)}" for name, key in keys.items())
    said = tr("Step {step}, head {head}. Keys: {prints}.", step=step, head=head, prints=prints)
    return Text(said)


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
        people = {seat: game.person(seat) for seat in game.seats}
        view = replace(view, awaited=awaited, ended=game.is_over, people=people)
    return last.rules.draw_view(last.position, view)


def player_mark(seat: int, x: float, y: float, radius: float) -> Circle | Polygon:
    """The sign that the boards give a seat. At a larger table than theirs, the signs repeat."""
    return mark(seat % len(LOOKS), x, y, radius)
