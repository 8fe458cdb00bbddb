from pathlib import Path

import pytest

from pbem.storage.folder import Folder
from tests.club import Club, pbem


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


@pytest.mark.parametrize(
    "flags", [("--bot", "eve"), ("--rules", "el-caballero"), ("--continue", "game.yaml")]
)
def test_a_rematch_takes_no_other_seats_or_rules(club, flags):
    club.new()
    before = club.files()
    pbem("new", "next.yaml", "--like", club.path, *flags, status=2)
    assert club.files() == before
