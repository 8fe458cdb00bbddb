import pytest

from tests.club import TABLE, pbem


@pytest.fixture
def played(club):
    """Round 3 and its general scoring, with nothing but ana's two Caballeros placed."""
    club.new(position=TABLE)
    club.send("ana", power=13, card="king", special="no", place="2 castillo", disk="valencia")
    club.send("ben", power=5, card="score-fives", special="no", place="none", disk="cataluna")
    club.send("cy", power=4, card="move-any-three", special="no", place="none")
    club.resolve()
    return club


def test_the_numbered_steps_are_those_of_show_at(played):
    said = pbem("log", played.path, "--steps").said
    assert said.index("Step 2:") < said.index("ana places 2") < said.index("Step 3:")
    before, after = (pbem("show", played.path, "--at", n, "--json").json for n in (1, 2))
    assert before["position"]["board"]["castillo"] == {"ana": 1, "ben": 1}
    assert after["position"]["board"]["castillo"] == {"ana": 3, "ben": 1}
    assert "ana 3, ben 1" in pbem("show", played.path, "--at", 2).said
    for step in (-1, 99):
        assert "from 0 to" in pbem("show", played.path, "--at", step, status=2).err


def test_the_log_tells_each_move_and_accounts_for_each_point(played):
    said = pbem("log", played.path).said
    assert "ana places 2 in the Castillo." in said
    assert "Castillo 5/3 ana 5 first with 3 ben 3 second with 1" in said
    assert "Aragón 5/4 cy 7 first with 2: 5 + 2 home" in said
    assert "Waiting for" in said


def test_a_round_has_its_own_scoring_and_nothing_of_the_next(played):
    third, fourth = (pbem("log", played.path, "--round", round).said for round in (3, 4))
    assert "General scoring after round 3" in third
    assert "Round 4" not in third
    assert fourth.startswith("Round 4")
    assert "General scoring" not in fourth
    assert "round 7" in pbem("log", played.path, "--round", 7, status=2).err


def test_a_players_log_leaves_out_what_does_not_touch_them(played):
    said = pbem("log", played.path, "--player", "CY").said
    assert "cy takes Move Any Three" in said
    assert "General scoring" in said
    assert "ana places" not in said
    assert "ana, ben or cy" in pbem("log", played.path, "--player", "dee", status=2).err


def test_a_report_links_its_picture_and_has_the_scoring(played):
    report = sorted(played.folder.glob("reports/*.md"))[-1]
    text = report.read_text(encoding="utf-8")
    assert f"![The board]({report.stem}.svg)" in text
    assert report.with_suffix(".svg").read_text(encoding="utf-8").startswith("<svg")
    assert "| Castillo 5/3 | ana | 5 | first with 3 |" in text
