"""A letter's subject, and its first lines: what became of the player's mail, and what to do."""

from collections.abc import Iterator

from pbem.engine import listing
from pbem.orders.order import NoOrder
from pbem.record.blind import OPEN, is_blind
from pbem.record.entries import is_move_by
from pbem.record.game import Game, Wait
from pbem.record.seats import is_bot
from pbem.referee.submissions import Verdict
from pbem.reports import status
from pbem.reports.letter.news import News
from pbem.seals.envelopes import Envelope


def subject(game: Game, news: News, wait: Wait | None) -> str:
    round = f"Round {game.position['round']}"
    if game.is_over and news.recap is not None:
        return f"Game over: {status.result(game)}"
    if news.refusals:
        return "Order refused"
    if news.preview:
        return "Preview: nothing is played yet"
    if news.asked_for("help"):
        return "How to play"
    if news.invited:
        task = status.task(game, wait) if wait else "you have a seat"
        return f"{game.rule_set.title} by mail: {task}"
    if wait:
        return f"{'Reminder' if _is_reminder(news, wait) else round}: {status.task(game, wait)}"
    if any(verdict.outcome != "refused" for verdict in news.verdicts):
        return "Order received"
    return "The game is over" if game.is_over else f"{round}: waiting for {status.awaited(game)}"


def opening(game: Game, news: News, wait: Wait | None) -> str:
    sentences = [*_of_the_seat(game, news), *_of_their_mail(news, wait), *_of_the_table(game, news)]
    if game.is_over:
        sentences.append("The game is over. Thank you for playing!")
    elif wait:
        if _is_reminder(news, wait) and not sentences:
            sentences.append("The game is waiting for you.")
        if not news.preview or news.preview.error:
            due = status.deadline(game, wait, news.zone, " by")
            sentences.append(f"Please {status.task(game, wait)}{due}.")
    else:
        dues = [each["due"] for each in game.data["waiting"] if "due" in each]
        due = f" (due {status.when(max(dues), news.zone)})" if dues else ""
        waits = f"the game waits for {status.awaited(game)}{due}"
        sentences.append(f"Nothing is due from you now; {waits}.")
    return addressed(news.player, " ".join(sentences))


def addressed(player: str, said: str) -> str:
    return f"{player}, {said[0].lower()}{said[1:]}"


def _is_reminder(news: News, wait: Wait) -> bool:
    return news.nudged or "reminded" in wait


def _of_the_seat(game: Game, news: News) -> Iterator[str]:
    if any(m.entry["type"] == "continue" and m.entry["step"] > news.told for m in news.recap or ()):
        yield (
            "The game has a new moderator. Reply only to this letter and later ones, and send "
            "again any choice that has not been played."
        )
    elif news.invited:
        others = listing(name for name in game.seats if name != news.player)
        yield f"You have a seat in a game of {game.rule_set.title} with {others}."
    if news.gone_back:
        yield "The moderator has gone back to an earlier copy of the game."


def _of_their_mail(news: News, wait: Wait | None) -> Iterator[str]:
    taken = [verdict for verdict in news.verdicts if verdict.outcome == "taken"]
    fates = {finding.fate for verdict in taken for finding in verdict.findings}
    accepted = [verdict for verdict in news.verdicts if not verdict.error]
    if news.refusals:
        some = "Not all that you sent counts: an order was refused."
        yield some if accepted else "Your order was refused, and nothing in it counts."
    elif wait and "ahead" in fates and "due" not in fates and not _has_moved(news):
        yield "What you sent is held for later, but it does not answer what is due now."
    elif fates == {"note"}:
        yield "Your note is passed on to the table."
    elif any(_is_blind_order(verdict) for verdict in taken) and not _has_moved(news):
        yield "Your choice is in, and only your key can read it until you open it."
    elif taken:
        played = "Your last order is played." if wait else "Your move is played."
        yield played if _has_moved(news) else "Your order is in."
    elif accepted:
        yield "The referee had this already, or a later order, so nothing changed."
    elif any(isinstance(verdict.error, NoOrder) for verdict in news.verdicts):
        yield "Thanks for your mail."
    yield from dict.fromkeys(response.said for response in news.responses if response.said)
    if news.dropped:
        yield "A choice that you sent ahead can no longer be played."


def _is_blind_order(verdict: Verdict) -> bool:
    content = verdict.submission.content
    return isinstance(content, Envelope) and "question" in content.header


def _has_moved(news: News) -> bool:
    unheard = (moment.entry for moment in news.recap or () if moment.entry["step"] > news.told)
    return any(is_move_by(entry, news.player) for entry in unheard)


def _of_the_table(game: Game, news: News) -> Iterator[str]:
    unheard = [moment.entry for moment in news.recap or () if moment.entry["step"] > news.told]
    stood_in = {e["key"] for e in unheard if e["type"] == "stand-in" and e["player"] == news.player}
    if OPEN in stood_in and is_blind(game.record):
        yield "The referee had no legal opening from you in time, so your fallback stands in."
    elif stood_in:
        yield "A stand-in has answered for you."
    if any(entry["type"] == "undo" for entry in unheard) and not news.asked_for("undo"):
        yield "A step has been taken back."
    for entry in unheard:
        if entry["type"] == "replace" and is_bot(game.seats[entry["player"]]):
            yield f"The bot now plays for {entry['player']}."
