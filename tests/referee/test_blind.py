"""Blind games among honest people: the two steps, and every correction between them."""

import pytest

from pbem.engine import Choice
from pbem.record.blind import blind_question
from pbem.reports.template import form
from pbem.seals.armor import to_block
from pbem.seals.envelopes import enclose, seal, seal_blind, seal_opening
from pbem.seals.keys import fingerprint
from pbem.storage.keyring import read_key
from pbem.web.page.blind_steps import commit
from tests.club import pbem
from tests.referee.blind import (
    corrections,
    envelope_in,
    envelope_of,
    fixed,
    open_all,
    sealed_by,
    sit_blind,
    try_open,
    try_seal,
    types,
)
from tests.referee.moves import PASS, amend, checked, hand_over, ignored, of, play, refused

BIDS = {"ana": 13, "ben": 12, "cy": 11}
ASKED = [("ana", "power"), ("ben", "power"), ("cy", "power")]


def about(club, player="ana"):
    game = club.game
    return {"game": game.id, "player": player, "head": game.head, "time": "2027-01-05T18:00:00Z"}


def unchecked(club, choice):
    """ana's blind order from a program that checks nothing."""
    question = blind_question(club.game, club.game.need())
    return commit(read_key(club.key("ana")), about(club), question, choice, []).block


def test_bids_are_fixed_then_opened_then_played(club):
    assert fixed(club).waiting == [("ana", "open"), ("ben", "open")]
    assert (club.game.data["format"], of(club, "power")) == (2, {})
    club.open("ana")
    club.resolve()
    assert (club.waiting, of(club, "power")) == ([("ben", "open")], {})
    club.open("ana")
    ignored(club)
    club.drop(pbem("play", club.path, "--as", "ben", "--key", club.key("ben")).out)
    club.resolve()
    assert (of(club, "power"), types(club, 2), corrections(club)) == (BIDS, ["commit", "move"], [])


@pytest.mark.parametrize("rules", ["el-grande", "el-caballero"])
def test_a_blind_game_is_played_on_and_verifies(club, rules):
    club.new("--rules", rules, "--option", "blind=on", ana="player", ben="me", cy="bot")
    club.play(until=lambda game: game.position["round"] == 3)
    record = club.game.record
    bids = [e["step"] for e in record if e["type"] == "move" and e["answers"][0]["key"] == "power"]
    assert [record[step - 1]["type"] for step in bids] == ["commit"] * 2
    pbem("verify", club.path)


def test_disks_are_blind_and_the_card_taken_back_can_be_bid(club):
    open_all(fixed(club))
    club.send("ana", card="power-card-back", special=7, place="none")
    club.send("ben", card=1, **PASS)
    play(club, "cy", card=3, **PASS)
    assert club.waiting == [("ana", "disk"), ("ben", "disk")]
    club.send("ana", disk="aragon")
    play(club, "ben", disk="sevilla")
    open_all(club)
    assert club.game.position["board"]["aragon"] == {"cy": 2, "ana": 1}
    club.bid(ana=7, ben=1, cy=2)
    open_all(club)
    assert (of(club, "power")["ana"], corrections(club)) == (7, [])


def test_the_later_of_two_blind_orders_is_fixed_whichever_comes_last(club):
    sit_blind(club)
    first = try_seal(club, "ana", power=1, status=0).out
    club.bid(ana=13)
    club.drop(first)
    ignored(club)
    late = try_seal(club, "ana", power=2, status=0).out
    club.bid(ben=12, cy=11)
    club.drop(late)
    assert "pbem open" in refused(club).legal
    club.send("cy", power=1)
    assert refused(club).kind == "illegal"
    open_all(club)
    assert of(club, "power") == BIDS


@pytest.mark.parametrize(
    ("lines", "key"),
    [
        ({"next-power": 5}, "next-power"),
        ({"disk": "aragon"}, "disk"),
        ({"power": 13, "say": "hello"}, "power"),
        ({"power": 13, "card": 1, **PASS}, "power"),
    ],
)
def test_a_blind_choice_comes_only_when_due_and_alone(club, lines, key):
    assert checked(sit_blind(club), "ana", **lines).key == key
    assert try_seal(club, "ana", status=1, **lines).out == ""


