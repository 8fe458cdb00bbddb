"""A moderator who cheats has the key: they rehash the chain, mend the marks and sign again."""

import contextlib
import copy

import pytest

from pbem.record.entries import STEPS, entry_hash, position_mark
from pbem.record.replay import Replay, public_state
from pbem.record.verify import verify
from pbem.seals import draws, envelopes
from pbem.seals.keys import Key
from pbem.storage import gamefile
from pbem.storage.keyring import read_key
from tests.club import Club, pbem
from tests.referee.moves import bid, play, sit

# The steps of the game that is tampered with.
JOIN, BIDS, ANAS_TURN, KEPT, BENS_TURN, CYS_TURN, NOTICE, VETO, DISKS, DRAW = 1, *range(3, 12)
NEXT_BIDS, OPENING, UNDO, SAY = range(12, 16)


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("honest")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PBEM_HOME", str(folder / "home"))
        club = sit(Club(folder / "table"), ana="player", ben="player")
        club.send("ana", card="power-card-back", special=7, place="none", disk="aragon")
        club.send("ben", card="veto", place="none", disk="sevilla")
        club.send("cy", card="king", special="valencia", place="1 castillo", disk="granada")
        bid(club)
        pbem("stand-in", club.path, "ben")
        club.bid(ana=7, ben=1, cy=2)
        pbem("undo", club.path, "--force")
        play(club, "ana", say="well played")
    return club.game, read_key(folder / "home" / "moderator.key"), read_key(club.key("ana"))


def resigned(game, key):
    """All that a cheat can mend: numbers, marks, hashes, the top of the file and its signature."""
    replay = Replay(game.rule_set, game.record[0])
    for number, entry in enumerate(game.record[1:], 1):
        entry["step"], position = number, replay.position
        with contextlib.suppress(Exception):
            position = replay.outcome(entry)[0]
        if entry["type"] in STEPS:
            entry["after"] = position_mark(position)
        entry["hash"] = entry_hash(entry, game.record[number - 1]["hash"])
        replay.enter(entry, position, [])
    game.data.update(public_state(replay), position=replay.position, waiting=[])
    return game.signed_by(key)


class Cheat:
    """The honest game up to a step, which nothing after it could give away."""

    def __init__(self, honest, last):
        game, self.key, self.anas_key = honest
        self.game = game._replace(data=copy.deepcopy(game.data))
        self.record = self.game.record
        del self.record[last + 1 :]
        self.entry = self.record[last]

    def answer(self, player):
        return next(item for item in self.entry["answers"] if item["player"] == player)

    def header(self, player):
        return self.entry["seals"][self.answer(player)["order"]]["header"]

    def reseal(self, player, value=None, key=None, kept=False, **about):
        """Put in another answer, properly sealed with the moderator's key or the one given."""
        old = self.answer(player)
        part = " ".join(next(iter(value.items()))) if old["key"] == "veto" else ""
        choice = old["round"], old["key"], value or old["value"], part
        header = {"game": self.game.id, "player": player, "head": self.record[-2]["hash"]}
        header |= {"time": "2027-01-05T18:00:00Z", **about}
        envelope = envelopes.seal(key or self.key, self.key.public, header, [choice])
        (sealed,) = envelope.open(self.key)
        self.entry.setdefault("seals", {}).pop(old["order"], None)
        self.entry["seals"][envelope.id] = envelope.stub()
        shown = {"value": sealed.value, "salt": sealed.salt} | ({"part": part} if part else {})
        hidden = {"commitment": sealed.commitment(self.game.id, player)}
        old.update(hidden if kept else shown, order=envelope.id)
        return sealed

    def append(self, kind, **fields):
        self.record.append({"type": kind, "time": self.entry["time"], **fields})

    def complaint(self):
        return " ".join(p.message for p in verify(resigned(self.game, self.key)).problems)


def swap_bids(cheat):
    ana, ben = cheat.answer("ana"), cheat.answer("ben")
    for name in ("value", "salt", "order"):
        ana[name], ben[name] = ben[name], ana[name]


