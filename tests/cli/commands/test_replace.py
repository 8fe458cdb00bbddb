from tests import wording
from tests.cli.commands.corrections import in_the_open, run
from tests.club import order_text, pbem
from tests.referee.moves import (
    of,
    on_trust,
    refused,
    sit,
)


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
