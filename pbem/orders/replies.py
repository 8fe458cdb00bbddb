"""What a player's mail says. What is exact is played, and anything else is at most proposed.

Text is exact when each of its lines is keyed or answers the letter's question, is a courtesy, or
is a signature. So nothing here judges what a sentence means: it only picks out a game's words.
"""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from pbem.engine import (
    Choice,
    Illegal,
    OrderError,
    Position,
    Reading,
    Unreadable,
    fold,
    listing,
    words,
)
from pbem.engine.language import ENGLISH, tr
from pbem.engine.needs import question_to
from pbem.games.common.wording import NO, YES
from pbem.orders.absence import absence_in
from pbem.orders.courtesies import is_courtesy
from pbem.orders.keys import FREE_TEXT, HEADING, NO_MOVE, Keys
from pbem.orders.lines import KeyedLine, Scan, Scanner, commented, own_parts
from pbem.orders.notes import check_message, moves_in
from pbem.orders.order import POLITE, Order, Typed, echoes, is_preview, to_order, typed
from pbem.orders.rows import Row, make_row, unframe
from pbem.orders.shared_words import language_line, language_named, spellings, translations
from pbem.record.game import Game

# Each request, and the words that ask for it.
_REQUESTS = {
    request: "|".join([english, *(" ".join(words(each)) for each in translations(request))])
    for request, english in {
        "resign confirm": "resign confirm|confirm resign",
        "undo": "undo|take (that|it|this|my (move|turn)) back|take back (that|my (move|turn))",
        "resign": "(i )?resign",
        "status": "status",
        "help": "help|how (to|do i) play",
        "rules": "rules",
    }.items()
}
HARMLESS_REQUESTS = ("status", "help", "rules")
CORRECTING_REQUESTS = ("undo", "resign", "resign confirm")
_AGREEING = YES | spellings("exactly", "right", "correct")
_SENTENCE = re.compile(r"[^.!?\n]+(?:(?<=\d)\.[^.!?\n]+)*[.!?]*")
_LONGEST_ANSWER = 2000
_PREVIEW_AND_MORE = re.compile(rf"(?i)((?:{'|'.join(spellings('preview'))}) ?:) ?([\w-]+ ?:.*)")
# Plain text may repeat the address as the link that a mail app made of it.
_NEW_ADDRESS = re.compile(
    rf"(?i)(?:my )?(?:new )?(?:e-?mail )?(?:{'|'.join(spellings('address'))})(?: is)?"
    r" ?[: ] ?([^ <>]+@[^ <>]*\w)(?: ?<\S+>)?\.?"
)


def address_in(line: str) -> str:
    """The new address that a line asks for, if it has nothing else in it."""
    return found[1] if (found := _NEW_ADDRESS.fullmatch(line[:600])) else ""


class Reply(NamedTuple):
    """What one text of a mail says. Unless it is `exact`, nothing is done before its writer agrees.

    `fault` is why it is refused; beside an order that is not exact, should that prove illegal.
    `closing` has its last lines, where none of the order was read from them.
    """

    order: Order | None = None
    request: str = ""  # one of `_REQUESTS`; an `address:` line; or `yes` or `no`, to a proposal
    message: str = ""  # for the moderator alone
    fault: OrderError | None = None
    exact: bool = True
    preview: bool = False
    unused: Sequence[str] = ()
    closing: Sequence[str] = ()
    typed: Typed = ()
    framed: bool = False  # made by the page or by a button
    is_below_words: bool = False
    language: str = ""  # the one that its writer asks for

    @property
    def choices(self) -> Sequence[Choice]:
        return self.order.choices if self.order else ()

    @property
    def is_empty(self) -> bool:
        return not (self.order or self.request or self.message or self.language or self.fault)

    @property
    def has_keys(self) -> bool:
        """Whether a move was given by its key, and so was surely meant as one."""
        return any(key not in NO_MOVE for key in (self.order.lines if self.order else ()))


