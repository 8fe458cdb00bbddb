import pytest

from pbem.engine.conformance import conform
from pbem.games.el_grande import ElGrande, ElGrande1995
from tests.games.el_grande.invariants import Watcher, assert_every_card_used
from tests.games.el_grande.playing import SEATS

OPTIONS = [
    {},
    {"rounds": 6, "power": "open"},
    {"power": "open", "castillo": "hidden"},
    {"rounds": 6, "veto": "off"},
]


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
@pytest.mark.parametrize("edition", [ElGrande, ElGrande1995])
def test_a_random_game_keeps_the_whole_contract(edition, seats):
    rules = edition(SEATS[:seats], OPTIONS[(seats + (edition is ElGrande)) % 4])
    assert conform(rules, seats, Watcher(rules))["steps"] == []


def test_random_games_keep_the_invariants_and_use_every_card():
    used = set()
    for seed in range(32):
        edition = (ElGrande, ElGrande1995)[seed // 16]
        rules = edition(SEATS[: 2 + seed % 4], OPTIONS[seed // 4 % 4])
        conform(rules, seed, Watcher(rules, used), thorough=False)
    assert_every_card_used(used)