def test_no_form_offers_a_blind_choice_ahead(club):
    assert form(sit_blind(club).game, "ana").ahead == []
    club.bid(**BIDS)
    assert "power:" not in pbem("template", club.path, "--as", "ana").out
    open_all(club)
    keys = {field.key for field in form(club.game, "ben").ahead}
    assert keys & {"card", "disk", "next-power"} == {"card"}


def test_a_bid_that_was_sealed_for_the_moderator_is_refused(club):
    key, moderator = read_key(sit_blind(club).key("ana")), club.game.data["moderator"]
    club.drop(to_block(seal(key, moderator, about(club), [Choice(3, "power", [13])])))
    assert refused(club).kind == "illegal"


def test_a_blind_order_has_one_commitment_and_names_the_open_question(club):
    key = read_key(sit_blind(club).key("ana"))
    order = envelope_in(unchecked(club, Choice(3, "power", [13])))
    two = order.header | {"commitments": [*order.header["commitments"], "A" * 43]}
    question = order.header["question"] | {"round": 4}
    for block in (
        enclose(key, key.public, two, [], 128),
        seal_blind(key, about(club), question, Choice(4, "power", [1])),
    ):
        club.drop(to_block(block))
        refused(club)


def test_a_game_that_is_not_blind_takes_no_blind_order(club):
    club.new("--option", "blind=off", ana="player", ben="plain")
    assert (club.game.data["format"], "blind" in club.game.data["options"]) == (1, False)
    question = {"round": 1, "key": "power", "seats": ["ana", "ben"]}
    key = read_key(club.key("ana"))
    club.drop(commit(key, about(club), question, Choice(1, "power", [1]), []).block)
    refused(club)
    try_open(club, "ana", status=2)
    amend(club, lambda data: data["options"].update(blind="on"), status=2)


@pytest.mark.parametrize(
    "choice", [Choice(3, "power", [7]), Choice(3, "power", "high"), Choice(3, "disk", "aragon")]
)
def test_an_illegal_opening_gives_way_to_the_fallback(club, choice):
    sit_blind(club).drop(unchecked(club, choice))
    club.bid(ben=12, cy=11)
    club.open("ben")
    key, moderator = read_key(club.key("ana")), club.game.data["moderator"]
    order = envelope_of(club, "ana")
    club.drop(to_block(seal_opening(key, moderator, about(club), order, order.open(key)[0])))
    club.resolve(status=1)
    assert sealed_by(club) == {"ana": "fallback", "ben": "player", "cy": "plain"}
    assert corrections(club) == ["stand-in"]


def test_a_late_opening_gives_way_to_the_fallback_unless_it_comes_before_the_move(
    club, monkeypatch
):
    monkeypatch.setenv("PBEM_NOW", "2027-01-01T12:00:00Z")
    sit_blind(club, "deadline=2d", "missed=stand-in").bid(ana=13, ben=12)
    monkeypatch.setenv("PBEM_NOW", "2027-01-02T12:00:00Z")
    club.bid(cy=11)
    assert {wait["due"] for wait in club.game.data["waiting"]} == {"2027-01-04T12:00:00Z"}
    too_late = try_open(club, "ben", status=0).out
    pbem("stand-in", club.path, "ana")
    club.open("ana")
    for day in (4, 5):
        assert of(club, "power") == {}
        monkeypatch.setenv("PBEM_NOW", f"2027-01-0{day}T13:00:00Z")
        club.resolve()
    assert sealed_by(club) == {"ana": "player", "ben": "fallback", "cy": "plain"}
    club.drop(too_late)
    refused(club)


def test_a_stand_ins_answer_is_fixed_with_the_rest_unless_the_players_own_comes(club):
    sit_blind(club)
    for player in ("ana", "ben"):
        pbem("stand-in", club.path, player)
    club.bid(ben=12, cy=11)
    assert club.waiting == [("ben", "open")]
    open_all(club)
    assert sealed_by(club) == {"ana": "stand-in", "ben": "player", "cy": "plain"}
    assert corrections(club) == ["stand-in"] * 2


