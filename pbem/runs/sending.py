"""Sending the letters that wait in a game's outbox."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from pathlib import Path
from typing import TypedDict

from pbem.engine import Fixed
from pbem.engine.errors import Unfinished
from pbem.mail.failures import Refused
from pbem.mail.outgoing import addressed, recipient_of, text_only
from pbem.record import times
from pbem.runs.desk import Alert, Desk
from pbem.runs.post.alerts import alert
from pbem.runs.result import Result
from pbem.storage.files import rename
from pbem.storage.folder import MODERATOR, addressee, shown_name

_FIRST_PAUSE, _LONGEST_PAUSE = timedelta(hours=1), timedelta(days=1)

# Hands a message to the server for an address. It connects when it is first called.
Post = Callable[[bytes, str], None]


class Refusal(TypedDict):
    """The server turns down someone's letters for good. `refused` in the private state has one
    for each such addressee."""

    letters: list[str]
    why: str
    tries: int
    next: str


def send(desk: Desk, post: Post) -> Iterator[Result]:
    """Raises MailError if the server cannot be used at all."""
    sent: list[str] = []
    refusals: dict[str, Refusal] = desk.state.get("refused", {})
    before = dict(refusals)
    names = dict.fromkeys([*map(addressee, desk.folder.queued()), *refusals])
    # The moderator comes last, to hear of this run's refusals too.
    for name in [*(name for name in names if name != MODERATOR), MODERATOR]:
        yield from _send_to(desk, post, name, refusals, sent)
    if refusals != before:
        desk.state["refused"] = refusals
        desk.folder.save_state(desk.state)
    if sent:
        yield Result([Fixed([f"{desk.game.name}: sent to {', '.join(dict.fromkeys(sent))}."])])


def _send_to(
    desk: Desk, post: Post, name: str, refusals: dict[str, Refusal], sent: list[str]
) -> Iterator[Result]:
    """One person's letters go in order. Those refused for good rest, until there is a newer one.

    If that goes and they do not, it has overtaken them, and they move to outbox/refused/.
    """
    letters, earlier = _letters_to(desk, name), refusals.get(name)
    is_known = earlier and all(path.name in earlier["letters"] for path in letters)
    if letters and earlier and is_known and desk.now < times.from_text(earlier["next"]):
        return
    refusals.pop(name, None)
    refused: list[Path] = []
    why = ""
    for path in letters:
        try:
            _send_one(desk, post, path, desk.address_of(name) or "")
        except Refused as error:
            if not error.permanent:
                yield _unsent(desk, name, f"{error} It stays queued.")
                return
            refused.append(path)
            why = str(error)
            continue
        sent.append(shown_name(name))
        if refused:
            yield _overtaken(desk, name, refused, why)
            refused = []
    if refused:
        tries = earlier["tries"] + 1 if earlier else 1
        pause = min(_FIRST_PAUSE * 2 ** min(tries - 1, 10), _LONGEST_PAUSE)
        names, retry = [path.name for path in refused], times.to_text(desk.now + pause)
        refusals[name] = {"letters": names, "why": why, "tries": tries, "next": retry}
        if not (earlier and is_known and earlier["why"] == why):
            yield _refused(desk, name, why)


def _letters_to(desk: Desk, name: str) -> list[Path]:
    letters, address = [], desk.address_of(name) or ""
    for path in (path for path in desk.folder.queued() if addressee(path) == name):
        # An alert is written only once, and holds no secret, so it follows the moderator.
        if (address and name == MODERATOR) or address.lower() == recipient_of(path.read_bytes()):
            letters.append(path)
        else:
            path.unlink()  # the seat has lost this address since
    return letters


def _send_one(desk: Desk, post: Post, path: Path, address: str) -> None:
    assert desk.account
    raw, copy = path.read_bytes(), path.parent / "sent" / path.name
    copy.parent.mkdir(exist_ok=True)
    post(addressed(raw, desk.account.address, f"{desk.game.name} referee", address), address)
    try:
        copy.touch(0o600)
        copy.write_bytes(text_only(raw))
    except OSError:
        rename(path, copy)  # a full disk must not send it again
    else:
        path.unlink()


def _refused(desk: Desk, name: str, why: str) -> Result:
    text = f"{why} It stays queued, and is tried again ever more rarely."
    if name == MODERATOR:
        return _unsent(desk, name, f"{text} `pbem set` changes the moderator's address.")
    if name not in desk.game.seats:
        return _unsent(desk, name, text)
    cause, said = (
        f"refused {name} {desk.address_of(name)}",
        f"The server refuses a letter to {name}.",
    )
    command = f"pbem address {desk.file_name} {name} ADDRESS"
    alert(desk, Alert(cause, f"{said} {text}", command, [name]))
    return _unsent(desk, name, f"{text} `pbem address` changes {name}'s address.")


def _overtaken(desk: Desk, name: str, letters: list[Path], why: str) -> Result:
    folder = desk.folder.outbox / "refused"
    folder.mkdir(exist_ok=True)
    for path in letters:
        rename(path, folder / path.name)
    return _unsent(desk, name, f"{why} A newer one went, so it is given up, and lies in {folder}.")


def _unsent(desk: Desk, name: str, why: str) -> Result:
    said = f"{desk.game.name}: the message to {shown_name(name)} was not sent. {why}"
    return Result([], (said,), Unfinished.status)
