from datetime import UTC, datetime

import pytest
from ruamel.yaml import YAML

from pbem.engine import OrderError
from pbem.games import find_rules
from pbem.orders.order import read_order, scan_file
from pbem.orders.replies import ReplyReader
from pbem.record.game import Game
from tests.club import TABLE

NOW = datetime(2027, 1, 6, 12, tzinfo=UTC)
SPECIAL = "2 ben from granada to aragon, 1 from sevilla to castillo, 1 cy from aragon to pais-vasco"
ORDER = f"player: ana\nround: 3\npower: 13, 9\ncard: 1\nspecial: {SPECIAL}\nplace: 1 granada\n"
VALUES = dict(line.split(": ") for line in ORDER.splitlines())
SEATS = ("ana", "ben", "cy")


def game_at(position):
    data = {"name": "cup", "id": "", "status": "playing", "options": {}, "position": position}
    return Game(data | {"players": [{"name": seat} for seat in SEATS]}, find_rules("el-grande"))


RULES = find_rules("el-grande")(SEATS)
BIDDING = game_at(RULES.adopt(YAML(typ="safe").load(TABLE)))
ANAS_TURN = game_at(RULES.apply(BIDDING.position, {"ana": [13], "ben": [9], "cy": [1]})[0])


def values(text, game=BIDDING):
    """The keyed lines of a file."""
    return {key: line.value for key, line in scan_file(game, text).lines.items()}


def refusal(text):
    """Why a file of ana's is refused."""
    with pytest.raises(OrderError) as caught:
        read_order(BIDDING, text, NOW, "ana")
    assert caught.value.discreet
    return caught.value


def reply(text, game=BIDDING, *, wrapped=True, **context):
    """What ana's answer to her newest letter says."""
    reader = ReplyReader(game, "ana", NOW, 3, current=True, asks=True)
    return reader._replace(**context).read(text, wrapped=wrapped)


def outcome(text, game=BIDDING, **context):
    """`played` or `proposed` with the choices by key, or else the request, or the fault's kind."""
    said = reply(text, game, **context)
    what = {choice.key: choice.value for choice in said.choices} or said.request or said.message
    if not what:
        return said.fault.kind if said.fault else None
    return "played" if said.exact else "proposed", what
