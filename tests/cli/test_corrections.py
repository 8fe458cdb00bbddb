import pytest

from tests import wording
from tests.cli.corrections import in_the_open, run
from tests.club import order_text, pbem
from tests.referee.moves import (
    PASS,
    amend,
    bid,
    edit,
    ignored,
    of,
    on_trust,
    play,
    quiet_round,
    refused,
    sit,
)


def test_it_takes_back_a_turn_and_asks_for_it_again(club):
    bid(sit(club))
    position = club.game.position
    play(club, "ana", card="king", special="sevilla", place="5 granada")
    with in_the_open(club, "takes back step 2 (ana's turn). Reason: we agreed"):
        run(club, "undo")
    assert (club.game.position, club.waiting) == (position, [("ana", "turn")])
    play(club, "ana", card="king", special="sevilla", place="5 granada")
    assert club.game.position["king"] == "sevilla"


def test_a_second_goes_further_back_and_a_reveal_needs_force(club):
    start = sit(club).game.position
    bid(club)
    play(club, "ana", card="king", **PASS)
    run(club, "undo")
    before = club.path.read_bytes()
    assert "--force" in run(club, "undo", status=2).said
    assert club.path.read_bytes() == before
    with in_the_open(club, "Exposed, and now known to all: step 1 (power revealed)"):
        run(club, "undo", "--force")
    assert (club.game.position, len(club.waiting)) == (start, 3)
    assert "no move to take back" in run(club, "undo", "--force", status=2).said


def test_an_order_made_before_it_does_not_answer_again(club):
    bid(sit(club, ana="player"))
    first, second = (
        club.sealed("ana", order_text("ana", 3, {"card": card, **PASS})) for card in (1, 5)
    )
    club.drop(first)
    club.resolve()
    run(club, "undo")
    club.drop(first)
    ignored(club)
    club.drop(second)
    assert wording.ASKED_AGAIN in refused(club).reason


def test_it_goes_back_past_bots_to_a_persons_move(club):
    sit(club, "veto=off", ben="bot", cy="bot").bid(ana=13)
    position = club.game.position
    play(club, "ana", card="king", **PASS)
    with in_the_open(club, "(ana's turn), step"):
        run(club, "undo", "--force")
    assert (club.game.position, club.game.data["held"]) == (position, [])


def test_it_cannot_change_a_draw(club):
    quiet_round(sit(club))
    cards = club.game.position["cards"]
    assert "(a draw)" in run(club, "undo", "--force").said
    club.send("ana", disk="aragon")
    play(club, "ben", disk="aragon")
    assert (club.game.position["round"], club.game.position["cards"]) == (4, cards)


def test_it_takes_back_an_amendment_with_its_options(club):
    data = sit(club).game.data
    amend(club, lambda data: data["options"].update(power="open"))
    run(club, "undo")
    assert (club.game.data["options"], len(club.waiting)) == (data["options"], 3)


def test_it_brings_back_no_order_of_a_replaced_player(club):
    bid(sit(club, ana="player"))
    turn = {"card": "power-card-back", "special": 7, "place_later": "1 castillo"}
    quiet_round(club, ana=turn)
    run(club, "replace", "ana", "--plain")
    while of(club, "took") or club.game.position["round"] == 4:
        run(club, "undo", "--force")
    play(club, "ana", card="king", special="no", place="later")
    assert club.waiting == [("ana", "place")]


def test_an_edit_is_refused_until_it_is_adopted_and_voids_what_was_held_for_that_board(club):
    sit(club).bid(ana=13, ben=12)
    with in_the_open(club, "The moderator amends the game. Reason: we agreed"):
        edit(club, lambda data: data["position"]["players"]["cy"].update(score=5))
        assert "pbem amend" in club.resolve(status=3).said
        assert "Changed: players cy score +5" in run(club, "amend").said
    assert [player for player, _ in club.waiting] == ["ana", "ben", "cy"]
    club.bid(ana=10, ben=12, cy=11)
    assert (of(club, "score")["cy"], of(club, "power")["ana"]) == (5, 10)


