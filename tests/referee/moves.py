"""Short ways to play from the position in tests/club.py, and to look at what came of it."""

from pbem.storage import gamefile
from tests.club import TABLE, Refusal, order_text, pbem

PASS = {"special": "no", "place": "none"}


def sit(club, *options, **seats):
    """Three seats at TABLE, plain unless named."""
    flags = [word for option in options for word in ("--option", option)]
    club.new(*flags, position=TABLE, **(dict.fromkeys(("ana", "ben", "cy"), "plain") | seats))
    return club


def bid(club):
    """ana moves first, then ben, then cy."""
    return club.bid(ana=13, ben=12, cy=11)


def play(club, player, status=0, **lines):
    club.send(player, **lines)
    return club.resolve(status=status)


def quiet_round(club, **firsts):
    """Send what is left of a round in which nothing happens but for the lines given by player."""
    position = club.game.position
    for index, player in enumerate(("ana", "ben", "cy")):
        held = position["players"][player]
        lines = {} if "power" in held else {"power": held["hand"][-1 - 2 * index]}
        lines |= {} if "took" in held else {"card": (1, 3, 5)[index], **PASS}
        lines |= {"disk": "court"} if position["round"] % 3 == 0 else {}
        if lines := lines | firsts.get(player, {}):
            club.send(player, **lines)
    return club.resolve()


def of(club, name):
    """One field of the position, for each player who has it."""
    players = club.game.position["players"]
    return {player: held[name] for player, held in players.items() if name in held}


def edit(club, change):
    """Change the file's data, as in an editor."""
    data = club.game.data
    change(data)
    club.path.write_text(gamefile.to_text(data), encoding="utf-8")


def amend(club, change, status=0):
    edit(club, change)
    return pbem("amend", club.path, "--why", "we agreed", status=status)


def refused(club):
    """Resolve one order, which must be refused and change nothing; give the `Refusal`."""
    before = club.path.read_bytes()
    (refusal,) = club.resolve("--json", status=1).refusals
    assert club.path.read_bytes() == before
    return refusal


def checked(club, player, **lines):
    """The `Refusal` that `check` gives the player, who may see all of it."""
    ran = pbem("check", club.path, draft(club, player, **lines), "--json", status=1)
    return Refusal(**ran.json["error"])


def ignored(club):
    before = club.path.read_bytes()
    assert club.resolve("--json").outcomes == ["repeated"]
    assert club.path.read_bytes() == before


def note_for(club, player):
    """The last message that the moderator is to pass on unread."""
    path = max((club.folder / "outbox").glob(f"*.{player}.txt"))
    return " ".join(path.read_text(encoding="utf-8").split())


def on_trust(club):
    """Verify, and give what rests on the moderator's word."""
    return pbem("verify", club.path, "--json").json["on_trust"]


def hand_over(club):
    """Carry the game on under a new moderator's key, in place of the old file."""
    old = club.path.rename(club.folder.parent / "old.yaml")
    key = club.folder / "keys" / "new.key"
    return pbem("new", club.path, "--continue", old, "--key", key, "--why", "the laptop is gone")


def draft(club, player="ana", round=3, **lines):
    """An order in a file that `resolve` passes over."""
    lines = {key.replace("_", "-"): value for key, value in lines.items()}
    return club.drop(order_text(player, round, lines or {"power": 13}), ".draft")
