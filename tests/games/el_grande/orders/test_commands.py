"""Orders as people send them, through the commands."""

import pytest

from tests.club import TABLE, pbem
from tests.games.el_grande.playing import cites

TWO = """\
round: 3
start: ana
king: galicia
cards: [move-any-three, veto, score-fives, scoreboard, king]
scoreboards: {sevilla: [8, 4, 0]}
board:
  galicia: {ana: 2, ben: 1}
  castillo: {ana: 1}
players:
  ana: {score: 0, home: sevilla, court: 7, province: 20, hand: [1, 2, 3, 4, 6, 7, 8, 9, 10, 11, 12]}
  ben: {score: 4, home: aragon, court: 3, province: 26, hand: [2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 13]}
"""
WHOLE_ROUND = """\
game: game              # optional; where given, it must match
player: ana
round: 3
power: 13, 9, 4         # ranked
card: move-any-three    # or its stack: 1
special: 2 ben from granada to aragon, 1 from sevilla to castillo
place: 1 pais-vasco
disk: valencia          # where my Castillo caballeros go at this round's general scoring
"""
TWINS = """\
player: ana
round: 3
power: 013
card: 1
special: [{count: 2, owner: ben, from: granada, to: aragon}, {from: sevilla, to: castillo}]
place: {pais-vasco: 1}
first: place
disk: valencia
veto: off
"""
WITH_SEVILLA = TABLE.replace("board:\n", "board:\n  sevilla: {ana: 1}\n")
CY_HOLDS_A_VETO = TABLE.replace("cy: {home", "cy: {vetoes: [2], home")
PASS = {"special": "no", "place": "none"}


def each(club, key):
    return [club.game.position["players"][seat].get(key) for seat in club.game.seats]


def remarks(club, seat, **lines):
    rules, position = club.game.rules(), club.game.position
    choices = rules.parse(lines, seat, position["round"])
    return [remark for choice in choices for remark in rules.vet(position, seat, choice, None)]


def check(club, text, status=0):
    draft = club.folder.parent / "draft.txt"
    draft.write_text(text, encoding="utf-8")
    return pbem("check", club.path, draft, status=status).said


def test_a_game_from_a_table_is_scored_for_two_players(club):
    club.new(position=TWO, ana="plain", ben="plain")
    club.send("ana", power="[12, 9]", card=5, disk="court", **PASS)
    club.send("ben", power=12, card=3, place="2 pais-vasco, castillo", special="yes")
    club.resolve()
    # The Castillo is tied. Ana has galicia with the king; ben pais-vasco twice, and his home.
    club.send("ben", disk="aragon")
    club.resolve()
    assert each(club, "score") == [4 + 2, 4 + 5 + 5 + (5 + 2)]
    assert each(club, "court") == [7 + 1, 3 + 1 - 3] and club.game.position["start"] == "ben"


@pytest.mark.parametrize("order", [WHOLE_ROUND, TWINS])
def test_a_whole_round_is_one_order_and_may_be_sent_again_at_any_time(club, order):
    club.new(position=WITH_SEVILLA)
    club.drop(order)
    club.bid(ben="13, 9", cy=9)
    assert each(club, "power") == [13, 9, 8] and club.waiting == [("ben", "turn")]
    club.drop(order + "\n")
    club.send("ben", card=5, disk="court", **PASS)
    club.send("cy", card="veto", place="none")
    club.resolve()
    assert club.game.position["board"] == {
        "granada": {"ana": 2},
        "aragon": {"ben": 2, "cy": 2},
        "pais-vasco": {"ana": 1},
        "valencia": {"ana": 2},
    }
    # The Castillo, pais-vasco, aragon (tied), granada (home) and valencia.
    assert each(club, "score") == [5 + 5 + 8 + 5, 3 + 4, 4]
    pbem("verify", club.path)


def test_veto_all_covers_those_who_are_still_to_move(club):
    club.new(position=CY_HOLDS_A_VETO)
    club.send("ana", card=3, **PASS)
    club.bid(ana=13, ben=12, cy=11)
    (remark,) = remarks(club, "cy", veto="all")
    assert cites(remark, "ana") and remark in check(club, "player: cy\nround: 3\nveto: all")
    club.send("cy", veto="all")
    club.send("ben", card="king", special="nueva", place="5 granada")
    club.resolve()
    assert club.game.position["king"] == "galicia" and club.waiting == [("ben", "place")]


def test_a_veto_sent_ahead_lets_two_steps_stand_and_the_placing_is_asked_again(club):
    club.new(position=CY_HOLDS_A_VETO)
    club.send("cy", veto="ben after 2", allow="all")
    club.send("ben", card=1, special="2 granada to sevilla, ana granada to nueva", place="later")
    club.bid(ana=1, ben=13, cy=2)
    board = club.game.position["board"]
    assert (board["granada"], board["sevilla"]) == ({"ana": 2}, {"ben": 2})
    assert club.waiting == [("ben", "place")] and each(club, "vetoes") == [None] * 3


def test_a_no_to_an_announced_action_does_not_allow_the_next_players(club):
    club.new(position=CY_HOLDS_A_VETO)
    club.send("ana", card=5, special="nueva", place="none")
    club.send("ben", card=3, special="yes", place="none")
    club.bid(ana=13, ben=12, cy=11)
    said = check(club, "player: cy\nround: 3\nveto: no")
    assert cites(said, "allow ana") and not cites(said, "ben")


def test_a_number_meant_for_court_two_is_never_passed_over_for_the_fallback(club):
    club.new(position=TABLE.replace("power-card-back", "court-two"))
    club.bid(ana=13, ben=12, cy=11)
    order = "player: ana\nround: 3\ncard: {}\nspecial: 2\nplace: none\ncard-2: veto\nplace-2: none"
    assert "`card: court-two`" in check(club, order.format(4), status=1)
    assert cites(check(club, order.format("court-two")), "court-two 2 province")
