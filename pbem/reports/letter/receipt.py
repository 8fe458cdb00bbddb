"""The parts of a letter that answer the player's own mail: faults, a proposal, what is in force."""

import json
import re
from collections.abc import Sequence
from functools import reduce

from pbem.engine import Choice, Heading, Items, OrderError, Rules, Text
from pbem.engine.language import LANGUAGES, joined, later, retold, tr
from pbem.orders.notes import LONGEST_TALK, NOTES
from pbem.orders.order import Typed
from pbem.orders.replies import address_in
from pbem.orders.shared_words import called, language_line, written
from pbem.record.game import Game
from pbem.record.seats import is_keyed
from pbem.referee.referee import Dropped
from pbem.referee.submissions import NoOrder, Proposed, Verdict
from pbem.reports import receipts
from pbem.reports.letter.news import Fault, News, Receipt, Response, Shown
from pbem.reports.media.layout import Buttons, Only, OwnLines, Piece
from pbem.reports.status import open_question
from pbem.reports.story import as_lists
from pbem.reports.template import heading, keyed
from pbem.seals.envelopes import Envelope, Join

_MOST_REFUSALS, _MOST_ECHOES = 3, 12
LAST_TODAY = later(
    "That was a lot of mail, so until tomorrow only an order that counts gets a "
    "reply. Is an automatic answer switched on?"
)
_NOT_SAID = later("The reason could give a secret away, so it is not in this message.")
_REQUESTED = {
    "undo": later("Take back your last move."),
    "resign confirm": later("Leave this game."),
    "status": later("Send you the full report."),
    "help": later("Send you the guide."),
    "rules": later("Send you the rules in short."),
}


def receipt_of(
    game: Game,
    verdicts: Sequence[Verdict],
    responses: Sequence[Response],
    dropped: Sequence[tuple[Dropped, bool]],
    *,
    keeps_secret: bool,
) -> Receipt:
    """`verdicts` are in the order of arrival, so that a correction follows what it corrects.

    Each dropped choice comes with whether it is unsaid. If the player `keeps_secret` an earlier
    choice, then no fault is told in full, as its reason may name that.
    """
    taken = [verdict for verdict in verdicts if verdict.outcome == "taken"]
    repeats = ["repeat" for verdict in verdicts if verdict.outcome == "repeated"]
    # A proposal names the stranger itself.
    faulty = (v for v in verdicts if v.error and not isinstance(v.error, Proposed))
    strangers = [
        tr("A mail came from {sender}, which is not your address.", sender=sender)
        for verdict in faulty
        if (sender := verdict.submission.stranger)
    ]
    receipt = Receipt(
        outcomes=[*(outcome for verdict in taken for outcome in _outcomes(verdict)), *repeats],
        ignored=[line for verdict in taken for line in verdict.submission.ignored],
        said=strangers + [retold(response.said) for response in responses if response.said],
        granted=[response.word for response in responses if response.done],
        tokens=[response.token for response in responses if response.token],
    )
    refused = [("refused", verdict) for verdict in verdicts]
    refused += [("preview", response.fault) for response in responses if response.fault]
    parts = [*map(_read, taken), *(_dropped(game, *each) for each in dropped)]
    parts += [_refused(game, kind, verdict, keeps_secret) for kind, verdict in refused]
    return reduce(Receipt.then, parts, receipt)


def _read(verdict: Verdict) -> Receipt:
    read, remarks = [each.choice for each in verdict.findings], receipts.remarks(verdict.findings)
    if not verdict.submission.encrypted:
        return Receipt(read=read, remarks=remarks)
    unsaid = [c if c.key in NOTES else c._replace(value=None, part="") for c in read]
    return Receipt(read=unsaid, secrets=remarks)


def _dropped(game: Game, drop: Dropped, is_unsaid: bool) -> Receipt:
    in_full = [receipts.dropped(game.rules(), drop).text]
    said = joined(
        [
            tr(
                "What you sent ahead for round {round} cannot be played.",
                round=drop.held.choice.round,
            ),
            tr(_NOT_SAID),
        ]
    )
    return Receipt(dropped=[said], secrets=in_full) if is_unsaid else Receipt(dropped=in_full)


