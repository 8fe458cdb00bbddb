"""Which game and which seat a mail belongs to, by its password, its blocks and its sender."""

import re
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from pbem.mail.bodies import Body
from pbem.mail.incoming import Mail
from pbem.mail.robots import Bounce, Robot
from pbem.orders import marks
from pbem.orders.keys import HEADING
from pbem.orders.lines import peek
from pbem.orders.order import names_another_game
from pbem.orders.quoting import MARK, is_old_line
from pbem.orders.replies import Reply, ReplyReader
from pbem.record import times
from pbem.record.game import Game
from pbem.runs.clock import now
from pbem.runs.desk import Desk
from pbem.seals.armor import Found, find_blocks
from pbem.seals.canonical import SealError
from pbem.seals.envelopes import Envelope, Join
from pbem.storage.folder import MODERATOR
from pbem.storage.gamefile import looks_like_a_game


class ParsedMail(NamedTuple):
    """The body's `versions`, HTML first, and its `files` have blank lines where `blocks` stood."""

    mail: Mail
    versions: list[Body]
    files: list[str]
    blocks: list[Found]
    forwarded: list["ParsedMail"]

    @property
    def texts(self) -> list[str]:
        return [*(version.text for version in self.versions), *self.files]

    def with_forwards(self) -> list["ParsedMail"]:
        return [self, *(each for inner in self.forwarded for each in inner.with_forwards())]


def parse(mail: Mail) -> ParsedMail:
    """It leaves out an attached game file, and our own letters coming back."""
    attached = (each.text for each in mail.attachments)
    own = [text for text in attached if not looks_like_a_game(text) and not text.startswith(MARK)]
    versions = [(version, *_parted(version.text)) for version in mail.versions]
    files = [_parted(text) for text in own]
    # The plain text's blocks count, unless only the HTML has one that is whole.
    in_body = max((found for _, found, _ in reversed(versions)), key=_has_a_whole_block)
    return ParsedMail(
        mail._replace(attachments=[], versions=()),
        [version._replace(text=rest, twin=None) for version, _, rest in versions],
        [rest for _, rest in files],
        [*in_body, *(block for found, _ in files for block in found)],
        [*map(parse, mail.forwarded)],
    )


def _parted(text: str) -> tuple[list[Found], str]:
    found, rest = find_blocks(text)
    if found:
        is_old = is_old_line(text)
        found = [block._replace(quoted=is_old(block.line)) for block in found]
    return found, rest


def _has_a_whole_block(blocks: list[Found]) -> bool:
    return any(not (block.quoted or isinstance(block.content, SealError)) for block in blocks)


class Addressing(NamedTuple):
    """All that routing needs of a game. It is small, so one can be kept for each game of a club."""

    game: Game  # without its record and orders
    passwords: dict[str, str]
    mailed: dict[str, str]
    in_charge_since: datetime  # this moderator
    was_continued: bool
    replaced: frozenset[str]  # the seats that this moderator has given a new password
    coded: dict[str, str]
    moderator: str | None
    root: Path

    @classmethod
    def of(cls, desk: Desk) -> "Addressing":
        game = desk.game
        start = next(e for e in reversed(game.record) if e["type"] in ("new", "continue"))
        return cls(
            game._replace(data={**game.data, "record": [], "held": [], "inputs": []}),
            {name: desk.password(name) for name in game.seats},
            desk.addresses(),
            times.from_text(start["time"]),
            start["type"] == "continue",
            frozenset(desk.referee.replay.index.replaced),
            desk.codes(),
            desk.address_of(MODERATOR),
            desk.folder.root,
        )

    def password(self, player: str) -> str:
        return self.passwords[player]

    def addresses(self) -> dict[str, str]:
        return self.mailed

    def codes(self) -> dict[str, str]:
        return self.coded


def is_a_letter(
    robot: Robot | None, message_id: str | None, subject: str = "", from_us: bool = False
) -> bool:
    """Whether a referee wrote this. The subject tells, where a provider replaces the Message-ID."""
    tagged = subject.startswith("[") and bool(marks.games_named(subject))
    is_marked = marks.game_in(message_id) or (from_us and tagged)
    return robot in ("auto", "generated") and bool(is_marked)


def seat_by_password(desk: Desk | Addressing, subject: str) -> str | None:
    squeezed = "".join(subject.lower().split())
    return next((name for name in desk.game.seats if desk.password(name) in squeezed), None)


def _by_code(desk: Desk | Addressing, subject: str) -> str | None:
    squeezed = "".join(subject.lower().split())
    return next((name for name, code in desk.codes().items() if code in squeezed), None)


def _has_a_password(desk: Desk | Addressing, subject: str) -> bool:
    return bool(seat_by_password(desk, subject) or _by_code(desk, subject))


def writer_with_no_seat(desk: Desk, parsed: ParsedMail) -> str | None:
    """`MODERATOR` or a new address. A moderator's reply to their seat's letter is a player's."""
    if seat_by_password(desk, parsed.mail.subject):
        return None
    asks = _asks_for_the_games(desk.game, desk.address_of(MODERATOR), parsed)
    return _by_code(desk, parsed.mail.subject) or (MODERATOR if asks else None)


