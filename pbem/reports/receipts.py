"""What became of an order: in full for its player, and discreetly for the moderator."""

from collections.abc import Sequence
from copy import copy
from itertools import groupby
from operator import attrgetter

from pbem.engine import Block, Choice, Heading, Items, OrderError, Rules, Text
from pbem.engine.language import joined, retold, tr
from pbem.orders.keys import unnumbered
from pbem.orders.legality import Finding, is_in_the_open
from pbem.orders.notes import NOTES
from pbem.orders.order import Order
from pbem.record.game import Game
from pbem.record.replay import Replay
from pbem.referee.referee import Dropped
from pbem.reports.status import open_question, when

_FATES = {
    "due": "legal, and due now",
    "ahead": "held until it is asked for, and played then if it is legal",
    "note": "told to the table",
    "repeat": "already played, so it is ignored",
}


def refusal(source: str, error: OrderError) -> str:
    """`orders/ana.yaml, line 4 (power): illegal`, then the reason and what would be legal."""
    line = f", line {error.line}" if error.line else ""
    return f"{source}{line}{f' ({error.key})' if error.key else ''}: {error.kind}. {error}"


def discreet(game: Game, player: str | None, error: OrderError) -> OrderError:
    """The error as the moderator may see it, with public knowledge in place of a secret."""
    rules, question = game.rules(), open_question(game, player) if player else None
    due = question.key if question else None
    # The number of `Card 12: I hope it is enough` is a bid.
    key = error.key if error.discreet and due == rules.turn_key else unnumbered(error.key)
    if error.discreet:
        shown = copy(error)
        shown.key = key
        return shown
    key = key if key == due else rules.masked_keys.get(key, key)
    fields = rules.prompt(game.position, question).fields if question else ()
    legal = next((" ".join(field.help) for field in fields if field.key == key), "")
    if not legal and key in rules.keys:
        legal = rules.usage(key)
    reason = f"The choice is still secret, so only {player or 'its player'} may see what is wrong."
    return type(error)(reason, legal, key=key, line=error.line, discreet=True)


def phrased(rules: Rules, player: str, choices: Sequence[Choice]) -> list[str]:
    """A line for each round and key. None reads as an order, should it come back quoted."""
    lines = []
    asked = attrgetter("round", "key")
    for (round, key), group in groupby(sorted(choices, key=asked), asked):
        if key in NOTES:
            lines += [_note(choice) for choice in group]
        else:
            phrases = rules.phrase(list(group), player, round)
            order = " / ".join(f"{rules.written(k)} {v}" for k, v in phrases.items())
            lines.append(tr("Round {round}, {order}", round=round, order=order))
    return lines


def _note(note: Choice) -> str:
    if note.key == "say":
        return tr('Your table talk, "{words}"', words=note.value)
    if note.value < "2000":
        return tr("That you are back")
    return tr("Your absence until {time}", time=when(note.value))


def remarks(findings: Sequence[Finding]) -> list[str]:
    return list(dict.fromkeys(retold(remark) for finding in findings for remark in finding.remarks))


def dropped(rules: Rules, drop: Dropped) -> str:
    (what,) = phrased(rules, drop.player, [drop.held.choice])
    return joined([tr("What you sent ahead cannot be played ({what}).", what=what), drop.error])


def checked(replay: Replay, order: Order, findings: Sequence[Finding]) -> list[Block]:
    """What `check` says of a legal order, playing the move if it would be played at once."""
    rules, player = replay.rules(), order.player
    items = [
        f"{line}: {fate}."
        for name, fate in _FATES.items()
        for line in phrased(rules, player, [f.choice for f in findings if f.fate == name])
    ]
    blocks: list[Block] = [Text(f"{player}'s order is fine."), Items(items + remarks(findings))]
    if order.ignored:
        blocks += [Text("These lines are not read as part of it:"), Items(order.ignored)]
    question = replay.question_for(player)
    if question and not any(finding.fate == "due" for finding in findings):
        task = rules.prompt(replay.position, question).task
        blocks.append(Text(f"It does not answer what {player} is asked now: to {task}."))
    for choice in (finding.choice for finding in findings if finding.fate == "due"):
        if is_in_the_open(replay, player, choice):
            position, events = rules.apply(replay.position, {player: choice.value})
            blocks += [Heading("What it would do"), *(b for e in events for b in rules.tell(e))]
            blocks += [Heading("The position after it"), *rules.show(position)]
            break
    return blocks


def error_data(error: OrderError) -> dict[str, str | int | None]:
    names = "kind", "line", "key", "reason", "legal"
    return {name: getattr(error, name) for name in names}
