"""Sealed orders that must change nothing, and one from another program that must count."""

import base64

import pytest

from pbem.seals.armor import find_blocks, to_block
from pbem.seals.envelopes import Envelope, make_join
from pbem.seals.keys import Key
from tests.club import Club, order_text, pbem
from tests.referee.moves import ignored, of, on_trust, refused, sit
from tests.seals import second

SALT = "A" * 22
BID = [3, "power", [13], "", SALT]


def by_hand(club, choices=(BID,), signer="ana", **header):
    line = club.key(signer).read_text(encoding="utf-8").split()[-1]
    seed, game = base64.b32decode(line.upper() + "===="), club.game
    about = {"version": 1, "game": game.id, "player": "ana", "head": game.record[-1]["hash"]}
    about |= {"time": "2027-01-05T18:00:00Z", **header}
    return second.make_block(seed, game.data["moderator"], about, list(choices))


def honest(club):
    return club.sealed("ana", order_text("ana", 3, {"power": 13}))


def altered(club, **header):
    envelope = find_blocks(honest(club))[0][0].content
    return to_block(envelope._replace(header=envelope.header | header))


def test_an_order_sealed_by_another_program_is_played(club):
    sit(club, ana="player").drop(by_hand(club))
    club.bid(ben=1, cy=2)
    assert of(club, "power")["ana"] == 13
    on_trust(club)


FORGERIES = [
    (lambda club: by_hand(club, signer="ben"), "not signed with that seat's key"),
    (lambda club: by_hand(club, player="cy"), "not signed with that seat's key"),
    (lambda club: by_hand(club, player="cy", by="plain"), "not signed with that seat's key"),
    (lambda club: by_hand(club, player="nobody"), "not signed with that seat's key"),
    (lambda club: by_hand(club, by="stand-in"), "not signed with that seat's key"),
    (lambda club: by_hand(club, by=None), "damaged"),
    (lambda club: by_hand(club, head="0" * 64), "this one does not continue"),
    (lambda club: by_hand(club, time="2027-13-05T18:00:00Z"), "time is unreadable"),
    (lambda club: by_hand(club, commitments=[]), "do not match its commitments"),
    (lambda club: by_hand(club, [[*BID[:4], "\u2028"]]), "salt"),
    (lambda club: by_hand(club, [[3, "power", "high", "", SALT]]), "not in the right form"),
    (lambda club: by_hand(club, [[3, "bribe", 1, "", SALT]]), "not in the right form"),
    (lambda club: by_hand(club, [[0, "say", "a\x1b[2J", "", SALT]]), "not in the right form"),
    (lambda club: by_hand(club, [BID, [3, "power", [1], "", SALT]]), "not in the right form"),
    (lambda club: altered(club, player="ben"), "altered"),
    (lambda club: altered(club, time="2030-01-05T18:00:00Z"), "altered"),
    (lambda club: honest(club)[:-200], "cut off"),
    (
        lambda club: "".join(
            line for n, line in enumerate(honest(club).splitlines(True)) if n != 20
        ),
        "altered",
    ),
    (lambda club: order_text("ana", 3, {"power": 13}), "only a sealed order counts"),
]


def test_a_forged_altered_or_cut_off_order_changes_nothing(club):
    sit(club, ana="player", ben="player").bid(ana=1)
    for forge, reason in FORGERIES:
        club.drop(forge(club))
        assert reason in refused(club).reason


def test_a_replayed_order_changes_nothing_even_once_it_is_corrected(club):
    sit(club, ana="player")
    block = honest(club)
    club.drop(block)
    club.resolve()
    for bids in ({}, {"ana": 1}, {"ben": 2, "cy": 3}):
        club.bid(**bids)
        club.drop("".join(f"> {line}\n" for line in block.splitlines()))
        ignored(club)
    assert of(club, "power")["ana"] == 1


@pytest.mark.parametrize("seat", ["player", "me", "plain"])
def test_an_order_copied_out_of_the_game_file_changes_nothing(club, seat):
    sit(club, ana=seat).bid(ana=13)
    (held,) = club.game.data["held"]
    before = club.path.read_bytes()
    club.drop(to_block(Envelope(held["header"], held["box"], held["signature"])))
    club.resolve(status=None)
    assert club.path.read_bytes() == before


def test_another_games_order_is_left_where_it_lies(club):
    sit(club, ana="player")
    other = sit(Club(club.folder.parent / "other"), ana="player")
    before, path = club.path.read_bytes(), club.drop(honest(other))
    assert club.resolve("--json").json["left_alone"] == [str(path)]
    assert (club.path.read_bytes(), path.exists()) == (before, True)


def test_no_key_takes_a_seat_that_is_not_open(club):
    game = sit(club, ana="player").game
    for player in ("ana", "ben"):
        about = {"game": game.id, "player": player, "head": game.id, "time": "2027-01-05T18:00:00Z"}
        club.drop(to_block(make_join(Key(), about)))
        assert f"pbem replace GAME {player} --player" in refused(club).legal


def test_two_keys_that_ask_for_one_seat_are_both_refused(club):
    club.new(ana="player", ben="plain", join=False)
    club.join("ana")
    club.key("ana").unlink()
    club.join("ana")
    refusals = club.resolve("--json", status=1).refusals
    assert [refusal.kind for refusal in refusals] == ["ambiguous"] * 2
    assert club.waiting == [("ana", "join")]


def test_draws_rest_on_the_moderators_word_if_a_key_that_gave_a_value_was_replaced(club):
    club.new(ana="player", ben="player", join=False)
    club.join("ben")
    club.resolve()
    pbem("replace", club.path, "ben", "--player", "--why", "that was a throwaway")
    club.key("ben").unlink()
    club.join("ana")
    club.join("ben")
    club.resolve()
    draws = sum(entry["type"] == "draw" for entry in club.game.record)
    assert on_trust(club)[0].startswith(
        f"The draws: the moderator could have chosen {draws}, as a key"
    )
