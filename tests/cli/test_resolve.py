"""`resolve`'s dry run and JSON. tests/runs/inbox/ has what it makes of files and mails."""

import shutil
from pathlib import Path

import pytest

from tests import wording
from tests.club import TABLE, order_text, pbem
from tests.runs.mailing import blanks_in

BIDS = {"ana": 13, "ben": 9, "cy": 5}


@pytest.fixture
def table(club):
    club.new(position=TABLE)
    return club


def bid(player, card, round=3):
    return order_text(player, round, {"power": card})


def test_a_path_that_does_not_exist_is_a_wrong_call(table):
    table.send("ana", power=13)
    before = table.files()
    assert "odrers" in pbem("resolve", table.path, table.orders, "odrers", status=2).said
    assert table.files() == before


def test_a_dry_run_writes_nothing_at_all_and_stops_before_a_reveal(table, tmp_path):
    table.bid(ana=13)
    table.send("ben", power=9, disk="valencia")
    table.send("cy", power=5)
    table.send("cy", round=4, power=14)
    shutil.rmtree(table.folder / "private")

    def stamps():
        return {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}

    before = stamps()
    ran, data = table.resolve("--dry-run", status=1), table.resolve("--dry-run", "--json", status=1)
    assert stamps() == before
    assert wording.DRY_RUN_STOPS in ran.said
    assert "valencia" not in (ran.said + data.said).lower()
    assert "Power" not in ran.out
    assert (data.json["dry_run"], data.json["advanced"], data.json["report"]) == (True, False, None)


def test_a_dry_run_plays_an_open_move_but_not_the_held_one_behind_it(table):
    table.send("ben", card="king", special="valencia", place="none")
    table.bid(**BIDS)
    table.send("ana", card="score-fives", special="no", place="2 castillo")
    ran = table.resolve("--dry-run")
    assert "castillo" in ran.said.lower()
    assert "valencia" not in ran.said.lower()
    table.resolve()
    assert table.game.position["king"] == "valencia"


def test_json_tells_what_became_of_each_order_and_who_is_awaited(table):
    table.drop(bid("ana", 14), "bad")
    for player, card in BIDS.items():
        table.drop(bid(player, card), player)
    data = table.resolve("--json", status=1).json
    (error,) = (order["error"] for order in data["orders"] if order["outcome"] == "refused")
    assert (error["kind"], error["line"], error["key"]) == ("illegal", 3, "power")
    assert (data["advanced"], data["waiting"]) == (True, [{"player": "ana", "for": "turn"}])
    assert Path(data["report"]).is_file()


def test_the_report_has_the_lines_for_a_plain_seat_with_no_address(club):
    club.new(position=TABLE, ana="plain", ben="player", cy="plain")
    club.bid(ana=13, ben=2, cy=1)
    report = max((club.folder / "reports").glob("*.md")).read_text(encoding="utf-8")
    assert blanks_in(report) == ["card", "special", "place"]
    assert "player: ana\n" in report
    assert all(
        area in report.partition("player: ana")[2] for area in ("País Vasco", "Castilla la Vieja")
    )


def test_a_key_that_is_put_beside_the_game_is_kept_out_of_git(club):
    club.new(position=TABLE)
    (club.folder / "keys").mkdir()
    club.bid(ana=1)
    assert (club.folder / "keys" / ".gitignore").read_text() == "*\n"
