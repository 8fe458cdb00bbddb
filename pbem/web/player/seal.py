"""Making the blocks that a player with a key sends: a join, and sealed orders."""

from pbem.engine.errors import Unusable, WrongCall
from pbem.orders.order import Order
from pbem.record.blind import is_blind
from pbem.record.game import Game
from pbem.record.seats import is_keyed, is_moderators, is_unjoined
from pbem.seals import envelopes
from pbem.seals.armor import to_block
from pbem.seals.keys import Key, fingerprint


def require_open_seat(game: Game, player: str) -> None:
    """Raise `WrongCall` unless the seat waits for a key."""
    seat = game.seats[player]
    if not is_keyed(seat):
        raise WrongCall(f"{player}'s seat needs no key and no join: just send the orders.")
    if key := seat["key"]:
        raise WrongCall(
            f"{player} has joined already, with the key {fingerprint(key)}. If that is "
            f"lost or not yours, ask the moderator to run `pbem replace GAME {player} --player`."
        )


def sealing_key(game: Game, player: str) -> str:
    """The public half of the key that seals this seat's orders. Raises `WrongCall`."""
    seat = game.seats[player]
    if not is_keyed(seat) and not is_moderators(seat):
        if is_blind(game.record):
            raise Unusable(
                f"A bot has {player}'s seat in this copy of the game, so nothing is sealed. Never "
                "send a blind choice unsealed. If the seat should be yours, tell the other players."
            )
        raise WrongCall(f"{player} plays without a key, so send the order as it is.")
    if is_unjoined(seat):
        raise WrongCall(
            f"{player} has no key in this copy of the game. If you have sent your join, get the "
            "newest game file from the moderator; if not, run `pbem join` first."
        )
    return seat.get("key") or game.data["moderator"]


def join_block(key: Key, about: envelopes.About) -> str:
    return to_block(envelopes.make_join(key, about))


def order_block(game: Game, order: Order, key: Key, about: envelopes.About) -> str:
    if is_moderators(game.seats[order.player]):
        about = {**about, "by": "plain"}
    return to_block(envelopes.seal(key, game.data["moderator"], about, order.choices))
