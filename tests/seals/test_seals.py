import html
import itertools
import textwrap
from collections import Counter

import pytest

from pbem.mail.bodies import html_to_text
from pbem.seals import draws, envelopes
from pbem.seals.armor import find_blocks, to_block
from pbem.seals.canonical import SealError, digest, from_base64
from pbem.seals.keys import Key, PublicKey
from tests.seals import second

MODERATOR, ANA = Key(bytes([1]) * 32), Key(bytes([2]) * 32)
ABOUT = {"game": "a" * 64, "player": "ana", "head": "b" * 64, "time": "2027-01-05T18:00:00Z"}
BID = (3, "power", [13, 9], "")
GROUP_ORDER = 2**252 + 27742317777372353535851937790883648493


def sealed(*choices):
    return envelopes.seal(ANA, MODERATOR.public, ABOUT, choices or [BID])


def small_order_points():
    """The curve has 8 times a prime points, so that prime times any point is of small order."""
    points = filter(None, map(second.point_at, itertools.count(2)))
    torsion = (second.times(GROUP_ORDER, point) for point in points)
    generator = next(point for point in torsion if second.times(4, point) != second.NEUTRAL)
    return {second.times(n, generator) for n in range(8)}


def spellings(number):
    """Every 32 bytes that mean this number: with the top bit or not, and reduced or not."""
    numbers = [n for n in (number, number + second.P) if n < 2**255]
    return [(n + top).to_bytes(32, "little") for n in numbers for top in (0, 2**255)]


def test_every_spelling_of_every_small_order_point_is_refused_in_either_half():
    points, prime = small_order_points(), second.P
    assert len(points) == 8
    signing, receiving = (half.public_bytes_raw() for half in second.read_public(ANA.public))
    us = {(1 + y) * pow(1 - y, -1, prime) % prime for _, y in points if y != 1} | {prime - 1}
    keys = [raw + receiving for _, y in points for raw in spellings(y)]
    keys += [signing + raw for u in us for raw in spellings(u)]
    for key in keys:
        with pytest.raises(SealError, match="small order"):
            PublicKey("pbem1" + second.to_base32(key))


@pytest.mark.parametrize("text", ["", "pbem1", ANA.public.upper(), ANA.public[5:], "pbem1é"])
def test_a_public_key_has_one_spelling(text):
    with pytest.raises(SealError, match="damaged"):
        PublicKey(text)


def test_a_key_file_survives_windows_line_ends_but_not_a_lost_character():
    assert Key.from_text(ANA.to_text().replace("\n", "\r\n")).public == ANA.public
    with pytest.raises(SealError, match="no whole line"):
        Key.from_text(ANA.to_text()[:-2])


def test_nothing_made_under_one_label_counts_under_another():
    key, signature = PublicKey(ANA.public), ANA.sign("join", [1])
    assert key.signed("join", [1], signature)
    assert not key.signed("order", [1], signature)
    assert not key.signed("join", [True], signature)
    assert digest("link", "a") != digest("draw", "a")
    assert ANA.derive("chain", "a") != ANA.derive("password", "a")


def test_base64_has_one_spelling():
    assert from_base64("QQ") == b"A"
    for twin in ("QR", "QQ==", "Q Q", "Q"):
        with pytest.raises(SealError):
            from_base64(twin)


def test_a_commitment_covers_the_game_the_seat_and_all_of_the_choice():
    choice = envelopes.Sealed(*BID, salt="s")
    changes = {"round": 4, "key": "disk", "value": [9, 13], "part": "x", "salt": "t"}
    made = {choice._replace(**{k: v}).commitment("g", "ana") for k, v in changes.items()}
    made |= {choice.commitment(*about) for about in [("g", "ana"), ("h", "ana"), ("g", "ben")]}
    assert len(made) == 8


def test_the_same_choice_sealed_twice_shares_no_commitment():
    assert not set(sealed().header["commitments"]) & set(sealed().header["commitments"])


def test_a_bid_and_a_whole_round_look_alike_from_outside():
    move = {"count": 1, "owner": "ben", "from": "castilla-la-nueva", "to": "castilla-la-vieja"}
    turn = {"card": "move-any-four", "special": [move] * 4, "place": {"castillo": 1}}
    vetoes = [(3, "veto", {"allow": name}, f"allow {name}") for name in ("ben", "cy", "dee")]
    whole = sealed(BID, (3, "turn", [turn], ""), (3, "disk", "valencia", ""), *vetoes)
    assert len(to_block(whole)) == len(to_block(sealed()))
    assert whole.header["commitments"] == sorted(whole.header["commitments"])