def _refused(game: Game, kind: str, verdict: Verdict, keeps_secret: bool) -> Receipt:
    item, _, error, _ = verdict
    is_unsaid, secrets = item.encrypted or keeps_secret, []
    if error is None or isinstance(error, Proposed):
        return Receipt()
    if isinstance(error, NoOrder):
        lines = [line for _, line in item.typed]
        return Receipt(faults=[Fault("no order", "" if is_unsaid else retold(error.hint), lines)])
    if is_unsaid and not error.discreet:
        secrets, error = (
            [tr("Refused: {error}", error=error)],
            receipts.discreet(game, item.player, error),
        )
        error.reason = tr(_NOT_SAID)
    fault = Fault(kind, str(error)) if item.encrypted else _fault(kind, error, item.typed)
    return Receipt(faults=[fault], secrets=secrets)


def _outcomes(verdict: Verdict) -> list[str]:
    content = verdict.submission.content
    if isinstance(content, Join):
        return ["join"]
    if isinstance(content, Envelope) and "question" in content.header:
        return ["blind"]
    return [finding.fate for finding in verdict.findings if finding.fate != "repeat"] or ["due"]


def _fault(kind: str, error: OrderError, typed: Typed) -> Fault:
    numbers, lines = [number for number, _ in typed], [line for _, line in typed]
    if not typed:
        return Fault(
            kind,
            tr("In line {line}: {error}", line=error.line, error=error)
            if error.line
            else str(error),
        )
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
            again = [f"{written('preview')}:", *lines] if kind == "preview" else lines
            mend = Buttons(news.links.draft(tr("Mend it and send again"), again))
            pieces += [Text(tr("You wrote:")), OwnLines(lines, faulty), Text(text), mend]
        else:
            pieces.append(Text(text))
    pieces += map(Text, dict.fromkeys(news.receipt.dropped))
    if news.receipt.secrets and pieces and news.links.move:
        pieces.append(Text(tr("This letter's link has it, under “Your secrets”, below the board.")))
    elif news.receipt.secrets and pieces and is_keyed(game.seats[news.player]):
        pieces.append(Text(tr("With the newest game file, `pbem check` gives the reason.")))
    return [*pieces, Text(tr(LAST_TODAY))] if news.last_today else pieces


def _as_talk(game: Game, news: News, words: str) -> list[Piece]:
    """The ways to pass on words that were no move."""
    talks = not is_keyed(game.seats[news.player])
    table = tr("To talk to the table, begin a line with `say:`.") if talks else ""
    how = Text(joined([table, tr("To reach the moderator alone, begin it with `moderator:`.")]))
    if not (words and news.links.reply_to):
        return [how]
    said = _quoted(words[:LONGEST_TALK])
    to_table = news.links.order(tr("Say it to the table"), keyed(Rules, {"say": said})) * talks
    to_moderator = news.links.order(
        tr("Send it to the moderator"), keyed(Rules, {"moderator": said})
    )
    return [Buttons(to_table + to_moderator), Only("text", [how])]


def _quoted(words: str) -> str:
    """In quotes, so that nothing in them is read as a key or a comment."""
    return json.dumps(words, ensure_ascii=False)


def in_force(game: Game, news: News) -> list[Piece]:
    """How the player's orders were read, and what is played, public or held."""
    rules, player, receipt = game.rules(), news.player, news.receipt
    latest = {(choice.question_id(player), choice.part): choice for choice in receipt.read}
    held = {choice.question_id(player) for choice in (*news.held, *news.unsaid)}
    played = [c for (asked, _), c in latest.items() if asked not in held and c.key not in NOTES]
    played = [choice for choice in played if choice.value is not None]
    notes = [choice for choice in receipt.read if choice.key in NOTES]
    items = [tr("Read as: {line}", line=line) for line in receipts.phrased(rules, player, played)]
    items += [
        tr("Made public: {line}", line=line) for line in receipts.phrased(rules, player, notes)
    ]
    items += [
        tr("Held in secret: {line}", line=line)
        for line in receipts.phrased(rules, player, news.held)
    ]
    items += [tr("Held in secret: {line}", line=line) for line in _named(game, player, news.unsaid)]
    items += [*dict.fromkeys(receipt.remarks), *rules.tell_kept(news.kept)]
    if news.secrets and news.links.move:
        items.append(tr("This letter's link shows “Your secrets”, below the board."))
    if receipt.ignored:
        items.append(
            tr("Not read as a part of the order: {words}.", words=_echoed(receipt.ignored))
        )
    if news.held_token:
        items.append(tr("A reply of `undo` withdraws what you have just sent."))
    elif news.may_undo:
        items.append(tr("Until someone answers it, a reply of `undo` takes back the move played."))
    return [Heading(tr("Your orders")), Items(items)] if items else []


