"""The parts of a letter that answer the player's own mail: faults, a preview, what is in force."""

import re
from collections.abc import Sequence

from pbem.engine import Choice, Heading, Items, OrderError, Text
from pbem.orders import asks_for_preview
from pbem.orders.notes import NOTES
from pbem.orders.order import NoOrder
from pbem.record.game import Game
from pbem.record.seats import is_keyed
from pbem.reports import receipts
from pbem.reports.letter.news import News, Preview
from pbem.reports.media.letter import Buttons, OwnLines, Piece
from pbem.reports.story import as_lists
from pbem.reports.template import heading

_MOST_REFUSALS = 3
_LAST_TODAY = (
    "That was a lot of mail, so until tomorrow only an order that counts gets a reply. "
    "Is an automatic answer switched on?"
)


def trouble(game: Game, news: News) -> list[Piece]:
    """What the player has to mend, with their own lines to start from."""
    faults = {str(v.error): (v.error, v.submission.typed) for v in news.verdicts if v.error}
    if news.preview and news.preview.error:
        faults[str(news.preview.error)] = news.preview.error, news.preview.typed
    pieces: list[Piece] = []
    for error, typed in list(faults.values())[:_MOST_REFUSALS]:
        pieces += [Text(str(error))] if isinstance(error, NoOrder) else _fault(news, error, typed)
    pieces += [receipts.dropped(game.rules(), drop) for drop in news.dropped]
    return [*pieces, Text(_LAST_TODAY)] if news.last_today else pieces


def _fault(news: News, error: OrderError, typed: Sequence[tuple[int, str]]) -> list[Piece]:
    if not typed:
        return [Text(f"In line {error.line}: {error}" if error.line else str(error))]
    numbers, lines = [number for number, _ in typed], [line for _, line in typed]
    faulty = numbers.index(error.line) if error.line in numbers else None
    if faulty is not None and error.words:
        faulty = max(range(faulty, len(lines)), key=lambda n: _shared(lines[n], error.words))
    # What was only to be tried out must not be played by its correction.
    tried = news.preview and error is news.preview.error
    first = ["preview:"] if tried and not asks_for_preview("\n".join(lines), mail=True) else []
    again = Buttons(news.links.mail("Mend it and send again", first + lines))
    return [Text("You wrote:"), OwnLines(lines, faulty), Text(str(error)), again]


def _shared(line: str, words: str) -> int:
    """How many words and cells two texts have in common."""
    one, other = ({*re.findall(r"-?\d+,-?\d+|\w+", text.casefold())} for text in (line, words))
    return len(one & other)


def in_force(game: Game, news: News) -> list[Piece]:
    """How the player's orders were read, and what is played, public or held."""
    rules, player = game.rules(), news.player
    # In the order of arrival, so that a correction takes the place of what it corrects.
    verdicts = sorted(news.verdicts, key=lambda verdict: str(verdict.submission.arrived))
    findings = [f for verdict in verdicts if verdict.outcome == "taken" for f in verdict.findings]
    latest = {(f.choice.question_id(player), f.choice.part): f.choice for f in findings}
    gone = {
        choice.question_id(player) for choice in (*news.held, *(d.choice for d in news.dropped))
    }
    played = [c for (asked, _), c in latest.items() if asked not in gone and c.key not in NOTES]
    notes = [finding.choice for finding in findings if finding.fate == "note"]
    items = [f"Read as: {line}" for line in receipts.phrased(rules, player, played)]
    items += [f"Made public: {line}" for line in receipts.phrased(rules, player, notes)]
    items += [f"Held in secret: {line}" for line in receipts.phrased(rules, player, news.held)]
    items += [*receipts.remarks(findings), *rules.tell_kept(news.kept)]
    if news.ignored:
        ignored = ", ".join(f'"{line}"' for line in news.ignored)
        items.append(f"Not read as an order: {ignored}. The table sees only what follows `say:`.")
    if news.may_undo:
        items.append("Until someone else moves, a reply of `undo` takes back the move played.")
    return [Heading("Your orders"), Items(items)] if items else []


def would_do(game: Game, news: News, preview: Preview) -> list[Piece]:
    """The points of a previewed order, and how to send it."""
    rules, player = game.rules(), news.player
    choices = [finding.choice for finding in preview.findings]
    lines = _lines(game, player, choices)
    gains = "It stays secret until its time comes, so it changes nothing yet."
    if preview.after is not None:
        before, after = rules.scores(game.position), rules.scores(preview.after)
        changes = [
            f"{p} {after[p] - before[p]:+} ({after[p]})" for p in after if after[p] != before[p]
        ]
        gains = f"Points: {', '.join(changes)}." if changes else "Nobody scores by it yet."
    pieces: list[Piece] = [Text(gains), *map(Text, receipts.remarks(preview.findings))]
    if is_keyed(game.seats[player]):
        return [*pieces, Text("To play it, seal these lines:"), OwnLines(lines, None)]
    send = Buttons(news.links.mail("Send this move", lines))
    return [*pieces, Text("To play it, reply with these lines:"), OwnLines(lines, None), send]


def step_by_step(game: Game, preview: Preview) -> list[Piece]:
    told = [block for event in preview.events for block in game.rules().tell(event)]
    return [Heading("What it would do"), *as_lists(told)] if told else []


def _lines(game: Game, player: str, choices: Sequence[Choice]) -> list[str]:
    moves = [choice for choice in choices if choice.key not in NOTES]
    round = min((choice.round for choice in moves), default=game.position["round"])
    phrases = game.rules().phrase(moves, player, round)
    # Talk goes last, since it runs to the end of its line.
    phrases |= {c.key: c.value for c in sorted(choices, key=lambda c: c.key) if c.key in NOTES}
    return [*heading(player, round), *(f"{key}: {value}" for key, value in phrases.items())]
