"""Fetch mail by IMAP, and wait for more. Nothing is deleted; only `mark_read` changes a flag."""

import base64
import imaplib
import re
import socket
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from email.utils import format_datetime, quote
from itertools import pairwise
from typing import Any, NamedTuple, Self

from pbem.mail.account import Account
from pbem.mail.connection import Connection
from pbem.mail.failures import MailError, Withheld
from pbem.mail.mime import (
    MAX_MAIL,
    read_address,
    read_headers,
    read_message_id,
    read_time,
    read_words,
)
from pbem.mail.robots import ROBOT_HEADERS, Robot, robot_of

_BATCH = 250
# Outlook replaces the Message-ID of what it sends, and keeps the first under this name.
_IDS = ("X-Microsoft-Original-Message-ID", "Message-ID")
_SUMMARY = f"RFC822.SIZE INTERNALDATE BODY.PEEK[HEADER.FIELDS ({' '.join(ROBOT_HEADERS + _IDS)})]"
_SUMMARY_BYTES = 1000
_FAULT = imaplib.IMAP4.error
_IDLE_TAG = b"idle "


class Header(NamedTuple):
    """Enough of a mail to decide whether to fetch it."""

    uid: int
    subject: str | None = None  # None if the server withholds even the headers
    size: int = 0
    arrived: datetime | None = None  # in UTC, by the server's clock
    sender: str = ""
    robot: Robot | None = None  # a bounce has a subject of its own, so this is how to spot one
    message_id: str | None = None


