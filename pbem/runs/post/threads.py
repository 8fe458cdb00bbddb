"""What each player has been told so far, which the private state keeps between runs."""

from datetime import datetime, timedelta
from typing import NotRequired, TypedDict

from pbem.record import times
from pbem.record.entries import AwayEntry, SayEntry
from pbem.record.game import Game
from pbem.record.seats import is_bot
from pbem.runs.desk import Desk

TALK_PAUSE = timedelta(hours=1)


class Thread(TypedDict):
    """The letters to one address under one password. pbem 1.0.0 wrote only the first three keys."""

    reader: str
    told: int  # the last step that a letter has told
    ids: list[str]  # the first and the last Message-ID
    head: NotRequired[str]  # the hash of step `told`
    asked: NotRequired[int | None]  # the step of the question in the last letter
    heard: NotRequired[int]  # the step up to which they have the table talk
    talked: NotRequired[str]  # when they last got a letter with nothing but talk
    unsent: NotRequired["Unsent"]


class Unsent(TypedDict):
    """What a newer letter needs in order to take the last one's place, should it not have gone."""

    file: str
    before: Thread | None  # as it was until that letter; None if it is their invitation
    due: bool  # whether it had news of the game
    nudged: bool
    receipt: str  # locked away


def readers(desk: Desk, game: Game) -> dict[str, str]:
    """The people who get letters, and their addresses."""
    return {name: to for name, to in desk.addresses().items() if not is_bot(game.seats[name])}


def reader_tag(desk: Desk, player: str) -> str:
    return desk.tag("reader", [desk.password(player), desk.addresses()[player]])


def thread_of(desk: Desk, player: str) -> Thread | None:
    """None if this address has had no letter with this password, and so needs an invitation."""
    thread: Thread | None = desk.state.get("threads", {}).get(player)
    return thread if thread and thread["reader"] == reader_tag(desk, player) else None


def asked_step(desk: Desk, game: Game, player: str) -> int | None:
    return desk.referee.replay.index.asked["step"] if game.awaited(player) else None


def has_gone_back(game: Game, thread: Thread) -> bool:
    """Whether the player was told of steps that the record does not have, as in an older copy."""
    if thread["told"] > game.step:
        return True
    return "head" in thread and all(entry["hash"] != thread["head"] for entry in game.record)


def is_behind(desk: Desk, game: Game, player: str, thread: Thread) -> bool:
    """Whether the last letter is untrue of the game, or left out what the player is asked now."""
    asked = asked_step(desk, game, player)
    return has_gone_back(game, thread) or asked not in (None, thread.get("asked", asked))


def unheard_talk(game: Game, player: str, thread: Thread) -> list[SayEntry | AwayEntry]:
    """What the others have said, and their absences."""
    since = game.record[thread.get("heard", thread["told"]) + 1 :]
    notes = [entry for entry in since if entry["type"] == "say" or entry["type"] == "away"]
    return [entry for entry in notes if entry["player"] != player]


def talk_due(desk: Desk, game: Game, player: str, thread: Thread) -> datetime | None:
    """When the table talk that a player has not heard gets a letter of its own."""
    if not unheard_talk(game, player, thread):
        return None
    return times.from_text(thread["talked"]) + TALK_PAUSE if "talked" in thread else desk.now