def word_in(game: Game, parsed: ParsedMail) -> str:
    """What someone with no seat writes: `status`, `no`, an exact `yes`, or `other`."""
    reader = ReplyReader(game, None, now(), proposes=True, names=[parsed.mail.sender_name])
    replies = (reader.read(each.text, wrapped=each.wrapped) for each in parsed.versions)
    reply = next((each for each in replies if each.request), Reply())
    is_a_yes = reply.request == "yes" and reply.exact and not (reply.preview or parsed.mail.robot)
    return reply.request if is_a_yes or reply.request in ("status", "no") else "other"


def _asks_for_the_games(game: Game, moderator: str | None, parsed: ParsedMail) -> bool:
    """It needs no code, since only the moderator's own address is answered."""
    mail = parsed.mail
    if mail.sender != (moderator or "@").lower() or mail.robot or parsed.blocks:
        return False
    if marks.games_named(mail.subject) or marks.game_in(mail.in_reply_to):
        return False
    return mail.subject.strip().lower() == "status" or word_in(game, parsed) == "status"


def seats_by_address(desk: Desk | Addressing, address: str) -> list[str]:
    """There may be several: a couple can share a mailbox."""
    return [name for name, own in desk.addresses().items() if own.lower() == address]


def possible_writers(desk: Desk, subject: str | None, sender: str) -> list[str]:
    """The seats that a mail may be from, by its headers alone. `subject` is None without them."""
    if subject is None:
        return list(desk.game.seats)
    if seat := seat_by_password(desk, subject):
        return [seat]
    if (tags := marks.games_named(subject)) and desk.game.name not in tags:
        return []
    # A sealed order needs no password, and a seat with no address can only be a stranger.
    mailed, seats = desk.addresses(), desk.game.seats
    unknown = [name for name, seat in seats.items() if "key" in seat and name not in mailed]
    return seats_by_address(desk, sender) or unknown


def seats_bounced(desk: Desk | Addressing, bounce: Bounce, subject: str) -> list[str]:
    """By the password in the returned letter, since a forward may have changed the address."""
    if seat := seat_by_password(desk, subject + bounce.returned):
        return [seat]
    games = tuple(filter(None, map(marks.game_in, re.findall(r"<[^<>]*>", bounce.returned))))
    tags = marks.games_named(subject + bounce.returned)
    if (games and not desk.game.id.startswith(games)) or (tags and desk.game.name not in tags):
        return []
    return sorted({seat for to in bounce.recipients for seat in seats_by_address(desk, to)})


def sealed_for(parsed: ParsedMail) -> set[str]:
    """The ids of the games that the mail's blocks were made for."""
    blocks = (found.content for found in parsed.blocks)
    return {block.header["game"] for block in blocks if isinstance(block, Envelope | Join)}


def owners(desks: Sequence[Addressing], parsed: ParsedMail, *, surely: bool) -> list[Addressing]:
    """The games with a password or a block in the mail; else those that a player seems to mean."""
    mails = parsed.with_forwards()
    ids = {game for each in mails for game in sealed_for(each)}
    sure = [
        desk
        for desk in desks
        if desk.game.id in ids or any(_has_a_password(desk, each.mail.subject) for each in mails)
    ]
    if sure or ids or surely:
        return sure
    # A folder's oldest game answers for all: a new one reads the mail of its first day again.
    asked = [desk for desk in desks if _asks_for_the_games(desk.game, desk.moderator, parsed)]
    asked.sort(key=lambda desk: (desk.in_charge_since, desk.game.name), reverse=True)
    if asked:
        return list({desk.root: desk for desk in asked}.values())
    return [desk for desk in desks if any(_may_be_ours(desk, each) for each in mails)]


def is_for_another_game(desk: Desk | Addressing, parsed: ParsedMail) -> bool:
    mail = parsed.mail
    if _has_a_password(desk, mail.subject) or desk.game.id in sealed_for(parsed):
        return False
    if mail.bounce and seats_bounced(desk, mail.bounce, mail.subject):
        return False
    if answered := marks.game_in(mail.in_reply_to):
        return not desk.game.id.startswith(answered)
    if tags := marks.games_named(mail.subject):
        return desk.game.name not in tags
    return names_another_game(desk.game, mail.body)


def _may_be_ours(desk: Addressing, parsed: ParsedMail) -> bool:
    """Whether a player is writing about this game, though the password is missing or old."""
    mail, senders = parsed.mail, seats_by_address(desk, parsed.mail.sender)
    if mail.bounce:
        is_ours = desk.game.id.startswith(marks.game_in(mail.in_reply_to) or "")
        return is_ours and bool(seats_bounced(desk, mail.bounce, mail.subject))
    if mail.robot or not senders or is_for_another_game(desk, parsed):
        return False
    if marks.game_in(mail.in_reply_to):
        return True
    if marks.games_named(mail.subject):
        # Unless the seat has had another password, this is that of another game of the same name.
        return desk.was_continued or not desk.replaced.isdisjoint(senders)
    plain = parsed.versions[-1].text, *parsed.files
    if any(peek(text, key) for text in plain for key in HEADING):
        return True
    reply = ReplyReader(desk.game, senders[0], now()).read(mail.body)
    return reply.exact and bool(reply.request)
