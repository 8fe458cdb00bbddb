"""Fetching mail from a mailbox into the `orders/` of the games that share it.

The mail is first gathered with no game open. Each game then takes its share under its own lock.
"""

import os
import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from email.utils import format_datetime
from functools import cache
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple, NotRequired, TypedDict

from pbem.engine import listing
from pbem.engine.errors import PbemError
from pbem.mail.account import Account, secret
from pbem.mail.failures import MailError, UnreadableMail, Withheld
from pbem.mail.imap import Header, Mailbox
from pbem.mail.incoming import read_mail
from pbem.mail.mime import MAX_MAIL
from pbem.record import times
from pbem.reports.status import when
from pbem.runs.clock import now
from pbem.runs.desk import Alert, Desk
from pbem.runs.inbox import routing
from pbem.runs.inbox.routing import Addressing, ParsedMail, parse
from pbem.runs.post.alerts import alert
from pbem.storage.files import cause, write_atomically

_FETCHED = re.compile(r"([\w-]+)\.(?:imap|spam)-\d+-\d+\.eml")
# A stranger's mail is opened only if it is small enough to be a sealed order and little else.
_WORTH_A_LOOK = 1_000_000
_SPOOL_IN_MEMORY = 1_000_000


class Bookmark(TypedDict):
    """How far a game has read a folder."""

    mailbox: list[str | int]
    uid: int
    again: NotRequired[list[int]]  # lower UIDs that are still to be fetched
    withheld: NotRequired[dict[str, str]]  # of those, what was said of each that was not given


# A game's, by their keys in the private state: for the account's folder, and for that of spam.
Bookmarks = Mapping[str, Bookmark | None]
_MAIN, _SPAM = "imap", "spam"


class _Spooled(NamedTuple):
    header: Header
    start: int
    size: int
    parsed: ParsedMail | None


class Share(NamedTuple):
    """What one game got from a fetch."""

    parsed: dict[Path, ParsedMail | None]
    excused: dict[str, str]  # the seats whose mail the server may be withholding, and why
    trouble: list[str]


def bookmarks(state: Mapping[str, Any]) -> Bookmarks:
    return {key: state.get(key) for key in (_MAIN, _SPAM)}


def fetched_for(path: Path) -> str | None:
    """The name of the game that a file was fetched for. Each game gets a copy of its own."""
    found = _FETCHED.fullmatch(path.name)
    return found and found[1]


def fetch_for(desk: Desk) -> list[str]:
    """Fetch one open game's mail into its orders/. Returns what may keep an order from it."""
    try:
        if desk.account is None:
            return []
        with Mailbox(desk.account, secret(desk.account)) as box, spool() as file:
            marks = {desk.game.id: bookmarks(desk.state)}
            fetch = Fetch(desk.account, box, file, marks, lambda _: Addressing.of(desk))
            share = fetch.deliver(desk)
    except (MailError, PbemError) as error:
        return [str(error)]
    except OSError as error:
        return [f"Cannot store the mail in {desk.folder.orders}: {cause(error)}."]
    assert share
    return list(dict.fromkeys([*share.trouble, *share.excused.values()]))


def spool() -> IO[bytes]:
    """Where mail waits for its game's turn: 500 replies may each quote a picture."""
    return SpooledTemporaryFile(_SPOOL_IN_MEMORY)


class Fetch:
    """All that is new in a mailbox. Making one raises MailError, or OSError if the spool is full.

    Games go by their id. `addressing` is asked only if there is mail, and gives None for a game
    that cannot be opened.
    """

    def __init__(
        self,
        account: Account,
        box: Mailbox,
        spool: IO[bytes],
        marks: Mapping[str, Bookmarks],
        addressing: Callable[[str], Addressing | None],
    ) -> None:
        self.began = now()
        self._folders: list[_FolderFetch] = []
        self._trouble: list[str] = []
        addressing = cache(addressing)

        def fetch(key: str, folder: str) -> None:
            box.open(folder)
            own = {game: each[key] for game, each in marks.items()}
            self._folders.append(_FolderFetch(account, box, spool, key, own, addressing))

        # Spam comes first, so that a mail which is moved out of it meanwhile is still found.
        try:
            if (spam := box.spam_folder()) and spam != account.folder:
                fetch(_SPAM, spam)
        except MailError as error:
            self._trouble.append(f"An order that was filed as spam would not be seen. {error}")
        fetch(_MAIN, account.folder)
        self.seen = [(each.folder, each.validity, each.newest) for each in self._folders]

    def has_mail(self, game: str) -> bool:
        return any(each.has_mail(game) for each in self._folders)

    def deliver(self, desk: Desk) -> Share | None:
        """None if the fetch did not cover the game. Raises OSError if a mail cannot be stored."""
        share = Share({}, {}, [*self._trouble])
        return share if all(each.deliver(desk, share) for each in self._folders) else None