class Mailbox:
    """A folder at a time over one connection, as a context manager. It raises MailError."""

    validity: int  # when it changes, the folder's UIDs have started afresh
    _client: imaplib.IMAP4

    def __init__(self, account: Account, secret: str) -> None:
        self._account = account
        self._secret = secret
        self.folder = account.folder

    def __enter__(self) -> Self:
        (host, port, security), timeout = self._account.imap, self._account.timeout
        self._link = link = Connection("IMAP", self._account.imap, self._account, self._secret)
        with link.step(_FAULT):
            if security == "tls":
                self._client = imaplib.IMAP4_SSL(
                    host, port, ssl_context=link.context, timeout=timeout
                )
            else:
                self._client = imaplib.IMAP4(host, port, timeout)
        try:
            with link.step(_FAULT):
                self._log_in()
            self.open(self.folder)
        except BaseException:
            self._hang_up()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        # LOGOUT without CLOSE, which would expunge what the owner has marked as deleted.
        if not self._link.broken:
            with suppress(MailError), self._link.step(_FAULT):
                self._client.logout()
        self._hang_up()

    def open(self, folder: str) -> None:
        """Open a folder anew, to see all that has arrived. Other methods then go by it."""
        name, advice = _quoted(_as_imap_spells(folder)), ""
        if folder == self._account.folder:
            advice = "Check folder in the mail settings; the usual one is INBOX."

        def select() -> tuple[str, list[Any]]:
            try:
                return self._client.select(name)
            except self._client.readonly:
                return self._client.select(name, readonly=True)

        self._count = self._ask(select, f"cannot open the folder {folder}", advice)[-1]
        self.validity = _number(rb"(\d+)", self._client.response("UIDVALIDITY")[1][-1])
        self.folder = folder

    def spam_folder(self) -> str | None:
        """The folder that the server marks as `\\Junk` (RFC 6154), if it has one."""
        for entry in self._ask(self._client.list, "refused to list its folders", ""):
            line, literal = entry if isinstance(entry, tuple) else (entry or b"", b"")
            listed = re.fullmatch(rb'\((.*?)\) (?:".*?"|NIL) "?(.*?)"?', line)
            if listed and rb"\junk" in listed[1].lower().split():
                return _as_people_spell(literal or re.sub(rb"\\(.)", rb"\1", listed[2]))
        return None

    def first_uid_since(self, day: date) -> int:
        """A UID below which all mail arrived before that day. Subtract 1 for `uids_after`."""
        # The last UID is asked for first, so that mail arriving meanwhile is not skipped.
        following = max(self._search("UID *"), default=0) + 1
        # The server counts days in a zone of its own. `strftime` would name the month by locale.
        eve = format_datetime(datetime(day.year, day.month, day.day) - timedelta(days=1))
        return min([following, *self._search(f"SINCE {'-'.join(eve.split()[1:4])}")])

    def uids_after(self, uid: int) -> list[int]:
        # "N:*" always includes the last mail, even if its UID is below N.
        return sorted(each for each in self._search(f"UID {uid + 1}:*") if each > uid)

    def still_there(self, uids: Iterable[int]) -> list[int]:
        return sorted(uid for batch in _batches(uids) for uid in self._search(f"UID {_set(batch)}"))

    def headers(self, uids: Iterable[int]) -> Iterator[Header]:
        """One for each UID, in order. Other methods may be called meanwhile."""
        for batch in _batches(uids):
            found = {}
            with suppress(Withheld):
                found = self._fetch(batch, _SUMMARY, len(batch) * _SUMMARY_BYTES)
            for uid in batch:
                if uid not in found:
                    with suppress(Withheld):
                        found |= self._fetch([uid], _SUMMARY, _SUMMARY_BYTES)
                yield _header(uid, *found[uid]) if uid in found else Header(uid)

    def fetch(self, uid: int, size: int = 0) -> bytes:
        """A mail's bytes, cut just past the size limit; empty if it was deleted meanwhile.

        Raises Withheld if it is there, and the server does not give it when asked twice.
        """
        wanted, size, found = f"BODY.PEEK[]<0.{MAX_MAIL + 1}>", min(size or MAX_MAIL, MAX_MAIL), {}
        with suppress(Withheld):
            found = self._fetch([uid], wanted, size)
        if uid not in found and self.still_there([uid]):
            found = self._fetch([uid], wanted, size)
            if uid not in found:
                raise Withheld(self._link.says("gave an empty answer", "", ""))
        return found[uid][0] if uid in found else b""

    def mark_read(self, uids: Iterable[int]) -> None:
        for batch in _batches(uids):
            self._uid(
                "refused to mark mail as read", "STORE", _set(batch), r"+FLAGS.SILENT (\Seen)"
            )

    def idle(self) -> socket.socket | None:
        """Ask to be told of changes, until `end_idle`. The socket gets readable when there is one.

        None if the server cannot do that. imaplib has no IDLE (RFC 2177) before Python 3.14.
        """
        offered = self._ask(self._client.capability, "refused to say what it can do", "")
        if b"IDLE" not in (offered[-1] or b"").upper().split():
            return None
        with self._link.step(_FAULT):
            self._client.send(_IDLE_TAG + b"IDLE\r\n")
            *news, answer = self._read_until(b"+", _IDLE_TAG)
            if answer.startswith(_IDLE_TAG):
                return None
            self._link.broken = True  # it takes no command meanwhile, not even LOGOUT
            self._is_idle = True
            # Word of a mail may come before the go-ahead. The answer to DONE wakes the caller then.
            if set(re.findall(rb"(?i)\* (\d+) EXISTS", b"".join(news))) - {self._count}:
                self._say_done()
        return self._client.socket()

    def end_idle(self) -> None:
        with self._link.step(_FAULT):
            self._say_done()
            self._read_until(_IDLE_TAG)
        self._link.broken = False

    def _say_done(self) -> None:
        if self._is_idle:
            self._client.send(b"DONE\r\n")
        self._is_idle = False

    def _read_until(self, *starts: bytes) -> list[bytes]:
        lines = [self._client.readline()]
        while not lines[-1].startswith(starts):
            if not lines[-1]:
                raise ConnectionResetError
            lines.append(self._client.readline())
        return lines

    def _log_in(self) -> None:
        client, account = self._client, self._account
        if account.imap.security != "tls":
            if "STARTTLS" not in client.capabilities:
                raise self._link.no_starttls()
            client.starttls(self._link.context)
        # A second challenge only explains a refusal, and wants an empty answer.
        answers = iter([self._link.credentials()])
        both = account.user + self._secret
        try:
            if account.auth == "xoauth2":
                client.authenticate("XOAUTH2", lambda _: next(answers, b""))
            elif "AUTH=PLAIN" in client.capabilities or not (both.isascii() and both.isprintable()):
                client.authenticate("PLAIN", lambda _: next(answers, b""))
            else:
                client.login(_quoted(account.user), self._secret)
        except client.abort:
            raise
        except client.error as error:
            raise self._link.login_refused(error.args[0]) from None

    def _search(self, criteria: str) -> list[int]:
        if self._count == b"0":  # some servers refuse to search an empty folder
            return []
        found = self._uid("refused to search", "SEARCH", criteria)
        return [int(uid) for line in found for uid in re.findall(rb"\d+", line or b"")]

    def _fetch(self, uids: list[int], wanted: str, size: int) -> dict[int, tuple[bytes, bytes]]:
        """The text and the other items of each mail for which the server gives any text."""
        try:
            answer = self._uid("refused", "FETCH", _set(uids), f"({wanted})", size=size)
        except MailError as error:
            if self._link.broken:  # Dovecot hangs up on a mail that it cannot read
                validity = self.validity
                self._hang_up()
                if self.__enter__().validity != validity:
                    raise
            raise Withheld(str(error)) from None
        # imaplib gives a pair of the items before a text and the text, and then the items after it.
        found = {}
        for entry, following in pairwise(answer):
            if isinstance(entry, tuple) and entry[1] and isinstance(following, bytes):
                items = entry[0] + following
                found[_number(rb"UID (\d+)", items)] = entry[1], items
        return found

    def _uid(self, refusal: str, *command: str, size: int = 0) -> list[Any]:
        return self._ask(lambda: self._client.uid(*command), refusal, "", size)

    def _ask(
        self, command: Callable[[], tuple[str, list[Any]]], refusal: str, advice: str, size: int = 0
    ) -> list[Any]:
        """The answer to a command that the server may refuse and still keep the line."""
        with self._link.step(_FAULT, size=size):
            try:
                status, answer = command()
            except self._client.abort:
                raise
            except self._client.error as error:
                status, answer = "BAD", [error]
        if status != "OK":
            raise MailError(self._link.says(refusal, answer[-1], advice))
        return answer

    def _hang_up(self) -> None:
        self._link.broken = True
        with suppress(OSError):
            self._client.shutdown()


