import pytest

from pbem.engine import Choice, Illegal, Unreadable
from pbem.engine.data import Reading
from pbem.games.common import bid, power
from pbem.games.el_grande import ElGrande

RULES = ElGrande(("ana", "ben", "cy"), {"rounds": 6})


def reply(text, *, asked=True, read_rest=lambda rest: None):
    return bid.read_reply(RULES, text, 2, read_rest, asked=asked)


@pytest.mark.parametrize(
    "value", ["13, 9", "013 9.", "[13; 9]", ["13", "9"], "13 and 9", "13 or 9"]
)
def test_a_ranked_list_is_read_however_it_is_spaced(value):
    assert bid.parse({"power": value}, RULES, 2) == [Choice(2, "power", [13, 9])]


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        *(("14", Illegal), ("0", Illegal), ("9, 9", Illegal)),
        *(
            ("9-13", Unreadable),
            ("9.5", Unreadable),
            ("or", Unreadable),
            ("+9", Unreadable),
            ("9?", Unreadable),
            ({"9": "9"}, Unreadable),
        ),
    ],
)
def test_a_bad_list_is_refused_without_showing_it(value, kind):
    with pytest.raises(kind) as refusal:
        bid.parse({"power": value}, RULES, 2)
    assert refusal.value.discreet and "9" not in str(refusal.value)


def test_next_power_is_for_the_next_round_that_is_played():
    (choice,) = bid.parse({"next-power": "4"}, RULES, 3)
    assert choice.round == 5 and power.phrase(choice, 3) == {"next-power": "4"}
    with pytest.raises(Illegal) as refusal:
        bid.parse({"next-power": "4"}, RULES, 9)
    assert (refusal.value.key, refusal.value.discreet) == ("next-power", True)


@pytest.mark.parametrize("text", ["13, 9", "13 9\n", "13 then 9", "Thirteen or nine, please."])
def test_one_line_of_numbers_and_links_is_exact(text):
    assert reply(text) == ([Choice(2, "power", [13, 9])], [(0, len(text))], True)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        *(("8?", [8]), ("9\n8", [9, 8]), ("powr; 4,3", [4, 3]), ("7/5/4", [7, 5, 4])),
        ("9\n\nSorry, that was meant for the other game!", [9]),
        ("For round 2 I'll play the 6 to get two ships. If the 6 is taken, the 4.", [6, 4]),
        ("8, 7, 6 whatevs", [8, 7, 6]),
    ],
)
def test_any_other_bid_is_only_proposed(text, cards):
    found = reply(text)
    assert (found.choices, found.exact) == ([Choice(2, "power", cards)], False)


@pytest.mark.parametrize("text", ["+1", "Thanks! <3", "Pub on Thursday? I can do 8.", "2026", ""])
def test_a_number_in_talk_is_no_bid(text):
    assert reply(text) is None


def test_a_bare_number_is_no_bid_unless_one_is_asked_for():
    assert reply("9", asked=False) is None


def test_the_next_round_s_bid_is_hidden_from_the_game_s_own_reader():
    disk = Choice(2, "disk", "galicia")

    def read_rest(rest):
        assert rest.split() == ["Galicia."]
        return Reading([disk], [(0, 8)], True)

    found = reply("Galicia. Next round 11, otherwise 9", asked=False, read_rest=read_rest)
    assert found == ([Choice(3, "power", [11, 9]), disk], [(0, 8), (9, 35)], False)
