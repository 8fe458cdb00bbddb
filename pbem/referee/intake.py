"""Judging and holding a run's orders and joins, with one outcome in whatever order they come."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from pbem.engine import Ambiguous, Choice, Illegal, OrderError, Unreadable
from pbem.engine.language import joined, later, tr
from pbem.engine.needs import QuestionId, question_to
from pbem.orders.legality import judge
from pbem.orders.notes import moves_in
from pbem.orders.order import Order, check_form
from pbem.record import times
from pbem.record.blind import blind_keys
from pbem.record.entries import choice_in
from pbem.record.seats import is_bot, is_keyed, is_moderators
from pbem.referee.blind_orders import take_blind_order, take_opening
from pbem.referee.held import HeldChoice
from pbem.referee.precedence import (
    Candidate,
    Made,
    contradictions,
    is_latest,
    is_latest_absence,
    plain_made,
)
from pbem.referee.referee import Referee, struck_refusal
from pbem.referee.submissions import Submission, Verdict
from pbem.seals.canonical import SealError
from pbem.seals.envelopes import By, Envelope, Join, Sealed, is_blind_header, stub_is_signed
from pbem.seals.keys import fingerprint

_SEAL_AGAIN = later("Seal the order again with the newest game file, and send the whole block.")
_REPLY_AGAIN = later("If you still mean it, send it in reply to the newest letter.")
NEW_KEY = later(
    "Join with a new key: open the invitation's link again, and choose “Someone else "
    "has seen my key”; or give `pbem join` a new file with --key."
)


def seal_refusal(error: SealError, line: int | None = None) -> OrderError:
    reason = tr("The sealed order is refused: {error}.", error=error)
    return Unreadable(reason, tr(_SEAL_AGAIN), line=line, discreet=True)


def take_in(referee: Referee, submissions: Sequence[Submission]) -> list[Verdict]:
    """A verdict for each submission, in the order given. All are judged by the same position."""
    fresh = {item.identity: item for item in submissions if not referee.knew(item.identity)}
    ordered = [fresh[identity] for identity in sorted(fresh)]
    joins = {item.identity: item.content for item in ordered if isinstance(item.content, Join)}
    verdicts = [
        Verdict(fresh[identity], "refused" if refusal else "taken", refusal)
        for identity, refusal in take_joins(referee, joins)
    ]
    candidates = []
    for item in ordered:
        try:
            if isinstance(item.content, Envelope) and is_blind_header(item.content.header):
                taken = _take_blind(referee, item.content)
                verdicts.append(Verdict(item, "taken" if taken else "repeated"))
            elif not isinstance(item.content, Join) and not _is_held(referee, item):
                candidates.append(_candidate(referee, item))
        except OrderError as error:
            verdicts.append(Verdict(item, "refused", error))
    step = referee.replay.step
    known = [c for c in candidates if not (referee.dry and c.submission.origin.encrypted)]
    clashes = contradictions(known, step)
    verdicts += clashes.values()
    seats = list(referee.replay.index.seats)
    candidates.sort(
        key=lambda c: (seats.index(c.order.player), c.rank(step) or (-1, referee.now), c.notes())
    )
    verdicts += [_hold(referee, c) for c in candidates if c.submission.identity not in clashes]
    for verdict in verdicts:
        if verdict.outcome == "taken":
            referee.remember(verdict.submission.identity)
    return list(_in_given_order(submissions, {v.submission.identity: v for v in verdicts}))


def _take_blind(referee: Referee, envelope: Envelope) -> bool:
    sealed, made = _decrypt(referee, envelope)
    if "opens" in envelope.header:
        return take_opening(referee, envelope, sealed)
    return take_blind_order(referee, envelope, made)


def _is_held(referee: Referee, item: Submission) -> bool:
    """Whether it is a copy of a held order. One that the referee sealed is not in `inputs`."""
    content = item.content
    return isinstance(content, Envelope) and referee.held.has(content)


def _in_given_order(items: Sequence[Submission], verdicts: dict[str, Verdict]) -> Iterator[Verdict]:
    for item in items:
        verdict = verdicts.get(item.identity, Verdict(item, "repeated"))
        yield verdict._replace(submission=item)
        if verdict.outcome == "taken":
            del verdicts[item.identity]


def _candidate(referee: Referee, item: Submission) -> Candidate:
    replay, content = referee.replay, item.content
    sealed: list[Sealed] = []
    if isinstance(content, Envelope):
        sealed, made = _decrypt(referee, content)
        content = Order(content.header["player"], None, list(map(choice_in, sealed)))
    elif isinstance(content, Order):
        require_plain_seat(referee, content)
        made = plain_made(referee, item)
    else:
        assert isinstance(content, OrderError)
        raise content
    check_form(replay.rules(), content.choices)
    anew = tr(_REPLY_AGAIN) if item.origin.arrived else tr("If it is still meant, save it anew.")
    anew = tr(_SEAL_AGAIN) if sealed else anew
    # First, as what is wrong with it on another board would only puzzle its author.
    if moves_in(content.choices) and replay.is_struck(made.step):
        raise struck_refusal(anew)
    findings = judge(replay, content, referee.now, referee.kept(content.player), made.step)
    for finding in findings:
        is_blind = finding.fate == "due" and finding.choice.key in blind_keys(replay)
        if is_blind and is_keyed(replay.index.seats[content.player]):
            reason = tr("This choice must be blind, but it was sealed for the moderator to read.")
            raise Illegal(reason, tr("Choose afresh, and use `pbem seal`."), discreet=True)
        since = referee.asked_again(finding.choice.question_id(content.player))
        if finding.fate != "repeat" and made.step < since:
            reason = tr("The order was made before its question was asked again.")
            raise Illegal(reason, anew, discreet=True)
        if finding.fate == "ahead" and _was_due(referee, content.player, finding.choice, made.step):
            reason = tr("This answers an old letter or link, whose question has passed.")
            raise Illegal(reason, tr("The newest letter says what is due now."), discreet=True)
    return Candidate(item, content, findings, made, sealed)


def _was_due(referee: Referee, player: str, choice: Choice, seen: int) -> bool:
    replay = referee.replay
    if seen >= replay.index.asked["step"]:
        return False
    return choice.answers(question_to(player, replay.rules().need(replay.position_at(seen))))


def require_plain_seat(referee: Referee, order: Order) -> None:
    player, line, index = order.player, order.lines.get("player"), referee.replay.index
    if is_bot(seat := index.seats[player]):
        reason = tr("{player} is a bot.", player=player)
        how = tr("`pbem replace GAME {player} --plain` hands the seat to a person.", player=player)
        raise Illegal(reason, how, line=line, discreet=True)
    if not is_keyed(seat):
        return
    reason = tr("{player} plays with a key, so only a sealed order counts.", player=player)
    if index.commit and player in index.commit["fallbacks"]:
        how = tr("Send what `pbem open` prints for your blind choice, or `pbem seal` for others.")
        raise Illegal(reason, how, line=line, discreet=True)
    ways = [] if seat["key"] else [tr("Join with `pbem join` first.")]
    ways.append(tr("Use a letter's link if it has one, or send what `pbem seal` prints."))
    if any(choice.key in blind_keys(referee.replay) for choice in order.choices):
        ways.append(tr("The moderator could have read this one, so you may want to choose afresh."))
    raise Illegal(reason, joined(ways), line=line, discreet=True)


def _decrypt(referee: Referee, envelope: Envelope) -> tuple[list[Sealed], Made]:
    """Check who signed an order and when, and give its choices: none, for a blind one."""
    index, header = referee.replay.index, envelope.header
    seat = index.seats.get(header["player"])
    by: By | None = "plain" if seat and is_moderators(seat) else None
    try:
        signer = index.signer(header["player"], by) if seat and header.get("by") == by else None
        if not signer or not stub_is_signed(envelope.stub(), signer):
            raise SealError(tr("it was altered, or not signed with that seat's key"))
        if header["game"] != index.id or header["head"] not in index.heads:
            raise SealError(tr("it was made from a game file that this one does not continue"))
        choices = [] if "question" in header else envelope.open(referee.key)
        return choices, Made(index.heads[header["head"]], _time(header["time"]))
    except SealError as error:
        raise seal_refusal(error) from None


def _time(text: str) -> datetime:
    try:
        return times.from_text(text)
    except (ValueError, OverflowError):
        raise SealError(tr("its time is unreadable")) from None


def _hold(referee: Referee, candidate: Candidate) -> Verdict:
    """Hold what is new in an order, void what it replaces, and enter its talk and absences."""
    player, item = candidate.order.player, candidate.submission
    notes = [finding.choice for finding in candidate.findings if finding.fate == "note"]
    notes = [note for note in notes if note.key != "away" or is_latest_absence(referee, candidate)]
    try:
        # Another order of this run may have said the same, or used up the limit.
        again = judge(referee.replay, candidate.order._replace(choices=notes), referee.now)
    except OrderError as error:
        return Verdict(item, "refused", error)
    wanted = [finding.choice for finding in again if finding.fate == "note"]
    changes = bool(wanted)
    may_compare = not (candidate.sealed or item.origin.encrypted or referee.dry)
    for asked, group in candidate.groups().items():
        older = referee.held.live_for(asked)
        same = may_compare and _says_the_same(older, group)
        # A mail that says the same is held anew, or one sent between the two could overtake it.
        if is_latest(referee, candidate, asked, older) and (item.origin.arrived or not same):
            wanted += group
            changes = changes or not same
            for held in [*older, *_pieces_of_older_turn(referee, candidate, asked)]:
                referee.held.void(held)
    if wanted and isinstance(item.content, Envelope):
        _enter(referee, referee.held.add(item.content, candidate.sealed), wanted)
    elif wanted:
        order = referee.seal_for(player, "plain", wanted, candidate.made)
        if item.origin.encrypted:
            referee.note("encrypted", order[0].envelope.id)
        _enter(referee, order, wanted)
    return Verdict(item, "taken" if changes else "repeated", None, candidate.findings)


def _pieces_of_older_turn(
    referee: Referee, candidate: Candidate, asked: QuestionId
) -> Iterator[HeldChoice]:
    """What is held of one of a turn's lines, such as a placing, gives way to a later whole turn."""
    rule_set = referee.replay.rule_set
    if asked.key == rule_set.turn_key and candidate.rank(referee.replay.step):
        for key in set(rule_set.numbered_keys) - {asked.key}:
            held = referee.held.live_for(piece := asked._replace(key=key))
            yield from held if is_latest(referee, candidate, piece, held) else ()


