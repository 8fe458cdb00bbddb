"""A player's two steps in a blind question, committing and opening, from what a link can carry.

Each takes the device's memory of the game, and gives it back. Store that before the block leaves.
"""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple, NotRequired, TypedDict

from pbem.engine import Choice
from pbem.engine.errors import Unusable, WrongCall
from pbem.engine.language import later, tr
from pbem.record import times
from pbem.record.blind import is_blind, signed_part
from pbem.record.entries import CommitEntry, answers_in, choice_in, entry_hash, question_of
from pbem.record.game import Game
from pbem.record.replay import Replay
from pbem.seals.armor import to_block
from pbem.seals.canonical import SealError
from pbem.seals.envelopes import (
    About,
    BlindQuestion,
    Envelope,
    OrderHeader,
    Sealed,
    seal_blind,
    seal_opening,
    stub_is_signed,
)
from pbem.seals.keys import Key, public_key

_NO_MEMORY = later(
    "This device does not remember sealing this choice, so it cannot tell whether you have opened "
    "it before. If you have, and were asked again, do not send this: tell the other players."
)
_CORRECTED = later(
    "You sealed a later choice than this one, but this is the one that is fixed. If you sent the "
    "later one in time, tell the other players."
)
_OPENED_ALREADY = later(
    "Nothing is opened: you have already opened your {key} for round {round}, when other choices "
    "were fixed. The moderator may have read it, and chosen again. Tell the other players. "
    "`pbem undo --force` lets the moderator ask everyone afresh, on the record."
)
_ASKED_AGAIN = later(
    "You have opened a {key} for round {round} before, and the moderator may have read it. Send "
    "this only if the game file shows why you are asked again: an undo, an amendment or a new "
    "moderator."
)


class Deed(TypedDict):
    """A blind order that was sealed here; or, with `entry`, one opened under that entry's hash.

    `choice` is a keyed hash, which shows when the same was sealed twice.
    """

    player: str
    round: int
    key: str
    commitment: str
    time: str
    choice: NotRequired[str]
    entry: NotRequired[str]


Memory = list[Deed]
# A game's `Rules.written`.
Written = Callable[[str], str]


class Call(TypedDict):
    """The call to open: a `commit` entry, the hash before it, and the player's own blind order."""

    entry: CommitEntry
    previous: str
    header: OrderHeader
    box: str
    signature: str


class BlindBlock(NamedTuple):
    """A block to send and the choice in it. Show that and the `warnings` before it is sent."""

    block: str
    choice: Choice
    warnings: list[str]
    memory: Memory


def commit(
    key: Key,
    about: About,
    question: BlindQuestion,
    choice: Choice,
    memory: Memory,
    written: Written = str,
) -> BlindBlock:
    """The blind order for a choice, which the caller has found to be legal."""
    about = {**about, "time": _after(memory, about["time"])}
    order = seal_blind(key, about, question, choice)
    deed: Deed = {**_deed(order.header, about["time"]), "choice": _tag(key, choice)}
    return BlindBlock(to_block(order), choice, _asked_again(memory, deed, written), [*memory, deed])


def open_choice(
    key: Key, moderator: str, call: Call, memory: Memory, time: str, written: Written = str
) -> BlindBlock:
    """The opening, for the `moderator` whom the player trusts. Raises `Unusable` if in doubt."""
    order, entry = Envelope(call["header"], call["box"], call["signature"]), call["entry"]
    header = order.header
    try:
        sealed = _own_choice(key, order)
        _check_entry(moderator, call)
    except SealError as error:
        fault = tr("Nothing is opened, as {why}. Tell the other players.", why=error)
        raise Unusable(fault) from None
    sealing = _deed(header, header["time"])
    elsewhere = [deed for deed in memory if deed.get("entry") != entry["hash"]]
    others = openings_for(elsewhere, *_question(sealing))
    # An order from before that opening may well hold the same choice, as when one is sent twice.
    if any(_time(deed) >= _time(sealing) for deed in others):
        raise Unusable(tr(_OPENED_ALREADY, key=written(sealed.key), round=sealed.round))
    warnings = _asked_again(elsewhere, sealing, written)
    sealings = [d for d in memory if "entry" not in d and _question(d) == _question(sealing)]
    if not any(deed["commitment"] == sealing["commitment"] for deed in sealings):
        warnings.append(tr(_NO_MEMORY))
    last = max([sealing, *sealings], key=_time)
    if last is not sealing and last.get("choice") != _tag(key, choice_in(sealed)):
        warnings.append(tr(_CORRECTED))
    time = _after([*memory, sealing], time)
    about = About(game=header["game"], player=header["player"], head=entry["hash"], time=time)
    block = to_block(seal_opening(key, moderator, about, order, sealed))
    opened: Deed = {**_deed(header, time), "entry": entry["hash"]}
    return BlindBlock(block, choice_in(sealed), warnings, [*memory, opened])


