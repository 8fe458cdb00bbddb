"""Which files of a folder are served."""

import shutil
from pathlib import Path

import pytest

from pbem.runs.roster import find_games
from tests.club import Club, pbem


def served(*paths):
    return [game.path.name for game in find_games(map(Path, paths)).games]


@pytest.mark.parametrize("copy", ["game-backup.yaml", "a.yaml", "game (1).yaml"])
def test_a_copy_beside_the_game_is_named_once_and_not_played_in(office, copy):
    shutil.copy(office.new().club.path, copy)
    before = Path(copy).read_bytes()
    office.order("ana", power=13)
    assert copy in pbem("mail", *sorted(Path().glob("*.yaml"))).err
    assert len(office.club.waiting) == 2
    assert pbem("mail", ".") == (0, "", "")
    assert Path(copy).read_bytes() == before


def test_of_copies_that_were_never_served_the_furthest_and_then_the_first_is_real(club):
    club.new()
    shutil.copy("game.yaml", "a.yaml")
    assert served(".") == served("a.yaml", "game.yaml") == ["game.yaml"]
    club.send("ana", power=1)
    pbem("resolve", "a.yaml", "orders")
    assert served(".") == ["a.yaml"]


def test_a_folder_serves_neither_orders_nor_the_games_of_others(club, tmp_path):
    club.new()
    Club(club.folder, "cup.yml").new()
    other = Club(tmp_path / "other")
    other.new()
    shutil.copy(other.path, "theirs.yaml")
    Path("order.yaml").write_text("player: ana\nround: 1\npower: 3\n")
    games, passed_over, errors = find_games([Path()])
    assert [game.name for game in games] == ["cup", "game"]
    assert (list(passed_over), errors) == ([Path("theirs.yaml")], [])


@pytest.mark.parametrize(
    "damage", [lambda text: "", lambda text: text.replace("court: 7", "court: 8")]
)
def test_damage_to_a_served_game_is_told_and_no_copy_takes_its_place(office, damage):
    path = office.new().club.path
    shutil.copy(path, "copy.yaml")
    before = path.read_text()
    office.order("ana", power=13)
    path.write_text(damage(before))
    assert "game.yaml" in pbem("mail", ".", status=3).err
    assert Path("copy.yaml").read_text() == before


def test_a_folder_without_games_is_a_wrong_call(club):
    assert "pbem new" in pbem("mail", ".", status=2).err
