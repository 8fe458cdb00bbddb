from tests.club import pbem
from tests.referee.moves import of, sit


def test_a_filled_in_template_is_an_order(club):
    text = pbem("template", sit(club).path, "--as", "Ana").out
    club.drop(text.replace("\npower:", "\npower: 4"))
    club.bid(ben=1, cy=2)
    assert of(club, "power")["ana"] == 4


def test_a_template_is_written_as_utf8_and_never_over_the_game_or_a_key(club):
    club.new("--plain", "josé", "--plain", "ben", "--key", "my.key")
    ask = "template", club.path, "--as", "jose"
    pbem(*ask, "-o", "order.yaml")
    written = (club.folder / "order.yaml").read_text(encoding="utf-8")
    assert "player: josé" in written
    assert written == pbem(*ask).out
    before = club.files()
    for precious in (club.path, "my.key"):
        pbem(*ask, "-o", precious, status=2)
    assert club.files() == before