def test_held_choices_stay_when_only_the_deadline_is_amended(club):
    sit(club).bid(ana=13, ben=12)
    amend(club, lambda data: data["options"].update(deadline="5d"))
    assert club.waiting == [("cy", "power")]
    club.bid(cy=11)
    assert of(club, "power") == {"ana": 13, "ben": 12, "cy": 11}


def test_a_held_choice_that_it_makes_illegal_is_asked_again(club):
    sit(club).bid(ana=13)
    amend(club, lambda data: data["position"]["players"]["ana"]["hand"].remove(13))
    assert ("ana", "power") in club.waiting


@pytest.mark.parametrize(
    ("change", "line", "reason"),
    [
        (
            lambda d: d["position"]["players"]["ben"].update(court=8),
            "ben: {score",
            "ben has 31",
        ),
        (lambda d: d["position"].update(king="atlantis"), "king: atlantis", "`king` must be"),
        (lambda d: d["options"].update(deadline="soon"), "options:", "deadline must be none"),
    ],
)
def test_an_invalid_edit_is_refused_with_its_line(club, change, line, reason):
    said = amend(sit(club), change, status=1).said
    lines = club.path.read_text(encoding="utf-8").splitlines()
    number = next(n for n, text in enumerate(lines, 1) if line in text)
    assert f"line {number}: " in said
    assert reason in said
    assert len(club.game.record) == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda d: d["players"][0].update(bot=True),
        lambda d: d["waiting"].pop(),
        lambda d: d["held"].clear(),
        lambda d: d["record"][0].update(name="other"),
    ],
)
def test_nothing_but_the_position_and_the_options_can_be_amended(club, change):
    sit(club).bid(ana=13)
    assert "To recover" in amend(club, change, status=3).said


def test_with_no_edit_there_is_nothing_to_adopt(club):
    assert "nothing to adopt" in run(sit(club), "amend", status=2).said


@pytest.mark.parametrize(("before", "after"), [("open", "sealed"), ("sealed", "open")])
def test_the_way_of_bidding_can_change_in_mid_bidding(club, before, after):
    sit(club, f"power={before}").bid(ana=13, cy="13, 9")
    amend(club, lambda data: data["options"].update(power=after))
    assert club.waiting == [("ben", "power")]
    club.bid(ben=1)
    assert of(club, "power") == {"ana": 13, "ben": 1, "cy": 9}
    on_trust(club)


def test_the_game_can_be_shortened_but_not_in_a_round_that_it_would_leave_out(club):
    sit(club).bid(ana=13)
    play(club, "ana", next_power=1)
    amend(club, lambda data: data["options"].update(rounds=6))
    club.bid(ben=12, cy=11)
    quiet_round(club)
    assert (club.game.position["round"], len(club.waiting)) == (5, 3)
    amend(club, lambda data: data["options"].update(rounds=9))
    said = amend(
        club, lambda d: (d["options"].update(rounds=6), d["position"].update(round=7)), 1
    ).said
    assert "plays rounds 2, 3, 5, 6, 8 and 9" in said


def test_the_veto_can_be_turned_off_but_not_while_one_is_awaited(club):
    bid(sit(club))
    club.send("ana", card="veto", place="none")
    play(club, "ben", card="score-fives", special="yes", place="none")
    awaited = club.path.read_bytes()
    amend(club, lambda data: data["options"].update(veto="off"), status=1)
    club.path.write_bytes(awaited)
    play(club, "ana", allow="ben", veto="cy")
    amend(club, lambda data: data["options"].update(veto="off"))
    play(club, "cy", card="king", special="sevilla", place="none")
    assert club.game.position["king"] == "sevilla"
    on_trust(club)


