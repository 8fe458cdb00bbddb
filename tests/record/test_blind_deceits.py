"""A moderator of a blind game who deceives a player's program, with a file or a link of its own."""

import io
import json
import shutil

import pytest

from pbem.cli.play import FileCalls
from pbem.engine import Choice
from pbem.storage import gamefile
from pbem.storage.keyring import home, read_key, recall_blind
from pbem.web.page.blind_steps import commit, open_choice
from tests.club import pbem
from tests.record.test_blind_cheats import TIME, Cheat
from tests.referee.blind import (
    envelope_of,
    fixed,
    moderators_key,
    open_all,
    sit_blind,
    try_open,
    try_seal,
)
from tests.referee.moves import on_trust, sit


def sign_anew(club, **changes):
    game = club.game
    game = game._replace(data=game.data | changes).signed_by(moderators_key())
    club.path.write_text(gamefile.to_text(game.data), encoding="utf-8")


def says_that_ana_has_no_key(club):
    sign_anew(club, players=[{"name": "ana"}, *club.game.data["players"][1:]])


def hands_anas_seat_to(kind):
    """A copy for ana alone, which verifies, and still asks for her bid."""

    def deceive(club):
        waiting, cheat = club.game.data["waiting"], Cheat(club, ())
        seat = {"name": "ana", kind: True}
        cheat.enter({"type": "replace", "player": "ana", "seat": seat, "why": ""})
        cheat.publish()
        sign_anew(club, waiting=waiting)
        pbem("verify", club.path)

    return deceive


@pytest.mark.parametrize(
    "deceive", [says_that_ana_has_no_key, hands_anas_seat_to("bot"), hands_anas_seat_to("me")]
)
def test_no_copy_of_a_blind_game_has_a_bid_sent_unsealed(club, deceive, monkeypatch, tmp_path):
    deceive(sit_blind(club))
    monkeypatch.setenv("PBEM_HOME", str(tmp_path / "ana"))
    assert try_seal(club, "ana", power=13, status=3).out == ""
    monkeypatch.setattr("sys.stdin", io.StringIO("13\nyes\n"))
    played = pbem("play", club.path, "--as", "ana", "--key", club.key("ana"), status=3)
    assert "power: 13" not in played.out.splitlines()
    calls = FileCalls(club.path, "ana", club.key("ana"), lambda blocks: None)
    scene = json.loads(calls.answer(json.dumps({"call": "open", "fragment": ""})))["scene"]
    bid = {"call": "send", "scene": scene, "typed": "power: 13"}
    answer = calls.answer(json.dumps(bid | {"taps": [], "talk": ""}))
    assert json.loads(answer).get("kind") == "Unusable"


@pytest.mark.parametrize("claim", ["format", "options"])
def test_a_file_that_only_says_that_it_is_blind_gets_no_bid_and_no_join(club, claim):
    sit(club, ana="player", ben="player", cy="me")
    pbem("replace", club.path, "ben", "--player")
    claims = {"format": 2, "options": club.game.data["options"] | {"blind": "on"}}
    sign_anew(club, **{claim: claims[claim]})
    assert try_seal(club, "ana", power=13, status=3).out == ""
    assert pbem("join", club.path, "--as", "ben", "--key", club.key("ben"), status=3).out == ""


def test_verify_names_a_suppressed_opening_to_a_sender_who_seals_nothing_more(club):
    cheat = Cheat(fixed(club))
    cheat.announce("ana", "open")
    cheat.reveal(ana=cheat.fallback("ana"))
    cheat.publish()
    (warning,) = pbem("verify", club.path).err.splitlines()
    assert ("ana" in warning, "fallback" in warning) == (True, True)


