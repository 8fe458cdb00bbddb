"""Whether a player may trust a game file: it must continue all that they have seen of the game."""

from datetime import datetime
from typing import cast

from pbem.engine import fold
from pbem.engine.errors import Unusable
from pbem.record import times
from pbem.record.blind import is_blind
from pbem.record.entries import Entry
from pbem.record.game import Game
from pbem.record.options import BLIND_FORMAT, Options
from pbem.record.seats import is_keyed
from pbem.record.verify import verify
from pbem.seals import envelopes
from pbem.seals.canonical import SealError
from pbem.seals.keys import fingerprint

# The `moderator`, `head` and `time` of a player's last order; empty before the first.
Seen = dict[str, str]


def trusted_header(
    game: Game, name: str, player: str, seen: Seen, *, trust: str | None, now: datetime
) -> envelopes.About:
    """An order's header. Raises `Unusable` if the file `name` is in doubt, unless `trust` is the
    fingerprint of its moderator."""
    seen = seen or _seen_on_joining(game, name, player)
    new_key, doubts = fingerprint(game.data["moderator"]), []
    if seen["moderator"] != game.data["moderator"]:
        doubts.append(
            f"{name} is signed by another moderator ({new_key}) than before "
            f"({fingerprint(seen['moderator'])}), who could read your order. Ask the group whether "
            "that is right; if so, run this again with --trust and the fingerprint that they give."
        )
    if not any(entry["hash"] == seen["head"] for entry in game.record):
        doubts.append(
            f"{name} does not continue the copy that you last used (head {seen['head'][:16]}). "
            "Use the newest file. If this is the newest, the history was rewritten: ask the "
            "moderator why, and use --trust with their fingerprint only if you accept it."
        )
    if doubts and fold(trust or "") != fold(new_key):
        if trust:
            doubts.append("The fingerprint after --trust is not that of this file's moderator.")
        raise Unusable("\n".join(doubts))
    time = times.after(now, [seen["time"]] if "time" in seen else [])
    return {"game": game.id, "player": player, "head": game.head, "time": time}


def seen_after(game: Game, header: envelopes.About) -> Seen:
    """What to remember, so that later copies of the game are held to this one."""
    return {"moderator": game.data["moderator"], "head": header["head"], "time": header["time"]}


def _seen_on_joining(game: Game, name: str, player: str) -> Seen:
    """With no memory of the game, as on a new computer, the player's own join stands for it.

    Else anyone could put the player's public key in a game of their own, and read the order.
    """
    key, record = game.seats[player].get("key"), game.record
    head = game.head
    if key:
        joins = (e for e in reversed(record) if "type" in e and e["type"] == "join")
        join = next((entry for entry in joins if entry.get("player") == player), None)
        if not join or not _is_own_join(join, game.id, key):
            raise Unusable(f"{name} is not a game that {player} joined. Ask the moderator for it.")
        head = join["header"]["head"]
    until = next((entry["step"] for entry in record if entry["hash"] == head), 0)
    moderator = [str(e.get("moderator")) for e in record[: until + 1] if "moderator" in e][-1]
    return {"moderator": moderator, "head": head}


def _is_own_join(entry: Entry, game_id: str, key: str) -> bool:
    try:
        join = envelopes.from_data(entry)
        own = (join.header["game"], join.header.get("key")) == (game_id, key)
        return own and isinstance(join, envelopes.Join) and join.is_signed()
    except SealError:
        return False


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
    options = {*game.data["options"], *cast(Options, game.record[0].get("options", {}))}
    return is_blind(game.record) or game.data["format"] == BLIND_FORMAT or "blind" in options
