"""The marks that a letter carries in its subject and Message-ID, and that a reply brings back.

The subject has them all, since some providers replace a Message-ID, and a button's mail has none.
"""

import re
from typing import NamedTuple

PASSWORD_LENGTH = 10
_GAME_DIGITS = 12
_TAG = re.compile(rf"\[([\w-]+) [a-z2-7]{{{PASSWORD_LENGTH}}}\]")
TOKEN_LENGTH = 8
_MARK = rf"([0-9]{{1,4}})\.([0-9]{{1,6}})(?:([nhy])([a-z0-9]{{{TOKEN_LENGTH}}})?)?"
_IN_SUBJECT = re.compile(rf"\(# ?{_MARK}\)")
_OUR_ID = re.compile(rf"<pbem\.([0-9a-f]{{{_GAME_DIGITS}}})\.(?:{_MARK}\.)?")
# The kinds of letter: one that asks nothing, the receipt of a held order, and a proposal.
ASIDE, HELD, PROPOSAL = "n", "h", "y"


class LetterMark(NamedTuple):
    """Where the game stood when a letter was written. `token` names its order or its proposal."""

    round: int
    step: int
    kind: str = ""
    token: str = ""

    def __str__(self) -> str:
        return f"{self.round}.{self.step}{self.kind}{self.token}"


def subject(game_name: str, password: str, words: str, mark: LetterMark) -> str:
    return f"[{game_name} {password}] {words} (#{mark})"


def message_id(game_id: str, mark: LetterMark, unique: str, sender: str) -> str:
    """It names the game, so that a reply is placed even where two games have one name."""
    domain = sender.rpartition("@")[2] or "pbem.invalid"
    return f"<pbem.{game_id[:_GAME_DIGITS]}.{mark}.{unique}@{domain}>"


def games_named(subject: str) -> list[str]:
    return _TAG.findall(subject)


def game_in(message_id: str | None) -> str | None:
    """The first digits of the game's id, if this is the Message-ID of a letter."""
    found = _OUR_ID.match(message_id or "")
    return found[1] if found else None


def letter_answered(subject: str, in_reply_to: str | None) -> LetterMark | None:
    """Of two marks the older counts, so that no reply is played later than it was meant for."""
    found = _IN_SUBJECT.findall(subject)
    if (ours := _OUR_ID.match(in_reply_to or "")) and ours[2]:
        found.append(ours.groups("")[1:])
    marks = (LetterMark(int(round), int(step), *rest) for round, step, *rest in found)
    return min(marks, key=lambda mark: (mark.step, mark.kind != ASIDE), default=None)
