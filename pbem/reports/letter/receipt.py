"""The parts of a letter that answer the player's own mail: faults, a proposal, what is in force."""

import json
import re
from collections.abc import Sequence

from pbem.engine import Choice, Heading, Items, OrderError, Rules, Text
from pbem.orders.notes import LONGEST_TALK, NOTES
from pbem.orders.order import Typed
from pbem.record.game import Game
from pbem.record.seats import is_keyed
from pbem.referee.referee import Dropped
from pbem.referee.submissions import NoOrder, Proposed, Verdict
from pbem.reports import receipts
from pbem.reports.letter.news import Fault, News, Receipt, Response, Shown
from pbem.reports.media.message import Buttons, Only, OwnLines, Piece
from pbem.reports.story import as_lists
from pbem.reports.template import heading
from pbem.seals.envelopes import Envelope, Join

_MOST_REFUSALS, _MOST_ECHOES = 3, 12
LAST_TODAY = (
    "That was a lot of mail, so until tomorrow only an order that counts gets a reply. "
    "Is an automatic answer switched on?"
)
_REQUESTED = {
    "undo": "Take back your last move.",
    "resign confirm": "Leave this game.",
    "status": "Send you the full report.",
    "help": "Send you the guide.",
}


def receipt_of(
    rules: Rules,
    verdicts: Sequence[Verdict],
    responses: Sequence[Response],
    dropped: Sequence[Dropped],
) -> Receipt:
    """`verdicts` are in the order of arrival, so that a correction follows what it corrects."""
    taken = [verdict for verdict in verdicts if verdict.outcome == "taken"]
    findings = [finding for verdict in taken for finding in verdict.findings]
    refused = [(v.error, v.submission.typed) for v in verdicts if v.error]
    faults = [_fault("refused", *each) for each in refused if not isinstance(each[0], Proposed)]
    repeats = ["repeat" for verdict in verdicts if verdict.outcome == "repeated"]
    return Receipt(
        outcomes=[*(outcome for verdict in taken for outcome in _outcomes(verdict)), *repeats],
        read=[finding.choice for finding in findings],
        remarks=receipts.remarks(findings),
        ignored=[line for verdict in taken for line in verdict.submission.ignored],
        faults=faults + [_fault("preview", *each.fault) for each in responses if each.fault],
        dropped=[receipts.dropped(rules, drop).text for drop in dropped],
        said=[response.said for response in responses if response.said],
        granted=[response.word for response in responses if response.done],
        tokens=[response.token for response in responses if response.token],
    )


def _outcomes(verdict: Verdict) -> list[str]:
    content = verdict.submission.content
    if isinstance(content, Join):
        return ["join"]
    if isinstance(content, Envelope) and "question" in content.header:
        return ["blind"]
    return [finding.fate for finding in verdict.findings if finding.fate != "repeat"] or ["due"]


def _fault(kind: str, error: OrderError, typed: Typed) -> Fault:
    numbers, lines = [number for number, _ in typed], [line for _, line in typed]
    if isinstance(error, NoOrder):
        return Fault("no order", error.hint, lines)
    if not typed:
        return Fault(kind, f"In line {error.line}: {error}" if error.line else str(error))
    faulty = numbers.index(error.line) if error.line in numbers else None
    if faulty is not None and error.words:
        faulty = max(range(faulty, len(lines)), key=lambda n: _shared(lines[n], error.words))
    return Fault(kind, str(error), lines, faulty)


def _shared(line: str, words: str) -> int:
    """How many words and cells two texts have in common."""
    one, other = ({*re.findall(r"-?\d+,-?\d+|\w+", text.casefold())} for text in (line, words))
    return len(one & other)


def trouble(game: Game, news: News) -> list[Piece]:
    """What the player has to mend, with their own lines to start from."""
    faults = {(fault.kind, fault.text): fault for fault in news.receipt.faults}
    pieces: list[Piece] = []
    for kind, text, lines, faulty in list(faults.values())[-_MOST_REFUSALS:]:
        if kind == "no order":
            pieces += [Text(text)] * bool(text) + _as_talk(game, news, " ".join(lines))
        elif lines:
            # What was only to be tried out must not be played by its correction.
            again = ["preview:", *lines] if kind == "preview" else lines
            mend = Buttons(news.links.draft("Mend it and send again", again))
            pieces += [Text("You wrote:"), OwnLines(lines, faulty), Text(text), mend]
        else:
            pieces.append(Text(text))
    pieces += map(Text, news.receipt.dropped)
    return [*pieces, Text(LAST_TODAY)] if news.last_today else pieces


