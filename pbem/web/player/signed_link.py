"""The link of a seat with a key. The moderator signs it, and it shows which game it is of."""

from typing import NamedTuple, TypedDict

from pbem.engine import Json, Rules
from pbem.record.blind import is_blind
from pbem.record.entries import NewEntry, entry_hash
from pbem.record.options import REFEREES_OPTIONS
from pbem.seals.envelopes import make_join
from pbem.seals.keys import Key, public_key
from pbem.web.player.blind import Call
from pbem.web.player.fragment import DamagedLink, OldPage, pack, rules_of, scene_from, unpack
from pbem.web.player.scene import Scene

# static/page/main.js knows such a link by this number, and only then fetches the primitives.
FORMAT = 2
_LABEL = "page-link"


class Joined(TypedDict):
    """What a key needs to make the player's join again, and so to know it for its own."""

    fingerprint: str
    head: str
    time: str
    signature: str


class SignedLink(NamedTuple):
    """`first` is the game's first entry. An invitation has no `joined` and no `scene`."""

    first: NewEntry
    moderator: str
    head: str
    player: str
    reply_to: str
    subject: str
    joined: Joined | None = None
    scene: Json = None
    call: Call | None = None

    @property
    def game_id(self) -> str:
        return entry_hash(self.first, None)

    @property
    def blind_keys(self) -> list[str]:
        return sorted(self.first_rules().blind_keys) if is_blind([self.first]) else []

    def first_rules(self) -> Rules:
        first = self.first
        seats, components = [seat["name"] for seat in first["players"]], first.get("components")
        options = {k: v for k, v in first["options"].items() if k not in REFEREES_OPTIONS}
        return rules_of(seats, first["rules"], first["revision"], options, components)

    def was_joined_with(self, key: Key) -> bool:
        """The join covers the game's id, which covers `first`. So no moderator can pass off
        another game as this one, or this one as not blind."""
        if not self.joined:
            return False
        head, time = self.joined["head"], self.joined["time"]
        join = make_join(
            key, {"game": self.game_id, "player": self.player, "head": head, "time": time}
        )
        return join.signature == self.joined["signature"]

    def to_scene(self) -> Scene:
        """Only the position and today's options are on the moderator's word."""
        scene, began = scene_from(self.scene), self.first_rules()
        if (scene.rules.id, scene.rules.seats, scene.player) != (
            began.id,
            began.seats,
            self.player,
        ):
            raise DamagedLink
        # Else a bid that is open could be asked for as a secret, which the moderator can read.
        if is_blind([self.first]) and set(scene.rules.blind_keys) != set(self.blind_keys):
            raise DamagedLink
        return scene._replace(
            name=self.first["name"],
            question=scene.question if self.player in scene.awaited and not self.call else None,
            reply_to=self.reply_to,
            subject=self.subject,
            blind=self.blind_keys,
        )


def to_signed_fragment(link: SignedLink, key: Key) -> str:
    return pack(FORMAT, [link, key.sign(_LABEL, link)])


def from_signed_fragment(fragment: str) -> SignedLink:
    """It is signed by its `moderator`, who may be anyone. Raises `DamagedLink` or `OldPage`."""
    try:
        fields, signature = unpack(FORMAT, fragment)
        link = SignedLink(*fields)
        is_signed = public_key(link.moderator).signed(_LABEL, fields, signature)
        if not is_signed or link.player not in link.first_rules().seats:
            raise DamagedLink
    except OldPage:
        raise
    except Exception:  # Anyone can write a link, and a browser has no jsonschema to hold it to.
        raise DamagedLink from None
    return link