class _FolderFetch:
    """All that is new in the open folder. Of spam, only mail with a password or a sealed block."""

    def __init__(
        self,
        account: Account,
        box: Mailbox,
        spool: IO[bytes],
        key: str,
        marks: Mapping[str, Bookmark | None],
        addressing: Callable[[str], Addressing | None],
    ) -> None:
        self._account, self._box, self._spool, self._key = account, box, spool, key
        self.folder, self.validity = box.folder, box.validity
        self._where: list[str | int] = [account.user, account.imap.host, box.folder, box.validity]
        self._found_marks = marks
        self._marks: dict[str, Bookmark] = {}
        self._mails: dict[str, list[_Spooled]] = {game: [] for game in marks}
        self._withheld: list[tuple[Header, str]] = []
        first_since = cache(box.first_uid_since)
        for game, mark in marks.items():
            if mark and mark["mailbox"] == self._where:
                self._marks[game] = mark
            elif known := addressing(game):
                # The server's clock knows nothing of PBEM_NOW, so this is never in its future.
                since = min(known.in_charge_since, datetime.now(UTC))
                self._marks[game] = {"mailbox": self._where, "uid": first_since(since.date()) - 1}
        self.newest = min((mark["uid"] for mark in self._marks.values()), default=0)
        again = {uid for mark in self._marks.values() for uid in mark.get("again", ())}
        uids = {*box.uids_after(self.newest), *box.still_there(again)}
        if uids:
            self.newest = max(self.newest, *uids)
            games = list(filter(None, map(addressing, self._marks)))
            self._marks = {each.game.id: self._marks[each.game.id] for each in games}
            marks_left = self._marks.values()
            for header in box.headers(u for u in uids if any(_is_due(m, u) for m in marks_left)):
                self._gather(header, games)

    def has_mail(self, game: str) -> bool:
        return bool(self._mails[game])

    def deliver(self, desk: Desk, share: Share) -> bool:
        """Store first, flag after, and only then remember how far this got."""
        game, stored_mark = desk.game.id, desk.state.get(self._key)
        if game not in self._marks:
            return False
        mark = self._marks[game]
        moved = stored_mark != self._found_marks[game]
        if moved:  # another run has been here meanwhile
            if not stored_mark or stored_mark["mailbox"] != self._where:
                return False
            if stored_mark["uid"] < mark["uid"]:
                return False
            mark = stored_mark
        mails = [each for each in self._mails.pop(game) if _is_due(mark, each.header.uid)]
        withheld = {h.uid: (h, why) for h, why in self._withheld if _is_due(mark, h.uid)}
        said, put_off = {}, set()
        for uid, (header, why) in withheld.items():
            seats = routing.possible_writers(desk, header.subject, header.sender)
            said[str(uid)] = text = self._describe(desk, header, why, seats)
            share.excused.update(dict.fromkeys(seats, text))
            if str(uid) not in mark.get("withheld", {}):
                share.trouble.append(text)
                # It may correct an order that came just before it, which waits one run for it.
                put_off |= {e.header.uid for e in mails if _precedes(desk, e.header, uid, seats)}
                if seats:  # not for each mail, since a server in trouble may withhold them all
                    alert(desk, Alert(f"withheld {seats} {desk.game.step}", text, seats=seats))
        stored = [each for each in mails if each.header.uid not in put_off]
        share.parsed.update({self._store(desk, each): each.parsed for each in stored})
        try:
            self._mark_read([each.header.uid for each in stored])
        except MailError as error:
            share.trouble.append(f"{error} The mail was fetched all the same, and stays unread.")
        new_mark: Bookmark = {"mailbox": self._where, "uid": max(self.newest, mark["uid"])}
        unasked = [uid for uid in mark.get("again", ()) if uid > self.newest and moved]
        if again := sorted({*withheld, *put_off, *unasked}):
            new_mark |= {"again": again, "withheld": said}
        if new_mark != stored_mark:
            desk.state[self._key] = new_mark
            desk.folder.save_state(desk.state)
        return True

    def _mark_read(self, uids: list[int]) -> None:
        if uids and self._box.folder != self.folder:
            self._box.open(self.folder)
        if self._box.validity == self.validity:
            self._box.mark_read(uids)

    def _gather(self, header: Header, games: list[Addressing]) -> None:
        try:
            raw, parsed, owners = self._route(header, games)
        except Withheld as error:
            # Or any spam that the server withholds would keep the stand-ins from moving.
            if self._key == _MAIN or any(_shows_a_seat(each, header) for each in games):
                self._withheld.append((header, str(error)))
            return
        mail = _Spooled(header, self._spool.tell(), len(raw), parsed)
        owners = [each for each in owners if not _was_another_moderators(each, header)]
        if owners:
            self._spool.write(raw)
        for owner in owners:
            self._mails[owner.game.id].append(mail)

    def _route(
        self, header: Header, games: list[Addressing]
    ) -> tuple[bytes, ParsedMail | None, list[Addressing]]:
        """A mail, and the games that it belongs to."""
        subject, from_moderator = header.subject, header.sender == self._account.address.lower()
        # A moderator who plays from this mailbox has yet to read our letter to them.
        if routing.is_a_letter(header.robot, header.message_id, subject or "", from_moderator):
            return b"", None, []
        by_password = [each for each in games if routing.seat_by_password(each, subject or "")]
        known = by_password or from_moderator or header.robot == "bounce" or subject is None
        known = known or any(routing.seats_by_address(each, header.sender) for each in games)
        wanted = by_password or header.size <= (MAX_MAIL if known else _WORTH_A_LOOK)
        raw = self._box.fetch(header.uid, header.size) if wanted else b""
        try:
            parsed = parse(read_mail(raw))
        except UnreadableMail:
            return raw, None, by_password if raw else []
        return raw, parsed, routing.owners(games, parsed, surely=self._key == _SPAM)

    def _describe(self, desk: Desk, header: Header, why: str, seats: list[str]) -> str:
        """Without its subject, which may hold a password."""
        arrived = f", of {when(times.to_text(header.arrived))}," if header.arrived else ""
        fact = f"Mail {header.uid} in {self.folder}{arrived} cannot be fetched. {why}"
        if not seats:
            return f"{fact} It seems to be no order, and is tried again until you delete it."
        return (
            f"{fact} It may be from {listing(seats, 'or')} in {desk.game.name}, so no stand-in "
            "moves for them while it is tried again. If that goes on, ask them to send it "
            "again, and delete it in your mail program."
        )

    def _store(self, desk: Desk, mail: _Spooled) -> Path:
        """The file carries the server's time of arrival; its own time gives the order within it."""
        uid, arrived = mail.header.uid, mail.header.arrived or desk.now
        path = desk.folder.orders / f"{desk.game.name}.{self._key}-{self.validity}-{uid}.eml"
        desk.folder.prepare()
        self._spool.seek(mail.start)
        received = f"Received: by pbem with IMAP; {format_datetime(arrived)}\r\n"
        write_atomically(path, received.encode() + self._spool.read(mail.size), private=True)
        saved = int(arrived.timestamp()) * 10**9 + uid % 10**6 * 1000
        os.utime(path, ns=(saved, saved))
        return path


def _is_due(mark: Bookmark, uid: int) -> bool:
    return uid > mark["uid"] or uid in mark.get("again", ())


def _shows_a_seat(game: Addressing, header: Header) -> bool:
    by_password = routing.seat_by_password(game, header.subject or "")
    return bool(by_password or routing.seats_by_address(game, header.sender))


def _precedes(desk: Desk, header: Header, uid: int, seats: list[str]) -> bool:
    return header.uid < uid and routing.seat_by_password(desk, header.subject or "") in seats


def _was_another_moderators(game: Addressing, header: Header) -> bool:
    """Mail from before a change of moderator was answered then, and must not be refused now."""
    if not (game.was_continued and header.arrived):
        return False
    is_old = header.arrived < game.in_charge_since
    return is_old and not routing.seat_by_password(game, header.subject or "")
