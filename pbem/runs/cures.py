"""What a button in a letter to the moderator does, and the token that shows it came from one.

A token is a keyed hash of the cure, the step and the moderator's address, so nothing is stored.
"""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import NamedTuple

from pbem.engine import listing
from pbem.orders import marks
from pbem.record import reasons
from pbem.record.proofs import exposed_by
from pbem.record.seats import is_bot
from pbem.referee import corrections
from pbem.referee.deadlines import awaited_since
from pbem.reports.letter.news import Links
from pbem.reports.media.layout import Buttons
from pbem.reports.story import deed
from pbem.runs.desk import Desk
from pbem.storage.folder import MODERATOR

_MORE_TIME = timedelta(days=3)


class Wording(NamedTuple):
    """A cure with a `question` cannot be taken back, and is proposed first."""

    label: str
    done: str
    question: str = ""


_OF_A_SEAT = {
    "stand-in": Wording(
        "Let the bot move once for {name}", "The bot has answered once for {name}."
    ),
    "time": Wording("Give {name} more time", "{name}'s deadlines now wait for 3 more days."),
    "bot": Wording(
        "Hand {name}'s seat to the bot",
        "The bot now plays {name}'s seat.",
        "Hand {name}'s seat to the bot? What they have sent ahead is dropped.",
    ),
    "back": Wording("Give {name} the seat back", "{name} has the seat back."),
}
_OF_THE_GAME = {
    "undo": Wording(
        "Undo the last move",
        "The last move is taken back.",
        "Take back the last move ({undone})?",
    ),
    "end": Wording(
        "End the game",
        "The game is ended.",
        "End the game? The scores count as they stand, and everyone gets the result.",
    ),
    "rematch": Wording(
        "Start the rematch",
        "The rematch is {name}. Its invitations go out with the next run.",
        "Start the rematch? The same people are invited, and the next one clockwise starts.",
    ),
}


class Cure(NamedTuple):
    """It is `sure` in the letter that proposes it."""

    word: str
    player: str = ""
    sure: bool = False

    @property
    def wording(self) -> Wording:
        return (_OF_A_SEAT | _OF_THE_GAME)[self.word]


def cures_for(desk: Desk, player: str) -> Iterator[Cure]:
    """Those that can be made for a seat as the game stands."""
    referee = desk.referee
    index = referee.replay.index
    if referee.replay.is_over():
        return
    if is_bot(index.seats[player]):
        if referee.game().own_kind(player) != "bot" and not index.commit:
            yield Cure("back", player)
        return
    if any(question.player == player for question in referee.unanswered()):
        yield Cure("stand-in", player)
    yield Cure("time", player)
    if not index.commit:
        yield Cure("bot", player)


def mark_of(desk: Desk, cure: Cure | None) -> marks.LetterMark:
    replay = desk.referee.replay
    mark = marks.LetterMark(replay.round, replay.step)
    return mark._replace(kind=marks.PROPOSAL, token=_token(desk, cure, mark.step)) if cure else mark


def subject(desk: Desk, words: str, cure: Cure | None = None) -> str:
    return marks.subject(desk.game.name, desk.password(MODERATOR), words, mark_of(desk, cure))


def button(desk: Desk, cure: Cure | None) -> list[tuple[str, str]]:
    """With no cure, it asks for the folder's games."""
    label = worded(desk, cure, cure.wording.label) if cure else "Show all games"
    links = Links(desk.account.address if desk.account else "", subject(desk, label, cure))
    if cure is None:
        return links.order(label, ["status"])
    return links.order("Yes, do that" if cure.sure else label, ["yes"])


def buttons(desk: Desk, offered: Iterable[Cure]) -> Buttons:
    return Buttons([link for cure in offered for link in button(desk, cure)])


def worded(desk: Desk, cure: Cure, sentence: str) -> str:
    undone = listing(deed(desk.game, e) for e in desk.referee.replay.index.last_decision())
    return sentence.format(name=desk.referee.game().person(cure.player), undone=undone)


def question(desk: Desk, cure: Cure) -> str:
    replay, asked = desk.referee.replay, cure.wording.question or f"{cure.wording.label}?"
    if cure.word == "undo" and exposed_by(replay, replay.index.last_decision()):
        asked += " It crosses a reveal or a draw, which the players cannot unsee."
    return worded(desk, cure, asked)


def cure_in(desk: Desk, mark: marks.LetterMark) -> Cure | None:
    """The cure whose token this is."""
    cures = [Cure(word, player) for word in _OF_A_SEAT for player in desk.game.seats]
    cures += map(Cure, _OF_THE_GAME)
    cures += [cure._replace(sure=True) for cure in cures]
    known = mark.step <= desk.referee.replay.step
    return next((c for c in cures if known and _token(desk, c, mark.step) == mark.token), None)


def is_stale(desk: Desk, cure: Cure, step: int) -> bool:
    """Each cure enters a step that makes it so. Talk does not, nor what concerns another seat."""
    replay = desk.referee.replay
    since = (entry for entry in replay.record[step + 1 :] if entry["type"] != "say")
    return replay.index.asked["step"] > step or any(e.get("player") == cure.player for e in since)


def make(desk: Desk, cure: Cure) -> None:
    """Any but a rematch. Raises `WrongCall`."""
    referee, player = desk.referee, cure.player
    match cure.word:
        case "stand-in":
            corrections.stand_in(referee, player, reasons.BY_MAIL)
        case "time":
            until = max(desk.now, awaited_since(referee.replay, player)) + _MORE_TIME
            corrections.away(referee, player, until, reasons.MORE_TIME)
        case "bot":
            corrections.replace(referee, player, "bot", reasons.BY_MAIL)
        case "back":
            corrections.replace(referee, player, referee.game().own_kind(player), reasons.BY_MAIL)
        case "undo":
            corrections.undo(referee, reasons.BY_MAIL, force=True)
        case "end":
            corrections.end(referee, reasons.BY_MAIL)
    referee.advance()


def _token(desk: Desk, cure: Cure, step: int) -> str:
    about = [desk.referee.replay.record[step]["hash"], desk.address_of(MODERATOR), *cure]
    return desk.key.tag("cure", about, marks.TOKEN_LENGTH)
