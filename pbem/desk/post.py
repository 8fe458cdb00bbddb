"""`mail`: fetch, resolve and send, once, for any number of games."""

import os
import re
from collections.abc import Sequence
from contextlib import ExitStack
from email.utils import format_datetime
from pathlib import Path

from pbem.desk.basics import Result
from pbem.desk.desk import Desk, open_desk
from pbem.desk.mails import is_surely_ours, may_be_ours, seat_by_address, seat_by_password
from pbem.desk.resolve import settle
from pbem.desk.sources import read_parcel
from pbem.engine import Block, Fixed
from pbem.engine.errors import PbemError, WrongCall
from pbem.mail.account import Account, secret
from pbem.mail.errors import MailError, Refused, UnreadableMail
from pbem.mail.imap import Header, Mailbox
from pbem.mail.incoming import read_mail
from pbem.mail.outgoing import recipient_of, with_sender
from pbem.mail.smtp import Sender
from pbem.referee import times
from pbem.store.files import cause, rename, write_atomically
from pbem.store.inbox import scan
from pbem.text import decode

_FETCHED = re.compile(r"([\w-]+)\.\d+-\d+\.eml")
# A stranger's mail is opened only if it is small enough to be a sealed order and little else.
_WORTH_A_LOOK = 1_000_000
_NEXT_RUN = "Nothing is lost, and the next run tries again."


def mail(paths: Sequence[Path], key: Path | None) -> Result:
    results: list[Result] = []
    clubs: dict[Account, list[Desk]] = {}
    with ExitStack() as stack:
        # Always locked in one order, so that two runs cannot wait for each other.
        for _, path in sorted({os.path.realpath(path): path for path in paths}.items()):
            try:
                desk = stack.enter_context(open_desk(path, key))
                if desk.account is None:
                    raise WrongCall(
                        f"No server is set up for {path}. Run `pbem mail --setup {path}`."
                    )
                clubs.setdefault(desk.account, []).append(desk)
            except PbemError as error:
                results.append(_failure(error))
        for account, desks in clubs.items():
            results += _serve(account, desks)
    blocks = [block for result in results for block in result.blocks]
    trouble = tuple(line for result in results for line in result.trouble)
    return Result(blocks, trouble, max(result.status for result in results))


def _serve(account: Account, desks: Sequence[Desk]) -> list[Result]:
    results, password, fetched = [], None, False
    try:
        password = secret(account)
        _fetch(account, password, desks)
        fetched = True
    except (MailError, OSError) as error:
        results.append(_failure(error))
    for desk in desks:
        try:
            results.append(_resolve(desk, fetched))
        except PbemError as error:
            results.append(_failure(error))
    if password is not None and any(desk.folder.queued() for desk in desks):
        try:
            with Sender(account, password) as sender:
                results.extend(_send(sender, account, desk) for desk in desks)
        except (MailError, OSError) as error:
            results.append(_failure(error))
    return results


def _failure(error: Exception) -> Result:
    if isinstance(error, PbemError):
        return Result([], (str(error),), error.status)
    said = (
        f"Cannot write {error.filename}: {cause(error)}." if isinstance(error, OSError) else error
    )
    return Result([], (f"{said} {_NEXT_RUN}",), 4)


def _fetch(account: Account, password: str, desks: Sequence[Desk]) -> None:
    """Store first, flag after, and only then remember how far this got."""
    with Mailbox(account, password) as box:
        where = [account.user, account.imap.host, account.folder, box.validity]
        read_up_to = {desk: _read_up_to(desk, box, where) for desk in desks}
        newest = min(read_up_to.values())
        stored = []
        for header in box.headers_after(newest):
            newest = header.uid
            raw, owners = _claim(box, header, account, desks)
            for desk in owners:
                if raw and header.uid > read_up_to[desk]:
                    _store(desk, box.validity, header, raw)
                    stored.append(header.uid)
        box.mark_read(set(stored))
    for desk in desks:
        mark = {"mailbox": where, "uid": max(newest, read_up_to[desk])}
        if desk.state.get("imap") != mark:
            desk.state["imap"] = mark
            desk.folder.save_state(desk.state)


def _read_up_to(desk: Desk, box: Mailbox, where: list[str | int]) -> int:
    mark = desk.state.get("imap", {})
    if mark.get("mailbox") == where:
        return int(mark["uid"])
    return box.first_uid_since(times.from_text(desk.game.record[0]["time"]).date()) - 1


def _claim(
    box: Mailbox, header: Header, account: Account, desks: Sequence[Desk]
) -> tuple[bytes, list[Desk]]:
    """A mail, and the games that it belongs to."""
    from_moderator = header.sender == account.address.lower()
    if header.robot == "auto" and from_moderator:
        return b"", []  # our own message to a moderator who plays, which they have yet to read
    if owners := [desk for desk in desks if seat_by_password(desk, header.subject)]:
        return box.fetch(header.uid), owners
    known = from_moderator or any(seat_by_address(desk, header.sender) for desk in desks)
    if not (known or header.robot == "bounce" or header.size <= _WORTH_A_LOOK):
        return b"", []
    raw = box.fetch(header.uid)
    try:
        mail = read_mail(raw, decode)
    except UnreadableMail:
        return b"", []
    sure = [desk for desk in desks if is_surely_ours(desk, mail)]
    return raw, sure or [desk for desk in desks if may_be_ours(desk, mail)]


def _store(desk: Desk, validity: int, header: Header, raw: bytes) -> None:
    """The file carries the server's time of arrival, and its own time gives the order within it."""
    arrived = header.arrived or desk.now
    path = desk.folder.orders / f"{desk.game.name}.{validity}-{header.uid}.eml"
    desk.folder.prepare()
    received = f"Received: by pbem with IMAP; {format_datetime(arrived)}\r\n"
    write_atomically(path, received.encode() + raw, private=True)
    saved = int(arrived.timestamp()) * 10**9 + header.uid % 10**6 * 1000
    os.utime(path, ns=(saved, saved))


def _resolve(desk: Desk, fetched: bool) -> Result:
    desk.folder.prepare()
    arrivals, passed_over = scan([desk.folder.orders])
    parcels = []
    for arrival in arrivals:
        owner = _FETCHED.fullmatch(arrival.path.name)
        if owner is None or owner[1] == desk.game.name:
            parcels.append(read_parcel(desk, arrival, must_name_game=desk.folder.is_shared()))
            if owner:
                parcels[-1].left_alone = ""  # each game that a mail concerns has its own copy
    result = settle(desk, parcels, passed_over, all_in=fetched, brief=True)
    # Timers mail whatever is printed, and a refusal that its player hears of is no failure.
    return result._replace(status=0 if result.status == 1 else result.status)


def _send(sender: Sender, account: Account, desk: Desk) -> Result:
    sent, trouble = [], []
    for path in desk.folder.queued():
        player = path.stem.rpartition(".")[2]
        raw = with_sender(path.read_bytes(), account.address, f"{desk.game.name} referee")
        (path.parent / "sent").mkdir(exist_ok=True)
        try:
            sender.send(raw, desk.addresses().get(player) or recipient_of(raw))
        except Refused as error:
            advice = f"It stays queued; `pbem address` changes {player}'s address."
            trouble.append(
                f"{desk.game.name}: the message to {player} was not sent. {error} {advice}"
            )
        else:
            rename(path, path.parent / "sent" / path.name)
            sent.append(player)
    blocks: list[Block] = [Fixed([f"{desk.game.name}: sent to {', '.join(sent)}."])] if sent else []
    return Result(blocks, tuple(trouble), 4 if trouble else 0)
