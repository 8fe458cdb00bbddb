import re
from pathlib import Path

from ruamel.yaml import YAML

from pbem.engine.schemas import schema_problems
from pbem.games.el_grande import ElGrande
from tests.games.el_grande.invariants import STACKS
from tests.games.el_grande.playing import SEATS

PAGE = (Path(__file__).parents[3] / "docs" / "el-grande.md").read_text(encoding="utf-8")
RULES = ElGrande(SEATS[:3])


def test_every_card_is_listed_with_its_copies_and_an_example_that_reads():
    rows = re.findall(r"^\| `([a-z-]+)` \| (\d) \| [^|]+ \| `([^`]+)` \|$", PAGE, re.MULTILINE)
    cards = [item for stack in [*STACKS, {"king": 1}] for item in stack.items()]
    assert [(card, int(copies)) for card, copies, _ in rows] == cards
    for card, _, special in rows:
        turn, *_ = RULES.parse({"card": card, "special": special, "place": "none"}, "ana", 3)
        assert turn.value[0]["special"] != "no"


def test_every_example_order_fits_the_schema_and_reads():
    examples = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
    assert examples
    for example in examples:
        assert not schema_problems(RULES.schema("order"), YAML(typ="safe").load(example))
        lines = YAML(typ="base").load(example)
        assert RULES.parse(
            {key: lines[key] for key in lines if key not in ("player", "round")}, "ana", 3
        )
