"""A message to one player. Its first lines say what to do."""

from collections.abc import Sequence
from datetime import tzinfo
from typing import NamedTuple
from urllib.parse import quote

from pbem.engine import Block, Choice, Field, Fixed, Heading, Items, Text, listing
from pbem.referee.game import Game
from pbem.referee.intake import Verdict
from pbem.referee.referee import Dropped
from pbem.report import receipts, status
from pbem.report.html import as_text, to_html
from pbem.report.template import explained, form
from pbem.report.text import to_text

_WIDTH = 72
_CELL = "padding:3px 5px;border-bottom:1px solid #ddd;vertical-align:top"
_STYLES = {
    "h3": "margin:22px 0 6px",
    "ul": "padding-left:20px",
    "li": "margin:4px 0",
    "div": "overflow-x:auto",
    "table": "border-collapse:collapse;font-size:13px;margin:8px 0",
    "th": _CELL,
    "td": _CELL,
    "pre": "background:#f3f1ea;color:#222;padding:10px;overflow-x:auto;font-size:14px",
}
_BUTTON = "display:inline-block;padding:10px 16px;background:#1d4e89;color:#fff;border-radius:6px"


class News(NamedTuple):
    """All that one player is to hear. `story` is None for a receipt with no report."""

    player: str
    verdicts: Sequence[Verdict]
    ignored: Sequence[str]
    dropped: Sequence[Dropped]
    held: Sequence[Choice]
    story: Sequence[Block] | None
    invited: bool
    guide: bool
    zone: tzinfo


class Message(NamedTuple):
    """The picture goes between `top` and `bottom`. `lines` are those to fill in."""

    subject: str
    top: list[Block]
    bottom: list[Block]
    lines: list[str]

    def text(self, marks: tuple[str, str]) -> str:
        return to_text(self._marked([*self.top, *self.bottom], marks), _WIDTH) + "\n"

    def html(self, marks: tuple[str, str], picture: bool, reply: tuple[str, str] | None) -> str:
        """`reply` is the address and subject for a button that starts the reply."""
        blocks = self._marked([*self.top, *self.bottom], marks)
        parts = [to_html([block], _STYLES) for block in blocks]
        if picture:
            style = "width:100%;max-width:600px;height:auto"
            parts.insert(
                len(self.top), f'<p><img src="cid:board" alt="The board" style="{style}"></p>'
            )
        if reply and self.lines:
            body = quote("\r\n".join(self.lines))
            link = f"mailto:{quote(reply[0], safe='@')}?subject={quote(reply[1])}&body={body}"
            button = f'<p><a href="{as_text(link)}" style="{_BUTTON}">Write this reply</a></p>'
            parts.insert(blocks.index(Fixed(self.lines)) + 1, button)
        return (
            '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1"></head>\n'
            '<body style="font:16px/1.4 sans-serif;max-width:680px;overflow-wrap:break-word">\n'
            + "\n".join(parts)
            + "\n</body></html>\n"
        )

    @staticmethod
    def _marked(blocks: list[Block], marks: tuple[str, str]) -> list[Block]:
        first, *rest = blocks
        assert isinstance(first, Text)
        return [Text(f"{marks[0]} {first.text}"), *rest, Text(marks[1])]


def write(game: Game, news: News) -> Message:
    player = news.player
    wait = next(iter(game.awaited(player)), None)
    round, due, ahead = form(game, player)
    subject, opening = _opening(game, news, wait)
    top: list[Block] = [Text(opening), *_refusals(game, news)]
    lines = []
    if wait and wait["for"] == "join":
        top += _how_to_join(game, player)
    elif wait:
        blanks = [f"{field.key}: " for field in due if not field.optional] or [f"{due[0].key}: "]
        lines = [f"player: {player}", f"round: {round}", *blanks]
        top += _how_to_answer(game, player, lines) + _explain(due)
        lines = [] if "key" in game.seats[player] else lines
    top += _receipt(game, news)
    bottom: list[Block] = []
    if news.story is not None:
        top += [Heading("What happened"), *news.story] if news.story else []
        top += [Heading(status.title(game))] if status.board(game) else []
        bottom += status.board(game)
    bottom += status.waiting(game, news.zone)
    if ahead and news.story is not None:
        start = (
            "Add any of these lines" if wait else f"Reply with player {player}, round {round} and"
        )
        how = f"{start} to your order." if wait else f"{start} any of these lines."
        bottom += [Heading("Save a wait, if you like"), Text(how), *_explain(ahead)]
    if news.invited or news.guide:
        guide = _guide(game, player)
        top, bottom = (top[:1] + guide + top[1:], bottom) if news.guide else (top, bottom + guide)
    footer = "Reply with the one word status for the latest report, or help for the guide."
    return Message(subject, top, [*bottom, Text(footer), status.seals(game)], lines)


