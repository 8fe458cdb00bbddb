"""Letters to the moderator, who is told once of each thing that needs them."""

import json
from collections.abc import Iterable
from pathlib import Path
from textwrap import shorten

from pbem.engine import Block, Fixed, Text
from pbem.mail.outgoing import Letter, compose
from pbem.reports.media.html import to_html
from pbem.reports.media.text import to_text
from pbem.runs import marks
from pbem.runs.desk import Desk
from pbem.storage.files import cause as cause_of
from pbem.storage.files import write_atomically
from pbem.storage.folder import MODERATOR

_LONGEST_SUBJECT = 70


def alert(desk: Desk, cause: str, text: str, command: str = "") -> bool:
    """Queue a letter now, outside a run's journal. False if the moderator has no address."""
    try:
        desk.folder.prepare()
        for path, content in alert_files(desk, [(cause, text, command)]).items():
            write_atomically(path, content, private=True)
    except OSError as error:
        desk.trouble.append(f"Cannot write {error.filename}: {cause_of(error)}. {text}")
    return desk.address_of(MODERATOR) is not None


def alert_files(desk: Desk, alerts: Iterable[tuple[str, str, str]]) -> dict[Path, bytes]:
    """A letter for each cause that none has told of, with its text and the command that mends it.

    Neither may show a secret, since the moderator may play.
    """
    address, told, files = desk.address_of(MODERATOR), desk.alerted(), {}
    for cause, text, command in alerts:
        if address and (tag := desk.tag("alert", cause)) not in told:
            told.append(tag)
            path = desk.folder.message(len(told), MODERATOR, "eml")
            files[path] = _letter(desk, address, tag, text, command)
    return files and files | {desk.folder.private("alerts.json"): json.dumps(told).encode()}


def _letter(desk: Desk, address: str, tag: str, text: str, command: str) -> bytes:
    blocks: list[Block] = [Text(text)]
    if command:
        blocks += [Text(f"In {desk.folder.root.resolve()}, run:"), Fixed(command.splitlines())]
    sender, game = desk.account.address if desk.account else "", desk.game
    mark = marks.LetterMark(game.position["round"], game.step)
    gist = shorten(text.partition(". ")[0], _LONGEST_SUBJECT, placeholder="...")
    letter = Letter(
        sender=sender,
        sender_name=f"{game.name} referee",
        recipient=address,
        subject=f"{game.name}: {gist}",
        text=to_text(blocks, 72) + "\n",
        html=to_html(blocks),
        message_id=marks.message_id(game.id, mark, tag, sender),
        date=desk.now,
    )
    return compose(letter)
