"""Short ways to play a blind game from the position in tests/club.py."""

from pbem.seals.armor import find_blocks
from pbem.seals.envelopes import Envelope
from pbem.storage.keyring import home, read_key
from tests.club import order_text, pbem
from tests.referee.moves import sit


def sit_blind(club, *options, **seats):
    """ana and ben have keys, and cy is the moderator."""
    return sit(
        club, "blind=on", *options, **({"ana": "player", "ben": "player", "cy": "me"} | seats)
    )


def fixed(club, *options):
    """The bids 13, 12 and 11 are fixed, and ana and ben have yet to open."""
    sit_blind(club, *options).bid(ana=13, ben=12, cy=11)
    return club


def open_all(club):
    for player, _ in club.waiting:
        club.open(player)
    return club.resolve()


def try_open(club, player, *flags, status):
    return pbem("open", club.path, "--as", player, "--key", club.key(player), *flags, status=status)


def try_seal(club, player, *flags, status, round=3, **lines):
    path = club.drop(order_text(player, round, lines), ".draft")
    return pbem("seal", club.path, path, "--key", club.key(player), *flags, status=status)


def moderators_key():
    return read_key(home() / "moderator.key")


def envelope_in(block):
    return find_blocks(block)[0][0].content


def envelope_of(club, player):
    """The player's blind order, as the game file holds it."""
    (held,) = [
        h for h in club.game.data["held"] if h["player"] == player and "question" in h["header"]
    ]
    return Envelope(held["header"], held["box"], held["signature"])


def types(club, last):
    return [entry["type"] for entry in club.game.record[-last:]]


def sealed_by(club):
    """Who sealed each answer of the last move."""
    move = [entry for entry in club.game.record if entry["type"] == "move"][-1]
    headers = (stub["header"] for stub in move["seals"].values())
    return {header["player"]: header.get("by", "player") for header in headers}


def corrections(club):
    """Verify, and give the type of each step that rests on the moderator's word, after step 0."""
    return [each["type"] for each in pbem("verify", club.path, "--json").json["corrections"][1:]]
