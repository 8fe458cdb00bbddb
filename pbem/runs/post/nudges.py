"""Reminders besides the one at the deadline, and when a silent player is the moderator's concern.

They live in the private state: only `waiting.reminded` starts the grace.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta

from pbem.record import times
from pbem.record.blind import must_open
from pbem.record.game import Game, Wait
from pbem.referee import deadlines
from pbem.reports import status
from pbem.runs.desk import Alert, Desk
from pbem.runs.post import threads
from pbem.storage.folder import MODERATOR

# The first pause between reminders. Each is twice as long as the one before.
_PAUSE = timedelta(days=3)
_SILENCE = timedelta(days=7)


def nudge_at(desk: Desk, wait: Wait) -> datetime | None:
    """When an awaited player is next reminded. An absence puts it off, and starts afresh."""
    since, sent = _since(desk, wait), [times.from_text(time) for time in _sent(desk, wait)]
    if "reminded" in wait:
        since = times.from_text(wait["reminded"])
        sent = [time for time in sent if time > since]
    elif "due" in wait:
        due = times.from_text(wait["due"])
        return None if sent else due - (due - since) / 4
    return max([since, *sent]) + _PAUSE * (1 << len(sent))


def take_nudges(desk: Desk) -> list[str]:
    """Those who are to be reminded now. It also queues the alerts about those who stay silent."""
    if not desk.addresses() and not desk.address_of(MODERATOR):
        return []
    game, nudged = desk.referee.game(), []
    for wait, cause, since in silences(desk, game):
        if since <= desk.now:
            desk.alerts.append(_silent(desk, game, wait, cause))
    for wait in game.data["waiting"]:
        player, at = wait["player"], nudge_at(desk, wait)
        if at and at <= desk.now and player in desk.addresses():
            sent = [*_sent(desk, wait), times.to_text(desk.now)]
            desk.state.setdefault("nudges", {})[player] = {_question(desk, wait): sent}
            nudged.append(player)
    return nudged


def silences(desk: Desk, game: Game) -> Iterator[tuple[Wait, str, datetime]]:
    """For each wait that the moderator may have to hear of: the cause, and from when."""
    options = game.data["options"]
    for wait in game.data["waiting"] if desk.address_of(MODERATOR) else ():
        at = deadlines.grace_ends(options, wait) if "due" in wait else _since(desk, wait) + _SILENCE
        if at and deadlines.needs_stand_in(options, wait, at):
            at += _PAUSE  # no stand-in moves while the player's reminder cannot be sent
        cause = f"silent {wait['player']} {_question(desk, wait)}"
        untold = desk.tag("alert", cause) not in desk.alerted()
        if at and untold:
            yield wait, cause, at


def next_due(desk: Desk) -> datetime | None:
    """When the game next needs a run though no order comes. It may be past."""
    game, options = desk.game, desk.game.data["options"]
    due: list[datetime | None] = [at for *_, at in silences(desk, game)]
    for wait in game.data["waiting"]:
        if wait["player"] in desk.addresses():
            due.append(nudge_at(desk, wait))
        if ends := deadlines.grace_ends(options, wait):
            due.append(ends if deadlines.needs_stand_in(options, wait, ends) else None)
        elif "due" in wait:
            due.append(times.from_text(wait["due"]))
    for player in threads.readers(desk, game):
        thread = threads.thread_of(desk, player)
        if thread is None or threads.is_behind(desk, game, player, thread):
            return desk.now
        due.append(threads.talk_due(desk, game, player, thread))
    return min(filter(None, due), default=None)


def _silent(desk: Desk, game: Game, wait: Wait, cause: str) -> Alert:
    player, file = wait["player"], desk.file_name
    since = status.when(times.to_text(_since(desk, wait)))
    text = (
        f"{game.person(player)} is silent, and the game waits. They were asked on {since} to "
        f"{status.task(game, wait)}. You can ask them yourself, or step in."
    )
    commands = [
        f"pbem stand-in {file} {player}  # the bot answers once",
        f"pbem away {file} {player} --until DATE  # the game waits",
        f"pbem replace {file} {player} --bot  # for good",
    ]
    if must_open(game, player):
        commands = [f"pbem stand-in {file} {player}  # plays the fallback", commands[1]]
    elif wait["for"] == "join":
        del commands[0]
    return Alert(cause, text, "\n".join(commands), [player])


def _since(desk: Desk, wait: Wait) -> datetime:
    return deadlines.awaited_since(desk.referee.replay, wait["player"])


def _question(desk: Desk, wait: Wait) -> str:
    return f"{desk.referee.replay.index.asked['step']} {times.to_text(_since(desk, wait))}"


def _sent(desk: Desk, wait: Wait) -> list[str]:
    by_question = desk.state.get("nudges", {}).get(wait["player"], {})
    return list(by_question.get(_question(desk, wait), ()))
