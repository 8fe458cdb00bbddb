"""Refusals past the limits. benchmarks/scale.py measures what the same files cost."""

import sys

import pytest

from tests.club import order_text, pbem
from tests.oversized import GAMES, ORDERS, write


def put(path, case, game):
    if case.size and sys.platform == "win32":
        pytest.skip("needs sparse files")
    write(path, case, game)


@pytest.mark.parametrize("name", ORDERS)
def test_a_file_past_a_limit_is_refused_and_the_others_go_on(club, name):
    club.new(ana="plain", ben="plain")
    put(club.orders / "large", ORDERS[name], b"")
    club.send("ana", power=13)
    ran = club.resolve(status=1)
    (club.orders / "refused" / "large").unlink()
    assert ORDERS[name].says in " ".join(ran.err.split())
    assert len(ran.err) < 500
    assert club.waiting == [("ben", "power")]


@pytest.mark.parametrize("name", GAMES)
def test_a_game_file_past_a_limit_is_unusable(club, name):
    club.new()
    put(club.path, GAMES[name], club.path.read_bytes())
    order = club.drop(order_text("ana", 1, {"power": 13}))
    ran = club.resolve(status=3)
    club.path.unlink()
    assert GAMES[name].says in ran.said
    assert order.exists()


def test_a_game_is_never_saved_too_large_to_open(club, monkeypatch):
    club.new()
    monkeypatch.setattr("pbem.storage.files._MOST_LINES", club.path.read_text().count("\n"))
    club.send("ana", power=13)
    before = club.files()
    assert "would grow past the limit" in club.resolve(status=3).said
    assert club.files() == before


def test_a_position_past_the_limit_is_a_wrong_call(club, tmp_path):
    (tmp_path / "long.yaml").write_text("- a\n" * 90_000)
    ran = pbem("new", club.path, "--me", "a1", "--bot", "b1", "--from", "../long.yaml", status=2)
    assert "100,000 characters" in ran.said
