"""Letters to the moderator, who is told once of each thing that needs them."""

import json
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
    """Queue a letter, unless one has told of this `cause`. False if the moderator has no address.

    `command` is what mends it. Neither text may show a secret, since the moderator may play.
    """
    address, folder, told = desk.address_of(MODERATOR), desk.folder, desk.alerted()
    tag = desk.tag("alert", cause)
    if address is None or tag in told:
        return address is not None
    blocks: list[Block] = [Text(text)]
    if command:
        blocks += [Text(f"In {folder.root.resolve()}, run:"), Fixed(command.splitlines())]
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
    try:
        folder.prepare()
        write_atomically(
            folder.message(len(told) + 1, MODERATOR, "eml"), compose(letter), private=True
        )
        write_atomically(
            folder.private("alerts.json"), json.dumps([*told, tag]).encode(), private=True
        )
    except OSError as error:
        desk.trouble.append(f"Cannot write {error.filename}: {cause_of(error)}. {text}")
    return True
