"""The reasons that pbem itself gives for an entry. They are stored in English, and told in any."""

from collections.abc import Iterable

from pbem.engine.language import later, tr

MISSED = later("the deadline and its grace have passed")
NOT_LEGAL = later("the choice was not legal")
ASKED = later("{player} asked for it")
RESIGNED = later("{player} resigned")
BY_MAIL = later("the moderator asked for it by mail")
MORE_TIME = later("the moderator gave more time")
_ALL = (MISSED, NOT_LEGAL, ASKED, RESIGNED, BY_MAIL, MORE_TIME)


def told(why: str, seats: Iterable[str]) -> str:
    """The moderator's own words stay as they are."""
    ours = (
        (reason, seat) for seat in seats for reason in _ALL if reason.format(player=seat) == why
    )
    return next((tr(reason, player=seat) for reason, seat in ours), why)
