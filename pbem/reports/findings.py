"""What `verify` found, in sentences."""

from pbem.engine import Block, Items, Text
from pbem.engine.names import quantity
from pbem.record.blind import open_commit
from pbem.record.game import Game
from pbem.record.verify import Verification
from pbem.reports.status import seals
from pbem.reports.story import tell_entry

_UNSIGNED = {
    "plain": "sent as plain orders",
    "bot": "made by the bot",
    "stand-in": "by a stand-in",
    "fallback": "by a fallback, as the moderator says that no legal opening came in time",
    "unopened": "kept secret and not opened, so not shown to be theirs",
}


def on_trust(game: Game, found: Verification) -> list[str]:
    """Everything that rests on the moderator's word."""
    items = [
        f"{player}: {quantity(count, 'choice')} {how}."
        for player in game.seats
        for by, how in _UNSIGNED.items()
        if (count := found.answers.get((player, by), 0))
    ]
    if count := found.own_draws:
        why = "no player added a random value after their chain was fixed"
        if found.value_replaced:
            why = "a key that added a random value was later replaced, and may have been theirs"
        items.append(f"The draws: the moderator could have chosen {count}, as {why}.")
    items += [f"Step {e['step']}: {tell_entry(game, e)}" for e in found.on_trust]
    if game.is_over and (commit := open_commit(game)):
        items.append(
            f"The game was ended before the blind choices of step {commit['step']}, whose openings "
            "the moderator could have read, were played."
        )
    return items


def verified(game: Game, found: Verification) -> list[Block]:
    signed = sum(count for (_, by), count in found.answers.items() if by == "player")
    draws = sum(entry["type"] == "draw" for entry in game.record)
    proved = Text(
        f"{game.name} is verified: its {len(game.record)} steps follow the rules and lead to this "
        f"position. Choices signed by players' keys: {signed}. Draws checked: {draws}."
    )
    if fixed := sum(entry["type"] == "commit" for entry in game.record):
        proved = Text(
            f"{proved.text} Blind questions: {fixed}; each opening was signed after all the "
            "choices were fixed."
        )
    if trusted := on_trust(game, found):
        return [proved, Text("These rest on the moderator's word:"), Items(trusted), seals(game)]
    return [proved, Text("Nothing in the record rests on the moderator's word."), seals(game)]


def not_verified(game: Game, found: Verification, proved: int) -> list[Block]:
    """`proved` is how many steps, from the first, hold in spite of the problems."""
    shown = f"Only what the record proves is shown: steps 0 to {proved - 1}."
    return [
        Text(f"{game.name} does not verify. Do not rely on this file:"),
        Items([problem.message for problem in found.problems]),
        Text(shown if proved else "No step of it can be proved, so none is shown."),
    ]
