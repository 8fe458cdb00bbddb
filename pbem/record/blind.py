"""Blind questions: which they are, how one stands, and that nobody chose after an opening."""

from collections import ChainMap
from collections.abc import Collection, Sequence

from pbem.engine import Need
from pbem.engine.needs import questions_in
from pbem.record import entries
from pbem.record.entries import Answer, CommitEntry, Entry, Unproved, require
from pbem.record.game import Game
from pbem.record.options import BLIND_FORMAT, format_for
from pbem.record.replay import Replay
from pbem.record.seats import is_keyed, is_plain
from pbem.seals.envelopes import BlindQuestion, OrderHeader, is_blind_header
from pbem.seals.keys import public_key

# What `waiting` and a `stand-in` entry have in place of a key, once the choices are fixed.
OPEN = "open"


def is_blind(record: Sequence[Entry]) -> bool:
    """It goes by the first entry, which the game's id covers, so no moderator can switch it off."""
    return record[0].get("format") == BLIND_FORMAT


def blind_keys(game: Game | Replay) -> Collection[str]:
    return game.rules().blind_keys if is_blind(game.record) else ()


def blind_question(game: Game | Replay, need: Need | None) -> BlindQuestion | None:
    """The question that the need asks, if it is a blind one."""
    asked = questions_in(need)
    if not asked or asked[0].key not in blind_keys(game):
        return None
    return {"round": asked[0].round, "key": asked[0].key, "seats": [q.player for q in asked]}


def open_commit(game: Game) -> CommitEntry | None:
    """The `commit` entry whose move is still to come."""
    return Replay.resume(game).index.commit if is_blind(game.record) else None


def must_open(game: Game, player: str) -> bool:
    return is_blind(game.record) and any(wait["for"] == OPEN for wait in game.awaited(player))


def has_stand_in(replay: Replay, player: str, key: str, since: int) -> bool:
    """Whether a stand-in for this player and key was announced after step `since`."""
    return any(
        entry["type"] == "stand-in" and (entry["player"], entry["key"]) == (player, key)
        for entry in replay.record[since + 1 :]
    )


def signed_part(entry: CommitEntry, previous: str) -> object:
    """What the moderator signs, so that the entry can be checked without the rest of the file."""
    fields = {name: value for name, value in entry.items() if name not in ("signature", "hash")}
    return {"previous": previous, "entry": fields}


def prove_commit(replay: Replay, entry: CommitEntry) -> None:
    index, fixed, fallbacks = replay.index, entry["commitments"], entry["fallbacks"]
    question = blind_question(replay, replay.need(entry["revision"]))
    if question is None:
        raise Unproved("fixes choices when no blind question is open")
    require(index.commit is None, "fixes the choices for a second time")
    same = (entry["round"], entry["key"]) == (question["round"], question["key"])
    require(same and set(fixed) == set(question["seats"]), "does not cover the open question")
    to_open = {
        player
        for player in fixed
        if is_keyed(index.seats[player])
        and (player in fallbacks or not has_stand_in(replay, player, entry["key"], index.since))
    }
    require(set(fallbacks) == to_open, "lacks a fallback, or has one for a seat that must open")
    again = index.fixed.intersection([*fixed.values(), *fallbacks.values()])
    require(not again, "fixes a commitment that an earlier step fixed")
    signer, covered = public_key(index.moderator), signed_part(entry, index.head)
    require(signer.signed("commit", covered, entry["signature"]), "has a false signature")


def prove_blindness(replay: Replay, entry: entries.LaterEntry) -> None:
    """Hold any other entry, which has passed its own checks, to the rules of blind games."""
    commit = replay.index.commit
    if entry["type"] in entries.ANSWERED:
        _prove_answers(replay, entry)
    elif entry["type"] == "continue":
        exposed = [commit["step"]] if commit else None
        require(entry.get("exposed") == exposed, "does not say what the new moderator exposed")
    elif entry["type"] in ("amend", "replace"):
        require(commit is None, "changes the game while its blind choices are being opened")
        if entry["type"] == "amend":
            require(keeps_blindness(replay, entry["options"]), "changes which choices are blind")
        elif is_blind(replay.record):
            require(not is_plain(entry["seat"]), "gives a blind game a plain seat")


def keeps_blindness(replay: Replay, options: dict[str, str | int]) -> bool:
    """Whether the same choices would be blind under these options as at the beginning."""
    index, rule_set = replay.index, replay.rule_set
    if format_for(options) != index.first["format"]:
        return False
    amended = rule_set([*index.seats], options, index.first.get("components"))
    return not is_blind(replay.record) or {*amended.blind_keys} == {*replay.rules().blind_keys}


def _prove_answers(replay: Replay, entry: entries.MoveEntry | entries.NoteEntry) -> None:
    index = replay.index
    seals = ChainMap(entry.get("seals", {}), index.seals)
    is_blind_move = entry["type"] == "move" and (
        is_blind(replay.record) and blind_question(replay, replay.need(entry["revision"]))
    )
    for answer in entries.answers_in(entry):
        header = seals[answer["order"]]["header"]
        if not is_blind_move:
            ordinary = not is_blind_header(header) and header.get("by") != "fallback"
            require(ordinary, "has a blind order where no blind question is open")
        elif index.commit is None:
            raise Unproved("reveals blind choices that no step has fixed")
        else:
            _prove_opened(replay, index.commit, answer, header)


def _prove_opened(replay: Replay, commit: CommitEntry, answer: Answer, header: OrderHeader) -> None:
    player, fixed = answer["player"], commit["commitments"]
    if header.get("by") == "fallback":
        announced = has_stand_in(replay, player, OPEN, commit["step"])
        require(announced, f"has a fallback for {player} that was never announced")
        fixed = commit["fallbacks"]
    elif player in commit["fallbacks"]:
        opens = "by" not in header and "opens" in header and header["head"] == commit["hash"]
        require(opens, f"has a choice that {player} did not open under step {commit['step']}")
    else:
        require("by" in header, f"has a choice of {player}'s in place of the stand-in's")
    same = replay.index.commitment_of(answer) == fixed.get(player)
    require(same, f"has another choice for {player} than step {commit['step']} fixed")
