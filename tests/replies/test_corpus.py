from random import Random

import pytest

from tests.replies.corpus import FILES, OUTCOMES, cases, tables


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_reply_is_played_as_it_is_meant_or_else_at_most_proposed(path):
    found = cases(path)
    assert len(found) == path.read_text(encoding="utf-8").count("\n=>")
    assert {case.expected for case in found} <= set(OUTCOMES)
    outcomes = ((case.text, case.expected, case.outcome()) for case in found)
    assert [each for each in outcomes if each[1] != each[2]] == []


def test_pieces_of_replies_in_any_order_give_moves_or_a_refusal():
    rng, read = Random(1), 0
    found = [case for path in FILES for case in cases(path)]
    for case in rng.sample(found, 300):
        words, others = case.text.split(" "), rng.choice(found).text.split(" ")
        start, cut = rng.randrange(len(words) + 1), rng.randrange(len(others))
        words[start : start + rng.randrange(3)] = others[cut : cut + rng.randrange(4)]
        read += bool(tables()[case.table].read(" ".join(words))[0])
    assert 30 < read < 270
