"""What has happened since a player last looked, as the tail of a link and as beats.

The tail is a deflated stream of three JSON lines, so that what is left of a cut one can be read:
the position that the player saw, the steps since, and the table's talk. All of it is in the public
record. Nothing signs it, so steps are believed only if the rules lead from them to the scene.
"""

import base64
import json
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pbem.engine import Block, Heading, Items, Json, Opening, Position, Rules, Secret, Table, Text
from pbem.engine.beats import Beat
from pbem.engine.language import tr
from pbem.engine.shapes import View
from pbem.games.link_dictionary import DICTIONARY, TAIL_WORDS
from pbem.reports.media.html import to_html
from pbem.web.page.draft import Scene
from pbem.web.page.fragment import MOST_BYTES, changed, difference
from pbem.web.page.frames import cast, ending, frame
from pbem.web.page.screen import seats_of


class Recap(NamedTuple):
    """A step is its number, and what `Rules.apply` was given or else a sentence. A saying is its
    step, its player and their words."""

    start: Position | None = None
    steps: Sequence[tuple[int, Json]] = ()
    talk: Sequence[tuple[int, str, str]] = ()


def to_tail(recap: Recap, position: Position) -> str:
    lines = (difference(position, recap.start), recap.steps, recap.talk)
    text = "".join(json.dumps(x, separators=(",", ":"), ensure_ascii=False) + "\n" for x in lines)
    packer = zlib.compressobj(9, zdict=DICTIONARY + TAIL_WORDS)
    packed = packer.compress(text.encode()) + packer.flush()
    # Filled up to whole groups of four letters, which are all that `from_tail` reads.
    return base64.urlsafe_b64encode(packed + bytes(-len(packed) % 3)).decode()


def from_tail(tail: str, position: Position) -> Recap:
    """As much as can be read."""
    # Anyone can write a link, and no fault of its tail may stop the move.
    with suppress(Exception):
        packed = base64.urlsafe_b64decode(tail[: len(tail) // 4 * 4])
        text = zlib.decompressobj(zdict=DICTIONARY + TAIL_WORDS).decompress(packed, MOST_BYTES)
        lines: list[Json] = [*map(json.loads, text.split(b"\n")[:-1]), [], []]
        changes, steps, talk = lines[:3]
        said = [(int(step), str(player), str(words)) for step, player, words in talk]
        return Recap(changed(position, changes), steps, said)
    return Recap()


class Story:
    """The beats that a scene opens on, each with its step. They begin after the player's own move,
    but a scoring that it set off is one. `before` is what the scene's board is marked against."""

    def __init__(self, scene: Scene, recap: Recap, step: int) -> None:
        self._scene, self._talk, rules = scene, recap.talk, scene.rules
        beats, self.before = [], scene.before
        with suppress(Exception):  # as in `from_tail`
            if recap.start and not rules.audit(recap.start):
                beats = _played(scene, recap.start, recap.steps)
                if not beats:  # so nothing has shown that it is a position
                    rules.draw_view(scene.position, View(before=recap.start))
                self.before = recap.start
        first = beats[0][0] if beats else 0
        while beats and (beats[0][0], beats[0][1].player) == (first, scene.player):
            self.before = beats.pop(0)[1].position
        self._played = [beat for _, beat in beats]
        if new := [said for said in recap.talk if said[0] >= first and said[1] != scene.player]:
            beats.append((new[-1][0], Beat(tr("Table talk"), [_quoted(new)], scene.position)))
        if scene.over:
            beats.append((step, ending(rules, scene.position)))
        self._announced = rules.announced(scene.position, scene.question) if scene.question else []
        self._beats = [*beats, *((step, beat) for beat in self._announced)]

    def heading(self) -> dict[str, Json]:
        rules, played = self._scene.rules, self._played
        return {
            "beats": [step for step, _ in self._beats],
            "announced": len(self._announced),
            "cast": cast(rules),
            "why": played[-1].why if played and self._scene.question else "",
            "waiting": to_html(self._beats[-1][1].told) if self._scene.over else "",
            "story": to_html([block for beat in played for block in _in_words(rules, beat)]),
            "talk": to_html([_quoted(self._talk)]) if self._talk else "",
        }

    def frame(self, number: int) -> Json:
        scene, (_, beat) = self._scene, self._beats[number]
        before = self._beats[number - 1][1].position if number else self.before
        last = scene.over and number == len(self._beats) - 1
        shown = frame(scene.rules, beat, before, last=last)
        return shown | {"seats": seats_of(scene, beat.position)}


def _quoted(talk: Sequence[tuple[int, str, str]]) -> Items:
    return Items([tr("{player}: “{words}”", player=who, words=words) for _, who, words in talk])


def _in_words(rules: Rules, beat: Beat) -> Sequence[Block]:
    if not beat.payouts:
        return beat.told
    awards = [award for payout in beat.payouts for award in payout.awards]
    rows: list[list[str | int]] = [
        [name, sum(points for player, points, _ in awards if player == name), total]
        for name, total in rules.scores(beat.position).items()
    ]
    return [Heading(beat.title), Table((tr("Player"), tr("Scored"), tr("Total")), rows)]


def _played(
    scene: Scene, position: Position, steps: Sequence[tuple[int, Json]]
) -> list[tuple[int, Beat]]:
    rules, beats = scene.rules, []
    for step, given in steps:
        if isinstance(given, str):
            beats.append((int(step), Beat(tr("A correction"), [Text(given)], position)))
            continue
        is_opening = isinstance(rules.need(position), Opening)
        met = (Secret(*given[0]), given[1]) if is_opening else given
        beats += [(int(step), beat) for beat in rules.beats(position, met)]
        position, _ = rules.apply(position, met)
    return beats if position == scene.position else []
