"""Whether each choice of an order is legal, and whether it is due or sent ahead."""

from datetime import datetime
from typing import Literal, NamedTuple

from pbem.engine import Ask, Choice, Illegal, Kept, OrderError, Question, listing
from pbem.engine.language import joined, later, tr
from pbem.orders.notes import NOTES, check_limits, is_repeated
from pbem.orders.order import Order, read_order
from pbem.orders.shared_words import called, written
from pbem.record.blind import blind_keys
from pbem.record.entries import CommitEntry
from pbem.record.game import Game
from pbem.record.replay import Replay
from pbem.record.seats import is_keyed
from pbem.seals.canonical import SealError
from pbem.seals.envelopes import check_size


class Finding(NamedTuple):
    """A legal choice: due now, sent ahead, table talk or an absence, or a repeat of one played."""

    choice: Choice
    fate: Literal["due", "ahead", "note", "repeat"]
    remarks: list[str]


def judge(
    replay: Replay, order: Order, now: datetime, kept: Kept | None = None, made: int | None = None
) -> list[Finding]:
    """Raise `OrderError` for the first choice at fault, since an order is taken whole.

    `made` is the step that its author had seen, if that is not the latest.
    """
    try:
        check_size(order.choices)
    except SealError as error:
        reason = tr("The order is too long: {error}.", error=error)
        raise Illegal(reason, tr("Split it."), discreet=True) from None
    findings, seen = [], replay.step if made is None else made
    for choice in order.choices:
        try:
            if choice.key in NOTES:
                findings.append(_judge_note(replay, order.player, choice, now))
            else:
                findings.append(_judge_choice(replay, order, choice, kept, seen))
        except OrderError as error:
            if is_in_the_open(replay, order.player, choice):
                error = _public_error(replay, order, choice, seen) or error
            raise order.locate(error, choice) from None
    return findings


def is_in_the_open(replay: Replay, player: str, choice: Choice) -> bool:
    """Whether this is a move that is due and would be played in the clear at once."""
    need = replay.need()
    in_the_clear = isinstance(need, Ask) and need.reveal == "open"
    return in_the_clear and choice.answers(replay.question_for(player))


def check_due(
    replay: Replay, question: Question, choice: Choice, kept: Kept | None, made: int
) -> list[str]:
    rules = replay.rules()
    remarks = rules.check(replay.position, question, choice, kept)
    if made < replay.index.asked["step"]:
        rules.recheck(replay.position, question, choice, lambda: replay.position_at(made))
    return remarks


def _public_error(replay: Replay, order: Order, choice: Choice, made: int) -> OrderError | None:
    """An open move's fault as judged without the player's secrets, so that it names none."""
    try:
        _judge_choice(replay, order, choice, None, made)
    except OrderError as error:
        error.discreet = True
        return error
    return None


def _judge_choice(
    replay: Replay, order: Order, choice: Choice, kept: Kept | None, made: int
) -> Finding:
    player = order.player
    rules, question = replay.rules(), replay.question_for(player)
    due = choice.answers(question)
    played = replay.index.played.get((choice.question_id(player), choice.part))
    if played and due and made >= played.step:
        played = None  # the same question is asked anew, and its author knew that
    if played:
        value = played.value
        if value is None:
            value = (kept or {}).get(choice.question_id(player), choice.value)
        if value == choice.value or rules.restates(replay.position, player, choice):
            return Finding(choice, "repeat", [])
    _require_open_round(replay, choice)
    if played:
        said = later("{player}'s {key} for round {round} is already played.")
        reason = tr(said, player=player, key=called(choice.key, rules), round=choice.round)
        legal = tr("It cannot be changed: send the order without it.")
        if question:
            key = called(question.key, rules)
            legal = joined([legal, tr("What is due now is `{key}` alone.", key=key)])
        raise Illegal(reason, legal, discreet=True)
    remarks = _check_blind(replay, order, choice, due=due)
    remarks += rules.vet(replay.position, player, choice, kept)
    if question and due:
        remarks = [*remarks, *check_due(replay, question, choice, kept, made)]
    return Finding(choice, "due" if due else "ahead", list(dict.fromkeys(remarks)))


def _require_open_round(replay: Replay, choice: Choice) -> None:
    rounds = [round for round in replay.rules().rounds() if round >= replay.round]
    if replay.is_over():
        legal = tr("No more orders are needed.")
        raise Illegal(tr("The game is over."), legal, key="round", discreet=True)
    if choice.round not in rounds:
        reason = tr("Round {round} is not played in this game.", round=choice.round)
        if choice.round in replay.rules().rounds():
            reason = tr("Round {round} is over.", round=choice.round)
        legal = tr("Round {round} is open.", round=replay.round)
        if others := listing(rounds[1:], "or"):
            ahead = later("Round {round} is open, and {others} may be sent ahead.")
            legal = tr(ahead, round=replay.round, others=others)
        raise Illegal(reason, legal, key="round", discreet=True)


def _judge_note(replay: Replay, player: str, note: Choice, now: datetime) -> Finding:
    if is_repeated(replay.index, player, note):
        return Finding(note, "repeat", [])
    check_limits(replay.index, player, note, now)
    return Finding(note, "note", [])


class Checked(NamedTuple):
    """A legal order, and what would become of each of its choices."""

    order: Order
    findings: list[Finding]


def check_order(game: Game, replay: Replay, text: str, now: datetime) -> Checked:
    """Raises `OrderError`."""
    order = read_order(game, text, now)
    return Checked(order, judge(replay, order, now))


def _check_blind(replay: Replay, order: Order, choice: Choice, *, due: bool) -> list[str]:
    """Raise `Illegal` if an unplayed choice is blind and may not come now; return any remarks."""
    if choice.key not in blind_keys(replay):
        return []
    key, commit = written(choice.key, replay.rule_set), replay.index.commit
    if not due:
        reason = tr("In a blind game, a `{key}` choice cannot be sent before it is due.", key=key)
        raise Illegal(reason, tr("Leave it out: you will be asked for it."), discreet=True)
    if commit:
        raise too_late(replay, commit, order.player)
    if len(order.choices) > 1:
        reason = tr("In a blind game, a `{key}` choice is an order by itself.", key=key)
        legal = tr(
            "Put the other lines, and any table talk, in a second order. One mail can have both."
        )
        raise Illegal(reason, legal, discreet=True)
    if not is_keyed(replay.index.seats[order.player]):
        return []
    return [tr("Only your key can read this choice. When all are in, you are asked to open it.")]


def too_late(replay: Replay, commit: CommitEntry, player: str) -> Illegal:
    said = later("The `{key}` choices were fixed at step {step}, and cannot change.")
    reason = tr(said, key=written(commit["key"], replay.rule_set), step=commit["step"])
    legal = tr("They are revealed when all are opened.")
    if player in commit["fallbacks"]:
        legal = tr(
            "Unless you have opened yours, send what `pbem open game.yaml --as {player}` prints.",
            player=player,
        )
    return Illegal(reason, legal, discreet=True)
