"""The "Make your move" link: the page's address, with one player's scene in its fragment."""

from typing import NamedTuple, cast

from pbem.engine import Position
from pbem.engine.needs import question_to
from pbem.games import is_built_in
from pbem.record.blind import blind_keys, must_open, open_commit
from pbem.record.entries import NewEntry
from pbem.record.game import Game
from pbem.record.replay import Moment, moments_of
from pbem.record.seats import is_bot, is_keyed, is_unjoined
from pbem.seals.keys import Key, fingerprint
from pbem.web.player.blind_file import call_to_open
from pbem.web.player.fragment import scene_data, to_fragment
from pbem.web.player.scene import Scene
from pbem.web.player.signed_link import Joined, SignedLink, to_signed_fragment

# Some mail programs cut a link at 1,024 characters.
LONGEST_LINK = 999
VERIFY_PAGE = "verify.html"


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
    moves = (
        entry["step"]
        for entry in reversed(game.record)
        if entry["type"] == "move" and any(a["player"] == player for a in entry["answers"])
    )
    return list(moments_of(game.rule_set, game.record))[next(moves, 0) :]


def scene_of(game: Game, player: str, before: Position | None) -> Scene:
    question = None if open_commit(game) else question_to(player, game.need())
    awaited = list(dict.fromkeys(wait["player"] for wait in game.data["waiting"]))
    rules = game.rules()
    scene = Scene(game.name, rules, player, game.position, before, question, awaited)
    return scene._replace(over=game.is_over, blind=blind_keys(game))


def move_link(
    page_url: str, game: Game, player: str, mail: Mailing, before: Position | None, key: Key
) -> str:
    """`key` is the moderator's, which signs the link of a seat with a key."""
    if is_keyed(game.seats[player]):
        return _address(page_url) + to_signed_fragment(_to_sign(game, player, mail, before), key)
    scene = scene_of(game, player, before)
    return link_to(page_url, scene._replace(reply_to=mail.reply_to, subject=mail.subject))


def _to_sign(game: Game, player: str, mail: Mailing, before: Position | None) -> SignedLink:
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
    return link._replace(joined=joined, scene=scene_data(scene_of(game, player, before)), call=call)


def link_to(page_url: str, scene: Scene) -> str:
    """A link that would be too long does without `before`, so its page marks no changes."""
    address = _address(page_url)
    link = address + to_fragment(scene)
    return link if len(link) <= LONGEST_LINK else address + to_fragment(scene._replace(before=None))


def _address(page_url: str) -> str:
    # After a `?`, the link still finds the page when a mail filter writes its `#` as `%23`.
    return f"{page_url}?#"
