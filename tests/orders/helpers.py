import pytest

from pbem.engine import OrderError
from pbem.orders import read_order

NUMBERED = ("card", "special", "place", "turn")
KEYS = ("game", "player", "round", "say", "away", "power", "disk", "veto", "angry-king", *NUMBERED)
SPECIAL = "2 ben from granada to aragon, 1 from sevilla to castillo, 1 cy from aragon to pais-vasco"
ORDER = f"player: ana\nround: 3\npower: 13, 9\nspecial: {SPECIAL}\nplace: 1 granada\n"
VALUES = {"player": "ana", "round": "3", "power": "13, 9", "special": SPECIAL, "place": "1 granada"}


def read(text, mail=False):
    return read_order(text, KEYS, NUMBERED, mail=mail)


def values(text, mail=False):
    return {key: line.value for key, line in read(text, mail).lines.items()}


def refusal(text, mail=False):
    with pytest.raises(OrderError) as caught:
        read(text, mail)
    assert caught.value.discreet
    return caught.value