def _header(uid: int, block: bytes, items: bytes) -> Header:
    headers, arrived = read_headers(block), re.search(rb'(?i)INTERNALDATE "([ -~]*?)"', items)
    return Header(
        uid=uid,
        subject=read_words(headers.get("subject", "")),
        size=_number(rb"RFC822\.SIZE (\d+)", items),
        arrived=arrived and read_time(arrived[1].decode().replace("-", " ", 2)),
        sender=read_address(headers.get("from", "")),
        robot=robot_of(headers),
        message_id=read_message_id(" ".join(headers.get(name, "") for name in _IDS)),
    )


def _number(pattern: bytes, answer: bytes | None) -> int:
    found = re.search(pattern, answer or b"", re.IGNORECASE)
    return int(found[1][:20]) if found else 0


def _as_imap_spells(folder: str) -> str:
    """The modified UTF-7 of RFC 3501, section 5.1.3."""

    def shifted(run: re.Match[str]) -> str:
        return f"&{base64.b64encode(run[0].encode('utf-16-be'), b'+,').decode().rstrip('=')}-"

    return re.sub(r"[^ -~]+", shifted, folder.replace("&", "&-"))


def _as_people_spell(folder: bytes) -> str:
    def unshifted(run: re.Match[str]) -> str:
        return (
            f"+{run[1].replace(',', '/')}-".encode().decode("utf-7", "replace") if run[1] else "&"
        )

    return re.sub(r"&([^-]*)-", unshifted, folder.decode(errors="replace"))


def _quoted(text: str) -> str:
    return f'"{quote(text)}"'


def _set(uids: list[int]) -> str:
    return ",".join(map(str, uids))


def _batches(uids: Iterable[int]) -> Iterator[list[int]]:
    ordered = sorted(uids)
    return (ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH))
