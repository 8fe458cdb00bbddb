"""Letters to the moderator, who is told once of each thing that needs them."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from textwrap import shorten

from pbem.engine import Fixed, Text
from pbem.mail.outgoing import Letter, compose
from pbem.orders import marks
from pbem.reports.media.html import to_html
from pbem.reports.media.layout import Buttons, Layout, Piece, SmallPrint
from pbem.reports.media.text import to_text
from pbem.runs import cures
from pbem.runs.desk import Alert, Desk
from pbem.storage.files import cause as cause_of
from pbem.storage.files import write_atomically
from pbem.storage.folder import MODERATOR

_LONGEST_SUBJECT = 70


def alert(desk: Desk, what: Alert) -> None:
    """Queue a letter now, outside a run's journal."""
    try:
        desk.folder.prepare()
        for path, content in alert_files(desk, [what]).items():
            write_atomically(path, content, private=True)
    except OSError as error:
        desk.trouble.append(f"Cannot write {error.filename}: {cause_of(error)}. {what.text}")


def alert_files(desk: Desk, alerts: Iterable[Alert]) -> dict[Path, bytes]:
    """A letter for each cause that none has told of."""
    address, told, files = desk.address_of(MODERATOR), desk.alerted(), {}
    for what in alerts:
        if address and (tag := desk.tag("alert", what.cause)) not in told:
            told.append(tag)
            path = desk.folder.message(len(told), MODERATOR, "eml")
            files[path] = _letter(desk, address, tag, what)
    return files and files | {desk.folder.private("alerts.json"): json.dumps(told).encode()}


def _letter(desk: Desk, address: str, tag: str, what: Alert) -> bytes:
    sender, game = desk.account.address if desk.account else "", desk.game
    first_sentence = re.split(r"\.(?: |$)|(?<=\?) ", what.text)[0]
    gist = shorten(first_sentence, _LONGEST_SUBJECT, placeholder="...")
    mark = what.mark or cures.mark_of(desk, None)
    if what.reply_to:
        # A reply quotes this letter to a player, so it has neither the code nor a button.
        # Nor does its Message-ID name the game, or a reply to all would be taken for an order.
        subject, about = f"{game.name}: {gist}", "words"
        blocks = [Text(what.text), Text(f"Your reply goes straight to {what.reply_to}.")]
        text, html = to_text(blocks, 72) + "\n", to_html(blocks)
    else:
        subject, about = marks.subject(game.name, desk.password(MODERATOR), gist, mark), game.id
        layout = Layout(gist, what.text, [*_body(desk, what)])
        text, html = layout.text(), layout.html()
    letter = Letter(
        sender=sender,
        sender_name=f"{game.name} referee",
        recipient=address,
        subject=subject,
        text=text,
        html=html,
        message_id=marks.message_id(about, mark, tag, sender),
        date=desk.now,
        reply_to=what.reply_to,
    )
    return compose(letter)


def _body(desk: Desk, what: Alert) -> Iterator[Piece]:
    for seat in what.seats:
        yield cures.buttons(desk, cures.cures_for(desk, seat))
    yield from what.body
    if what.command:
        yield Text(f"At your computer, in {desk.folder.root.resolve()}, you can run:")
        yield Fixed(what.command.splitlines())
    yield Buttons(cures.button(desk, None))
    yield SmallPrint("This letter can steer your games, so forward it to nobody.")
