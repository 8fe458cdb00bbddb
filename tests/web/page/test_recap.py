"""The story that a link carries, and the beats that the games make of their steps."""

import json
from random import Random

import pytest

from pbem.engine.table import OpenTable
from pbem.games import find_rules
from pbem.web.page.calls import LinkCalls
from pbem.web.page.fragment import from_fragment, split_tail, with_tail
from pbem.web.page.frames import frame
from pbem.web.page.recap import from_tail
from tests.club import TABLE, pbem
from tests.web.page.scenes import NAMES

PURPLE = "#b0a"


class Page:
    def __init__(self, fragment):
        self.calls = LinkCalls()
        self.heading = self.ask("open", fragment=fragment)

    def ask(self, call, **more):
        scene = {} if call == "open" else {"scene": self.heading["scene"]}
        return json.loads(self.calls.answer(json.dumps({"call": call, **scene, **more})))

    @property
    def frames(self):
        return [self.ask("beat", number=n) for n in range(len(self.heading["beats"]))]


def link(club, player):
    pbem("set", club.path, "page=https://example.org/")
    return pbem("link", club.path, "--as", player).out.strip().partition("#")[2]


@pytest.fixture
def round_4(club):
    """ana has sent her disk and her bid along with her turn, and is to open the next round."""
    club.new(position=TABLE)
    club.bid(ana=13, ben=5, cy=4)
    turn = {"card": "king", "special": "no", "place": "1 castillo"}
    club.send("ana", **turn, disk="valencia", next_power=12)
    club.resolve()
    club.send("ben", card="move-any-three", special="no", place="1 pais-vasco", disk="sevilla")
    club.resolve()
    club.send("cy", card="score-fives", special="no", place="none", say="Well played")
    club.resolve()
    club.bid(ben=2, cy=1)
    return link(club, "ana")


def test_a_bid_that_was_sent_ahead_does_not_hide_the_scoring_before_it(round_4):
    page = Page(round_4)
    frames = {each["title"]: each for each in page.frames}
    assert [*frames] == [
        *("ben", "cy", "Castillo scoring", "Round 3", "General scoring"),
        *("Round 4 begins", "Round 4", "Table talk"),
    ]
    # The Castillo pays 5/3/1, and ana has 2 there to ben's 1.
    assert frames["Castillo scoring"]["scores"] == [5, 3, 0]
    assert len(frames["Round 3"]["flights"]) == 2
    assert "Round 3 of 9" in frames["General scoring"]["board"]
    assert "Well played" in page.heading["talk"]


def test_the_marks_show_though_a_turn_opens_with_recruits(club):
    club.new(position=TABLE)
    club.bid(ana=13, ben=2, cy=1)
    club.send("ana", card="king", special="no", place="1 castillo")
    club.resolve()
    assert PURPLE in Page(link(club, "ben")).ask("show", taps=[])["board"]


def test_a_tail_that_is_cut_or_changed_anywhere_leaves_the_move_as_it_is(round_4):
    head, tail = split_tail(round_4)
    scene, whole = from_fragment(round_4), Page(round_4)
    told = {Page(with_tail(head, tail)[:-cut]).heading["story"] for cut in (1, 9, len(tail) + 1)}
    assert told == {whole.heading["story"], ""}
    recaps = [from_tail(tail[:end], scene.position) for end in range(len(tail) + 1)]
    assert sorted({sum(map(bool, recap)) for recap in recaps}) == [0, 1, 2, 3]
    building = whole.ask("show", taps=[])["building"]
    for at in range(0, len(tail), 11):
        for spoilt in (tail[:at], f"{tail[:at]}{'AB'[tail[at] == 'A']}{tail[at + 1 :]}"):
            assert Page(with_tail(head, spoilt)).ask("show", taps=[])["building"] == building


def test_a_story_that_does_not_lead_to_the_position_is_not_told(club, round_4):
    position = from_fragment(round_4).position
    club.play(until=lambda game: game.position != position)
    other = with_tail(split_tail(link(club, "ana"))[0], split_tail(round_4)[1])
    assert Page(other).heading["story"] == ""


def test_a_tail_is_the_same_whatever_others_have_sent_or_taken_back_in_secret(club):
    club.new(position=TABLE)
    club.bid(ana=13, ben=5, cy=4)
    club.send("ana", card="power-card-back", special=6, place="none", next_power=9, disk="sevilla")
    club.resolve()
    fragment = link(club, "ben")
    steps = from_tail(split_tail(fragment)[1], from_fragment(fragment).position).steps
    assert [given for _, given in steps] == [
        {"ana": [13], "ben": [5], "cy": [4]},
        {"ana": [{"card": "power-card-back", "first": "special", "special": "yes", "place": {}}]},
        {"ana": None},
    ]


def test_an_announced_action_is_drawn_step_by_step_and_a_veto_explains_the_placing(club):
    club.new(position=TABLE)
    club.bid(ana=5, ben=13, cy=4)
    club.send("ben", card="veto", place="none")
    club.resolve()
    moves = "1 ben from granada to valencia, 1 cy from aragon to sevilla"
    club.send("ana", card="move-any-three", special=moves, place="1 castillo")
    club.resolve()
    page = Page(link(club, "ben"))
    assert page.heading["announced"] == 2
    assert [len(each["flights"]) for each in page.frames[-2:]] == [1, 1]
    assert "from Aragón to Sevilla" in page.frames[-1]["told"]
    club.send("ben", veto="ana after 1")
    club.resolve()
    assert Page(link(club, "ana")).heading["why"] == "ben vetoes ana's Move Any Three after step 1."


def test_the_story_starts_anew_at_an_undo(club, round_4):
    pbem("undo", club.path, "--force", "--why", "a slip")
    titles = [each["title"] for each in Page(link(club, "ana")).frames]
    assert titles == ["A correction"]


def test_a_game_that_was_ended_early_has_its_ending_and_asks_nothing(club, round_4):
    pbem("end", club.path)
    page = Page(link(club, "ana"))
    assert page.heading["over"]
    assert page.frames[-1]["winners"] == club.game.data["winners"]
    assert page.ask("show", taps=[])["building"] is None


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("rules_id", ["el-grande-1995", "el-caballero-expansion"])
def test_every_point_of_a_game_is_in_a_beat_that_can_be_drawn(rules_id, seed):
    rules, rng = find_rules(rules_id)(NAMES[:4]), Random(seed)
    table, scores, shown = OpenTable(rules, rng), dict.fromkeys(rules.seats, 0), []
    play = table._apply
    table._apply = lambda given: (shown.extend(rules.beats(table.position, given)), play(given))[1]
    foretold = []

    def choose(question):
        foretold.extend(rules.announced(table.position, question))
        return rules.sample(table.position, question, table.kept[question.player], rng)

    while need := rules.need(table.position):
        table.meet(need, choose)
    for beat in shown:
        for player, points, _ in (award for payout in beat.payouts for award in payout.awards):
            scores[player] += points
        assert rules.scores(beat.position) == scores
    assert scores == rules.scores(table.position)
    for beat in (*shown, *foretold):
        board = frame(rules, beat, None)["board"]
        assert all(f'data-area="{area}"' in board for area in beat.areas)
