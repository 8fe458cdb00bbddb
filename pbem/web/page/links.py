"""The "Make your move" link: the page's address, with one player's scene in its fragment.

That of a seat with a key is signed by the moderator, and shows which game it is of.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict, cast

from pbem.engine import Json, Position, Rules
from pbem.engine.needs import question_to
from pbem.games import is_built_in
from pbem.record.blind import blind_keys, is_blind, must_open, open_commit
from pbem.record.entries import NewEntry, entry_hash, is_move_by
from pbem.record.game import Game
from pbem.record.options import REFEREES_OPTIONS
from pbem.record.replay import Moment, moments_of
from pbem.record.seats import is_bot, is_keyed, is_unjoined
from pbem.seals.encrypted import Lock
from pbem.seals.envelopes import make_join
from pbem.seals.keys import Key, fingerprint, public_key
from pbem.web.page.blind_steps import Call, call_to_open
from pbem.web.page.draft import Scene
from pbem.web.page.fragment import (
    DamagedLink,
    OldPage,
    pack,
    rules_of,
    scene_data,
    scene_from,
    to_fragment,
    unpack,
)

# static/page/main.js knows such a link by this number.
FORMAT = 2
_LABEL = "page-link"
# Some mail programs cut a link at 1,024 characters.
LONGEST_LINK = 999
VERIFY_PAGE = "verify.html"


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
        """The position is on the moderator's word, as are the options unless the game is blind."""
        scene, began = scene_from(self.scene), self.first_rules()
        rules = scene.rules
        if (rules.id, rules.seats, scene.player) != (began.id, began.seats, self.player):
            raise DamagedLink
        # Else a bid could be asked for unsealed, or under a round that the game does not have.
        if is_blind([self.first]) and rules.options != began.options:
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


class Mailing(NamedTuple):
    """Where the page's order goes. `subject` has the seat's password and the letter's mark."""

    reply_to: str
    subject: str


def can_link(game: Game, player: str) -> bool:
    """Whether the static page can make this seat's join or order. It has no added games."""
    seat = game.seats[player]
    plays = game.data["status"] == "playing" and not is_bot(seat)
    joins = is_unjoined(seat) and not game.is_over
    return (plays or joins) and is_built_in(game.data["rules"])


def verify_link(page_url: str) -> str:
    """The page that verifies a game file, which lies beside the move page."""
    return f"{page_url.removesuffix('/index.html').rstrip('/')}/{VERIFY_PAGE}"


def since_last_move(game: Game, player: str) -> list[Moment]:
    """The record from the player's last move on, or all of it."""
    moves = (entry["step"] for entry in reversed(game.record) if is_move_by(entry, player))
    return list(moments_of(game.rule_set, game.record))[next(moves, 0) :]


def scene_of(game: Game, player: str, before: Position | None) -> Scene:
    question = None if open_commit(game) else question_to(player, game.need())
    awaited = list(dict.fromkeys(wait["player"] for wait in game.data["waiting"]))
    rules, is_sealed = game.rules(), is_keyed(game.seats[player])
    lock = None if is_sealed else Lock.of(game.data["moderator"], game.id, game.step)
    scene = Scene(game.name, rules, player, game.position, before, question, awaited)
    return scene._replace(over=game.is_over, blind=blind_keys(game), lock=lock)


def move_link(
    page_url: str,
    game: Game,
    player: str,
    mail: Mailing,
    before: Position | None,
    key: Key,
    secrets: Sequence[str] = (),
) -> str:
    """`key` is the moderator's, which signs the link of a seat with a key."""
    scene = scene_of(game, player, before)._replace(secrets=secrets)
    if is_keyed(game.seats[player]):
        return _address(page_url) + to_signed_fragment(_to_sign(game, scene, mail), key)
    return link_to(page_url, scene._replace(reply_to=mail.reply_to, subject=mail.subject))


def _to_sign(game: Game, scene: Scene, mail: Mailing) -> SignedLink:
    player = scene.player
    first = cast(
        NewEntry, {name: value for name, value in game.record[0].items() if name != "hash"}
    )
    link = SignedLink(first, game.data["moderator"], game.head, player, *mail)
    if is_unjoined(game.seats[player]):
        return link
    join = next(e for e in reversed(game.record) if e["type"] == "join" and e["player"] == player)
    header = join["header"]
    joined = Joined(
        fingerprint=fingerprint(header["key"]),
        head=header["head"],
        time=header["time"],
        signature=join["signature"],
    )
    call = call_to_open(game, player) if must_open(game, player) else None
    return link._replace(joined=joined, scene=scene_data(scene), call=call)


def link_to(page_url: str, scene: Scene) -> str:
    """A link that would be too long does without `before`, so its page marks no changes."""
    address = _address(page_url)
    link = address + to_fragment(scene)
    return link if len(link) <= LONGEST_LINK else address + to_fragment(scene._replace(before=None))


def _address(page_url: str) -> str:
    # After a `?`, the link still finds the page when a mail filter writes its `#` as `%23`.
    return f"{page_url}?#"
