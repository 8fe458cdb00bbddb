import re

import pytest

from pbem.engine import Illegal
from pbem.games.common import power
from pbem.games.el_grande import ElGrande

SEATS = ("ana", "ben", "cy")
RULES = ElGrande(SEATS, {"rounds": 6})


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


@pytest.mark.parametrize(
    ("ranked", "taken", "back", "card"),
    [
        ([9, 4], [], [], 9),
        ([9, 4], [9], [], 4),
        ([4, 9], [4, 9], [], 7),
        ([9, 2], [2, 9], [], 4),
        ([8, 4], [], [], 4),
        ([8, 4], [], [8], 8),
        ([9], [9], [8], 7),
    ],
)
def test_a_bid_gets_its_first_free_card_or_the_nearest_below_or_above(ranked, taken, back, card):
    assert power.settle(ranked, [2, 4, 7, 9, 12], taken, back) == card


def test_sealed_lists_are_asked_for_together_and_open_ones_clockwise():
    sealed = power.ask(RULES, 2, "ben", [])
    assert [q.player for q in sealed.questions] == ["ben", "cy", "ana"]
    assert sealed.reveal == "together"
    (question,) = power.ask(ElGrande(SEATS, {"power": "open"}), 2, "cy", ["cy"]).questions
    assert question.player == "ana"


def test_a_held_list_may_name_a_card_that_is_gone_but_a_new_one_may_not():
    power.check([13, 9], [4, 9])
    with pytest.raises(Illegal) as refusal:
        power.vet([13, 9], [4, 9])
    assert (numbers(refusal.value.reason), numbers(refusal.value.legal)) == ([13], [4, 9])
    with pytest.raises(Illegal) as refusal:
        power.check([13, 9], [4, 9], taken=[9])
    assert (refusal.value.key, numbers(refusal.value.legal)) == ("power", [4])


def test_a_reveal_is_one_sentence_with_the_highest_card_first():
    events = [power.played("ana", [4], 4), power.played("ben", [4, 9], 9)]
    (told,) = power.tell_briefly(events)
    assert numbers(told.text) == [9, 4, 4] and power.tell_briefly([]) == []
