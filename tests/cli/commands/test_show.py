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
