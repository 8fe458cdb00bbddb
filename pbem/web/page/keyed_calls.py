"""The static page's calls for a seat with a key: getting the key, joining, sealing and opening.

Each call comes with `now` and with the `seats` that the browser remembers. An answer's `keep` has
what it must remember from then on, and is stored before anything is shown.
"""

from typing import NotRequired, TypedDict

from pbem.engine import Choice, Json, Text, fold
from pbem.engine.errors import Unusable
from pbem.engine.language import later, tr
from pbem.engine.needs import questions_in
from pbem.orders.notes import check_absence, read_note
from pbem.record import times
from pbem.reports.media.html import to_html
from pbem.seals import envelopes
from pbem.seals.armor import to_block
from pbem.seals.canonical import SealError
from pbem.seals.keys import SECRET, Key, fingerprint
from pbem.web.page import blind_steps
from pbem.web.page.calls import Calls, Stale, look_alike, require_drawable
from pbem.web.page.draft import Outgoing
from pbem.web.page.fragment import DamagedLink
from pbem.web.page.links import SignedLink, from_signed_fragment

_ONLY_YOU = later(
    "Only your key can read this choice. When all are in, a letter asks you to open it."
)
_WRONG_FINGERPRINT = later(
    "That is not the fingerprint of whoever signed this link. If you typed it right, do not use "
    "the link, and tell the other players."
)
_NO_KEY = later("That is not a whole key, which is {start} and 52 letters and digits. Try again.")
_WRONG_KEY = later(
    "That key ({fingerprint}) did not join this game. Try another. If it is the one that you "
    "joined with, the link is false: tell the other players."
)


class Remembered(TypedDict):
    """What a browser keeps for one seat of one game. `time` is that of its last block. `blind`
    has the keys of the choices that are hidden from the moderator, and `rounds` those that its
    next letter may be of. `earlier` keys are kept, as a new one may be made by mistake."""

    name: str
    blind: list[str]
    moderator: str
    deeds: blind_steps.Memory
    key: NotRequired[str]
    saved: NotRequired[bool]
    joined: NotRequired[bool]
    earlier: NotRequired[list[str]]
    time: NotRequired[str]
    seats: NotRequired[list[str]]
    rounds: NotRequired[list[int]]


