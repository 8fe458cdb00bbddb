"""The `publish` setting."""

from pathlib import Path

from tests.club import TABLE, pbem
from tests.runs.mailing import Letter
from tests.test_imports import loaded_by

COPY = Path("www/game/game.yaml")


def test_each_run_that_advances_updates_the_site_and_no_other_loads_its_templates(club):
    club.new(position=TABLE)
    pbem("set", club.path, "publish=www")
    assert COPY.read_bytes() == club.path.read_bytes()
    club.bid(ana=13, ben=5, cy=4)
    assert COPY.read_bytes() == club.path.read_bytes()
    script = "from pbem.cli import run; assert run(sys.argv[1:]) == 0"
    assert "jinja2" not in loaded_by(script, "resolve", "game.yaml")
    pbem("end", club.path)
    assert COPY.read_bytes() == club.path.read_bytes()


def test_a_site_that_cannot_be_written_costs_no_move_and_the_next_run_catches_up(club):
    club.new("--set", "publish=www", "--set", "moderator=me@example.org", position=TABLE)
    Path("www/index.html").write_text("My own front page")
    for name, card in {"ana": 13, "ben": 5, "cy": 4}.items():
        club.send(name, power=card)
    assert str(Path("www/index.html")) in club.resolve(status=4).err
    assert club.waiting == [("ana", "turn")]
    assert COPY.read_bytes() != club.path.read_bytes()
    club.resolve(status=4)
    assert len(list(club.folder.glob("outbox/*.eml"))) == 1  # to the moderator, once
    Path("www/index.html").unlink()
    club.resolve()
    assert COPY.read_bytes() == club.path.read_bytes()


def test_the_letter_about_the_site_has_a_command_that_works_for_a_file_name_with_a_space(club):
    Path("www").mkdir()
    Path("www/index.html").write_text("My own front page")
    club.new("--set", "moderator=me@example.org")
    pbem("set", club.path.rename("our game.yaml"), "publish=www", status=4)
    (letter,) = club.folder.glob("outbox/*.eml")
    assert 'pbem resolve "our game.yaml"' in Letter(letter.read_bytes()).text


def test_removing_the_setting_ends_the_trouble(club):
    Path("www").mkdir()
    Path("www/index.html").write_text("My own front page")
    club.new()
    pbem("set", club.path, "publish=www", status=4)
    pbem("set", club.path, "publish=none")
    club.resolve()
