"""The moderator's corrections, from undo to end. Each adds an entry with its reason."""

from collections.abc import Collection
from datetime import datetime

from pbem.engine import Position
from pbem.engine.errors import WrongCall
from pbem.record import reasons, times
from pbem.record.blind import OPEN, is_blind, keeps_blindness
from pbem.record.entries import ContinueEntry, Entry, ReplaceEntry, questions_of
from pbem.record.game import Game
from pbem.record.options import Options
from pbem.record.proofs import exposed_by, seats_handed_over
from pbem.record.replay import Replay, moments_of
from pbem.record.seats import make_seat
from pbem.referee import deadlines
from pbem.referee.creation import NO_PLAIN_SEAT, new_chain
from pbem.referee.referee import Dropped, Referee, struck_refusal


def undo(referee: Referee, why: str, *, force: bool) -> None:
    replay = referee.replay
    undone = replay.index.last_decision()
    if not undone:
        raise WrongCall("There is no move to take back. `pbem amend` can change the position.")
    exposed = exposed_by(replay, undone)
    if undone == [replay.index.commit] and not force:
        raise WrongCall(
            "The blind choices are being opened, and you could have read some. Add --force to ask "
            "everyone again; the report will say that they were exposed."
        )
    if exposed and not force:
        raise WrongCall(
            f"Taking back step {undone[0]['step']} crosses a reveal or a draw, and the players "
            "cannot unsee it. Add --force to go ahead; the report will say what was exposed."
        )
    for entry in undone:
        for question in questions_of(entry):
            for held in referee.held.live_for(question):
                referee.held.void(held)
    steps = [entry["step"] for entry in undone]
    _change_board(referee, {"type": "undo", "steps": steps, "exposed": exposed, "why": why})


def _change_board(referee: Referee, entry: Entry) -> None:
    """A held choice counts only on the board that its author saw.

    Bots and stand-ins answer afresh. People are told, and asked again.
    """
    referee.enter(entry)
    for player in referee.replay.index.seats:
        for held in referee.held.live(player, 0):
            if held.envelope.header.get("by") in ("bot", "stand-in"):
                referee.held.void(held)
            elif referee.replay.is_struck(referee.step_seen(held)):
                referee.held.void(held)
                referee.dropped.append(Dropped(held, struck_refusal()))


def as_signed(edited: Game) -> Game:
    """The game with the position and options that its record leads to, in place of any edit."""
    *_, last = moments_of(edited.rule_set, edited.record)
    options = Replay.resume(edited).index.options
    return edited._replace(data={**edited.data, "position": last.position, "options": options})


def amend(referee: Referee, position: Position, options: Options, why: str) -> None:
    if (position, options) == (referee.replay.position, referee.replay.index.options):
        raise WrongCall(
            "There is nothing to adopt. Edit `position` or `options` in the file first."
        )
    put_back = "Take your edit out, or put back the backup in private/."
    if not keeps_blindness(referee.replay, options):
        raise WrongCall(f"Which choices are blind is fixed when a game begins. {put_back}")
    rules = referee.replay.rules()
    amended = referee.replay.rule_set(rules.seats, options)
    # The page has no record, so it holds each link to the options that the game began with.
    if is_blind(referee.replay.record) and amended.options != rules.options:
        raise WrongCall(f"Of a blind game's options, only deadlines can change. {put_back}")
    _require_nothing_fixed(referee, "amend the game", f"{put_back} ")
    _change_board(referee, {"type": "amend", "why": why, "options": options, "position": position})


def replace(referee: Referee, player: str, kind: str, why: str, person: str = "") -> None:
    """`person` names a successor. Without one the seat stays with whoever had it."""
    _require_under_way(referee)
    if kind == "plain" and is_blind(referee.replay.record):
        raise WrongCall(f"{NO_PLAIN_SEAT} Use --player or --bot.")
    _require_nothing_fixed(referee, "replace a player")
    # Those of past rounds too, which an undo could bring back.
    for held in referee.held.live(player, 0):
        referee.held.void(held)
    entry = ReplaceEntry(type="replace", player=player, seat=make_seat(player, kind), why=why)
    if person:
        entry["person"] = person
    referee.enter(entry)


def stand_in(referee: Referee, player: str, why: str) -> None:
    replay = referee.replay
    question = next((q for q in referee.unanswered() if q.player == player), None)
    if question is None:
        raise WrongCall(f"No choice is due from {player}. `pbem show` says who is awaited.")
    if replay.index.commit:
        referee.enter({"type": "stand-in", "player": player, "key": OPEN, "why": why})
        return
    choice = referee.stand_ins_answer(question)
    referee.enter({"type": "stand-in", "player": player, "key": question.key, "why": why})
    referee.seal_for(player, "stand-in", [choice])


def away(referee: Referee, player: str, until: datetime, why: str) -> None:
    _require_under_way(referee)
    referee.enter({"type": "away", "player": player, "until": times.to_text(until), "why": why})


def end(referee: Referee, why: str) -> None:
    _require_under_way(referee)
    referee.enter({"type": "end", "why": why})


def without_held(game: Game) -> Game:
    """The game without its held orders, which a new moderator's key cannot read."""
    return game._replace(data={**game.data, "held": [], "inputs": []})


def take_over(referee: Referee, why: str) -> None:
    _require_under_way(referee)
    seats, key = seats_handed_over(referee.replay), referee.key
    entry = ContinueEntry(
        type="continue", why=why, moderator=key.public, players=seats, chain=new_chain(key)
    )
    if commit := referee.replay.index.commit:
        entry["exposed"] = [commit["step"]]
    referee.enter(entry)


def enforce_deadlines(referee: Referee, excused: Collection[str]) -> None:
    """Remind those who are late, and stand in for those past their grace, unless `excused`."""
    options, now = referee.replay.index.options, referee.now
    if deadlines.setting(options, "deadline") == "none":
        return
    for wait in referee.game().data["waiting"]:
        player = wait["player"]
        if deadlines.needs_reminder(wait, now):
            referee.reminded.append(player)
        elif deadlines.needs_stand_in(options, wait, now) and player not in excused:
            stand_in(referee, player, reasons.MISSED)
    referee.advance()


def _require_nothing_fixed(referee: Referee, deed: str, first: str = "") -> None:
    if referee.replay.index.commit:
        raise WrongCall(
            f"You cannot {deed} while blind choices are being opened. {first}Run `pbem resolve` "
            "when the openings are in; `pbem stand-in` plays the fallback of one that is not."
        )


def _require_under_way(referee: Referee) -> None:
    if referee.replay.is_over():
        raise WrongCall("The game is over. `pbem undo` takes back its last step.")