def recommit(cheat):
    answer, header = cheat.answer("ana"), cheat.header("ana")
    stub = cheat.entry["seals"].pop(answer["order"])
    answer["value"] = [1]
    sealed = envelopes.Sealed(3, "power", [1], "", answer["salt"])
    header["commitments"].append(sealed.commitment(cheat.game.id, "ana"))
    answer["order"] = envelopes.order_id(header)
    cheat.entry["seals"][answer["order"]] = stub


def draw_from_another_link(cheat):
    need = cheat.game.rules().need(
        resigned(Cheat((cheat.game, cheat.key, None), DISKS).game, cheat.key).position
    )
    values = [entry["header"]["value"] for entry in cheat.record[1:3]]
    cheat.entry.update(link="0" * 64, drawn=draws.draw("0" * 64, values, need.picks))


def stand_in_twice(cheat):
    cheat.reseal("ben", "galicia", by="stand-in", head=cheat.record[NOTICE]["hash"])


def other_card(cheat):
    drawn = cheat.entry["drawn"][0]
    drawn[0] = "move-any-four" if drawn[0] != "move-any-four" else "move-own-four"


CHEATS = {
    "a move": (
        ANAS_TURN,
        lambda c: c.answer("ana")["value"][0].update(special="no"),
        "did not commit to",
    ),
    "a bid": (BIDS, lambda c: c.answer("ana").update(value=[1]), "did not commit to"),
    "a plain seat's illegal move": (
        BIDS,
        lambda c: c.reseal("cy", [7], by="plain"),
        "illegal move by cy",
    ),
    "a move of no form": (
        BIDS,
        lambda c: c.reseal("cy", "high", by="plain"),
        "not in the right form",
    ),
    "a commitment": (BIDS, recommit, "false signature for ana"),
    "a signature": (BIDS, lambda c: c.reseal("ana", [1]), "false signature for ana"),
    "a key seat played as plain": (
        BIDS,
        lambda c: c.reseal("ana", [1], by="plain"),
        "not ana's own",
    ),
    "another seat's choice": (BIDS, swap_bids, "another's order"),
    "another game's order": (
        BIDS,
        lambda c: c.reseal("ana", key=c.anas_key, game="0" * 64),
        "another's order",
    ),
    "another history's order": (
        BIDS,
        lambda c: c.reseal("ana", key=c.anas_key, head="0" * 64),
        "another history",
    ),
    "a bid left out": (BIDS, lambda c: c.entry["answers"].pop(), "other questions"),
    "an unannounced stand-in": (
        BIDS,
        lambda c: c.reseal("ana", [1], by="stand-in"),
        "never announced",
    ),
    "a stand-in who goes on": (DISKS, stand_in_twice, "never announced"),
    "a stand-in who vetoes": (
        VETO,
        lambda c: c.reseal("ben", {"veto": "cy"}, by="stand-in"),
        "a stand-in make a decision",
    ),
    "a draw": (DRAW, other_card, "other than its link gives"),
    "a link": (DRAW, draw_from_another_link, "did not commit to"),
    "a second draw": (DRAW, lambda c: c.record.append(dict(c.entry)), "no draw is due"),
    "a random value": (JOIN, lambda c: c.entry["header"].update(value="0" * 64), "false signature"),
    "a player's key": (
        JOIN,
        lambda c: c.entry["header"].update(key=c.key.public),
        "false signature",
    ),
    "a removed step": (BENS_TURN, lambda c: c.record.pop(KEPT), "other questions"),
    "a reordered step": (
        CYS_TURN,
        lambda c: c.record.insert(BENS_TURN, c.record.pop()),
        "other questions",
    ),
    "a removed notice": (VETO, lambda c: c.record.pop(NOTICE), "another history"),
    "a choice played twice": (SAY, lambda c: c.record.append(dict(c.entry)), "a second time"),
    "an undone choice": (
        UNDO,
        lambda c: c.record.append(dict(c.record[NEXT_BIDS])),
        "another history",
    ),
    "table talk": (SAY, lambda c: c.answer("ana").update(value="I resign"), "did not commit to"),
    "a secret's salt": (OPENING, lambda c: c.entry.update(salt="A" * 22), "did not commit to"),
    "a secret called lost": (OPENING, lambda c: c.entry.pop("salt"), "calls a secret lost"),
    "an undo of more": (
        UNDO,
        lambda c: c.entry["steps"].insert(0, DRAW),
        "other than the last step",
    ),
    "an undo that hides what it exposed": (
        UNDO,
        lambda c: c.entry.update(exposed=[]),
        "what the undo exposed",
    ),
    "a seat handed to a key": (
        BIDS,
        lambda c: c.append(
            "replace", player="ana", why="", seat={"name": "ana", "key": c.key.public}
        ),
        "to a given key",
    ),
    "a seat changed with the moderator": (
        BIDS,
        lambda c: c.append(
            "continue",
            why="",
            moderator=c.key.public,
            chain=c.record[0]["chain"],
            players=[*c.game.data["players"][:2], {"name": "cy", "bot": True}],
        ),
        "changes the seats",
    ),
    "a date": (
        BIDS,
        lambda c: c.append("away", player="ana", until="2027-13-01T00:00:00Z"),
        "does not exist",
    ),
}


