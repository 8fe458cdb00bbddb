"""From what one mail's sender wrote to submissions: what counts, for which seat, and who hears."""

from datetime import datetime

from pbem.engine import Illegal, OrderError, Unreadable, listing
from pbem.mail.bodies import Body
from pbem.orders import peek
from pbem.orders.answers import HARMLESS_REQUESTS
from pbem.orders.order import NoOrder, Order, preview_refusal
from pbem.record.game import Game
from pbem.runs.inbox import routing
from pbem.runs.inbox.contents import Contents, Origin, Request, named_player, without_passwords
from pbem.runs.inbox.mail_text import MailText, TextReader
from pbem.runs.inbox.old_orders import OldOrders
from pbem.runs.inbox.parsed import ParsedMail
from pbem.runs.marks import letter_answered
from pbem.seals.armor import Found
from pbem.seals.envelopes import Envelope, Join


class Reply:
    """One person's mail, apart from any mail that it forwards."""

    def __init__(
        self, contents: Contents, game: Game, parsed: ParsedMail, source: str, arrived: datetime
    ) -> None:
        desk, mail = contents.desk, parsed.mail
        self._contents, self._parsed, self._game = contents, parsed, game
        self._arrived = arrived
        self._seat = seat = routing.seat_by_password(desk, mail.subject)
        senders = routing.seats_by_address(desk, mail.sender)
        texts = (*(version.text for version in parsed.versions), *parsed.texts[1:])
        named = next(filter(None, (named_player(game, text) for text in texts)), None)
        self._is_the_seats = seat is not None and (seat in senders or seat == named)
        # One who answers another's letter is told so themselves: their words may be secret.
        likely = named if named in senders else next(iter(senders), seat)
        writer = seat if self._is_the_seats else likely
        letter = letter_answered(mail.subject, mail.in_reply_to)
        reader = TextReader(desk, game, writer, letter)
        # A word that comes with a block or a file, such as `Here`, is no bare answer.
        covers = parsed.texts[1:] or parsed.forwarded or any(not b.quoted for b in parsed.blocks)
        self._body = body = reader._replace(takes_answers=not covers).read(parsed.versions)
        self._texts = [body, *(reader.read([Body(t, wrapped=True)]) for t in parsed.texts[1:])]
        self._may_echo = self._is_the_seats or bool(senders)
        ignored = body.reading.ignored if self._may_echo and body.reading else ()
        self._origin = Origin(source, writer, arrived, mail.message_id or "", ignored, (), letter)

    def take(self) -> None:
        parsed, body = self._parsed, self._body
        bare = not (parsed.blocks or parsed.forwarded)
        orders = [text for text in self._texts if _is_an_order(text, alone=bare and text is body)]
        preview = any(text.preview for text in self._texts)
        request = body.reading.request if body.reading and self._origin.writer else None
        message = body.reading.message if body.reading else ""
        # An old block counts only when it is all there is, as in a forward.
        blocks = [block for block in parsed.blocks if not block.quoted]
        blocks = blocks if blocks or orders or request or message else parsed.blocks
        if blocks and preview:
            self._contents.refuse(self._origin, preview_refusal())
        for block in [] if preview else blocks:
            self._add_block(block)
        for number, text in enumerate(orders):
            self._add_order(number, text, preview=preview)
        if message:
            self._ask(Request("moderator", self._origin, message))
        if blocks or orders or message or any(not each.mail.robot for each in parsed.forwarded):
            return
        if request:
            self._ask(Request(request, self._origin))
        else:
            self._add(self._origin, 0, self._no_order())

    def _ask(self, request: Request) -> None:
        refusal = None if request.word in HARMLESS_REQUESTS else self._not_the_seats(self._body)
        if refusal:
            self._contents.refuse(self._origin, refusal)
        else:
            self._contents.requests.append(request)

    def _add_order(self, number: int, text: MailText, *, preview: bool) -> None:
        desk, seat, letter = self._contents.desk, self._seat, self._origin.letter
        origin = self._origin._replace(typed=text.typed if self._may_echo else ())
        if refusal := self._not_the_seats(text):
            self._add(origin, number, refusal)
            return
        order = without_passwords(desk, text.order)
        if preview:
            self._contents.requests.append(Request("preview", origin, order=order))
            return
        if seat and text.reading:
            round = letter.round if letter else None
            memory = OldOrders(desk, seat, self._parsed.mail.identity, self._arrived, round)
            order = memory.screen(text.reading, order)
        self._add(origin, number, order)

    def _add(self, origin: Origin, number: int, content: Order | OrderError) -> None:
        player = content.player if isinstance(content, Order) else origin.writer
        self._contents.add(origin, [self._parsed.mail.identity, number], content, player)

    def _add_block(self, found: Found) -> None:
        contents, block = self._contents, found.content
        if isinstance(block, Envelope | Join) and block.header["game"] != self._game.id:
            contents.left_alone = "" if contents.fetched else "it is for another game"
            if self._seat:
                reason = f"The block was made for another game than {self._game.name}."
                legal = "Make it again with the game.yaml that is attached here."
                contents.refuse(self._origin, Illegal(reason, legal, discreet=True))
        elif isinstance(block, Join) and self._seat != block.header["player"]:
            contents.refuse(self._origin, self._no_password())
        else:
            contents.add_block(self._origin, found)

    def _not_the_seats(self, text: MailText) -> OrderError | None:
        """Why this text cannot speak for the seat whose password the mail has, if it cannot."""
        if self._seat is None:
            return self._no_password()
        if self._is_the_seats:
            return None
        named = named_player(self._game, text.text)
        if named:
            reason = f"This is a reply to {self._seat}'s message, so it cannot be {named}'s order."
            return Illegal(reason, "Reply to a message of your own.", discreet=True)
        reason = f"This is not from {self._seat}'s address, and does not say whose order it is."
        legal = (
            f"If you are {self._seat}, add `player: {self._seat}`. If not, reply to your own mail."
        )
        return Unreadable(reason, legal, discreet=True)

    def _no_password(self) -> OrderError:
        reason = "The subject lacks the seat's present password, so anyone could have sent this."
        legal = "Reply to the newest message from the referee, and leave its subject as it is."
        if self._origin.writer is None:
            legal = "If you know who did, save its text as a file in orders/."
        return Illegal(reason, legal, discreet=True)

    def _no_order(self) -> OrderError:
        if self._parsed.mail.unread:
            names = listing(name[:40] for name in self._parsed.mail.unread[:3])
            reason = f"No order was found, and {names} cannot be read."
            return Unreadable(reason, "Paste the order into the mail itself.", discreet=True)
        assert isinstance(self._body.order, OrderError)
        return self._body.order


def _is_an_order(text: MailText, *, alone: bool) -> bool:
    """Unreadable text is chatter if it names no player and the mail has something better."""
    if text.reading:
        return not isinstance(text.order, NoOrder)
    return alone or peek(text.text, "player") is not None
