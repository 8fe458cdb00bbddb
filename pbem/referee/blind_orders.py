"""Taking in blind orders, which the referee cannot read, and their openings."""

from pbem.engine import Illegal, OrderError
from pbem.engine.language import later, tr
from pbem.orders.legality import too_late
from pbem.orders.order import check_form
from pbem.record import reasons, times
from pbem.record.blind import OPEN, blind_question, has_stand_in
from pbem.record.entries import choice_in
from pbem.referee.precedence import Made
from pbem.referee.referee import Referee
from pbem.seals.envelopes import Envelope, Sealed

_SEAL_AGAIN = later("Seal the order again with the newest game file.")
_ASK = later("The newest letter or game file says what is due.")


def take_blind_order(referee: Referee, order: Envelope, made: Made) -> bool:
    """Hold an order whose signature is good. False if a later one is held. Raises `OrderError`."""
    replay, held, header = referee.replay, referee.held, order.header
    index, player = replay.index, header["player"]
    question = replay.question_for(player)
    if question is None or header["question"] != blind_question(replay, replay.need()):
        reason = tr("The blind order answers no question that is open.")
        raise Illegal(reason, tr(_ASK), discreet=True)
    if not held.is_current(order):
        reason = tr("The order was made before its question was last asked.")
        raise Illegal(reason, tr(_SEAL_AGAIN), discreet=True)
    if rival := held.blind_orders().get(player):
        theirs = Made(index.heads[rival.header["head"]], times.from_text(rival.header["time"]))
        if (theirs, rival.id) >= (made, order.id):
            return False
    if index.commit:
        raise too_late(replay, index.commit, player)
    if header["commitments"][0] in index.fixed:
        reason = tr("The order has the commitment of an old one.")
        raise Illegal(reason, tr(_SEAL_AGAIN), discreet=True)
    for stand_ins in held.live_for(question.id):
        held.void(stand_ins)
    held.add_blind(order)
    return True


def take_opening(referee: Referee, opening: Envelope, choices: list[Sealed]) -> bool:
    """Hold an opening whose signature is good. False for a repeat. Raises `OrderError`."""
    replay, held, header = referee.replay, referee.held, opening.header
    commit, player, (commitment,) = replay.index.commit, header["player"], header["commitments"]
    if commitment in replay.index.spent or held.opening(player, header["head"]):
        return False
    question = replay.question_for(player)
    if not commit or not question or header["head"] != commit["hash"]:
        reason = tr("The opening is too late: its question was played without it, or asked again.")
        raise Illegal(reason, tr(_ASK), discreet=True)
    if player not in commit["fallbacks"] or commitment != commit["commitments"][player]:
        reason = tr("The opening is not of the choice that was fixed.")
        raise Illegal(reason, tr(_ASK), discreet=True)
    try:
        # The one commitment allows one choice at most.
        opened = [choice_in(sealed) for sealed in choices]
        check_form(replay.rules(), opened)
        if not opened or not opened[0].answers(question):
            raise Illegal(tr("The opening does not answer its question."), discreet=True)
        replay.rules().check(replay.position, question, opened[0], held.kept(player))
    except OrderError as error:
        if not has_stand_in(replay, player, OPEN, commit["step"]):
            why = reasons.NOT_LEGAL
            referee.enter({"type": "stand-in", "player": player, "key": OPEN, "why": why})
        error.legal = tr("A blind choice cannot be changed, so its fallback is played.")
        raise
    held.add(opening, choices)
    return True