class ReplyReader(NamedTuple):
    """Reads what `writer` sent in answer to a letter of this `round`, which is None if unknown.

    `current` says that the letter showed the present board, and `asks` that it asked its question.
    `proposes` says that it proposed something, and `shown` gives its board. `names` are the
    writer's, besides their seat's.
    """

    game: Game
    writer: str | None
    now: datetime
    round: int | None = None
    current: bool = False
    asks: bool = False
    proposes: bool = False
    names: Collection[str] = ()
    is_signature: Callable[[str], bool] = lambda line: False
    shown: Callable[[], Position] | None = None

    def read(self, text: str, *, wrapped: bool = True) -> Reply:
        """Never raises. `wrapped` is False where every line break is the writer's own."""
        rows: list[Row] = []
        preview = False
        try:
            parts = own_parts(text, mail=True)
            own = [piece for row in parts.own for piece in _preview_apart(row)]
            inside, outside = unframe(own) or (own, None)
            preview = any(map(is_preview, [*inside, *(outside or ())]))
            rows = self._unsigned([row for row in inside if not is_preview(row)])
            if outside is None:
                reply = self._read_rows(rows, self._scanner(wrapped).scan(rows))
            else:
                reply = self._read_framed(rows, outside, wrapped)
            aside = [*parts.signature, *parts.unsure]
            if reply.is_empty and (keyed := self._keyed_moves(aside)):
                reply = self._read_rows(keyed, Scanner(self._keys).scan(keyed))
                reply = reply._replace(exact=False)
        except OrderError as error:
            reply = Reply(fault=error, typed=self._typed(rows))
        return reply._replace(preview=preview)

    @property
    def _keys(self) -> Keys:
        return Keys.of(self.game.rules(), *NO_MOVE)

    def _is_courtesy(self, line: str) -> bool:
        return is_courtesy(line, [*self.names, self.writer or ""], self.game.seats)

    def _scanner(self, wrapped: bool) -> Scanner:
        return Scanner(self._keys, self._is_courtesy, wrapped, [self.game.rule_set.turn_key])

    def _keyed_moves(self, rows: Iterable[Row]) -> list[Row]:
        keys = self._keys
        keyed = ((row, keys.read(row.text) or ("", "")) for row in rows)
        return [row for row, (key, value) in keyed if key not in NO_MOVE and value]

    def _typed(self, rows: Iterable[Row]) -> Typed:
        return typed(row for row in rows if not self._is_courtesy(row.text))

    def _unsigned(self, rows: list[Row]) -> list[Row]:
        """Less the closing lines that this writer is known to sign with."""
        said = [row for row in rows if row.text and not self._is_courtesy(row.text)]
        signed = list(takewhile(lambda row: self.is_signature(row.text), reversed(said[1:])))
        return [row for row in rows if row not in signed]

    def _read_framed(self, rows: list[Row], outside: list[Row], wrapped: bool) -> Reply:
        """What stands round a finished order changes nothing, but talk may be added to it."""
        scan = Scanner(self._keys, running=[*self.game.rule_set.keys, *NO_MOVE]).scan(rows)
        unread = self._keyed_moves(outside)
        others = (row for row in outside if row not in unread)
        keys = Keys(FREE_TEXT, rule_set=self.game.rule_set, players=self.game.seats)
        for_talk = self._scanner(wrapped)._replace(keys=keys)
        round_it = for_talk.scan(others)
        reply = self._read_rows(rows, scan._replace(lines=round_it.lines | scan.lines))
        below = any(row.number <= rows[0].number for row in round_it.loose) if rows else False
        unused = echoes([*reply.unused, *(row.typed for row in unread)])
        return reply._replace(unused=unused, framed=True, is_below_words=below)

    def _read_rows(self, rows: list[Row], scan: Scan) -> Reply:
        (lines, loose), keys = scan, self._keys
        message = str(lines["moderator"].value) if "moderator" in lines else ""
        check_message(self.game.rules(), message)
        body = self._above_sign_off(rows, scan)
        first = body[0].text if body and lines.keys() <= {*HEADING, "language"} else ""
        if request := self._request(first):
            reply = Reply(request=request, typed=typed(body[:1]))
        else:
            reply = self._read_order(lines, body)
        used = {number for number, _ in reply.typed}
        used |= {row.number for key in lines.keys() & NO_MOVE for row in lines[key].rows}
        # Only a file has comments. In a mail they are words like any others.
        remarks = {*commented(rows)} - _rows_of(lines, FREE_TEXT)
        left = sorted({*remarks, *(row for row in loose if row.number not in used)})
        said = sorted({*loose, *remarks, *(row for line in lines.values() for row in line.rows)})
        closing = takewhile(lambda row: row.number not in used, reversed(said))
        # A line right below talk may be the end of it.
        blanks = (row for row in rows if keys.find(row.text[:20]) in FREE_TEXT)
        talk = {row.number for row in (*blanks, *_rows_of(lines, FREE_TEXT))}
        touches = any(row.number - 1 in talk for row in loose)
        return reply._replace(
            message=message,
            language=self._language(lines["language"]) if "language" in lines else "",
            exact=reply.exact and not left and not touches,
            unused=echoes([*reply.unused, *(row.typed for row in left)]),
            closing=[row.text for row in closing],
            typed=typed({*said} - _rows_of(lines, ["moderator"]) - ({*loose} - {*body})),
        )

    def _language(self, line: KeyedLine) -> str:
        code, spoken = language_named(str(line.value)), (ENGLISH, *self.game.rule_set.languages)
        if code and code in spoken:
            return code
        lines = listing((f"`{language_line(each)}`" for each in spoken), "or")
        reason = tr("This game is not played in that language.")
        legal = tr("Write {lines}.", lines=lines)
        raise Unreadable(reason, legal, key=line.key, line=line.number, discreet=True)

    def _above_sign_off(self, rows: list[Row], scan: Scan) -> list[Row]:
        """The loose rows that may hold an order: an address below a sign-off has numbers too."""
        said = [*scan.loose, *(line.rows[0] for line in scan.lines.values())]
        first = min((row.number for row in said), default=0)
        ends = (row.number for row in rows if row.number > first and self._is_courtesy(row.text))
        end = next(ends, None)
        return [row for row in scan.loose if end is None or row.number < end]

    def _request(self, line: str) -> str:
        """What a line asks for, if it has nothing else in it."""
        if address := address_in(line):
            return f"address: {address}"
        said = " ".join(word for word in words(line[:60]) if word not in POLITE)
        said = "" if self._is_a_seat(said) else said
        request = next((name for name, how in _REQUESTS.items() if re.fullmatch(how, said)), "")
        if self.proposes and said:
            agrees = _AGREEING.issuperset(said.split())
            request = "yes" if agrees else "no" if said in NO else request
        is_plain = len(line) <= 60 and not re.search(r"[^\w ,.!]", line)
        return request if is_plain or request in HARMLESS_REQUESTS else ""

    def _is_a_seat(self, word: str) -> bool:
        """Whether it is a player's name, and a request only in translation."""
        return word not in _REQUESTS and word in map(fold, self.game.seats)

    def _request_in(self, line: str) -> str:
        """What any of a line's words may ask for."""
        said = " ".join(w for w in words(line[:_LONGEST_ANSWER]) if not self._is_a_seat(w))
        found = (name for name, how in _REQUESTS.items() if re.search(rf"\b({how})\b", said))
        return next(found, "yes" if self.proposes and YES & set(said.split()) else "")

    def _read_order(self, lines: dict[str, KeyedLine], loose: list[Row]) -> Reply:
        """Its `typed` has the rows that any of it was read from."""
        moves = [key for key in lines if key not in NO_MOVE]
        try:
            order = self._to_order(lines)
        except OrderError as fault:
            if not moves or fault.key in NO_MOVE or (isinstance(fault, Illegal) and not loose):
                raise
            # The keyed lines do not stand by themselves, so they are read with the rest.
            order = self._to_order({key: lines[key] for key in lines if key in NO_MOVE})
            reply = self._read_words(order, sorted({*_rows_of(lines, moves), *loose}))
            found = reply.order and reply.order.round is not None
            return reply._replace(fault=fault, exact=False) if found else Reply(fault=fault)
        reply = self._read_words(order, loose) if loose else Reply(order)
        named = str(lines["round"].value) if "round" in lines else self.round
        round = reply.order.round if reply.order else None
        has_round = named is not None if moves else round is None or str(round) == str(named)
        return reply._replace(
            order=reply.order if reply.choices else None,
            exact=reply.exact and has_round,
            typed=[*reply.typed, *typed(_rows_of(lines, moves))],
        )

    def _to_order(self, lines: dict[str, KeyedLine]) -> Order:
        return to_order(
            self.game,
            lines,
            self.now,
            self.writer,
            default_round=self.round or self.game.position["round"],
            seen=None if self.current else self.shown,
            may_be_empty=True,
        )

    def _read_words(self, order: Order, rows: list[Row]) -> Reply:
        """The order, with whatever can be picked out of these rows besides."""
        text = "\n".join(row.text for row in rows)[:_LONGEST_ANSWER]
        spans: list[tuple[int, int]] = []
        asking = [] if order.choices else [row for row in rows if self._request_in(row.text)]
        request = self._request_in(asking[0].text) if asking else ""
        asked = Reply(request=request, exact=False, typed=typed(asking[:1]))
        if request in CORRECTING_REQUESTS:
            return asked
        for sentence in _SENTENCE.finditer(text) if "away" not in order.lines else ():
            if not spans and (absence := absence_in(sentence[0], self.now)):
                order, spans = order._replace(choices=[*order.choices, absence]), [sentence.span()]
                text = text.replace(sentence[0], " " * len(sentence[0]))
        try:
            reading = self._reading(order, text)
        except OrderError as fault:
            if not order.choices:
                fault.line = rows[min(fault.line or 1, len(rows)) - 1].number
                return Reply(fault=fault)
            reading = None
        exact = bool(reading and reading.exact and not spans and self.asks and self.current)
        if reading:
            round = min(choice.round for choice in reading.choices)
            choices = [*reading.choices, *order.choices]
            order = order._replace(round=order.round or round, choices=choices)
            spans += reading.used
        elif request and not spans:
            return asked
        used, unused = _used_and_unused(rows, spans)
        return Reply(order, exact=exact, unused=unused, typed=typed(used))

    def _reading(self, order: Order, text: str) -> Reading | None:
        """What the game reads in the text. Beside keyed moves it can only add what is due."""
        game, rules = self.game, self.game.rules()
        reading = rules.read_reply(game.position, order.player, text) if text.strip() else None
        question = question_to(order.player, game.need())
        keyed = moves_in(order.choices)
        if not (reading and reading.choices) or any(each.answers(question) for each in keyed):
            return None
        due = [choice for choice in reading.choices if choice.answers(question)]
        exact = reading.exact and len(due) == len(reading.choices)
        if keyed:
            return reading._replace(choices=due, exact=exact) if due else None
        return reading._replace(exact=exact)


def _preview_apart(row: Row) -> list[Row]:
    """`preview:` has a colon, to be known where a mail app has dropped the break after it."""
    found = _PREVIEW_AND_MORE.fullmatch(row.typed)
    return [make_row(row.number, part) for part in found.groups()] if found else [row]


def _rows_of(lines: dict[str, KeyedLine], keys: Iterable[str]) -> set[Row]:
    return {row for key in keys if key in lines for row in lines[key].rows}


def _used_and_unused(
    rows: Sequence[Row], spans: Sequence[tuple[int, int]]
) -> tuple[list[Row], list[str]]:
    """The rows that these spans of their text touch, and the other words of those rows."""
    covered = {index for start, end in spans for index in range(start, end)}
    used, unused, start = [], [], 0
    for row in rows:
        rest = "".join("\n" if n in covered else char for n, char in enumerate(row.text, start))
        if "\n" in rest:
            used.append(row)
            unused += [part.strip(" ,;") for part in rest.split("\n") if words(part)]
        start += len(row.text) + 1
    return used, unused