def openings_for(memory: Memory, player: str, round: int, key: str) -> list[Deed]:
    return [deed for deed in memory if "entry" in deed and _question(deed) == (player, round, key)]


def _own_choice(key: Key, order: Envelope) -> Sealed:
    """Anyone can encrypt to the player's key, so only the signature shows it to be theirs."""
    if "question" not in order.header or not stub_is_signed(order.stub(), key.public):
        raise SealError(tr("your key did not seal this blind order"))
    (sealed,) = order.open(key)
    return sealed


def _check_entry(moderator: str, call: Call) -> None:
    entry, header = call["entry"], call["header"]
    question, player = header["question"], header["player"]
    covered = signed_part(entry, call["previous"])
    if not public_key(moderator).signed("commit", covered, entry["signature"]):
        raise SealError(tr("the moderator has not signed the step that fixes the choices"))
    if entry["type"] != "commit" or entry["hash"] != entry_hash(entry, call["previous"]):
        raise SealError(tr("the step that fixes the choices was altered"))
    same = (entry["round"], entry["key"]) == (question["round"], question["key"])
    if not same or set(entry["commitments"]) != set(question["seats"]):
        raise SealError(tr("not everyone who was asked has a choice fixed"))
    if [entry["commitments"].get(player)] != header["commitments"]:
        raise SealError(tr("the choice that is fixed for you is not yours"))


def _deed(header: OrderHeader, time: str) -> Deed:
    return {
        "player": header["player"],
        "round": header["question"]["round"],
        "key": header["question"]["key"],
        "commitment": header["commitments"][0],
        "time": time,
    }


def _tag(key: Key, choice: Choice) -> str:
    return key.tag("blind-choice", choice, 12)


def _question(deed: Deed) -> tuple[str, int, str]:
    return deed["player"], deed["round"], deed["key"]


def _time(deed: Deed) -> datetime:
    return times.from_text(deed["time"])


def _after(memory: Memory, time: str) -> str:
    return times.after(times.from_text(time), (deed["time"] for deed in memory))


def _asked_again(memory: Memory, sealing: Deed, written: Written) -> list[str]:
    """A warning if this question, or one of a later round, has been opened.

    A link has no history, so the same question could have been put under a later round's number.
    """
    player, round, key = _question(sealing)
    ahead = [d for d in memory if "entry" in d and d["player"] == player and d["round"] > round]
    opened = [*openings_for(memory, player, round, key), *ahead]
    return [tr(_ASKED_AGAIN, key=written(deed["key"]), round=deed["round"]) for deed in opened[:1]]


def call_to_open(game: Game, player: str) -> Call:
    """Raises `WrongCall` if the player has nothing to open, and `Unusable` if it is not there."""
    if not is_blind(game.record):
        raise WrongCall(f"{game.name} is not a blind game, so there is never anything to open.")
    index = Replay.resume(game).index
    entry = index.commit
    if entry is None or game.is_over or player not in entry["fallbacks"]:
        raise WrongCall(
            f"{player} has nothing to open in this copy of the game. If a letter asks you to, use "
            "the game file that came with it; `pbem show` says who is awaited."
        )
    previous = game.record[entry["step"] - 1]["hash"]
    fixed = [entry["commitments"].get(player)]
    for held in game.data["held"]:
        header = held["header"]
        is_fixed = "question" in header and header["commitments"] == fixed
        if is_fixed and index.heads.get(header["head"], -1) >= index.since:
            box, signature = held["box"], held["signature"]
            return Call(entry=entry, previous=previous, header=header, box=box, signature=signature)
    raise Unusable(
        f"Nothing is opened, as step {entry['step']} fixes a choice that {player} did not seal for "
        "this question. Tell the other players, and keep this file."
    )


def passed_over(game: Game, memory: Memory, last_head: str | None = None) -> list[str]:
    """A warning for each remembered opening that a move after `last_head` does not play."""
    openings = [deed for deed in memory if "entry" in deed]
    if not openings:
        return []
    index = Replay.resume(game).index
    warnings, commit = [], ""
    for entry in game.record:
        commit = entry["hash"] if entry["type"] == "commit" else commit
        if entry["step"] <= index.heads.get(last_head or "", 0):
            continue
        for answer in answers_in(entry):
            player, round, key = question_of(answer)
            under = {d["entry"] for d in openings_for(openings, player, round, key)}
            opened = f"{player}'s {key} for round {round} was opened on this device"
            if under - index.heads.keys():
                warnings.append(
                    f"{opened} under another history than that of step {entry['step']}. If this is "
                    "the newest file, the moderator could read it and then choose again: tell the "
                    "other players."
                )
            elif commit in under and index.sealed_by(answer) == "fallback":
                warnings.append(
                    f"{opened}, but step {entry['step']} plays its fallback. If you sent a legal "
                    "opening in time, the moderator has passed it over: tell the other players."
                )
    return warnings
