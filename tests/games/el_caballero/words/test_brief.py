from random import Random

from pbem.engine import Ask, Draw, Items
from pbem.games.el_caballero import ElCaballeroExpansion
from pbem.reports.media.text import to_text
from tests.games.el_caballero.play.test_examples import X6_CARDS, X6_TILES
from tests.games.el_caballero.scenes import Scene, cited, text_of


def height(blocks):
    return len(to_text(blocks, 72).splitlines())


def test_a_turn_is_told_with_its_tile_its_card_and_whom_it_evicts():
    scene = Scene("0,0 WLWW; 0,1 WWWW; 1,1 WWWW; 2,1 WWWWf", "A 1,0 W3")
    scene.turn("B", "tile 2,0 WWWL; card 0,-1 N1")
    (told,) = scene.rules.tell_briefly(scene.events)
    assert {"B", "WWWL", "2,0", "0,-1", "1,0"} <= cited(told.text)


def test_a_turn_is_told_in_its_own_order():
    scene = Scene("0,0 WLWW", "A 1,0 W1")
    scene.turn("A", "withdraw 1,0; tile 1,0 WLWL; card 2,0 W1")
    (told,) = scene.rules.tell_briefly(scene.events)
    assert told.text.index("1,0") < told.text.index("WLWL") < told.text.index("2,0")


def test_an_evicted_ship_is_said_to_go_to_court_only_with_a_castillo():
    for pieces, home, other in (("", "supply", "court"), (" castillo", "court", "supply")):
        scene = Scene("0,0 WLWW; 0,1 WWWW; 1,1 WWWW; 2,1 WWWWf", f"A 1,0 W3 ship:N{pieces}")
        scene.turn("B", "tile 2,0 WWWL")
        (told,) = scene.rules.tell_briefly(scene.events)
        assert home in told.text and other not in told.text


def test_a_withdrawn_card_is_said_to_send_its_ship_to_court_and_to_refund_only_with_a_castillo():
    for pieces in ("", " castillo"):
        scene = Scene("0,0 WLWW; 0,1 WWWW; 1,1 WWWW", f"A 1,0 W3 ship:N{pieces}")
        scene.turn("A", "withdraw 1,0; tile 1,0 WWWL")
        for told in (text_of(scene.rules.tell_briefly(scene.events)), scene.told()):
            assert "ship goes to court" in told and ("refunds 3" in told) == bool(pieces)


def test_a_scoring_is_told_with_land_and_sea_apart():
    scene = Scene(X6_TILES, X6_CARDS, players=3, display="LWWW")
    scene.position["round"] = 7
    scene.turn("C", "tile -3,-2 WWWL", power=1)
    # Example X6 with a tile that changes no score.
    told = text_of(scene.rules.tell_briefly(scene.events)[1:])
    assert "14+4" in told and "12+2" in told


def test_the_position_and_the_prompt_stay_short_through_a_whole_game():
    rules, rng = ElCaballeroExpansion(("ana", "ben", "cy", "dee")), Random(1)
    position = rules.start()
    while need := rules.need(position):
        if isinstance(need, Draw):
            given = [rng.sample(pick[0], pick.size) for pick in need[0]]
        else:
            assert isinstance(need, Ask)
            given = {q.player: rules.sample(position, q, {}, rng).value for q in need.questions}
            (field,) = rules.prompt(position, need.questions[0]).fields
            assert height([Items(field.help)]) <= 19
            (choice,) = rules.parse({field.key: field.example}, "ana", position["round"])
            rules.check(position, need.questions[0], choice, None)
        position, _ = rules.apply(position, given)
        assert height(rules.show_briefly(position)) <= 18
