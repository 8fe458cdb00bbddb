"""What a player's program takes from the whole file of a blind game, and checks in it."""

from typing import cast

from pbem.engine import Choice
from pbem.engine.errors import Unusable, WrongCall
from pbem.record.blind import blind_keys, is_blind
from pbem.record.entries import answers_in, question_of
from pbem.record.game import Game
from pbem.record.options import BLIND_FORMAT, Options, format_for
from pbem.record.replay import Replay
from pbem.record.seats import is_keyed
from pbem.record.verify import verify
from pbem.web.player.blind import Call, Memory, openings_for
from pbem.web.player.check import Checked


def require_verified(game: Game, name: str) -> None:
    """The signature is not enough in a blind game, which is meant to do without that trust."""
    if _says_it_is_blind(game) and (problems := verify(game).problems):
        raise Unusable(
            f"{name} does not verify, so nothing is sealed or opened. {problems[0].message} "
            "Tell the other players, and keep this file."
        )


def must_seal(game: Game, player: str) -> bool:
    """In a blind game no order is sent as it is, whatever a copy says of the player's seat."""
    return is_keyed(game.seats[player]) or _says_it_is_blind(game)


def _says_it_is_blind(game: Game) -> bool:
    """Anywhere that a player might look: a game that only seems blind hides nothing."""
    options = game.data["options"], game.record[0].get("options", {})
    formats = [format_for(game.rule_set, cast(Options, each)) for each in options]
    return is_blind(game.record) or BLIND_FORMAT in (game.data["format"], *formats)


def blind_choice(game: Game, checked: Checked) -> Choice | None:
    """The order's choice, if it must be sealed so that the moderator cannot read it."""
    keys = blind_keys(game) if is_keyed(game.seats[checked.order.player]) else ()
    due = (finding.choice for finding in checked.findings if finding.fate == "due")
    return next((choice for choice in due if choice.key in keys), None)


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
