"""`pbem play`: ask for what is due, then resolve it or hand it over to be sent."""

from pathlib import Path
from typing import NamedTuple

from pbem.cli.commands.dialogue import HOW, Dialogue, Listen, Say
from pbem.cli.commands.open import opened
from pbem.cli.commands.seal import hand_over, sealed
from pbem.engine import Fixed, Heading, Position, Text, listing
from pbem.engine.errors import Unusable, WrongCall
from pbem.orders.order import Order
from pbem.record.blind import must_open
from pbem.record.game import Game
from pbem.record.replay import Moment
from pbem.record.seats import is_bot, is_keyed, is_moderators
from pbem.referee.intake import take_in
from pbem.referee.submissions import Submission
from pbem.reports import receipts, status
from pbem.reports.story import story
from pbem.runs.desk import moderator_key, open_desk
from pbem.runs.result import Result
from pbem.runs.saving import save_run
from pbem.storage.gamefile import open_game
from pbem.storage.keyring import keys_at_hand
from pbem.web.player.blind_file import must_seal
from pbem.web.player.calls import Stale


class Played(NamedTuple):
    """The game after an order, and what to tell its player."""

    game: Game
    moments: list[Moment]
    refusals: list[Text]
    notes: list[Text]
    result: Result


def play(path: Path, name: str | None, key: Path | None, say: Say, listen: Listen) -> Result:
    """Each order is saved as it is accepted, so stopping at any point loses nothing."""
    game = open_game(path)
    player = whose_seat(game, path, name, key)
    plays = resolves(game, player, path, key)
    say([Heading(status.title(game)), *status.board(game)])
    if must_open(game, player):
        return hand_over(*opened(game, path, player, key), None, [])
    result = Result([])
    if game.awaited(player):
        say([Text(HOW)])
    while game.awaited(player) and game.awaited(player)[0]["for"] != "join":
        text, checked = Dialogue(game, player, say, listen).order()
        if not plays and must_seal(game, player):
            return hand_over(*sealed(game, path, checked, key), None, [])
        if not plays:
            return Result([Text("The order is fine. Send it to the moderator:"), Fixed([text])])
        game, moments, refusals, notes, result = resolve(path, key, checked.order)
        board = [Heading(status.title(game)), *status.board(game)] if moments else []
        say([*refusals, *story(game, moments), *board, *notes])
    return result._replace(blocks=status.waiting(game, None))


def whose_seat(game: Game, path: Path, name: str | None, key: Path | None) -> str:
    if name:
        return game.seat_named(name)
    people = _people(game)
    if len(people) == 1:
        return people[0]
    mine = {found.public for found in keys_at_hand(path, key)}
    own = [n for n in people if game.seats[n].get("key") in mine]
    own += [n for n in people if is_moderators(game.seats[n]) and game.data["moderator"] in mine]
    if len(own) != 1:
        raise WrongCall(f"Say who you are with --as: {listing(people or game.seats, 'or')}.")
    return own[0]


def _people(game: Game) -> list[str]:
    return [name for name, seat in game.seats.items() if not is_bot(seat)]


def resolves(game: Game, player: str, path: Path, key: Path | None) -> bool:
    """Whether this seat's orders can be played at once, rather than handed over."""
    try:
        moderator_key(game, path, key)
    except Unusable:
        return False
    return not is_keyed(game.seats[player])


def resolve(path: Path, key: Path | None, order: Order, made_for: Position | None = None) -> Played:
    """The lock is held only now, so that a timer's run is not kept waiting while one thinks.

    Raises `Stale` if such a run has left the position that the order was `made_for`.
    """
    with open_desk(path, key) as desk:
        if made_for and desk.game.position != made_for:
            raise Stale
        identity = desk.tag("input", [desk.game.data["signature"], order.choices])
        verdicts = take_in(
            desk.referee, [Submission("the terminal", identity, order, order.player)]
        )
        desk.referee.advance()
        done = save_run(desk, verdicts=[verdict for verdict in verdicts if not verdict.error])
    referee, game = desk.referee, done.game
    refusals = [Text(str(verdict.error)) for verdict in verdicts if verdict.error]
    own = (drop for drop in referee.dropped if drop.player == order.player)
    notes = [receipts.dropped(game.rules(), drop) for drop in own]
    if len(_people(game)) > 1:
        notes += map(Text, done.next_steps)
    # A warning cannot wait for the result: the person may stop, or play on, before that.
    notes += map(Text, desk.warnings)
    desk.warnings.clear()
    return Played(game, referee.moments, refusals, notes, desk.result([]))
