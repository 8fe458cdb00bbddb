"""The parts of a letter that answer the player's own mail: faults, a proposal, what is in force."""

import json
import re
from collections.abc import Sequence
from functools import reduce

from pbem.engine import Heading, Items, OrderError, Rules, Text
from pbem.engine.language import LANGUAGES, joined, later, retold, tr
from pbem.orders.notes import LONGEST_TALK, NOTES, moves_in
from pbem.orders.order import Typed, echoes
from pbem.orders.replies import address_in
from pbem.orders.shared_words import called, language_line, written
from pbem.record.game import Game
from pbem.record.seats import is_keyed
from pbem.referee.referee import Dropped
from pbem.referee.submissions import NoOrder, Proposed, Verdict
from pbem.reports import receipts
from pbem.reports.letter.news import Fault, News, Proposal, Receipt, Response, Trial
from pbem.reports.media.layout import Buttons, Only, OwnLines, Piece
from pbem.reports.status import open_question
from pbem.reports.story import as_lists
from pbem.reports.template import heading, keyed
from pbem.seals.envelopes import Envelope, Join

_MOST_REFUSALS = 3
LAST_TODAY = later(
    "That was a lot of mail, so until tomorrow only an order that counts gets a "
    "reply. Is an automatic answer switched on?"
)
_NOT_SAID = later("The reason could give a secret away, so it is not in this message.")
_FROM_A_STRANGER = later("A mail came from {sender}, which is not your address.")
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
    # A proposal is no refusal to its player, and names any stranger itself.
    refused = [v for v in verdicts if v.error and not isinstance(v.error, Proposed)]
    strangers = filter(None, (verdict.origin.stranger for verdict in refused))
    said = [tr(_FROM_A_STRANGER, sender=sender) for sender in strangers]
    answered = Receipt(
        said=said + [retold(response.said) for response in responses if response.said],
        granted=[response.word for response in responses if response.done],
        tokens=[response.token for response in responses if response.token],
    )
    parts = [_accepted(verdict) for verdict in verdicts if not verdict.error]
    parts += [_dropped(game, drop, is_unsaid) for drop, is_unsaid in dropped]
    parts += [_refused(game, "refused", verdict, keeps_secret) for verdict in refused]
    parts += [_refused(game, "preview", r.fault, keeps_secret) for r in responses if r.fault]
    return reduce(Receipt.then, parts, answered)


def _accepted(verdict: Verdict) -> Receipt:
    if verdict.outcome == "repeated":
        return Receipt(outcomes=["repeat"])
    taken = Receipt(outcomes=_outcomes(verdict), ignored=verdict.origin.ignored)
    read, remarks = [each.choice for each in verdict.findings], receipts.remarks(verdict.findings)
    if not verdict.origin.encrypted:
        return taken._replace(read=read, remarks=remarks)
    unsaid = [c if c.key in NOTES else c._replace(value=None, part="") for c in read]
    return taken._replace(read=unsaid, secrets=remarks)


def _dropped(game: Game, drop: Dropped, is_unsaid: bool) -> Receipt:
    in_full, round = receipts.dropped(game.rules(), drop), drop.held.choice.round
    if not is_unsaid:
        return Receipt(dropped=[in_full])
    said = tr("What you sent ahead for round {round} cannot be played.", round=round)
    return Receipt(dropped=[joined([said, tr(_NOT_SAID)])], secrets=[in_full])


def _refused(game: Game, kind: str, verdict: Verdict, keeps_secret: bool) -> Receipt:
    origin, error, secrets = verdict.origin, verdict.error, []
    assert error
    is_unsaid = origin.encrypted or keeps_secret
    if isinstance(error, NoOrder):
        lines = [line for _, line in origin.typed]
        return Receipt(faults=[Fault("no order", "" if is_unsaid else retold(error.hint), lines)])
    if is_unsaid and not error.discreet:
        secrets = [tr("Refused: {error}", error=error)]
        error = receipts.discreet(game, origin.writer, error)
        error.reason = tr(_NOT_SAID)
    fault = Fault(kind, str(error)) if origin.encrypted else _fault(kind, error, origin.typed)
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
    if not typed and error.line:
        return Fault(kind, tr("In line {line}: {error}", line=error.line, error=error))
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
            pieces += [Text(text)] if text else []
            pieces += _as_talk(game, news, " ".join(lines))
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
    said, order = _quoted(words[:LONGEST_TALK]), news.links.order
    buttons = order(tr("Say it to the table"), keyed(Rules, {"say": said})) if talks else []
    buttons += order(tr("Send it to the moderator"), keyed(Rules, {"moderator": said}))
    return [Buttons(buttons), Only("text", [how])]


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
    notes = receipts.phrased(rules, player, [c for c in receipt.read if c.key in NOTES])
    items = [tr("Read as: {line}", line=line) for line in receipts.phrased(rules, player, played)]
    items += [tr("Made public: {line}", line=line) for line in notes]
    items += map(held_line, receipts.phrased(rules, player, news.held) + _unsaid(game, news))
    items += [*dict.fromkeys(receipt.remarks), *rules.tell_kept(news.kept)]
    if news.secrets and news.links.move:
        items.append(tr("This letter's link shows “Your secrets”, below the board."))
    if receipt.ignored:
        words = _echoed(receipt.ignored)
        items.append(tr("Not read as a part of the order: {words}.", words=words))
    if news.held_token:
        items.append(tr("A reply of `undo` withdraws what you have just sent."))
    elif news.may_undo:
        items.append(tr("Until someone answers it, a reply of `undo` takes back the move played."))
    return [Heading(tr("Your orders")), Items(items)] if items else []


