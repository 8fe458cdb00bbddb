from pathlib import Path

import pytest

from pbem.storage.folder import Folder
from tests import wording
from tests.cli.corrections import in_the_open, run
from tests.club import TABLE, Club, order_text, pbem
from tests.referee.moves import (
    PASS,
    bid,
    hand_over,
    on_trust,
    play,
    refused,
    sit,
)


def test_seats_go_clockwise_as_given_whatever_their_kind(club):
    pbem("new", club.path, "--bot", "ana", "--plain=ben", "--me", "cy", "--bot", "dee")
    assert list(club.game.seats) == ["ana", "ben", "cy", "dee"]
    assert club.game.position["start"] == "ana"


def test_a_game_with_no_key_to_wait_for_starts_at_once(club):
    said = club.new().said
    assert "Back it up" in said
    assert "pbem resolve" in said
    assert club.game.data["status"] == "playing"
    assert club.game.data["options"] == {
        "rounds": 9,
        "power": "sealed",
        "veto": "on",
        "castillo": "open",
    }
    for name in ("orders", "outbox", "private"):
        assert (club.folder / name / ".gitignore").read_text() == "*\n"


def test_a_game_waits_for_its_keys(club):
    assert "pbem join game.yaml --as ben" in club.new(ana="plain", ben="player", join=False).said
    assert (club.game.data["status"], club.waiting) == ("joining", [("ben", "join")])


@pytest.mark.parametrize(
    "name",
    [
        "galicia",
        "Aragón",
        "Old-Castile",
        "king",
        "from",
        "all",
        "no",
        "hof",
        "13",
        "ANA",
        "a b",
        "<b>",
    ],
)
def test_a_name_that_could_be_read_as_something_else_is_refused(club, name):
    ran = pbem("new", club.path, "--plain", "ana", "--plain", name, status=2)
    assert "Choose another name" in ran.said
    assert not club.path.exists()


@pytest.mark.parametrize("name", ["José", "Mary-Ann", "ana2", "Ольга", "美咲", "Bartholomew-John"])
def test_people_keep_their_own_names(club, name):
    pbem("new", club.path, "--plain", "ana", "--plain", name)
    club.drop(f"player: {name.upper()}\nround: 1\npower: 3\n")
    club.resolve()
    assert club.waiting == [("ana", "power")]


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["--rules", "chess"], "el-caballero"),
        (["--option", "rounds=7"], "9 or 6"),
        (["--option", "round=6"], "Did you mean rounds"),
        (["--option", "deadline=soon"], "48h"),
        (["--option", "rounds"], "KEY=VALUE"),
        (["--rules", "el-caballero", "--option", "rounds=6"], "no option rounds"),
        (["--plain", "cy=not-an-address"], "ana@example.org"),
        (["--zone", "ana=Mars/Olympus"], "Europe/Madrid"),
        (["--from", "nowhere.yaml"], "nowhere.yaml"),
        (["--me", "cy", "--me", "dee"], "Only one seat"),
        ([f"--bot={name}" for name in ("cy", "dee", "eve", "fay")], "2 to 5 players"),
    ],
)
def test_a_wrong_call_says_what_would_be_right_and_leaves_no_game(club, flags, advice):
    ran = pbem("new", club.path, "--plain", "ana", "--plain", "ben", *flags, status=2)
    assert advice in ran.said
    assert not club.path.exists()


def test_a_game_is_never_overwritten(club):
    club.new()
    before = club.files()
    pbem("new", club.path, "--plain", "dee", "--plain", "eve", status=2)
    pbem("new", "other.yaml", "--name", "game", "--plain", "dee", "--plain", "eve", status=2)
    assert club.files() == before


def test_a_game_deleted_before_any_move_can_be_made_again(club):
    club.new("--plain", "ana=ana@example.org", "--plain", "ben")
    club.path.unlink()
    club.new(dee="plain", eve="plain")
    assert list(club.game.seats) == ["dee", "eve"]
    assert not list((club.folder / "outbox").glob("*.eml"))


def test_a_position_is_filled_in(club):
    club.new(position=TABLE)
    ana = club.game.position["players"]["ana"]
    assert (ana["province"], ana["score"]) == (30 - 7 - 2 - 1, 0)
    assert "from a position" in pbem("verify", club.path).said


