"""What one file of the inbox holds for a game: orders, requests, and things to mention."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from pbem.engine import Json, Lexicon, OrderError, Unreadable, fold
from pbem.engine.language import tr
from pbem.orders.keys import HEADING
from pbem.orders.lines import peek
from pbem.orders.notes import secret_in_talk
from pbem.orders.order import Order, preview_refusal, read_order, scan_file, typed
from pbem.orders.quoting import separate
from pbem.orders.replies import Reply
from pbem.orders.rows import split_lines
from pbem.record.game import Game
from pbem.referee.intake import seal_refusal
from pbem.referee.submissions import Content, Origin, Submission
from pbem.runs.clock import saved_at
from pbem.runs.desk import Desk
from pbem.seals.armor import Found
from pbem.seals.canonical import SealError
from pbem.seals.encrypted import ENCRYPTED, decrypt
from pbem.seals.envelopes import Envelope
from pbem.seals.keys import Key
from pbem.storage.inbox import Arrival, name_of

_MOST_ENCRYPTED = 50


class Request(NamedTuple):
    """What a mail asks for without giving an order to play.

    If its writer is no seat, but the moderator or a new address, its `text` is its sender.
    """

    word: str  # as `Reply.request`; or moderator or language, with its `text`
    origin: Origin
    text: str = ""


class Doubt(NamedTuple):
    """A reply that is shown to its player before anything is done: a preview, or a doubt.

    `why` is said to the player if the words themselves are not the doubt. `stranger` is the
    address that counts as theirs once they agree.
    """

    reply: Reply
    submission: Submission  # what it is to the moderator
    why: str = ""
    stranger: str = ""


class Unread(NamedTuple):
    """A person's mail. It is read in its turn, once the game is at the `step` that it answers."""

    step: int
    arrived: datetime
    identity: str
    read: Callable[[Game], None]


class Contents:
    def __init__(self, desk: Desk, arrival: Arrival) -> None:
        self.desk = desk
        self.arrival = arrival
        self.name = name_of(arrival.path)
        self.submissions: list[Submission] = []
        self.requests: list[Request] = []
        self.doubts: list[Doubt] = []
        self.mails: dict[str, str] = {}  # the source of each new mail in it, by its keyed hash
        self.unread: list[Unread] = []
        self.fetched = False  # whether it is this game's own copy of a mail on the server
        self.notes: list[str] = []
        self.bounces: list[str] = []
        self.left_alone = ""  # why the file stays where it is, if it does
        self.must_go = False  # whether it is deleted, as no copy may be kept

    def add(self, origin: Origin, identity: Json, content: Content) -> None:
        self.submissions.append(self.submission(origin, identity, content))

    def submission(self, origin: Origin, identity: Json, content: Content) -> Submission:
        tag = self.desk.tag("input", identity)
        saved = None if origin.arrived else saved_at(self.arrival.modified_ns)
        return Submission(origin, tag, content, self.arrival.path, saved)

    def refuse(self, origin: Origin, error: OrderError) -> None:
        self.add(origin, [origin.source, len(self.submissions)], error)

    def add_block(self, origin: Origin, found: Found) -> None:
        content = found.content
        if isinstance(content, SealError):
            self.refuse(origin, seal_refusal(content, found.line))
        elif content.header["game"] != self.desk.game.id:
            self.left_alone = "it is for another game"
        else:
            # What the referee says of a sealed order goes to its signer, whoever passed it on.
            signer = content.header["player"]
            if signer in self.desk.game.seats and signer != origin.writer:
                origin = Origin(origin.source, signer, origin.arrived)
            encrypted = origin.encrypted or isinstance(content, Envelope)
            self.add(origin._replace(encrypted=encrypted), content, content)

    def note_keys(self, keys: Sequence[Key]) -> list[str]:
        """Bar these secret keys from joining. Gives the seats that have one of them already."""
        publics = [key.public for key in keys]
        for public in publics:
            self.desk.referee.note("mailed-key", public)
        return [name for name, seat in self.desk.game.seats.items() if seat.get("key") in publics]


def require_no_password(desk: Desk, order: Order) -> None:
    """Refuse an order whose talk would publish any seat's password."""
    for talk in (choice for choice in order.choices if choice.key == "say"):
        if any(desk.password(seat) in fold(talk.value) for seat in desk.game.seats):
            raise order.locate(secret_in_talk(tr("a seat's password")))


def decrypted(desk: Desk, text: str, writer: str | None, *, mail: bool) -> tuple[str, int | None]:
    """The text with its sender's own encrypted order in the clear, and that order's step.

    Raises `OrderError`.
    """
    if not ENCRYPTED.search(text):
        return text, None
    text, steps = "\n".join(split_lines(text)), []
    parts = separate(text, mail=mail)
    new = {row.number for row in (*parts.own, *parts.signature) if row.text}

    def in_the_clear(found: re.Match[str]) -> str:
        # Another's order stays as it is, or the answer to this writer could repeat it.
        if text.count("\n", 0, found.start()) + 1 not in new or writer not in (None, found[1]):
            return found[0]
        order, step = decrypt(desk.key, desk.game.id, found[1], found[2])
        steps.append(step)
        return f"\n{order}\n"

    try:
        return ENCRYPTED.sub(in_the_clear, text, _MOST_ENCRYPTED), min(steps, default=None)
    except SealError:
        reason = tr("The encrypted order was changed on its way, or made for another game.")
        legal = tr("Make it again from the newest letter, and send it as it is.")
        raise Unreadable(reason, legal, discreet=True) from None


def read_plain_file(
    desk: Desk, text: str, origin: Origin, written: datetime
) -> tuple[Order | OrderError, Origin]:
    """The order in a file or an attachment, or its refusal; and its origin with its lines."""
    own = typed(separate(text, mail=False).own)
    try:
        text, step = decrypted(desk, text, origin.writer, mail=False)
        if step is not None:
            own, origin = (), origin.made_at(step, desk.game.position["round"])
        order = read_order(desk.game, text, written, origin.writer if origin.arrived else None)
        if order.preview:
            raise preview_refusal()
        require_no_password(desk, order)
    except OrderError as error:
        return error, origin._replace(typed=own)
    return order, origin._replace(ignored=order.ignored if own else (), typed=own)


def has_choices(game: Game, text: str) -> bool:
    """Whether a text that came beside something else is meant as an order too."""
    if ENCRYPTED.search(text):
        return True
    try:
        return any(key not in HEADING for key in scan_file(game, text).lines)
    except OrderError:
        return peek(text, "player") is not None


def named_player(game: Game, text: str) -> str | None:
    """The seat in the text's `player:` line."""
    return Lexicon(game.seats).find(peek(text, "player") or "")