def held_line(line: str) -> str:
    return tr("Held in secret: {line}", line=line)


def _unsaid(game: Game, news: News) -> list[str]:
    """Only an open question is named: the key of a choice sent ahead can give a turn away."""
    question, lines = open_question(game, news.player), []
    for choice in sorted(news.unsaid, key=lambda choice: choice.round):
        round, key = choice.round, called(choice.key, game.rule_set)
        if choice.answers(question):
            lines.append(tr("Round {round}, your `{key}` choice", round=round, key=key))
        else:
            lines.append(tr("Round {round}, what you sent ahead", round=round))
    return list(dict.fromkeys(lines))


def _echoed(words: Sequence[str]) -> str:
    return ", ".join(tr("“{words}”", words=each) for each in echoes(words))


def proposed(game: Game, news: News, proposal: Proposal) -> list[Piece]:
    """The order in words, what it would score, the words that were not used, and how to agree."""
    player, links, trial = news.player, news.links, news.trial
    how = Text(tr("If that is right, reply with just `yes`. If not, write what you mean instead."))
    if proposal.encrypted:
        sent = tr("Play your order. It came encrypted, so it is not repeated here.")
        yes = Buttons(links.order(tr("Yes, play it"), [written("yes")]))
        return [Items([sent, *_asked_for(proposal)]), yes, how]
    pieces, lines = _described(game, player, proposal, trial), _lines(game, player, proposal)
    if proposal.choices and is_keyed(game.seats[player]):
        return [*pieces, Text(tr("To play it, seal these lines:")), OwnLines(lines, None)]
    label, in_the_open = _label(proposal), 0 if trial.after is None else 1
    if len(moves_in(proposal.choices)) > in_the_open:
        # No offer to pass it on as talk: a secret choice must be one tap from nobody else.
        return [*pieces, Buttons(links.secret(label, player, lines)), how]
    as_talk = _as_talk(game, news, proposal.words) if proposal.words else []
    return [*pieces, Buttons(links.order(label, lines)), how, *as_talk]


def _described(game: Game, player: str, proposal: Proposal, trial: Trial) -> list[Piece]:
    rules, said = game.rules(), receipts.remarks(trial.findings)
    items = receipts.phrased(rules, player, proposal.choices) + _asked_for(proposal)
    if trial.after is not None:
        had, has = rules.scores(game.position), rules.scores(trial.after)
        gains = ", ".join(f"{p} {has[p] - had[p]:+} ({has[p]})" for p in has if has[p] != had[p])
        points = tr("Points: {gains}.", gains=gains) if gains else tr("Nobody scores by it yet.")
        said.insert(0, points)
    if proposal.unused:
        said.append(tr("Not used: {words}.", words=_echoed(proposal.unused)))
    if told := [block for event in trial.events for block in rules.tell(event)]:
        # The sentences leave out what is secret or comes later, so the order stands below them.
        read = [tr("Read as: {line}", line=item) for item in items]
        return [*as_lists(told), *map(Text, read + said)]
    return [Items(items), *map(Text, said)]


def _asked_for(proposal: Proposal) -> list[str]:
    """All that a yes would do besides playing an order."""
    items = [tr(_REQUESTED[proposal.request])] if proposal.request in _REQUESTED else []
    if proposal.message:
        items.append(tr("Tell the moderator: “{message}”", message=proposal.message))
    if proposal.language:
        items.append(tr("Write to you in {language}.", language=LANGUAGES[proposal.language]))
    if new := address_in(proposal.request):
        items.append(tr("Send your letters to {new}.", new=new))
    return items


def _label(proposal: Proposal) -> str:
    if proposal.preview:
        return tr("Send this move")
    if proposal.request == "resign confirm":
        return tr("Yes, I resign")
    return tr("Yes, play it") if moves_in(proposal.choices) else tr("Yes, do that")


def _lines(game: Game, player: str, proposal: Proposal) -> list[str]:
    """The exact lines that do what is proposed."""
    choices, moves = proposal.choices, moves_in(proposal.choices)
    round = min((choice.round for choice in moves), default=game.position["round"])
    phrases = game.rules().phrase(moves, player, round)
    # Talk goes last, since it runs to the end of its line.
    phrases |= {c.key: c.value for c in choices if c.key == "away"}
    phrases |= {c.key: _quoted(c.value) for c in choices if c.key == "say"}
    lines = [language_line(proposal.language)] if proposal.language else []
    if phrases:
        lines += heading(player, round) + keyed(game.rule_set, phrases)
    if proposal.request:
        lines.append(written(proposal.request))
    if proposal.message:
        lines += keyed(game.rule_set, {"moderator": _quoted(proposal.message)})
    return lines
