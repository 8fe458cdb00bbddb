"""The "Make your move" link: the page's address, with one player's scene in its fragment.

That of a seat with a key is signed by the moderator, and shows which game it is of.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict, cast

from pbem.engine import Json, Rules
from pbem.engine.needs import question_to
from pbem.games import is_built_in
from pbem.record.blind import blind_keys, is_blind, must_open, open_commit
from pbem.record.entries import ANSWERED, STEPS, NewEntry, entry_hash
from pbem.record.game import Game
from pbem.record.options import REFEREES_OPTIONS
from pbem.record.replay import Moment, given_to
from pbem.record.seats import is_bot, is_keyed, is_unjoined
from pbem.reports.story import tell_entry
from pbem.seals.encrypted import Lock
from pbem.seals.envelopes import About, make_join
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
    with_tail,
)
from pbem.web.page.recap import Recap, to_tail

# static/page/main.js knows such a link by this number.
FORMAT = 2
_LABEL = "page-link"
# A tail is cut to fit, lest a program refuse the whole link for its length.
LONGEST_LINK = 2000
_SAYINGS, _LONGEST_SAYING = 3, 300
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
        about = About(game=self.game_id, player=self.player, head=head, time=time)
        return make_join(key, about).signature == self.joined["signature"]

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
    plays = game.data["status"] != "joining" and not is_bot(seat) and not is_unjoined(seat)
    joins = is_unjoined(seat) and not game.is_over
    return (plays or joins) and is_built_in(game.data["rules"])


def verify_link(page_url: str) -> str:
    """The page that verifies a game file, which lies beside the move page."""
    return f"{page_url.removesuffix('/index.html').rstrip('/')}/{VERIFY_PAGE}"


def recap_of(game: Game, moments: Sequence[Moment], player: str) -> Recap:
    """From the board that the player had when they last ordered, however long that order was held.
    No rule leads across an undo or an amendment, so it starts no earlier than the last of those."""
    record = game.record
    heads = {entry["hash"]: entry["step"] for entry in record}
    headers = {
        order: seal["header"]
        for entry in record
        if entry["type"] in ANSWERED
        for order, seal in entry.get("seals", {}).items()
    }
    moves = (a for e in record if e["type"] == "move" for a in e["answers"])
    own = (headers[answer["order"]] for answer in moves if answer["player"] == player)
    seen = max((heads[h["head"]] for h in own if h.get("by") in (None, "plain")), default=0)
    steps: list[tuple[int, Json]] = []
    for entry in record[seen + 1 :]:
        if entry["type"] in STEPS:
            steps.append((entry["step"], given_to(entry)))
        elif entry["type"] == "end":
            steps.append((entry["step"], tell_entry(game, entry)))
        elif entry["type"] in ("undo", "amend"):
            seen, steps = entry["step"], [(entry["step"], tell_entry(game, entry, brief=True))]
    talk = [
        (e["step"], e["player"], words[:_LONGEST_SAYING] + "…" * (len(words) > _LONGEST_SAYING))
        for e in record
        if e["type"] == "say" and (words := e["answers"][0]["value"])
    ]
    return Recap(moments[seen].position, steps, talk[-_SAYINGS:])


def scene_of(game: Game, player: str) -> Scene:
    question = None if open_commit(game) else question_to(player, game.need())
    awaited = list(dict.fromkeys(wait["player"] for wait in game.data["waiting"]))
    rules, is_sealed = game.rules(), is_keyed(game.seats[player])
    lock = None if is_sealed else Lock.of(game.data["moderator"], game.id, game.step)
    scene = Scene(game.name, rules, player, game.position, None, question, awaited)
    return scene._replace(over=game.is_over, blind=blind_keys(game), lock=lock)


def move_link(
    page_url: str,
    game: Game,
    player: str,
    mail: Mailing,
    moments: Sequence[Moment],
    key: Key,
    secrets: Sequence[str] = (),
) -> str:
    """`key` is the moderator's, which signs the link of a seat with a key."""
    scene = scene_of(game, player)._replace(secrets=secrets)
    recap = recap_of(game, moments, player)
    if is_keyed(game.seats[player]):
        signed = to_signed_fragment(_to_sign(game, scene, mail), key)
        return _link(page_url, signed, to_tail(recap, game.position))
    return link_to(page_url, scene._replace(reply_to=mail.reply_to, subject=mail.subject), recap)


def _to_sign(game: Game, scene: Scene, mail: Mailing) -> SignedLink:
    player = scene.player
    first = cast(NewEntry, {key: value for key, value in game.record[0].items() if key != "hash"})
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


def link_to(page_url: str, scene: Scene, recap: Recap) -> str:
    return _link(page_url, to_fragment(scene), to_tail(recap, scene.position))


def _link(page_url: str, fragment: str, tail: str) -> str:
    # After a `?`, the link still finds the page when a mail filter writes its `#` as `%23`.
    address = f"{page_url}?#"
    room = LONGEST_LINK - len(address + with_tail(fragment, ""))
    return address + with_tail(fragment, tail[: max(room, 0)])