def test_only_the_moderator_opens_an_envelope_and_only_under_its_own_header():
    envelope = sealed()
    assert [choice[:4] for choice in envelope.open(MODERATOR)] == [BID]
    moved = envelope._replace(header={**envelope.header, "player": "ben"})
    for wrong, key in ((envelope, ANA), (moved, MODERATOR)):
        with pytest.raises(SealError, match="not encrypted to"):
            wrong.open(key)


def test_the_signature_covers_the_header_and_the_box():
    envelope = sealed()
    assert envelopes.stub_is_signed(envelope.stub(), ANA.public)
    for change in ({"box": sealed().box}, {"header": {**envelope.header, "head": "c" * 64}}):
        assert not envelopes.stub_is_signed(envelope._replace(**change).stub(), ANA.public)


@pytest.mark.parametrize("choices", [[BID] * 65, [(0, "say", "x" * 65536, "")]])
def test_an_envelope_has_limits(choices):
    with pytest.raises(SealError, match="past the limit"):
        sealed(*choices)


@pytest.mark.parametrize(
    "change",
    [
        {"by": None},
        {"by": "me"},
        {"version": True},
        {"version": 2},
        {"time": "2027-01-05\ud80018:00:00Z"},
        {"commitments": ["\u2028" * 43]},
        {"commitments": "none"},
        {"player": 7},
        {"colour": "red"},
    ],
    ids=ascii,
)
def test_a_header_that_the_game_file_could_not_hold_is_refused(change):
    envelope = sealed()
    with pytest.raises(SealError, match="damaged"):
        envelopes.from_data({**envelope._asdict(), "header": envelope.header | change})


@pytest.mark.parametrize(
    "raw",
    [b"[1.0]", b"[NaN]", b'{"a":1,"a":1}', b"[1, 2]", b"[" * 40 + b"]" * 40, b"[" * 10**5],
    ids=["fraction", "nan", "repeated key", "space", "deep", "very deep"],
)
def test_only_canonical_json_is_read(raw):
    with pytest.raises(SealError):
        envelopes.read_json(raw)


def test_joining_twice_gives_the_moderator_no_second_value():
    later = ABOUT | {"head": "c" * 64, "time": "2028-01-05T18:00:00Z"}
    others = [ABOUT, later, ABOUT | {"game": "d" * 64}]
    first, again, elsewhere = (envelopes.make_join(ANA, each).header["value"] for each in others)
    assert first == again != elsewhere


def test_every_ordered_pair_is_drawn_about_equally_often():
    pairs = Counter(tuple(draws.draw(str(n), ["v"], [("abcde", 2)])[0]) for n in range(10_000))
    assert set(pairs) == set(itertools.permutations("abcde", 2))
    # Chi-squared with 19 degrees of freedom passes 43.8 once in a thousand times.
    assert sum((count - 500) ** 2 / 500 for count in pairs.values()) < 43.8


def test_a_draw_depends_on_the_link_and_each_value_but_not_on_the_pools_order():
    pool = [f"{n:02}" for n in range(30)]
    ways = [("l", ["a", "b"]), ("m", ["a", "b"]), ("l", ["x", "b"]), ("l", ["a", "x"])]
    assert len({tuple(draws.draw(*way, [(pool, 30)])[0]) for way in ways}) == 4
    assert draws.draw("l", [], [(pool[::-1], 5)]) == draws.draw("l", [], [(pool, 5)])


MANGLINGS = {
    "quoted": lambda text: textwrap.indent(text, "> > "),
    "rewrapped": lambda text: textwrap.fill(text, 23, break_on_hyphens=False),
    "quoted and rewrapped": lambda text: textwrap.indent(textwrap.fill(text, 12), "> "),
    "one line": lambda text: text.replace("\n", " "),
    "typographic dashes": lambda text: text.replace("--", "—"),
    "windows": lambda text: text.replace("\n", " \r\n\r\n"),
    "hard and empty spaces": lambda text: text.replace(" ", "\xa0").replace("\n", "\u200b\n"),
    "html": lambda text: html_to_text(
        "".join(f"<div><b>{html.escape(line)}</b><br></div>" for line in text.splitlines()).replace(
            "+", "&#43;"
        )
    ),
}


@pytest.mark.parametrize("how", MANGLINGS)
def test_a_block_survives_what_mail_does_to_it(how):
    envelope = sealed()
    found, rest = find_blocks(MANGLINGS[how](f"Hello!\n{to_block(envelope)}Regards"))
    assert [each.content for each in found] == [envelope]
    assert "Hello!" in rest
    assert "Regards" in rest


def test_a_block_that_lost_its_end_does_not_take_the_next_with_it():
    block = to_block(envelope := sealed())
    broken, whole = find_blocks(f"{block[:200]}\n{block}")[0]
    assert (str(broken.content), whole.content) == ("it is cut off", envelope)