def _says_the_same(older: Sequence[HeldChoice], group: list[Choice]) -> bool:
    if any(held.envelope.header.get("by") == "stand-in" for held in older):
        return False
    return sorted((held.choice for held in older), key=lambda choice: choice.part) == group


def _enter(referee: Referee, order: Sequence[HeldChoice], wanted: Sequence[Choice]) -> None:
    """Void an order's choices that are not wanted, and put its notes into the record."""
    for held in order:
        player, note = held.player, held.sealed
        if held.choice not in wanted:
            referee.held.void(held)
        elif held.commitment in referee.replay.index.spent:
            continue
        elif note.key == "away":
            referee.enter({"type": "away", "player": player, "until": note.value}, [held])
        elif note.key == "say":
            referee.enter({"type": "say", "player": player}, [held])


def take_joins(
    referee: Referee, joins: Mapping[str, Join]
) -> Iterator[tuple[str, OrderError | None]]:
    """Enter the new joins, given by identity. Yields each that is taken, or refused and why."""
    valid: dict[str, dict[str, Join]] = {name: {} for name in referee.before.seats}
    for identity, join in joins.items():
        try:
            if _is_new_join(referee, join):
                valid[join.header["player"]][identity] = join
        except OrderError as error:
            yield identity, error
    for player, asking in valid.items():
        if len({join.header["key"] for join in asking.values()}) > 1:
            reason = tr("Two different keys ask for {player}'s seat.", player=player)
            legal = tr("Ask {player} which is theirs; use that alone.", player=player)
            yield from dict.fromkeys(asking, Ambiguous(reason, legal, discreet=True)).items()
        elif asking:
            identity, (header, signature) = next(iter(asking.items()))
            referee.enter(
                {"type": "join", "player": player, "header": header, "signature": signature}
            )
            yield identity, None