def test_a_position_that_breaks_an_invariant_is_refused_with_its_line(club):
    (club.folder / "table.yaml").write_text(TABLE.replace("aragon: {cy: 2}", "atlantis: {cy: 2}"))
    seats = "--plain", "ana", "--plain", "ben", "--plain", "cy"
    ran = pbem("new", club.path, *seats, "--from", "table.yaml", status=2)
    assert "table.yaml, line 6" in ran.said


def test_a_new_moderator_carries_on_with_the_record_but_not_the_held_orders(club, tmp_path):
    bid(sit(club, ana="me", ben="player"))
    in_flight = club.sealed("ben", order_text("ben", 3, {"card": 3, **PASS}))
    play(club, "cy", card=5, **PASS)
    (tmp_path / "home" / "moderator.key").unlink()
    assert "--continue" in club.resolve(status=3).said
    with in_the_open(club, "takes over. Held orders are lost. Reason: the laptop is gone"):
        assert "--trust" in hand_over(club).said
    assert (club.game.data["held"], club.game.seats["ana"]) == ([], {"name": "ana"})
    assert "no move to take back" in run(club, "undo", "--force", status=2).said
    club.drop(in_flight)
    assert wording.WRONG_MODERATOR in refused(club).reason
    play(club, "ana", card=1, **PASS)
    assert club.waiting == [("ben", "turn")]
    on_trust(club)


def test_a_rematch_has_the_same_table_and_the_next_start_player(club):
    seats = "--me", "ana", "--player", "ben=ben@example.org", "--bot", "cy", "--plain", "dee"
    options = "--rules", "el-grande-1995", "--option", "deadline=3d", "--option", "castillo=hidden"
    club.new(*seats, *options, "--zone", "ben=Asia/Tokyo", "--set", "moderator=me@example.org")
    pbem("new", "next.yaml", "--like", club.path)
    old, new = club.game.data, Club(club.folder, "next.yaml").game.data
    assert new["players"] == [
        {"name": "ben", "key": None},
        {"name": "cy", "bot": True},
        {"name": "dee"},
        {"name": "ana", "me": True},
    ]
    assert (new["name"], new["rules"], new["options"]) == ("next", old["rules"], old["options"])
    assert new["id"] != old["id"]
    assert Folder(club.path, "next").settings() == Folder(club.path, "game").settings()
    assert len(list(club.folder.glob("outbox/next.*.ben.eml"))) == 1


def test_flags_change_a_rematch_and_its_site_stays_the_same_from_another_folder(club):
    club.new("--option", "deadline=3d", "--set", "publish=www", "--set", "greeting=Hello")
    changes = "--option", "deadline=48h", "--set", "greeting=none"
    pbem("new", "later/next.yaml", "--like", club.path, *changes)
    assert Club("later", "next.yaml").game.data["options"]["deadline"] == "48h"
    assert "greeting" not in Folder(Path("later/next.yaml"), "next").settings()
    assert {page.parent.name for page in Path("www").glob("*/index.html")} == {"game", "next"}


def test_a_rematch_keeps_the_figures_of_ones_own_box(club):
    Path("box.yaml").write_text("incomes: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]\n")
    club.new("--rules", "el-caballero", "--components", "box.yaml")
    pbem("new", "next.yaml", "--like", club.path)
    assert Club(club.folder, "next.yaml").game.data["components"] == club.game.data["components"]


def test_a_rematch_with_other_seats_and_rules_knows_each_name(club):
    seats = "--plain", "ana=ana@example.org", "--plain", "ben=ben@example.org", "--plain", "cy"
    club.new(*seats, "--zone", "ben=Asia/Tokyo", "--option", "veto=off", "--option", "deadline=3d")
    others = "--plain", "Ben", "--plain", "eve=eve@example.org", "--rules", "el-caballero"
    pbem("new", "next.yaml", "--like", club.path, *others)
    game, settings = Club(club.folder, "next.yaml").game, Folder(club.path, "next").settings()
    assert (game.data["rules"], list(game.seats)) == ("el-caballero", ["Ben", "eve"])
    assert game.data["options"]["deadline"] == "3d"
    assert settings["addresses"] == {"Ben": "ben@example.org", "eve": "eve@example.org"}
    assert settings["zones"] == {"Ben": "Asia/Tokyo"}


def test_a_rematch_is_no_taking_over(club):
    club.new()
    before = club.files()
    pbem("new", "next.yaml", "--like", club.path, "--continue", "game.yaml", status=2)
    assert club.files() == before
