from tests import wording
from tests.cli.commands.corrections import in_the_open, run
from tests.club import order_text
from tests.referee.moves import (
    PASS,
    amend,
    bid,
    ignored,
    of,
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