def _named(game: Game, player: str, choices: Sequence[Choice]) -> list[str]:
    """Only an open question is named: the key of a choice sent ahead can give a turn away."""
    question = open_question(game, player)
    lines = (
        tr(
            "Round {round}, your `{key}` choice",
            round=choice.round,
            key=called(choice.key, game.rule_set),
        )
        if choice.answers(question)
        else tr("Round {round}, what you sent ahead", round=choice.round)
        for choice in sorted(choices, key=lambda choice: choice.round)
    )
    return list(dict.fromkeys(lines))


def _echoed(words: Sequence[str]) -> str:
    return ", ".join(
        tr("“{words}”", words=each) for each in list(dict.fromkeys(words))[:_MOST_ECHOES]
    )


def proposed(game: Game, news: News, proposal: Shown) -> list[Piece]:
    """The order in words, what it would score, the words that were not used, and how to agree."""
    rules, player, trial = game.rules(), news.player, proposal.trial
    choices = [finding.choice for finding in trial.findings]
    how = Text(tr("If that is right, reply with just `yes`. If not, write what you mean instead."))
    message = [tr("Tell the moderator: “{message}”", message=proposal.message)] * bool(
        proposal.message
    )
    if proposal.language:
        message.append(tr("Write to you in {language}.", language=LANGUAGES[proposal.language]))
    if proposal.encrypted:
        sent = Items(
            [tr("Play your order. It came encrypted, so it is not repeated here."), *message]
        )
        return [sent, Buttons(news.links.order(tr("Yes, play it"), [written("yes")])), how]
    items = [
        *receipts.phrased(rules, player, choices),
        *map(tr, filter(None, [_REQUESTED.get(proposal.request)])),
        *message,
        *(
            tr("Send your letters to {new}.", new=new)
            for new in filter(None, [address_in(proposal.request)])
        ),
    ]
    said = receipts.remarks(trial.findings)
    if trial.after is not None:
        before, after = rules.scores(game.position), rules.scores(trial.after)
        gains = [
            f"{p} {after[p] - before[p]:+} ({after[p]})" for p in after if after[p] != before[p]
        ]
        said.insert(
            0,
            tr("Points: {gains}.", gains=", ".join(gains))
            if gains
            else tr("Nobody scores by it yet."),
        )
    if proposal.unused:
        said.append(tr("Not used: {words}.", words=_echoed(proposal.unused)))
    pieces: list[Piece] = [Items(items), *map(Text, said)]
    if told := [block for event in trial.events for block in rules.tell(event)]:
        # The sentences leave out what is secret or comes later, so the order stands below them.
        pieces[:1] = [*as_lists(told), *(Text(tr("Read as: {line}", line=item)) for item in items)]
    lines = _lines(game, player, choices) + [written(proposal.request)] * bool(proposal.request)
    lines += keyed(rules, {"moderator": _quoted(proposal.message)}) * bool(proposal.message)
    lines = ([language_line(proposal.language)] if proposal.language else []) + lines
    if choices and is_keyed(game.seats[player]):
        return [*pieces, Text(tr("To play it, seal these lines:")), OwnLines(lines, None)]
    is_a_move = any(choice.key not in NOTES for choice in choices)
    label = tr("Yes, play it") if is_a_move else tr("Yes, do that")
    label = tr("Yes, I resign") if proposal.request == "resign confirm" else label
    label = tr("Send this move") if proposal.preview else label
    is_secret = sum(choice.key not in NOTES for choice in choices) > (trial.after is not None)
    links = news.links
    pieces += [
        Buttons(links.secret(label, player, lines) if is_secret else links.order(label, lines)),
        how,
    ]
    # Words that read as a secret choice are one tap from nobody else.
    is_talk = proposal.words and not is_secret
    return pieces + (_as_talk(game, news, proposal.words) if is_talk else [])


def _lines(game: Game, player: str, choices: Sequence[Choice]) -> list[str]:
    moves = [choice for choice in choices if choice.key not in NOTES]
    round = min((choice.round for choice in moves), default=game.position["round"])
    phrases = game.rules().phrase(moves, player, round)
    # Talk goes last, since it runs to the end of its line.
    phrases |= {c.key: c.value for c in choices if c.key == "away"}
    phrases |= {c.key: _quoted(c.value) for c in choices if c.key == "say"}
    lines = keyed(game.rule_set, phrases)
    return [*heading(player, round), *lines] if lines else []