@pytest.mark.parametrize("played", [False, True])
def test_an_undo_exposes_the_question_and_everyone_chooses_again(club, played):
    step = fixed(club).game.step
    old = try_open(club, "ana", status=0).out
    if played:
        open_all(club)
    pbem("undo", club.path, status=2)
    pbem("undo", club.path, "--force")
    assert club.game.record[-1]["exposed"] == [step, step + 1][: 1 + played]
    assert (club.waiting, club.game.data["held"]) == (ASKED, [])
    club.drop(old)
    (ignored if played else refused)(club)
    assert "opened a power for round 3 before" in try_seal(club, "ana", power=1, status=0).said
    club.bid(ana=1, ben=2, cy=3)
    open_all(club)
    assert (of(club, "power"), corrections(club)) == ({"ana": 1, "ben": 2, "cy": 3}, ["undo"])


def test_an_early_end_that_is_undone_leaves_the_choices_fixed(club):
    sit_blind(club, cy="bot").bid(ana=13, ben=12)
    club.open("ana")
    club.resolve()
    pbem("end", club.path)
    try_open(club, "ben", status=2)
    pbem("undo", club.path)
    assert club.waiting == [("ben", "open")]
    open_all(club)
    assert (of(club, "power")["ana"], corrections(club)) == (13, ["end", "undo"])


def test_a_new_moderator_exposes_the_question_and_the_old_ones_seat_takes_a_key(club):
    step = fixed(club).game.step
    hand_over(club)
    assert club.game.record[-1]["exposed"] == [step]
    assert club.waiting == [("cy", "join"), *ASKED]
    trust = "--trust", fingerprint(club.game.data["moderator"])
    club.drop(try_seal(club, "ana", *trust, power=1, status=0).out)
    club.join("cy")
    club.resolve()
    club.bid(ben=2, cy=3)
    open_all(club)
    assert (of(club, "power"), corrections(club)) == ({"ana": 1, "ben": 2, "cy": 3}, ["continue"])


def test_nothing_is_amended_or_replaced_while_choices_are_opened(club):
    before = fixed(club).path.read_bytes()
    pbem("replace", club.path, "ben", "--bot", status=2)
    assert club.path.read_bytes() == before
    amend(club, lambda data: data["options"].update(deadline="2d"), status=2)


def test_a_seat_that_goes_to_the_bot_loses_its_blind_order(club):
    sit_blind(club).bid(ana=13, ben=12)
    pbem("replace", club.path, "ben", "--plain", status=2)
    pbem("replace", club.path, "ben", "--bot")
    club.bid(cy=11)
    open_all(club)
    assert sealed_by(club) == {"ana": "player", "ben": "bot", "cy": "plain"}
    assert corrections(club) == ["replace"]


def test_a_question_that_is_asked_twice_in_a_round_is_fixed_twice(club):
    start = sit_blind(club).game.position
    club.bid(**BIDS)
    open_all(club)
    amend(club, lambda data: data.update(position=start))
    club.bid(ana=13, ben=2, cy=3)
    open_all(club)
    assert (of(club, "power"), corrections(club)) == ({"ana": 13, "ben": 2, "cy": 3}, ["amend"])


@pytest.mark.parametrize(
    "change", [lambda options: options.pop("blind"), lambda options: options.update(power="open")]
)
def test_no_amendment_changes_what_is_blind(club, change):
    amend(sit_blind(club), lambda data: change(data["options"]), status=2)


def test_power_cards_that_are_played_in_the_open_are_not_blind(club):
    sit_blind(club, "power=open").bid(**BIDS)
    assert (of(club, "power"), types(club, 3)) == (BIDS, ["move"] * 3)
    assert checked(club, "ben", disk="aragon").key == "disk"


def test_new_refuses_a_plain_seat_and_a_game_with_nothing_to_hide(club):
    blind = "new", club.path, "--option", "blind=on", "--me", "ana"
    assert "ben" in pbem(*blind, "--plain", "ben", status=2).err
    pbem(*blind, "--bot", "ben", "--rules", "el-caballero", "--option", "power=open", status=2)
    assert not club.path.exists()
