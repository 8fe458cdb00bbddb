"""A plain seat's order, encrypted so that a moderator who plays does not come upon it.

Nothing signs it: the password in the mail's subject still says who sent it.
"""

import re
from typing import NamedTuple

from pbem.engine.language import tr
from pbem.seals.armor import from_lines, to_lines
from pbem.seals.canonical import SealError, from_base64, labelled, to_base64
from pbem.seals.keys import Key, encrypt, public_key

# What stands between an order's marks. It matches whatever a mail app has done to the breaks.
ENCRYPTED = re.compile(r"\bplayer:\s*(\S{1,60})\s+encrypted:([^\[:]*+)(?=\[/order\])")
_GAME_DIGITS, _STEP_BYTES = 12, 3


class Lock(NamedTuple):
    """All that it takes to encrypt: the moderator's X25519 key in base64, the start of the
    game's id, and the step that the player has before them."""

    key: str
    game: str
    step: int

    @classmethod
    def of(cls, moderator: str, game_id: str, step: int) -> "Lock":
        return cls(to_base64(public_key(moderator).receiving), game_id[:_GAME_DIGITS], step)

    def encrypt(self, player: str, lines: list[str], least_bytes: int) -> list[str]:
        plain = "\n".join(lines).encode()
        box = encrypt(from_base64(self.key), plain, self._context(player), least_bytes)
        return [f"player: {player}", "encrypted:", *to_lines(self.step.to_bytes(_STEP_BYTES) + box)]

    def _context(self, player: str) -> bytes:
        return labelled("plain-order", {"game": self.game, "player": player, "step": self.step})


def decrypt(key: Key, game_id: str, player: str, body: str) -> tuple[str, int]:
    """The order's text and its step, from the groups of `ENCRYPTED`. Raises `SealError`."""
    raw = from_lines(body)
    lock = Lock.of(key.public, game_id, int.from_bytes(raw[:_STEP_BYTES]))
    try:
        return key.decrypt(raw[_STEP_BYTES:], lock._context(player)).decode().rstrip(), lock.step
    except UnicodeDecodeError:
        raise SealError(tr("it is damaged")) from None
