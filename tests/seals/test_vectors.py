"""docs/seal-vectors.json, held by a second implementation and by pbem alike."""

import copy
import json
import operator
from functools import reduce
from pathlib import Path

import pytest

from pbem.games import find_rules
from pbem.orders.rows import framed
from pbem.record.game import Game
from pbem.record.verify import verify
from pbem.seals import draws
from pbem.seals.armor import find_blocks, to_block
from pbem.seals.canonical import SealError, canonical
from pbem.seals.encrypted import ENCRYPTED, Lock, decrypt
from pbem.seals.keys import Key, fingerprint
from tests.seals import second
from tests.seals.complaints import block_complaint

VECTORS = json.loads((Path(__file__).parents[2] / "docs" / "seal-vectors.json").read_bytes())
KEYS, GAME = VECTORS["keys"], VECTORS["game"]
SEEDS = {name: bytes.fromhex(key["seed"]) for name, key in KEYS.items()}
ANA = KEYS["ana"]["public"]
FAILURES = pytest.mark.parametrize("case", VECTORS["failures"], ids=lambda case: case["about"])


def edited(edit):
    game = copy.deepcopy(GAME)
    reduce(operator.getitem, edit["path"][:-1], game)[edit["path"][-1]] = edit["value"]
    return game


@pytest.mark.parametrize("name", KEYS)
def test_keys_follow_from_their_seeds(name):
    key, seed = KEYS[name], SEEDS[name]
    assert second.derive(seed, "signing-key", None).hex() == key["signing_private"]
    assert second.derive(seed, "receiving-key", None).hex() == key["receiving_private"]
    assert second.public_of(seed) == key["public"] == Key.from_text(key["file_line"]).public
    assert key["file_line"] == f"PBEM-SECRET-KEY-1 {second.to_base32(seed)}"
    assert key["fingerprint"].replace("-", "") == second.digest("fingerprint", key["public"])[:20]
    assert key["fingerprint"] == fingerprint(key["public"])


def test_canonical_json_has_one_spelling():
    for case in VECTORS["canonical"]:
        assert second.canonical(case["data"]) == case["text"] == canonical(case["data"]).decode()
        assert second.digest("entry", case["data"]) == case["digest_as_entry"]


def test_the_order_opens_to_its_choices_and_commitments():
    order = VECTORS["order"]
    header = second.read_block(order["block"])["header"]
    assert second.open_block(order["block"], ANA, SEEDS["moderator"]) == order["choices"]
    assert second.digest("order-id", header)[:24] == order["id"]
    for case in VECTORS["commitments"]:
        assert second.commitment(case["covers"]) == case["commitment"]
        assert case["commitment"] in header["commitments"]
    envelope = find_blocks(order["block"])[0][0].content
    assert list(map(list, envelope.open(Key(SEEDS["moderator"])))) == order["choices"]


def test_the_frame_is_the_same_order_as_its_json():
    frame, block = VECTORS["order"]["frame"], VECTORS["order"]["block"]
    assert second.read_block(frame) == second.read_block(block)
    (one, other), _ = find_blocks(frame + block)
    assert one.content == other.content
    assert to_block(other.content) == frame


def test_a_plain_order_opens_only_for_its_game_and_seat():
    case, seed = VECTORS["plain_order"], SEEDS["moderator"]
    lock = Lock.of(GAME["moderator"], GAME["id"], case["step"])
    ours = "\n".join(framed(lock.encrypt("ana", case["lines"].split("\n"), 128)))
    for text in (case["text"], ours):
        player, body = ENCRYPTED.search(text).groups()
        opened = case["lines"], case["step"]
        assert second.open_plain_order(text, GAME["id"], seed) == opened
        assert decrypt(Key(seed), GAME["id"], player, body) == opened
        for game, seat in (("0" * 64, "ana"), (GAME["id"], "ben")):
            with pytest.raises(second.Failure, match="cannot-decrypt"):
                second.open_plain_order(text.replace(": ana", f": {seat}"), game, seed)
            with pytest.raises(SealError):
                decrypt(Key(seed), game, seat, body)


def test_the_join_is_signed_and_its_value_is_derived():
    header = second.open_block(VECTORS["join"]["block"], None, None)
    value = second.derive(SEEDS["ana"], "join-value", {"game": GAME["id"], "player": "ana"})
    assert (header["key"], header["value"]) == (ANA, value.hex())
    assert header["value"] == VECTORS["join"]["value"]


def test_the_links_come_from_the_moderators_key_and_give_the_draws():
    case = VECTORS["draws"]
    chain = [second.derive(SEEDS["moderator"], "chain", case["nonce"]).hex()]
    for _ in range(1000):
        chain.append(second.digest("link", chain[-1]))
    assert chain[::-1][:3] == case["links"]
    assert draws.link(Key(SEEDS["moderator"]), case["nonce"], 2) == case["links"][2]
    for draw in (second.draw, draws.draw):
        drawn = [draw(link, case["values"], case["picks"]) for link in case["links"][1:]]
        assert drawn == case["drawn"]


def test_the_game_is_chained_and_signed_and_its_reveals_match():
    second.check_game(GAME)
    assert GAME["id"] == GAME["record"][0]["hash"]
    move = GAME["record"][-1]
    for answer in move["answers"]:
        stub = move["seals"][answer["order"]]
        covered = {"header": stub["header"], "box": stub["box"]}
        signer = KEYS[answer["player"]]["public"]
        second.check_signature(signer, "order", covered, stub["signature"])
        choice = [answer.get(name, "") for name in ("round", "key", "value", "part", "salt")]
        assert second.choice_commitment(stub["header"], choice) in stub["header"]["commitments"]
    assert move["after"] == second.digest("position", GAME["position"])[:12]
    assert verify(Game(GAME, find_rules("el-grande"))).problems == []


def test_a_draw_takes_the_values_in_seat_order_whoever_joined_first():
    assert [entry["player"] for entry in GAME["record"][1:3]] == ["ben", "ana"]
    values = [entry["header"]["value"] for entry in GAME["record"][2:0:-1]]
    regions = "galicia pais-vasco aragon cataluna castilla-la-vieja castilla-la-nueva sevilla "
    set_up = GAME["record"][3]
    picks = [(f"{regions} granada valencia".split(), 3)]
    assert second.draw(set_up["link"], values, picks) == set_up["drawn"]


@FAILURES
def test_a_second_implementation_names_each_failure(case):
    check = {
        "public-key": second.read_public,
        "block": lambda text: second.open_block(text, ANA, SEEDS["moderator"]),
        "game-edit": lambda edit: second.check_game(edited(edit)),
    }[case["kind"]]
    with pytest.raises(second.Failure, match=f"^{case['failure']}$"):
        check(case["input"])


def pbems_complaint(kind, given):
    if kind == "game-edit":
        return " ".join(p.message for p in verify(Game(edited(given), find_rules("el-grande")))[0])
    return block_complaint(kind, given, ANA, Key(SEEDS["moderator"]))


@FAILURES
def test_pbem_refuses_each_failure_for_the_same_reason(case):
    words = {
        "small-order": "small order",
        "malformed": "damaged",
        "cut-off": "cut off",
        "bad-signature": "did not sign",
        "cannot-decrypt": "not encrypted to",
        "wrong-commitment": "do not match its commitments",
        "broken-chain": "was changed",
    }
    assert words[case["failure"]] in pbems_complaint(case["kind"], case["input"])