def _as_talk(game: Game, news: News, words: str) -> list[Piece]:
    """The ways to pass on words that were no move."""
    talks = not is_keyed(game.seats[news.player])
    table = "To talk to the table, begin a line with `say:`. " * talks
    how = Text(f"{table}To reach the moderator alone, begin it with `moderator:`.")
    if not (words and news.links.reply_to):
        return [how]
    said = _quoted(words[:LONGEST_TALK])
    to_table = news.links.order("Say it to the table", [f"say: {said}"]) * talks
    to_moderator = news.links.order("Send it to the moderator", [f"moderator: {said}"])
    return [Buttons(to_table + to_moderator), Only("text", [how])]


def _quoted(words: str) -> str:
    """In quotes, so that nothing in them is read as a key or a comment."""
    return json.dumps(words, ensure_ascii=False)


def in_force(game: Game, news: News) -> list[Piece]:
    """How the player's orders were read, and what is played, public or held."""
    rules, player, receipt = game.rules(), news.player, news.receipt
    latest = {(choice.question_id(player), choice.part): choice for choice in receipt.read}
    held = {choice.question_id(player) for choice in news.held}
    played = [c for (asked, _), c in latest.items() if asked not in held and c.key not in NOTES]
    notes = [choice for choice in receipt.read if choice.key in NOTES]
    items = [f"Read as: {line}" for line in receipts.phrased(rules, player, played)]
    items += [f"Made public: {line}" for line in receipts.phrased(rules, player, notes)]
    items += [f"Held in secret: {line}" for line in receipts.phrased(rules, player, news.held)]
    items += [*dict.fromkeys(receipt.remarks), *rules.tell_kept(news.kept)]
    if receipt.ignored:
        items.append(f"Not read as a part of the order: {_echoed(receipt.ignored)}.")
    if news.held_token:
        items.append("A reply of `undo` withdraws what you have just sent.")
    elif news.may_undo:
        items.append("Until someone answers it, a reply of `undo` takes back the move played.")
    return [Heading("Your orders"), Items(items)] if items else []


def _echoed(words: Sequence[str]) -> str:
    return ", ".join(f"“{each}”" for each in list(dict.fromkeys(words))[:_MOST_ECHOES])


def proposed(game: Game, news: News, proposal: Shown) -> list[Piece]:
    """The order in words, what it would score, the words that were not used, and how to agree."""
    rules, player, trial = game.rules(), news.player, proposal.trial
    choices = [finding.choice for finding in trial.findings]
    items = [
        *receipts.phrased(rules, player, choices),
        *filter(None, [_REQUESTED.get(proposal.request)]),
    ]
    items += [f"Tell the moderator: “{proposal.message}”"] * bool(proposal.message)
    said = receipts.remarks(trial.findings)
    if trial.after is not None:
        before, after = rules.scores(game.position), rules.scores(trial.after)
        gains = [
            f"{p} {after[p] - before[p]:+} ({after[p]})" for p in after if after[p] != before[p]
        ]
        said.insert(0, f"Points: {', '.join(gains)}." if gains else "Nobody scores by it yet.")
    if proposal.unused:
        said.append(f"Not used: {_echoed(proposal.unused)}.")
    pieces: list[Piece] = [Items(items), *map(Text, said)]
    lines = _lines(game, player, choices) + [proposal.request] * bool(proposal.request)
    lines += [f"moderator: {_quoted(proposal.message)}"] * bool(proposal.message)
    if choices and is_keyed(game.seats[player]):
        return [*pieces, Text("To play it, seal these lines:"), OwnLines(lines, None)]
    is_a_move = any(choice.key not in NOTES for choice in choices)
    label = "Yes, play it" if is_a_move else "Yes, do that"
    label = "Yes, I resign" if proposal.request == "resign confirm" else label
    pieces += [
        Buttons(news.links.order("Send this move" if proposal.preview else label, lines)),
        Text("If that is right, reply with just `yes`. If not, write what you mean instead."),
    ]
    return pieces + (_as_talk(game, news, proposal.words) if proposal.words else [])


def step_by_step(game: Game, proposal: Shown) -> list[Piece]:
    told = [block for event in proposal.trial.events for block in game.rules().tell(event)]
    return [Heading("What it would do"), *as_lists(told)] if told else []


def _lines(game: Game, player: str, choices: Sequence[Choice]) -> list[str]:
    moves = [choice for choice in choices if choice.key not in NOTES]
    round = min((choice.round for choice in moves), default=game.position["round"])
    phrases = game.rules().phrase(moves, player, round)
    # Talk goes last, since it runs to the end of its line.
    phrases |= {c.key: c.value for c in choices if c.key == "away"}
    phrases |= {c.key: _quoted(c.value) for c in choices if c.key == "say"}
    lines = [f"{key}: {value}" for key, value in phrases.items()]
    return [*heading(player, round), *lines] if lines else []
