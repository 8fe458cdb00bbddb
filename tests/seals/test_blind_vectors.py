"""The blind game in docs/seal-vectors.json, held by a second implementation and by pbem alike."""

import pytest

from pbem.engine.errors import Unusable
from pbem.games import find_rules
from pbem.record.entries import Unproved
from pbem.record.game import Game
from pbem.record.proofs import prove
from pbem.record.replay import Replay
from pbem.record.verify import verify
from pbem.seals.keys import Key
from pbem.web.page.blind_steps import open_choice
from tests.referee.blind import envelope_in, sealed_by, sit_blind
from tests.referee.moves import of
from tests.seals import second
from tests.seals.test_vectors import ANA, SEEDS, VECTORS

BLIND = VECTORS["blind"]
GAME, ORDER = BLIND["game"], BLIND["order"]
*BEFORE, COMMIT, MOVE = GAME["record"]
TIME = "2027-01-05T18:00:00Z"
FAILURES = pytest.mark.parametrize("case", BLIND["failures"], ids=lambda case: case["about"])


def second_opens(entry):
    previous = BEFORE[-1]["hash"]
    return second.make_opening(
        SEEDS["ana"], GAME["moderator"], ORDER["block"], previous, entry, TIME
    )


def pbem_opens(entry):
    call = {"entry": entry, "previous": BEFORE[-1]["hash"], **envelope_in(ORDER["block"])._asdict()}
    return open_choice(Key(SEEDS["ana"]), GAME["moderator"], call, [], TIME).block


def pbem_proves(move):
    replay = Replay(find_rules("el-grande"), BEFORE[0])
    for entry in [*BEFORE[1:], COMMIT]:
        replay.enter(entry, *replay.outcome(entry))
    prove(replay, move)


def test_the_blind_order_opens_to_its_players_key_and_not_to_the_moderators():
    header = second.read_block(ORDER["block"])["header"]
    assert second.open_block(ORDER["block"], ANA, SEEDS["ana"]) == [ORDER["choice"]]
    assert header["commitments"] == [second.choice_commitment(header, ORDER["choice"])]
    assert header["question"] == {"round": 1, "key": "power", "seats": ["ana", "ben", "cy"]}
    assert second.digest("order-id", header)[:24] == ORDER["id"]
    with pytest.raises(second.Failure, match="cannot-decrypt"):
        second.open_block(ORDER["block"], ANA, SEEDS["moderator"])


def test_both_make_the_opening_of_the_vectors_but_for_its_time_and_box():
    for block in (BLIND["opening"]["block"], second_opens(COMMIT), pbem_opens(COMMIT)):
        assert second.open_block(block, ANA, SEEDS["moderator"]) == [ORDER["choice"]]
        assert len(second.from_base64(second.read_block(block)["box"])) == 32 + 128 + 16
        assert second.read_block(block)["header"] | {"time": TIME} == {
            "version": 1,
            "game": GAME["id"],
            "player": "ana",
            "head": COMMIT["hash"],
            "time": TIME,
            "opens": ORDER["id"],
            "commitments": [COMMIT["commitments"]["ana"]],
        }


def test_the_blind_game_verifies():
    second.check_game(GAME)
    second.check_blind_move(GAME, [*BEFORE, COMMIT], MOVE)
    pbem_proves(MOVE)
    assert verify(Game(GAME, find_rules("el-grande"))).problems == []


@FAILURES
def test_a_second_implementation_names_each_failure(case):
    check = {
        "commit": second_opens,
        "move": lambda move: second.check_blind_move(GAME, [*BEFORE, COMMIT], move),
    }[case["kind"]]
    with pytest.raises(second.Failure, match=f"^{case['failure']}$"):
        check(case["input"])


@FAILURES
def test_pbem_refuses_each_failure_for_the_same_reason(case):
    words = {
        "bad-signature": "has not signed",
        "broken-chain": "was altered",
        "uncovered": "not everyone",
        "not-fixed": "is not yours|another choice",
        "not-opened": "did not open",
        "unannounced": "never announced",
    }
    with pytest.raises((Unusable, Unproved), match=words[case["failure"]]):
        {"commit": pbem_opens, "move": pbem_proves}[case["kind"]](case["input"])


def test_a_blind_bid_that_another_program_seals_and_opens_is_played(club):
    club.key("ana").parent.mkdir()
    club.key("ana").write_text(VECTORS["keys"]["ana"]["file_line"], encoding="utf-8")
    game = sit_blind(club, ben="bot").game
    about = {"version": 1, "game": game.id, "player": "ana", "head": game.head, "time": TIME}
    question = {"round": 3, "key": "power", "seats": ["ana", "ben", "cy"]}
    order = second.make_blind_order(SEEDS["ana"], about, question, [3, "power", [13], "", "A" * 22])
    club.drop(order)
    club.bid(cy=1)
    previous, commit = club.game.record[-2:]
    moderator = game.data["moderator"]
    club.drop(second.make_opening(SEEDS["ana"], moderator, order, previous["hash"], commit, TIME))
    club.resolve()
    assert (of(club, "power")["ana"], sealed_by(club)["ana"]) == (13, "player")
