"""What a blind game asks of an order: a blind choice comes only when it is due, and alone."""

from pbem.engine import Choice, Illegal
from pbem.orders.order import Order
from pbem.record.blind import blind_keys
from pbem.record.entries import CommitEntry
from pbem.record.replay import Replay
from pbem.record.seats import is_keyed


def check_blind(replay: Replay, order: Order, choice: Choice, *, due: bool) -> list[str]:
    """Raise `Illegal` if an unplayed choice is blind and may not come now; return any remarks."""
    key, commit = choice.key, replay.index.commit
    if key not in blind_keys(replay):
        return []
    if not due:
        reason = f"In a blind game, a `{key}` choice cannot be sent before it is due."
        raise Illegal(reason, "Leave it out: you will be asked for it.", discreet=True)
    if commit:
        raise too_late(commit, order.player)
    if len(order.choices) > 1:
        reason = f"In a blind game, a `{key}` choice is an order by itself."
        legal = (
            "Put the other lines, and any table talk, in a second order. One mail can have both."
        )
        raise Illegal(reason, legal, discreet=True)
    if not is_keyed(replay.index.seats[order.player]):
        return []
    return ["Only your key can read this choice. When all are in, you are asked to open it."]


def too_late(commit: CommitEntry, player: str) -> Illegal:
    reason = (
        f"The `{commit['key']}` choices were fixed at step {commit['step']}, and cannot change."
    )
    legal = "They are revealed when all are opened."
    if player in commit["fallbacks"]:
        legal = (
            f"Unless you have opened yours, send what `pbem open game.yaml --as {player}` prints."
        )
    return Illegal(reason, legal, discreet=True)