class KeyedCalls(Calls):
    """Until the moderator is trusted and the key is there, `open` gives a `step` and no scene."""

    _link: SignedLink
    _seat: Remembered

    def respond(self, asked: Json) -> Json:
        self._link = link = from_signed_fragment(asked["fragment"])
        self._now, name = times.from_text(asked["now"]), f"{link.game_id} {link.player}"
        first = link.first
        new = Remembered(
            name=first["name"], blind=link.blind_keys, moderator=first["moderator"], deeds=[]
        )
        before = asked["seats"].get(name, new)
        self._seat = before.copy()
        self._known = asked["seats"].values()
        if asked["call"] == "trust":
            answer = self._trust(asked["fingerprint"])
        elif self._seat["moderator"] != link.moderator:
            answer = self._step("trust", moderator=fingerprint(self._seat["moderator"]))
        elif asked["call"] == "make":
            answer = self._make_key()
        elif asked["call"] == "restore":
            answer = self._restore(asked["key"])
        elif asked["call"] == "saved":
            answer, self._seat["saved"] = {}, True
        else:
            answer = self._before_playing() or super().respond(asked)
        return answer | ({} if self._seat == before else {"keep": {name: self._seat}})

    def open(self, fragment: str) -> dict[str, Json]:
        scene = self._link.to_scene()
        require_drawable(scene)
        rounds = [round for round in scene.rules.rounds() if round >= scene.position["round"]]
        self._seat["seats"], self._seat["rounds"] = sorted(scene.rules.seats), rounds[:2]
        keyed = {"seals": True, "mustOpen": bool(self._link.call), "key": self._own_key()}
        return self.begin(scene, scene.subject) | keyed

    def deliver(self, outgoing: Outgoing) -> dict[str, Json]:
        blocks, notices = [], look_alike(outgoing, self._known)
        for order in outgoing.apart():
            choices = self._checked(order)
            if any(choice.key in order.scene.blind for choice in choices):
                made = self._commit(order)
                blocks.append(made.block)
                notices += [tr(_ONLY_YOU), *made.warnings]
            else:
                moderator, size = self._link.moderator, envelopes.PAGE_BYTES
                sealed = envelopes.seal(self._key, moderator, self._about(), choices, size)
                blocks.append(to_block(sealed))
        return {"text": "".join(blocks), "notices": to_html([*map(Text, notices)])}

    def open_choice(self) -> dict[str, Json]:
        link, seat = self._link, self._seat
        if not link.call:
            raise Stale
        header = link.call["header"]
        if (header["game"], header["player"]) != (link.game_id, link.player):
            raise DamagedLink
        time = self._about()["time"]
        rules = link.first_rules()
        made = blind_steps.open_choice(
            self._key, seat["moderator"], link.call, seat["deeds"], time, rules.written
        )
        seat["deeds"], round = made.memory, made.choice.round
        phrases = rules.phrase([made.choice], link.player, round)
        what = " / ".join(f"{rules.written(key)} {value}" for key, value in phrases.items())
        said = tr("This opens your choice for round {round}: {what}.", round=round, what=what)
        return {"text": made.block, "notices": to_html([*map(Text, [said, *made.warnings])])}

    @property
    def _key(self) -> Key:
        return Key.from_text(self._seat["key"])

    def _own_key(self) -> Json:
        return {"file": self._key.to_text(), "fingerprint": fingerprint(self._key.public)}

    def _before_playing(self) -> dict[str, Json] | None:
        """The step that is still to be taken. Only an invitation offers to make a key."""
        link, seat = self._link, self._seat
        if link.joined:
            own = (key for key in self._keys() if link.was_joined_with(Key.from_text(key)))
            if key := next(own, None):
                self._use(key, saved=True)
                return None
            return self._step("lost", wanted=link.joined["fingerprint"])
        if "key" not in seat:
            return self._step("make")
        if seat.get("joined"):
            return self._step("again", key=self._own_key())
        if not seat.get("saved"):
            return self._step("save", key=self._own_key())
        join = to_block(envelopes.make_join(self._key, self._about()))
        return self._step("join", key=self._own_key(), text=join)

    def _step(self, step: str, **more: Json) -> dict[str, Json]:
        link = self._link
        return {
            "step": step,
            "name": link.first["name"],
            "game": link.first_rules().title,
            "player": link.player,
            "hidesBids": "power" in link.blind_keys,
            "moderator": fingerprint(link.moderator),
            "replyTo": link.reply_to,
            "subject": link.subject,
        } | more

    def _trust(self, given: str) -> dict[str, Json]:
        if fold(given) != fold(fingerprint(self._link.moderator)):
            raise Unusable(tr(_WRONG_FINGERPRINT))
        self._seat["moderator"] = self._link.moderator
        return {}

    def _make_key(self) -> dict[str, Json]:
        """A second tap finds the first one's key unsaved, and makes no other."""
        if not self._link.joined and self._seat.get("saved", "key" not in self._seat):
            self._use(Key().to_text(), saved=False)
        return {}

    def _keys(self) -> list[str]:
        return [self._seat["key"], *self._seat.get("earlier", ())] if "key" in self._seat else []

    def _use(self, key: str, *, saved: bool) -> None:
        seat, earlier = self._seat, [each for each in self._keys() if each != key]
        seat["key"], seat["earlier"] = key, earlier
        seat["saved"], seat["joined"] = saved, bool(self._link.joined)

    def _restore(self, text: str) -> dict[str, Json]:
        try:
            # A password field drops the line breaks of a whole file.
            key = Key.from_text(text.replace(SECRET, f"\n{SECRET}"))
        except SealError:
            raise Unusable(tr(_NO_KEY, start=SECRET)) from None
        if self._link.joined and not self._link.was_joined_with(key):
            raise Unusable(tr(_WRONG_KEY, fingerprint=fingerprint(key.public)))
        self._use(key.to_text(), saved=True)
        return {}

    def _about(self) -> envelopes.About:
        link, seat = self._link, self._seat
        time = seat["time"] = times.after(self._now, [seat["time"]] if "time" in seat else [])
        return {"game": link.game_id, "player": link.player, "head": link.head, "time": time}

    def _checked(self, order: Outgoing) -> list[Choice]:
        """The order's choices with its notes. Raises `OrderError`."""
        scene, rules = order.scene, order.scene.rules
        for choice in order.choices:
            rules.vet(scene.position, scene.player, choice, None)
            if scene.question and choice.answers(scene.question):
                rules.check(scene.position, scene.question, choice, None)
        written = {"say": order.talk.strip(), "away": order.away}
        notes = [read_note(key, text, self._now) for key, text in written.items() if text]
        for note in notes:
            check_absence(note, self._now)
        return [*order.choices, *notes]

    def _commit(self, order: Outgoing) -> blind_steps.BlindBlock:
        scene, (choice,) = order.scene, order.choices
        seats = [asked.player for asked in questions_in(scene.rules.need(scene.position))]
        question = envelopes.BlindQuestion(round=choice.round, key=choice.key, seats=seats)
        made = blind_steps.commit(
            self._key, self._about(), question, choice, self._seat["deeds"], scene.rules.written
        )
        self._seat["deeds"] = made.memory
        return made
