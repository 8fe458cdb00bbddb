import struct
from xml.etree import ElementTree

import pytest

from tests.club import TABLE, pbem


def words(path):
    return [text.text for text in ElementTree.parse(path).findall(".//{*}text")]


@pytest.mark.parametrize("rules", ["el-grande", "el-caballero"])
def test_a_board_is_drawn_as_svg_and_as_a_png_small_enough_to_mail(club, rules):
    club.new("--rules", rules, "--plain", "María", "--plain", "山田")
    pbem("render", club.path, "-o", "pictures/board.svg")
    pbem("render", club.path, "-o", "BOARD.PNG")
    assert {"María", "山田"} <= set(words("pictures/board.svg"))
    png, svg = (club.folder / "BOARD.PNG").read_bytes(), ElementTree.parse("pictures/board.svg")
    assert png.startswith(b"\x89PNG")
    assert len(png) < 65_000
    size = tuple(int(svg.getroot().get(side)) for side in ("width", "height"))
    assert struct.unpack(">II", png[16:24]) == size


def test_an_earlier_step_is_drawn_as_its_report_drew_it(club):
    club.new(position=TABLE)
    club.bid(ana=13, ben=5, cy=4)
    club.send("ana", card="king", special="no", place="2 castillo")
    club.resolve()
    for step in range(3):
        pbem("render", club.path, "-o", "board.svg", "--at", step)
        drawn = (club.folder / "board.svg").read_bytes()
        assert drawn == (club.folder / f"reports/game.000{step}.svg").read_bytes()
        assert ("taken by" in words("board.svg")) == (step == 2)


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (("-o", "board.jpg"), ".svg or .png"),
        (("-o", "board.svg", "--at", 1), "from 0 to 0"),
        (("-o", "game.yaml/board.svg"), "another name"),
    ],
)
def test_a_wrong_call_says_what_would_do_and_writes_nothing(club, flags, advice):
    club.new(position=TABLE)
    before = club.files()
    assert advice in pbem("render", club.path, *flags, status=2).err
    assert club.files() == before


def test_only_those_whose_bids_are_missing_are_to_play_and_nobody_once_the_game_is_ended(club):
    club.new(position=TABLE)
    club.send("ana", power=13)
    club.resolve()
    pbem("render", club.path, "-o", "board.svg")
    assert words("board.svg").count("to play") == 2
    pbem("end", club.path, "--why", "Holidays")
    pbem("render", club.path, "-o", "board.svg")
    assert "Game over" in words("board.svg") and "to play" not in words("board.svg")
