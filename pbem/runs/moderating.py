"""The moderator's own mail: a tap on a cure, a yes to its proposal, and `status`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pbem.engine import Heading, Items, Text
from pbem.engine.errors import PbemError
from pbem.reports import status
from pbem.reports.media.layout import Piece
from pbem.runs import cures
from pbem.runs.cures import Cure
from pbem.runs.desk import REPLIES_A_DAY, Alert, Desk
from pbem.runs.inbox.contents import Request
from pbem.runs.roster import find_games
from pbem.runs.starting import is_rematched, start_rematch
from pbem.storage.folder import MODERATOR
from pbem.storage.gamefile import open_game
from pbem.storage.keyring import find_key

_MOVED_ON = "Nothing was done, as that button was used already or the game has moved on."


class Outcome(NamedTuple):
    """What came of one mail: a sentence, a cure to be asked about, or neither for `status`."""

    said: str = ""
    proposed: Cure | None = None
    step: int = 0
    done: bool = False


def handle(desk: Desk, request: Request) -> Outcome:
    """A From address can be forged, so a cure needs its token too."""
    mark, word = request.origin.letter, request.word
    if request.text != (desk.address_of(MODERATOR) or "").lower():
        sender = request.text or "an unknown sender"
        return Outcome(
            f"Nothing was done. A mail came from {sender}, and not from this address. If it was "
            "yours, tap the button again, and choose this address as the sender."
        )
    if word == "status" or not (mark and mark.token):
        return Outcome()
    if word == "no":
        return Outcome("Nothing was done.")
    cure = cures.cure_in(desk, mark)
    if cure is None or _is_spent(desk, cure, mark.step):
        return Outcome(_MOVED_ON)
    if word != "yes" or (cure.wording.question and not cure.sure):
        return Outcome(proposed=cure._replace(sure=True), step=mark.step)
    silent = [question.player for question in desk.referee.unanswered()]
    if cure.word == "stand-in" and cure.player not in silent:
        said = "No stand-in was needed. {name}'s own order had come."
        return Outcome(cures.worded(desk, cure, said))
    try:
        if cure.word == "rematch":
            rematch = start_rematch(desk)
            desk.trouble += rematch.trouble
            return Outcome(cure.wording.done.format(name=rematch.game.name), done=True)
        cures.make(desk, cure)
    except PbemError as error:
        return Outcome(f"Nothing was done. {error}")
    return Outcome(cures.worded(desk, cure, cure.wording.done), done=True)


def answer(desk: Desk, outcomes: Sequence[tuple[Request, Outcome]]) -> None:
    """After all play, so that each letter's buttons are for the game as it then stands."""
    for request, (said, proposed, step, done) in outcomes:
        # No forger or robot can tap a button, so they must not use up the answers to one.
        tapped = done or (proposed and request.word == "yes")
        if not tapped and desk.count_reply(MODERATOR) > REPLIES_A_DAY:
            continue
        if proposed and _is_spent(desk, proposed, step):
            said, proposed = _MOVED_ON, None
        cause = f"answer {request.origin.message_id} {request.origin.arrived}"
        if proposed:
            how = Text("Nothing is done yet. If that is right, reply with just `yes`.")
            body = [cures.buttons(desk, [proposed]), how, *_standing(desk)]
            text, mark = cures.question(desk, proposed), cures.mark_of(desk, proposed)
            desk.alerts.append(Alert(cause, text, body=body, mark=mark))
        elif said:
            desk.alerts.append(Alert(cause, said, body=[*_standing(desk), *_buttons(desk)]))
        else:
            desk.alerts.append(Alert(cause, "These are your games.", body=[*_overview(desk)]))


def _is_spent(desk: Desk, cure: Cure, step: int) -> bool:
    return cures.is_stale(desk, cure, step) or (cure.word == "rematch" and is_rematched(desk))


def _overview(own: Desk) -> Iterator[Piece]:
    """The folder's games, and why any cannot be opened. The others are only read."""
    listed, _, errors = find_games([own.folder.root])
    desks = [own]
    for path, *_ in (each for each in listed if each.id != own.game.id):
        try:
            game = open_game(path)
            public = game.data["moderator"]
            key = own.key if public == own.key.public else find_key(public, path, None, "Its", "")
            desk = Desk(path, game, "", key)
            if desk.address_of(MODERATOR) == own.address_of(MODERATOR):
                desks.append(desk)
        except PbemError as error:
            errors.append(error)
    for desk in sorted(desks, key=lambda each: (each.referee.replay.is_over(), each.game.name)):
        yield from (*_standing(desk), *_buttons(desk))
    yield from (Text(str(error)) for error in errors)


def _standing(desk: Desk) -> list[Piece]:
    game = desk.referee.game()
    return [Heading(status.title(game)), Items(status.awaited_since(game))]


def _buttons(desk: Desk) -> Iterator[Piece]:
    replay = desk.referee.replay
    if replay.is_over() and is_rematched(desk):
        return
    for wait in desk.referee.game().data["waiting"]:
        yield cures.buttons(desk, cures.cures_for(desk, wait["player"]))
    back = (c for seat in desk.game.seats for c in cures.cures_for(desk, seat) if c.word == "back")
    undo = [Cure("undo")] if replay.index.last_decision() else []
    yield cures.buttons(desk, [*back, *undo, Cure("rematch" if replay.is_over() else "end")])