def _opening(game: Game, news: News, wait: dict[str, str] | None) -> tuple[str, str]:
    """The subject, and the first paragraph."""
    outcomes = {verdict.outcome for verdict in news.verdicts}
    subject = lead = ""
    if "refused" in outcomes:
        subject, lead = "Order refused", "your order was refused, and nothing of it counts. "
    elif outcomes:
        subject, lead = "Order received", "your order is in. "
    elif news.invited:
        others = listing(name for name in game.seats if name != news.player)
        lead = f"you have a seat in a game of {game.rule_set.title} by mail, with {others}. "
    round = f"Round {game.position['round']}"
    if game.is_over:
        subject, now = "Game over", f"The game is over: {status.result(game)}."
    elif wait:
        task = status.task(game, wait)
        late = "Reminder" if "reminded" in wait else round
        subject = f"{subject if 'refused' in outcomes else late}: {task}"
        now = f"Please {task}{status.deadline(game, wait, news.zone)}."
    else:
        awaited = listing(dict.fromkeys(other["player"] for other in game.data["waiting"]))
        subject = subject or f"{round}: waiting for {awaited}"
        now = f"Nothing is due from you now: the game waits for {awaited}."
    return subject, f"{news.player}, {lead}{now if lead else now[0].lower() + now[1:]}"


def _refusals(game: Game, news: News) -> list[Block]:
    errors = [verdict.error for verdict in news.verdicts if verdict.error]
    texts = dict.fromkeys(f"{receipts.located('Your order', error)}. {error}" for error in errors)
    return [*map(Text, texts), *(receipts.dropped(game.rules(), drop) for drop in news.dropped)]


def _how_to_join(game: Game, player: str) -> list[Block]:
    how = "You need the program pbem. Save the attached game.yaml, and run:"
    then = "Reply to this message with join.txt attached, or with its text pasted in."
    return [Text(how), Fixed([f"pbem join game.yaml --as {player} -o join.txt"]), Text(then)]


def _how_to_answer(game: Game, player: str, lines: list[str]) -> list[Block]:
    if "key" not in game.seats[player]:
        return [Text("Reply to this message with these lines, filled in:"), Fixed(lines)]
    return [
        Text("Save the attached game.yaml, and fill in these lines in a file order.yaml:"),
        Fixed(lines),
        Text("Then run this, and reply with what it prints:"),
        Fixed(["pbem seal game.yaml order.yaml"]),
    ]


def _explain(fields: Sequence[Field]) -> list[Block]:
    blocks: list[Block] = []
    for field in fields:
        optional = ", which is optional" * field.optional
        blocks += [Text(f"The line {field.key}{optional}:"), Items(explained(field))]
    return blocks


def _receipt(game: Game, news: News) -> list[Block]:
    if not news.verdicts and not news.held:
        return []
    rules, player = game.rules(), news.player
    findings = [finding for verdict in news.verdicts for finding in verdict.findings]
    blocks: list[Block] = [Heading("Your orders")]
    if read := receipts.phrased(
        rules, player, list({repr(f.choice): f.choice for f in findings}.values())
    ):
        blocks += [Text("What was read:"), Items(read + receipts.remarks(findings))]
    if any(verdict.outcome == "repeated" for verdict in news.verdicts):
        blocks.append(
            Text("The referee had this already, or a later order, so it changed nothing.")
        )
    if news.ignored:
        ignored = Items([f'"{line}"' for line in news.ignored])
        blocks += [Text("These lines were not read as part of an order:"), ignored]
    if not news.held:
        return [*blocks, Text("Nothing is held for you.")]
    held = Items(receipts.phrased(rules, player, news.held))
    return [*blocks, Text("Held for you in secret, until played or replaced:"), held]


def _guide(game: Game, player: str) -> list[Block]:
    if "key" in game.seats[player]:
        how = (
            f"Your seat takes sealed orders only. With the attached game.yaml, `pbem template "
            f"game.yaml --as {player}` prints an order to fill in, and `pbem seal` seals it."
        )
    else:
        how = (
            "Press Reply, and type your order above the quoted text: a line for each choice, "
            "with its name, a colon and your answer. You install nothing."
        )
    items = [
        f"A program referees this game of {game.rule_set.title}, and writes when it is your move.",
        how,
        "Leave the subject as it is: the code in it is your password, so do not pass it on.",
        "You get a receipt for each order, or the reason why it was refused.",
        "Any choice can be sent ahead. It is kept secret, and a newer one replaces it.",
        "Add a line that begins with say and a colon to talk to the table.",
        "Going away? Add a line with away, a colon and your last day away, as year-month-day.",
        "The attached game.yaml is the whole game, and holds no secret. Anyone can check it.",
    ]
    return [Heading("How to play"), Items(items)]
