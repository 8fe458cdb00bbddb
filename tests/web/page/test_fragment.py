import pytest

from pbem.games import find_rules
from pbem.web.page.fragment import DamagedLink, OldPage, from_fragment, to_fragment
from tests.web.page.scenes import scenes

PAGE = "https://margaret.example.org/games/pbem-page/?#"


@pytest.fixture(scope="module")
def scene():
    return next(scene for scene in scenes("el-grande", 3) if scene.position["round"] == 2)


@pytest.mark.parametrize(("rules", "players"), [("el-grande", 5), ("el-caballero-expansion", 4)])
def test_a_link_brings_back_its_scene_and_is_short_in_nine_turns_of_ten(rules, players):
    short = []
    for sent in scenes(rules, players):
        fragment = to_fragment(sent)
        got = from_fragment(fragment)
        assert got._replace(rules=None) == sent._replace(rules=None, before=None)
        assert (got.rules.id, got.rules.seats) == (rules, sent.rules.seats)
        short.append(len(PAGE + fragment) < 1000)
    assert sum(short) >= 0.9 * len(short) > 20


def test_a_link_holds_no_kept_secret(scene):
    assert to_fragment(scene._replace(kept={("Cyrus", 1, "x"): 13})) == to_fragment(scene)


def test_a_link_that_is_cut_anywhere_or_changed_in_any_letter_is_refused(scene):
    whole = to_fragment(scene)
    cut = [whole[:end] + tail for end in range(len(whole) - 1) for tail in ("", "z")]
    # The last letter of base64 may have bits that are not used.
    changed = [
        whole[:at] + ("A" if whole[at] != "A" else "B") + whole[at + 1 :]
        for at in range(len(whole) - 2)
    ]
    for fragment in (*cut, *changed):
        with pytest.raises(DamagedLink):
            from_fragment(fragment)


def test_a_forged_link_with_an_impossible_position_or_a_second_header_is_refused(scene):
    for forged in (
        scene._replace(position={**scene.position, "board": {"galicia": {"Cyrus": 99}}}),
        scene._replace(position={}),
        scene._replace(reply_to="a@example.org\r\nBcc: b@example.org"),
        scene._replace(player="nobody"),
    ):
        with pytest.raises(DamagedLink):
            from_fragment(to_fragment(forged._replace(before=None)))


@pytest.mark.parametrize(
    "newer", [{"revision": 99}, {"id": "el-tercero"}, {"options": {"blindfold": "on"}}]
)
def test_a_link_from_newer_rules_says_that_the_page_is_old(scene, newer):
    rules = find_rules("el-grande")(scene.rules.seats)
    vars(rules).update(newer)
    with pytest.raises(OldPage):
        from_fragment(to_fragment(scene._replace(rules=rules)))


def test_a_link_of_a_newer_format_says_that_the_page_is_old():
    with pytest.raises(OldPage):
        from_fragment("2-abcz")