def _is_new_join(referee: Referee, join: Join) -> bool:
    index, player = referee.replay.index, join.header["player"]
    is_ours = join.header["game"] == index.id
    if not (is_ours and player in index.seats and join.is_signed()):
        why = tr("it was altered after it was signed") if is_ours else tr("it is for another game")
        legal = tr("Run `pbem join` again, and send the whole block.")
        raise Unreadable(tr("The join is refused: {error}.", error=why), legal, discreet=True)
    if (first := index.seats[player].get("key")) == join.header["key"]:
        return False
    if referee.has_noted("mailed-key", join.header["key"]):
        raise Illegal(tr("This join's secret key was sent by mail."), tr(NEW_KEY), discreet=True)
    legal = tr(
        "The moderator can reopen it with `pbem replace GAME {player} --player`.", player=player
    )
    if first:
        key = fingerprint(first)
        reason = tr("{player} has joined already, with the key {key}.", player=player, key=key)
        use_it = tr("Use that first key. If it is gone, the seat must be opened again.")
        raise Illegal(reason, joined([use_it, legal]), discreet=True)
    if player not in index.unjoined():
        reason = tr("{player}'s seat is not open to a new key.", player=player)
        raise Illegal(reason, legal, discreet=True)
    if index.heads.get(join.header["head"], -1) < index.replaced.get(player, 0):
        legal = tr("Run `pbem join` again with the newest game file.")
        raise Illegal(tr("The join was made before this seat was opened."), legal, discreet=True)
    return True
