"""The game's sentences, word for word. Other tests assert on data, and on what is cited."""

from pathlib import Path

import pytest

from pbem.engine import Choice, OrderError, Question
from pbem.games.el_caballero import ElCaballero
from tests.games.el_caballero.orders.test_parse import UNREADABLE, parse
from tests.games.el_caballero.play.test_examples import X6_CARDS, X6_TILES
from tests.games.el_caballero.scenes import Scene, text_of
from tests.games.el_caballero.setup import test_adopt as files
from tests.golden import golden

HERE = Path(__file__).parent
COAST = "0,0 WLWW; 0,1 WWWW; 1,1 WWWW; 2,1 WWWWf"
ILLEGAL = [
    "income; income",
    "tile 0,-1 LLLL",
    "tile 1,0 WWWW",
    "tile 9,9 WWWW",
    "card 0,0 N1",
    "card 9,9 N1",
    "card -1,1 N5",
    "raise 1,0 2",
    "raise 1,0 8; card 0,2 N1",
    "raise -1,0 4",
    "withdraw 3,1",
    "buy ship 1,0 N",
    "buy ship 1,0 W",
    "buy ship 3,1 W",
    "launch ship -1,0 E",
    "recall ship -1,0 E",
    "move castillo 1,0 to -1,0",
    "buy castillo 1,0; buy castillo 1,0",
    "grande 1,0; withdraw 1,0",
    "alcalde 0,0 E",
]


def page(sections):
    return "".join(f"== {title}\n{text}\n\n" for title, text in sections).rstrip() + "\n"


def refusal(call, *arguments):
    with pytest.raises(OrderError) as caught:
        call(*arguments)
    return str(caught.value)


def coast(pieces="", **more):
    return Scene(COAST, f"A 1,0 W3 ship:N {pieces}; A -1,0 N1; B 3,1 N1", expansion=True, **more)


def fields(found):
    return "\n".join(
        f"{field.key}: {field.example}".strip() + "".join(f"\n  {line}" for line in field.help)
        for field in found
    )


def prompt(scene, power=13):
    question = scene.due("A", power)
    asked = scene.rules.prompt(scene.position, question)
    return f"{asked.task}\n{fields(asked.fields)}"


def reports():
    rules = ElCaballero(("ana", "ben"))
    position = rules.start()
    yield "the start", text_of(rules.show(position))
    display = ["LLLL", "LLLW", "LLWWg", "LWWW", "WWWWf"]
    events = []
    for given in ([["LLWW"]], [display], {"ana": [9], "ben": [9, 4]}):
        asked = position
        position, happened = rules.apply(position, given)
        events += happened
    yield "the opening", text_of(block for event in events for block in rules.tell(event))
    yield "a power card", fields(rules.prompt(asked, Question("ana", 1, "power")).fields)
    yield "sending ahead", fields(rules.ahead(position, "ben"))
    yield "a turn", prompt(coast("castillo", display="LLLWg WWWW", A=62), 9)
    yield "a turn with no tile to lay", prompt(Scene("0,0 LLLL", display="WWWW"))
    yield "an eviction", coast().turn("B", "tile 2,0 WWWL").told()
    yield "a refund", coast("castillo").turn("B", "tile 2,0 WWWL").told()
    turns = "pass", "card 0,2 N1; raise 1,0 4; tile 0,-1 WWWW"
    yield "a fallback, at the court's cap", coast(A=64).turn("A", *turns, power=1).told()
    yield "a lapsed duty", Scene("0,0 LLLL", display="WWWW").turn("A", "pass").told()
    scene = Scene(X6_TILES, X6_CARDS, players=3, display="LWWW")
    yield "example X6", text_of(scene.rules.show(scene.position))
    scene.position["round"] = 7
    yield "its scoring", scene.turn("C", "tile -3,-2 WWWL", power=1).told()


def refusals():
    yield from ((text, refusal(coast().act, "A", text)) for text in ILLEGAL)
    yield "a tie", refusal(Scene("0,0 LLLL", "B 0,1 S2").act, "A", "card 1,0 W2")
    scene = coast()
    scene.position["players"]["B"]["ships"] = 15
    yield "no ship in the supply", refusal(scene.act, "A", "buy ship -1,0 E")
    yield "no legal turn", refusal(coast().turn, "A", "pass", "tile 0,0 LLLL")
    scene = coast(display="WWWW")
    scene.due("A")
    (ahead,) = scene.rules.parse({"turn": "tile 9,9 WWWW"}, "B", 1)
    yield "sent ahead", "\n".join(scene.rules.vet(scene.position, "B", ahead, None))
    choice = Choice(2, "power", [13])
    yield "a spent power card", refusal(scene.rules.vet, scene.position, "A", choice, None)
    yield from ((f"{typed!s:.60}", refusal(parse, typed)) for typed, _ in UNREADABLE)
    for given, *_ in files.BAD_COMPONENTS:
        yield given, files.refusal(files.RULES.read_components, given).message
    for given, *_ in files.BAD_POSITIONS:
        yield given, files.refusal(files.RULES.adopt, files.on_the_isle(given)).message
    for box in files.OWN_BOXES[:3]:
        yield f"the notice for {box}", *ElCaballero(("ana", "ben"), {}, box).notices()


def test_prompts_events_and_positions_read_as_in_the_golden_file():
    golden(HERE / "reports.txt", page(reports()))


def test_refusals_and_warnings_read_as_in_the_golden_file():
    golden(HERE / "refusals.txt", page(refusals()))
