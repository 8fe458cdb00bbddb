"""A letter's subject, and its first lines: what became of the player's mail, and what to do."""

from collections.abc import Iterator

from pbem.engine import listing
from pbem.engine.language import joined, later, tr
from pbem.record.blind import OPEN, is_blind
from pbem.record.entries import is_move_by
from pbem.record.game import Game, Wait
from pbem.record.seats import is_bot
from pbem.reports import status
from pbem.reports.letter.news import News

NO_ORDER = later("There is no order here, so nothing was played or passed on.")


def subject(game: Game, news: News, wait: Wait | None) -> str:
    round = game.position["round"]
    if game.is_over and news.recap is not None:
        return tr("Game over: {result}", result=status.result(game))
    if news.receipt.has_fault("refused"):
        return tr("Join refused") if _is_joining(wait) else tr("Order refused")
    if news.proposal and not news.proposal.preview:
        return tr("Did you mean this?")
    if news.proposal or news.receipt.has_fault("preview"):
        return tr("Preview: nothing is played yet")
    if news.asked_for("help"):
        return tr("How to play")
    if news.asked_for("rules"):
        return tr("The rules in short")
    task = status.task(game, wait) if wait else tr("you have a seat")
    if news.invited:
        return tr("{title} by mail: {task}", title=game.rule_set.title, task=task)
    if wait and _is_reminder(news, wait):
        return tr("Reminder: {task}", task=task)
    if wait:
        return tr("Round {round}: {task}", round=round, task=task)
    if outcomes := set(news.receipt.outcomes):
        return tr("You have joined") if outcomes == {"join"} else tr("Order received")
    if game.is_over:
        return tr("The game is over")
    return tr("Round {round}: waiting for {names}", round=round, names=status.awaited(game))


def opening(game: Game, news: News, wait: Wait | None) -> str:
    sentences = [*_of_the_seat(game, news), *_of_their_mail(news, wait), *_of_the_table(game, news)]
    if game.is_over:
        sentences.append(tr("The game is over. Thank you for playing!"))
    elif wait:
        if _is_reminder(news, wait) and not sentences:
            sentences.append(tr("The game is waiting for you."))
        sentences += _of_what_is_due(game, news, wait)
    elif not news.proposal:
        sentences.append(_nothing_is_due(game, news))
    return addressed(game.person(news.player), joined(sentences))


def _of_what_is_due(game: Game, news: News, wait: Wait) -> Iterator[str]:
    yield still_due(game, wait) if news.proposal else status.request(game, wait)
    yield status.deadline(game, wait, news.zone)
    if news.has_open_proposal and _is_reminder(news, wait):
        yield tr("A proposal is still open: to play it, answer the letter “Did you mean this?”")


def still_due(game: Game, wait: Wait) -> str:
    return tr("You have yet to {task}.", task=status.task(game, wait))


def _nothing_is_due(game: Game, news: News) -> str:
    names = status.awaited(game)
    if dues := [wait["due"] for wait in game.data["waiting"] if "due" in wait]:
        said = later("Nothing is due from you now; the game waits for {names} (due {due}).")
        return tr(said, names=names, due=status.when(max(dues), news.zone))
    return tr("Nothing is due from you now; the game waits for {names}.", names=names)


def addressed(player: str, said: str) -> str:
    return f"{player}, {said[0].lower()}{said[1:]}"


def _is_joining(wait: Wait | None) -> bool:
    return wait is not None and wait["for"] == "join"


def _is_reminder(news: News, wait: Wait) -> bool:
    return news.nudged or "reminded" in wait


def _of_the_seat(game: Game, news: News) -> Iterator[str]:
    if any(entry["type"] == "continue" for entry in news.unheard):
        yield tr(
            "The game has a new moderator. Reply only to this letter and later ones, and send "
            "again any choice that has not been played."
        )
    elif news.invited:
        title = game.rule_set.title
        others = listing(game.person(name) for name in game.seats if name != news.player)
        yield tr("You have a seat in a game of {title} with {others}.", title=title, others=others)
    if news.gone_back:
        yield tr("The moderator has gone back to an earlier copy of the game.")


def _of_their_mail(news: News, wait: Wait | None) -> Iterator[str]:
    receipt, has_moved = news.receipt, any(is_move_by(e, news.player) for e in news.unheard)
    yield from dict.fromkeys(receipt.said)
    is_withdrawn = news.asked_for("withdraw") and not (news.held_token or has_moved)
    taken = set() if is_withdrawn else set(receipt.outcomes) - {"repeat"}
    if receipt.has_fault("refused") and _is_joining(wait):
        yield tr("Your join was refused.")
    elif receipt.has_fault("refused"):
        some = tr("Not all that you sent counts: an order was refused.")
        yield some if receipt.outcomes else tr("Your order was refused, and nothing in it counts.")
    elif wait and "ahead" in taken and "due" not in taken and not has_moved:
        yield tr("What you sent is held for later, but it does not answer what is due now.")
    elif "blind" in taken and not has_moved:
        yield tr("Your choice is in, and only your key can read it until you open it.")
    elif taken == {"note"}:
        yield tr("Your note is passed on to the table.")
    elif taken == {"join"}:
        yield tr("You have joined.")
    elif taken:
        played = tr("Your last order is played.") if wait else tr("Your move is played.")
        yield played if has_moved else tr("Your order is in.")
    elif "repeat" in receipt.outcomes:
        yield tr("The referee had this already, or a later order, so nothing changed.")
    if receipt.has_fault("no order"):
        yield tr(NO_ORDER)
    if receipt.has_fault("preview"):
        yield tr("That would be refused.")
    if receipt.dropped:
        yield tr("A choice that you sent ahead can no longer be played.")
    if len(set(receipt.tokens)) > (1 if news.proposal else 0):
        yield tr(
            "An earlier mail got no further than a proposal: send it again if you still mean it."
        )
    if proposal := news.proposal:
        yield tr("This is a preview.") if proposal.preview else tr("Did you mean this?")
        yield proposal.why
        yield tr("Nothing is done yet.") if proposal.request else tr("Nothing is played yet.")


def _of_the_table(game: Game, news: News) -> Iterator[str]:
    unheard = news.unheard
    stood_in = {e["key"] for e in unheard if e["type"] == "stand-in" and e["player"] == news.player}
    if OPEN in stood_in and is_blind(game.record):
        yield tr("The referee had no legal opening from you in time, so your fallback stands in.")
    elif stood_in:
        yield tr("A stand-in has answered for you.")
    is_undone = any(entry["type"] == "undo" for entry in unheard) and not game.is_over
    if is_undone and not news.asked_for("undo"):
        yield tr("A step has been taken back.")
    for entry in unheard:
        if entry["type"] == "replace" and is_bot(game.seats[entry["player"]]):
            yield tr("The bot now plays for {player}.", player=game.person(entry["player"]))