def test_verify_names_an_opening_that_was_made_under_another_history(club):
    """The record shows stand-ins, and nothing of the openings that the moderator read first."""
    before = fixed(club).path.read_bytes()
    cheat = Cheat(club, ["ana"])
    cheat.rewind()
    bids = {"cy": cheat.bid("cy", "plain", 1)}
    for player in ("ana", "ben"):
        cheat.announce(player, "power")
        bids[player] = cheat.bid(player, "stand-in", 13)
    cheat.fix_again(commitments={p: bid.commitment for p, bid in bids.items()}, fallbacks={})
    cheat.enter({"type": "move"}, [bids[player] for player in ("ana", "ben", "cy")])
    cheat.publish()
    warning = pbem("verify", club.path).err
    assert ("ana" in warning, "ben" in warning) == (True, False)
    club.path.write_bytes(before)
    assert pbem("verify", club.path).err == ""
    open_all(club)
    assert pbem("verify", club.path).err == ""


def test_verify_names_a_game_that_is_ended_while_its_choices_are_opened(club):
    step = fixed(club).game.step
    pbem("end", club.path)
    assert any(f"step {step}" in line for line in on_trust(club))
    pbem("undo", club.path)
    assert not any(f"of step {step}," in line for line in on_trust(club))


def test_open_warns_when_an_older_order_is_fixed_in_place_of_its_correction(club):
    sit_blind(club).send("ana", power=1)
    try_seal(club, "ana", power=13, status=0)
    club.bid(ben=12, cy=11)
    assert "later" in try_open(club, "ana", status=0).said
    assert "later" not in try_open(club, "ben", status=0).said


@pytest.mark.parametrize(
    ("round", "key", "warned"), [(2, "power", 1), (3, "power", 1), (3, "disk", 0), (4, "power", 0)]
)
def test_a_question_that_comes_after_an_opening_for_a_later_round_is_warned_of(
    club, round, key, warned
):
    """A link has no history, so a sham question can come first under the next round's number."""
    try_open(fixed(club), "ana", status=0)
    game = club.game
    about = {"game": game.id, "player": "ana", "head": game.head, "time": TIME}
    question = {"round": round, "key": key, "seats": ["ana", "ben", "cy"]}
    choice, memory = Choice(round, key, [13]), recall_blind(game.id)
    made = commit(read_key(club.key("ana")), about, question, choice, memory)
    assert len(made.warnings) == warned


def test_a_device_with_no_memory_is_asked_afresh_unwarned_but_the_first_one_tells(club, tmp_path):
    cheat = Cheat(fixed(club), ["ana"])
    cheat.rewind()
    cheat.publish()
    first_device = shutil.move(home() / "seen", tmp_path / "seen")
    assert "moderator may" not in try_seal(club, "ana", power=13, status=0).said
    club.bid(ana=13, cy=1)
    open_all(club)
    assert pbem("verify", club.path).err == ""
    shutil.copytree(first_device, home() / "seen", dirs_exist_ok=True)
    assert "ana" in pbem("verify", club.path).err


def test_only_the_whole_file_shows_that_an_order_was_made_before_an_amendment(club):
    sit_blind(club).bid(ana=13, ben=12)
    cheat, order = Cheat(club, ()), envelope_of(club, "ana")
    options, position = club.game.data["options"], club.game.position | {"king": "valencia"}
    cheat.enter({"type": "amend", "why": "", "options": options, "position": position})
    bids = {player: cheat.bid(player, "fallback", 1).commitment for player in ("ana", "ben", "cy")}
    fallbacks = {player: cheat.bid(player, "fallback", 2).commitment for player in ("ana", "ben")}
    bids["ana"] = order.header["commitments"][0]
    asked = {"type": "commit", "round": 3, "key": "power"}
    cheat.enter(asked | {"commitments": bids, "fallbacks": fallbacks})
    cheat.publish()
    sign_anew(club, held=[{"player": "ana", **order._asdict()}])
    pbem("verify", club.path)
    assert try_open(club, "ana", status=3).out == ""
    previous, entry = club.game.record[-2:]
    call = {"entry": entry, "previous": previous["hash"], **order._asdict()}
    key, memory = read_key(club.key("ana")), recall_blind(club.game.id)
    assert open_choice(key, cheat.key.public, call, memory, TIME).choice.value == [13]
