"""The page's calls, without a browser."""

import json
from random import Random

import pytest

from pbem.web.page.calls import LinkCalls
from pbem.web.page.draft import CANCEL, DONE
from pbem.web.page.fragment import to_fragment
from tests.web.page.scenes import scenes, taps_for


class Page:
    def __init__(self, scene):
        self.calls = LinkCalls()
        self.heading = self.call("open", fragment=to_fragment(scene))

    def call(self, name, **given):
        return json.loads(self.calls.answer(json.dumps({"call": name, **given})))

    def show(self, *taps):
        return self.call("show", scene=self.heading["scene"], taps=taps)

    def offered(self, *taps):
        return [target["tap"] for target in self.show(*taps)["building"]["targets"]]

    def order(self, *taps, talk=""):
        return self.call("send", scene=self.heading["scene"], taps=taps, typed="", talk=talk)[
            "text"
        ]


def first(rules, key, **options):
    return next(scene for scene in scenes(rules, 3, **options) if scene.question.key == key)


def read(text):
    """The keyed lines between the order's marks."""
    return dict(line.strip().split(": ", 1) for line in text.splitlines()[1:-1])


@pytest.mark.parametrize("rules_id", ["el-grande", "el-caballero-expansion"])
def test_the_taps_for_a_move_give_an_order_with_its_result(rules_id):
    rng, turns = Random(1), 0
    for scene in scenes(rules_id, 2):
        rules, position, player = scene.rules, scene.position, scene.player
        if scene.question.key != "turn":
            continue
        wanted = rules.sample(position, scene.question, {}, rng)
        lines = read(Page(scene).order(*taps_for(scene, wanted)))
        assert (lines.pop("player"), lines.pop("round")) == (player, str(position["round"]))
        (sent,) = rules.parse(lines, player, position["round"])
        results = [rules.apply(position, {player: choice.value})[0] for choice in (sent, wanted)]
        assert results[0] == results[1]
        turns += 1
    assert turns >= 14


def test_a_tap_that_is_not_on_offer_is_passed_over():
    page = Page(first("el-grande", "power"))
    assert page.show(DONE, "power:13", "power:13", "area:nowhere", "power:2")["taps"] == [
        "power:13",
        "power:2",
    ]


def test_dropping_a_tap_gives_the_screen_that_came_before_it():
    page = Page(first("el-grande", "turn"))
    before = page.show("card:5")
    area = next(tap for tap in page.offered("card:5") if tap.startswith("area:"))
    assert page.show("card:5", area)["board"] != before["board"]
    assert page.show("card:5") == before


def test_tapping_a_tile_again_turns_it_until_it_has_come_round():
    scene = first("el-caballero", "turn")
    page = Page(scene)
    layings = (
        (tile, cell)
        for tile in page.offered()
        if tile.startswith("tile:")
        for cell in page.offered(tile)
    )
    tile, cell = next(taps for taps in layings if page.show(*taps)["building"]["turning"])
    boards = [page.show(tile, *[cell] * times)["board"] for times in range(1, 6)]
    assert boards[1] != boards[0]
    assert boards[0] in boards[2:]


def test_the_next_bid_goes_with_a_turn_only_if_it_is_wanted():
    scene = first("el-grande", "turn")
    page = Page(scene)
    turn = taps_for(scene, scene.rules.sample(scene.position, scene.question, {}, Random(0)))
    ahead = page.show(*turn)["ahead"][-1]["tap"]
    card = page.offered(*turn, ahead)[0]
    assert "next-power" not in read(page.order(*turn))
    assert page.order(*turn, ahead, card, CANCEL) == page.order(*turn)
    assert read(page.order(*turn, ahead, card, DONE))["next-power"] == card.split(":")[1]


def test_a_hidden_castillo_makes_no_difference_to_what_is_shown():
    scene = first("el-grande", "turn", castillo="hidden")._replace(before=None)
    other = scene.rules.opponents(scene.player)[0]
    position = json.loads(json.dumps(scene.position))
    position["board"]["castillo"] = {other: 3}
    position["players"][other]["province"] -= 3
    empty, held = Page(scene).show(), Page(scene._replace(position=position)).show()
    # The other two show the province, as a table does.
    assert {name for name in empty if empty[name] != held[name]} == {"hands", "position"}


def test_talk_that_the_referee_would_refuse_is_refused_before_it_is_mailed():
    page = Page(first("el-grande", "power"))
    order = {"scene": page.heading["scene"], "taps": ["power:13", DONE], "typed": ""}
    assert page.call("send", **order, talk="next time power: 2")["kind"] == "Illegal"


def test_taps_for_another_scene_are_refused():
    page = Page(first("el-grande", "power"))
    assert page.call("show", scene="0" * 16, taps=[])["kind"] == "Stale"


def test_a_forged_position_that_cannot_be_drawn_is_a_damaged_link():
    scene = first("el-grande", "turn")
    forged = scene._replace(position={**scene.position, "cards": ["<b>"] * 5}, before=None)
    assert Page(forged).heading["kind"] == "DamagedLink"


def test_what_was_picked_up_can_be_put_down_or_changed_and_a_way_is_chosen_with_one_tap():
    page = Page(first("el-caballero", "turn"))
    one, other, *_ = (tap for tap in page.offered() if tap.startswith("tile:"))
    assert page.offered(one, one) == page.offered()
    assert page.offered(one, other) == page.offered(other) != page.offered()
    ways = page.show("cell:0,-1")["building"]["ways"]
    last = page.show("cell:0,-1", ways[0]["tap"])["building"]["ways"]
    assert [way["tap"] for way in last] == [way["tap"] for way in ways]
    assert [way["chosen"] for way in last] == [True] + [False] * (len(ways) - 1)
