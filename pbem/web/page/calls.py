"""The calls that the page makes, as JSON in and out, whether by loopback or under Pyodide.

`open` gives the heading of a scene, `beat` a frame of its story, `show` the screen after some taps,
`rules` their summary, and `send` the order. `open-choice` gives the opening of a blind choice.
Each is answered in its `language`.
"""

import hashlib
import json
import re
from abc import ABC, abstractmethod
from base64 import b64decode
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from io import BytesIO

from pbem.engine import Json, Rules, Text, fold
from pbem.engine.errors import PbemError
from pbem.engine.language import ENGLISH, catalogues, language, later, speaking, tr
from pbem.reports.media.html import to_html
from pbem.web.page.draft import Draft, Outgoing, Scene, order_text
from pbem.web.page.fragment import DamagedLink, from_fragment, split_tail
from pbem.web.page.recap import Recap, Story, from_tail
from pbem.web.page.screen import screen

WEB = "pbem.web"
# A letter's subject begins with the game and the seat's password, and ends in its step.
_SUBJECT = re.compile(r"(\[.*?\]).*\(#[0-9]+\.([0-9]{1,6})")
_LOOKS_ALIKE = later(
    "You also play a blind game with this name and these players. This link is not of that game, "
    "so its moderator could read this. If you have only the one game, do not send it: tell the "
    "other players."
)


class Stale(PbemError):
    def __init__(self) -> None:
        said = tr("The game has moved on, so nothing was played. Here it is as it stands.")
        super().__init__(said)


class Calls(ABC):
    """Each way to the page says where the scene comes from, and what becomes of an order."""

    def __init__(self) -> None:
        # The draft after each tap of the last call, so that a new tap costs one step.
        self._taps: list[str] = []
        self._drafts: list[Draft] = []
        self._scene_id = self._tail = ""

    @abstractmethod
    def open(self, fragment: str) -> dict[str, Json]:
        """Find the scene, and `begin` it."""

    @abstractmethod
    def deliver(self, outgoing: Outgoing) -> dict[str, Json]:
        """Play the order, or give it back as the `text` to be mailed."""

    def open_choice(self) -> dict[str, Json]:
        """The `text` to be mailed, where the heading has `mustOpen`."""
        raise Stale

    def past(self, scene: Scene) -> tuple[str, int, Recap]:
        """What tells this game from another of its name, the scene's step, and what led to it."""
        found = _SUBJECT.match(scene.subject)
        tag, step = found.groups() if found else ("", 0)
        return tag, int(step), from_tail(self._tail, scene.position)

    def learn(self, code: str, compiled: str) -> None:
        """Take the catalogues that runtime.py has compiled, as a browser has no Babel."""
        from gettext import GNUTranslations

        for package, data in json.loads(compiled).items():
            catalogues[package, code] = GNUTranslations(BytesIO(b64decode(data)))

    def answer(self, request: str) -> str:
        asked = json.loads(request)
        # Until the game is known, the page's own catalogue has to do.
        with ExitStack() as self._readers:
            self._readers.enter_context(speaking(asked.get("language", ENGLISH), WEB))
            try:
                return json.dumps(self.respond(asked))
            except PbemError as error:
                return json.dumps({"error": str(error), "kind": type(error).__name__})

    def speak_of(self, rules: Rules) -> None:
        """For the rest of this call, use the game's catalogue too."""
        self._readers.enter_context(rules.speaking(language(), WEB))

    def begin(self, scene: Scene, *identity: Json) -> dict[str, Json]:
        """The page names the `scene` in each later call, so that no tap lands in another."""
        self.speak_of(scene.rules)
        self._scene_id = _digest(scene.name, scene.player, scene.position, *identity)
        tag, step, recap = self.past(scene)
        self._story = Story(scene, recap, step)
        scene = scene._replace(before=self._story.before)
        self._taps, self._drafts = [], [Draft(scene, scene.question)]
        return self._story.heading() | {
            "scene": self._scene_id,
            "seat": _digest(scene.name, scene.player, tag),
            "at": step,
            "asked": _digest(scene.position, scene.question),
            "name": scene.name,
            "game": scene.rules.title,
            "player": scene.player,
            "over": scene.over,
            "replyTo": scene.reply_to,
            "subject": scene.subject,
            "secrets": scene.secrets,
            "hasSummary": type(scene.rules).summary is not Rules.summary,
        }

    def respond(self, asked: Json) -> Json:
        if asked["call"] == "open":
            self._tail = split_tail(asked["fragment"])[1]
            return self.open(asked["fragment"])
        if asked["scene"] != self._scene_id:
            raise Stale
        rules = self._drafts[0].scene.rules
        self.speak_of(rules)
        if asked["call"] == "rules":
            return {"html": to_html(rules.summary())}
        if asked["call"] == "open-choice":
            return self.open_choice()
        if asked["call"] == "beat":
            return self._story.frame(asked["number"])
        draft = self._draft(asked["taps"])
        if asked["call"] == "show":
            return {**screen(draft), "taps": self._taps}
        if asked["talk"]:
            # Few orders have talk, and this would slow every start in a browser.
            from pbem.orders.notes import check_talk

            check_talk(rules, draft.scene.name, asked["talk"])
        choices = [answer.choice for answer in draft.answers]
        written = asked["typed"], asked["talk"], asked.get("away", "")
        return self.deliver(Outgoing(draft.scene, choices, *written))

    def _draft(self, taps: Sequence[str]) -> Draft:
        """A tap that is not on offer is passed over, as when one is made twice in haste."""
        while self._taps != list(taps[: len(self._taps)]):
            self._taps.pop()
            self._drafts.pop()
        for tap in taps[len(self._taps) :]:
            if following := self._drafts[-1].after(tap):
                self._taps.append(tap)
                self._drafts.append(following)
        return self._drafts[-1]


def _digest(*data: Json) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


class LinkCalls(Calls):
    """The static page: the scene is in the link, and the player mails the order."""

    def respond(self, asked: Json) -> Json:
        self._known = asked.get("seats", {}).values()
        return super().respond(asked)

    def open(self, fragment: str) -> dict[str, Json]:
        scene = from_fragment(fragment)
        require_drawable(scene)
        return self.begin(scene, scene.subject)

    def deliver(self, outgoing: Outgoing) -> dict[str, Json]:
        notices = to_html([*map(Text, look_alike(outgoing, self._known))])
        return {"text": order_text(outgoing, outgoing.scene.lock), "notices": notices}


def look_alike(order: Outgoing, known: Iterable[Json]) -> list[str]:
    """A warning if the order could be meant for a blind game that the browser knows, and gives
    the moderator what that game would hide. Its moderator could send such a link to learn a bid."""
    scene = order.scene
    readable = [choice for choice in order.choices if choice.key not in scene.blind]
    table = fold(scene.name), sorted(scene.rules.seats)
    for seat in (each for each in known if (fold(each["name"]), each.get("seats")) == table):
        if any(c.key in seat["blind"] and c.round in seat.get("rounds", ()) for c in readable):
            return [tr(_LOOKS_ALIKE)]
    return []


def require_drawable(scene: Scene) -> None:
    try:
        screen(Draft(scene, scene.question))
    except Exception:  # A forged position may pass the audit, and yet not fit the schema.
        raise DamagedLink from None