def test_a_player_who_lost_their_key_gets_the_seat_back(club):
    club.new(position=None, ana="player", ben="plain", join=False)
    unused_join = club.join("ana").rename(club.folder.parent / "join.txt").read_text()
    club.join("ana")
    club.resolve()
    old_order = club.sealed("ana", order_text("ana", 1, {"power": 2}))
    club.bid(ana=1)
    club.key("ana").unlink()
    with in_the_open(club, "reopens ana's seat for a player who joins with a new key"):
        run(club, "replace", "ana", "--player")
    assert (club.game.data["held"], club.waiting[0]) == ([], ("ana", "join"))
    club.drop(unused_join)
    assert wording.SEAT_REOPENED in refused(club).reason
    club.join("ana")
    club.resolve()
    club.drop(old_order)
    assert wording.WRONG_SIGNATURE in refused(club).reason
    club.bid(ana=3, ben=4)
    assert of(club, "power") == {"ana": 3, "ben": 4}
    on_trust(club)


def test_an_old_order_is_refused_even_if_the_same_key_joins_again(club):
    old_order = sit(club, ana="player").sealed("ana", order_text("ana", 3, {"power": 2}))
    run(club, "replace", "ana", "--player")
    club.join("ana")
    club.resolve()
    club.drop(old_order)
    assert wording.ASKED_AGAIN in refused(club).reason


def test_a_bot_takes_a_seat_at_once_and_a_person_takes_it_back_afresh(club):
    sit(club).bid(ana=13)
    with in_the_open(club, "reopens ana's seat for a bot"):
        run(club, "replace", "ana", "--bot")
    assert club.waiting == [("ben", "power"), ("cy", "power")]
    with in_the_open(club, "reopens ana's seat for a plain player"):
        run(club, "replace", "ana", "--plain")
    assert (len(club.waiting), club.game.data["held"]) == (3, [])


def test_a_replaced_seats_old_password_is_refused(table):
    late = table.new().reply("ana", "player: ana\nround: 3\npower: 13")
    pbem("replace", table.club.path, "ana=new@example.org", "--plain")
    table.collect()
    table.post(late)
    table.run(status=1)
    assert (table.fresh, len(table.club.waiting)) == ({}, 3)


def test_it_answers_once(club):
    sit(club, ana="player").bid(ben=1, cy=2)
    with in_the_open(club, "A stand-in answers once for ana (power)"):
        run(club, "stand-in", "ana")
    assert len(of(club, "power")) == 3
    assert "ana: 1 choice by a stand-in." in on_trust(club)


@pytest.mark.parametrize("seat", ["plain", "player"])
def test_the_players_own_order_replaces_it_before_the_reveal(club, seat):
    order = sit(club, ana=seat).send("ana", power="1, 2, 3, 4, 5, 13")
    aside = order.rename(club.folder.parent / "aside.txt")
    run(club, "stand-in", "ana")
    assert "No choice is due from ana" in run(club, "stand-in", "ana", status=2).said
    aside.rename(order)
    club.bid(ben=12, cy=11)
    assert of(club, "power")["ana"] == 1
    assert not any("by a stand-in" in line for line in on_trust(club))


def test_its_answer_does_not_outlast_the_position_that_it_saw(club):
    run(sit(club), "stand-in", "ana")
    amend(club, lambda data: data["position"].update(king="valencia"))
    assert ("ana", "power") in club.waiting


def test_an_absence_is_told(club, monkeypatch):
    monkeypatch.setenv("PBEM_NOW", "2027-01-05T18:00Z")
    with in_the_open(sit(club), "lets ben's deadlines wait until Wed 20 Jan 2027, 23:59 UTC"):
        run(club, "away", "ben", "--until", "2027-01-20")
    for until in ("2027-01-01", "soon"):
        run(club, "away", "ben", "--until", until, status=2)


def test_an_early_end_keeps_the_scores_and_can_be_undone(club):
    amend(sit(club), lambda data: data["position"]["players"]["cy"].update(score=5))
    club.bid(ana=13)
    run(club, "replace", "ben", "--player")
    with in_the_open(club, "ends the game, with the scores as they stand"):
        run(club, "end")
    assert (club.game.data["winners"], club.waiting) == (["cy"], [])
    club.send("cy", power=12)
    assert wording.GAME_OVER in refused(club).reason
    for words in (["end"], ["stand-in", "cy"], ["replace", "cy", "--bot"]):
        run(club, *words, status=2)
    run(club, "undo")
    assert club.waiting == [("ben", "join"), ("ben", "power"), ("cy", "power")]
