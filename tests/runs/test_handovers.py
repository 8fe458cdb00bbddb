"""A seat that changes hands, and a player who changes address."""

import pytest

from pbem.storage.folder import Folder
from tests.club import Club, pbem
from tests.mail.clients import gmail, iphone, outlook
from tests.runs.test_moderating import mail, tap


def hand_over(table, *flags, status=0):
    ran = pbem("replace", table.club.path, *flags, status=status)
    table.collect()
    return ran


def rematch(club):
    pbem("new", "next.yaml", "--like", club.path)
    seats = Club(club.folder, "next.yaml").game.data["players"]
    return seats, Folder(club.path, "next").settings()


def test_a_successor_goes_by_her_own_name(table):
    club = table.new("--zone", "cy=Asia/Tokyo").club
    hand_over(table, "cy=nina@example.org", "--plain", "--name", "Nina")
    invitation = table.fresh["nina"]
    assert "cy, your seat has gone to Nina" in table.fresh["cy"].said
    assert invitation.opening.startswith("[pbem] Nina, you have a seat")
    assert "Nina plays the pieces that the board and orders call cy." in invitation.said
    table.bid(ana=13, ben=9)
    assert "waits for Nina" in table.fresh["ana"].said
    assert "Nina takes over cy's seat" in pbem("log", club.path).said
    assert ">Nina (cy)<" in max(club.folder.glob("reports/*.svg")).read_text(encoding="utf-8")
    table.post(table.reply("nina", "power: 1\nsay: Hello all"))
    table.run()
    assert 'Nina says: "Hello all"' in table.fresh["ana"].said
    pbem("away", club.path, "nina", "--until", "2026-04-05")
    pbem("verify", club.path)
    seats, settings = rematch(club)
    assert [seat["name"] for seat in seats] == ["ben", "Nina", "ana"]
    assert (settings["addresses"]["Nina"], settings["zones"]) == ("nina@example.org", {})


def test_only_a_successors_name_needs_a_newer_pbem(table):
    club = table.new().club
    hand_over(table, "cy", "--plain")
    assert club.game.data["format"] == 1
    hand_over(table, "cy", "--plain", "--name", "Nina")
    assert club.game.data["format"] == 3
    assert table.fresh["cy"].password is None, "her password must not go to his address"


@pytest.mark.parametrize(
    "flags", ["--plain --name Ben", "--plain --name king", "--bot --name Nina"]
)
def test_a_successor_needs_a_name_that_a_player_can_have(table, flags):
    before = table.new().club.files()
    hand_over(table, "cy", *flags.split(), status=2)
    assert table.club.files() == before


def test_whom_the_bot_replaces_is_told_gets_the_result_and_is_in_the_rematch(table):
    club = table.new().club
    hand_over(table, "cy", "--bot")
    assert "the bot now plays your seat" in table.fresh["cy"].said
    table.bid(ana=13, ben=12)
    assert "cy" not in table.fresh
    pbem("end", club.path)
    table.collect()
    assert table.fresh["cy"].ends_the_game
    assert table.fresh["cy"].game_file == club.path.read_bytes()
    seats, settings = rematch(club)
    assert ({"name": "cy"} in seats, settings["addresses"]["cy"]) == (True, "cy@example.org")


@pytest.mark.parametrize("client", [gmail, outlook, iphone])
def test_a_new_address_counts_once_it_has_said_yes(table, client):
    table.new().post(table.reply("cy", "Address: work@example.org", client))
    table.run()
    asked = table.fresh["work"]
    assert table.fresh["cy"].password not in asked.raw.decode()
    table.post(client(asked.raw, "yes"))
    table.run()
    assert list(table.fresh) == ["work"]
    table.post(table.reply("work", "power: 1"))
    table.run()
    assert (list(table.fresh), len(table.club.waiting)) == (["work"], 2)


def test_a_new_address_is_confirmed_through_the_servers_and_by_nobody_else(office):
    office.new().post(office.reply("cy", "My new address is typo@example.org"))
    office.run()
    typo = office.fresh["typo"]
    office.post(office.reply("cy", "address: work@example.org"))
    office.run()
    asked = office.fresh["work"]
    office.post(tap(typo, "Yes, write to me here", "work@example.org"))
    office.post(tap(asked, "Yes, write to me here", "ben@example.org"))
    office.post(gmail(asked.raw, "Who is this?"))
    office.run()
    assert Folder(office.club.path, "game").settings()["addresses"]["cy"] == "cy@example.org"
    office.post(tap(asked, "Yes, write to me here", "work@example.org"))
    office.run()
    assert Folder(office.club.path, "game").settings()["addresses"]["cy"] == "work@example.org"
    assert office.fresh["work"].asks_for == ["power"]


def test_a_stranger_with_a_forwarded_letter_cannot_move_a_seat(table):
    table.new().post(table.reply("cy", "address: eve@example.org", From="eve@example.org"))
    table.run(status=1)
    assert list(table.fresh) == ["cy"]
    assert "Send your letters to eve@example.org" in table.fresh["cy"].said
    table.post(table.reply("cy", "yes"), mail("cy@example.org", "[game]", "address: x@example.org"))
    table.run(status=1)
    assert sorted(table.fresh) == ["cy", "eve"]


@pytest.mark.parametrize(
    ("options", "terms"),
    [
        ("grace=1d", "There is no deadline, and no bot moves for you"),
        (
            "deadline=1d",
            "You have 1 day for each move. If you are late you are reminded, and no bot",
        ),
        (
            "deadline=48h missed=stand-in",
            "48 hours for each move. If you are late you are "
            "reminded, and 24 hours later a bot makes that one move",
        ),
    ],
)
def test_an_invitation_says_the_terms(table, options, terms):
    table.new(*(f"--option={option}" for option in options.split()))
    assert terms in table.fresh["ana"].said