@pytest.mark.parametrize("name", CHEATS)
def test_tampering_is_caught_though_the_moderator_signs_again(honest, name):
    step, tamper, reason = CHEATS[name]
    assert Cheat(honest, step).complaint() == ""
    tamper(cheat := Cheat(honest, step))
    assert reason in cheat.complaint()


def test_a_kept_choice_that_was_illegal_is_caught_when_it_is_opened(honest):
    cheat = Cheat(honest, KEPT)
    sealed = cheat.reseal("ana", "a thousand", cheat.anas_key, kept=True)
    position = resigned(cheat.game, cheat.key).position
    position |= {"round": 9, "cards": [], "steps": [{"do": "open-secrets"}]}
    for held in position["players"].values():
        held.pop("took", None), held.pop("power")
    cheat.append("amend", why="", revision=1, options=cheat.game.data["options"], position=position)
    secret = {"player": "ana", "round": 3, "key": sealed.key, "value": sealed.value}
    cheat.append("opening", **secret, salt=sealed.salt, revision=1)
    assert "Step 7 has a choice of ana's that is not in the right form" in cheat.complaint()


@pytest.mark.parametrize("sign", [False, True])
@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (
            lambda d: d["position"]["players"]["ana"].update(score=50),
            "`position.players.ana.score`",
        ),
        (lambda d: d["options"].update(veto="off"), "`options.veto`"),
        (lambda d: d.update(winners=["ana"]), "`winners`"),
        (lambda d: d["players"][0].update(key=d["moderator"]), "`players`"),
        (lambda d: d["waiting"].append({"player": "ana", "for": "disk"}), "not due"),
        (lambda d: d["record"].pop(5), "Step 5 of the record was changed"),
        (lambda d: d["record"][3].update(after="0"), "Step 3 of the record was changed"),
    ],
    ids=["score", "option", "winner", "key", "waiting", "removed", "mark"],
)
def test_the_command_says_where_a_file_departs_from_its_record(
    honest, tmp_path, change, reason, sign
):
    game = Cheat(honest, SAY).game
    change(game.data)
    path = tmp_path / "game.yaml"
    data = (game.signed_by(honest[1]) if sign else game).data
    path.write_text(gamefile.to_text(data), encoding="utf-8")
    said = pbem("verify", path, status=1).said
    assert reason in said
    assert "game.yaml, line " in said


def test_a_file_signed_by_another_key_does_not_verify(honest):
    game = honest[0].signed_by(thief := Key())
    assert "did not sign" in verify(game).problems[0].message
    game = game._replace(data={**game.data, "moderator": thief.public}).signed_by(thief)
    assert verify(game).problems[0].path == ("moderator",)


def test_verify_lists_exactly_what_rests_on_the_moderators_word(honest, tmp_path):
    (path := tmp_path / "game.yaml").write_text(gamefile.to_text(honest[0].data), encoding="utf-8")
    lines = pbem("verify", path, "--json").json["on_trust"]
    assert lines[:2] == ["ben: 1 choice by a stand-in.", "cy: 4 choices sent as plain orders."]
    assert [line.split(":")[0] for line in lines[2:]] == [
        "Step 0",
        f"Step {NOTICE}",
        f"Step {UNDO}",
    ]
