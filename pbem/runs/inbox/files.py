"""Reading a file of the inbox. Orders, mails and other files are told apart by content."""

import hashlib
from contextlib import suppress
from typing import TYPE_CHECKING

from pbem.engine import Illegal, OrderError, Unreadable
from pbem.engine.errors import PbemError
from pbem.engine.language import tr
from pbem.mail.sniff import SNIFF_BYTES, kind_of
from pbem.orders.lines import peek
from pbem.orders.order import asks_for_preview, names_another_game, preview_refusal
from pbem.record.seats import is_plain
from pbem.referee.intake import NEW_KEY
from pbem.referee.submissions import Origin
from pbem.runs.clock import saved_at
from pbem.runs.desk import Desk
from pbem.runs.inbox.contents import Contents, has_choices, named_player, read_plain_file
from pbem.runs.inbox.file_text import LARGEST_ORDER, file_text
from pbem.seals.armor import find_blocks
from pbem.seals.keys import SECRET, Key, keys_in
from pbem.storage.files import cause, decode
from pbem.storage.gamefile import looks_like_a_game, read_game_file
from pbem.storage.inbox import Arrival
from pbem.storage.keyring import keys_at_hand

if TYPE_CHECKING:
    from pbem.runs.inbox.routing import ParsedMail

# Reading this much takes about a second.
_LARGEST_MBOX = 200_000_000


def read_file(
    desk: Desk,
    arrival: Arrival,
    fetched: "ParsedMail | None" = None,
    *,
    must_name_game: bool = False,
) -> Contents:
    """`fetched` is the file's mail, if this run has parsed it already.

    `must_name_game` leaves alone plain orders that could be meant for a neighbouring game.
    """
    contents = Contents(desk, arrival)
    try:
        with arrival.path.open("rb") as stream:
            start = stream.read(SNIFF_BYTES)
            kind = kind_of(start)
            if kind == "mbox" and arrival.size > _LARGEST_MBOX:
                limit = _LARGEST_MBOX // 10**6
                reason = tr("The mbox is past the limit of {limit} MB.", limit=limit)
                legal = tr("Export only this game's mails.")
                contents.refuse(Origin(contents.name), Unreadable(reason, legal, discreet=True))
            elif kind:
                # Late: most runs have no mail, and the `email` package is slow to load.
                from pbem.runs.inbox.mails import read_mail_file

                stream.seek(0)
                read_mail_file(contents, kind, stream, fetched)
            elif other := _other_file(desk, arrival, text := decode(start)):
                contents.left_alone = f"it is {other}, not an order"
            elif keys := keys_in(text):
                _refuse_keys(contents, keys)
            else:
                rest = stream.read(LARGEST_ORDER + 1 - len(start))
                _read_order(contents, start + rest, must_name_game)
    except OSError as error:
        contents = Contents(desk, arrival)
        contents.left_alone = f"it cannot be read ({cause(error)})"
    return contents


def _other_file(desk: Desk, arrival: Arrival, start: str) -> str | None:
    """What must stay where it is, should a game's own folder be named as the inbox."""
    if looks_like_a_game(start) or arrival.path.samefile(desk.folder.game_path):
        return "a game file"
    if SECRET not in start:
        return None
    own = {key.public for key in (desk.key, *keys_at_hand(desk.folder.game_path, None))}
    given = {key.public for key in keys_in(start)}
    is_a_players = given and not given & own and arrival.path.name != "moderator.key"
    return None if is_a_players and _is_in_orders(desk, arrival) else "a secret key"


def _is_in_orders(desk: Desk, arrival: Arrival) -> bool:
    return arrival.in_folder and arrival.path.parent.resolve() == desk.folder.orders.resolve()


def _refuse_keys(contents: Contents, keys: list[Key]) -> None:
    """A player's key that has reached the moderator, as if it had been mailed."""
    contents.must_go, legal = True, f"Tell its player: {NEW_KEY}"
    for name in contents.note_keys(keys):
        legal = f"Run `pbem replace {contents.desk.file_name} {name} --player`, for a new key."
    reason = "It has a player's secret key in it. Nothing in it counts, and a run deletes it."
    contents.refuse(Origin(contents.name), Illegal(reason, legal, discreet=True))


def _read_order(contents: Contents, raw: bytes, must_name_game: bool) -> None:
    game, origin = contents.desk.game, Origin(contents.name)
    try:
        text = file_text(raw)
    except OrderError as error:
        contents.refuse(origin, error)
        return
    blocks, text = find_blocks(text)
    if blocks and asks_for_preview(text):
        contents.refuse(origin, preview_refusal())
        return
    for found in blocks:
        contents.add_block(origin, found)
    if blocks and not (peek(text, "player") and has_choices(game, text)):
        return
    if names_another_game(game, text):
        contents.left_alone = f"its `game:` line is not {game.name}"
    elif not peek(text, "game") and (must_name_game or _may_be_a_neighbours(contents, text)):
        contents.left_alone = "several games share this folder, so it needs a `game:` line"
    else:
        # The same words saved anew are a new order: a player may change their mind back.
        modified = contents.arrival.modified_ns
        identity = [hashlib.sha256(raw).hexdigest(), modified]
        origin = origin._replace(writer=named_player(game, text))
        order, origin = read_plain_file(contents.desk, text, origin, saved_at(modified))
        contents.add(origin, identity, order)


def _may_be_a_neighbours(contents: Contents, text: str) -> bool:
    """Whether a running game that shares this inbox could take the order too, or instead."""
    desk = contents.desk
    if not desk.folder.is_shared() or not peek(text, "player"):
        return False
    if not (player := named_player(desk.game, text)):
        return True
    if not _is_in_orders(desk, contents.arrival):
        return False
    for backup in desk.folder.neighbours():
        with suppress(PbemError):
            other = read_game_file(backup).game
            seat = other.seats.get(named_player(other, text) or "")
            if seat and not other.is_over and (is_plain(seat) or seat == desk.game.seats[player]):
                return True
    return False
