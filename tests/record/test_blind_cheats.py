"""A moderator of a blind game who has their key, the mailbox and every file, and signs anything."""

import base64
import shutil

import pytest

from pbem.engine import Choice
from pbem.engine.errors import Unusable
from pbem.games import bots
from pbem.record.entries import entry_hash
from pbem.record.verify import verify
from pbem.referee import referee as refereeing
from pbem.referee.held import to_reveal
from pbem.referee.referee import Referee
from pbem.runs.clock import now
from pbem.seals.canonical import SealError
from pbem.seals.envelopes import Sealed, enclose
from pbem.seals.keys import fingerprint
from pbem.storage import gamefile
from pbem.storage.keyring import home, read_key, recall_blind
from pbem.web.page.blind_steps import call_to_open, open_choice
from tests.club import pbem
from tests.referee.blind import (
    envelope_in,
    envelope_of,
    fixed,
    moderators_key,
    sealed_by,
    sit_blind,
    try_open,
    try_seal,
)
from tests.referee.moves import on_trust

TIME = "2100-01-01T00:00:00Z"


class Cheat(Referee):
    """A referee who proves nothing. It has read every opening, and has yet to play the move."""

    def __init__(self, club, openings=("ana", "ben")):
        super().__init__(club.game, moderators_key(), now(), bots.answer)
        self.club, self.commit = club, self.replay.index.commit
        self.openings = [envelope_in(try_open(club, player, status=0).out) for player in openings]
        self.read(self.openings)

    def read(self, openings):
        for opening in openings:
            self.held.add(opening, opening.open(self.key))

    def enter(self, *entry, **how):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(refereeing, "prove", lambda replay, entry: None)
            super().enter(*entry, **how)

    def unanswered(self):
        return []

    def bid(self, player, by, card):
        return self.seal_for(player, by, [Choice(3, "power", [card])])[0]

    def announce(self, player, key):
        self.enter({"type": "stand-in", "player": player, "key": key, "why": ""})

    def fallback(self, player):
        return self.held.with_commitment(player, self.commit["fallbacks"][player])

    def reveal(self, **swapped):
        seats = self.commit["commitments"]
        honest = {seat: to_reveal(self.replay, self.held, self.commit, seat) for seat in seats}
        self.enter({"type": "move"}, list((honest | swapped).values()))

    def fix_again(self, **changes):
        """Another `commit` entry, in which the moderator bids 1."""
        commitments = self.commit["commitments"] | {"cy": self.bid("cy", "plain", 1).commitment}
        entry = {name: self.commit[name] for name in ("type", "round", "key", "fallbacks")}
        self.enter(entry | {"commitments": commitments} | changes)

    def rewind(self):
        """Go back to just before the `commit` entry, keeping all that is held."""
        game = self.before
        game = game._replace(data=game.data | {"record": game.record[:-1]})
        Referee.__init__(self, game, self.key, self.now, bots.answer)
        self.read(self.openings)

    def publish(self):
        self.club.path.write_text(gamefile.to_text(self.game().data), encoding="utf-8")

    def faults(self):
        return [(problem.path, problem.message) for problem in verify(self.game()).problems]


def test_before_the_commit_no_file_gives_a_bid_away_even_to_trying_every_card(club):
    sit_blind(club)
    for player in ("ana", "ben"):
        pbem("address", club.path, player, f"{player}@example.org")
    club.bid(ana=13, ben=12)
    key, game = moderators_key(), club.game
    files = [*club.files().values(), *(p.read_bytes() for p in home().rglob("*") if p.is_file())]
    everything = b"".join(files)
    for player, card in {"ana": 13, "ben": 12}.items():
        order = envelope_of(club, player)
        with pytest.raises(SealError):
            order.open(key)
        (secret,) = order.open(read_key(club.key(player)))
        assert secret.salt.encode() not in everything
        assert f"power {card}".encode() not in everything

        def guessed(salts, order=order, player=player):
            tries = (Sealed(3, "power", [n], "", salt) for n in range(1, 14) for salt in salts)
            fits = order.header["commitments"]
            return [one.value for one in tries if one.commitment(game.id, player) in fits]

        seen = {word[n : n + 22] for word in readable(order) for n in range(len(word))}
        assert guessed(seen | {"", "A" * 22}) == []
        assert guessed([secret.salt]) == [[card]]


def readable(order):
    """All that a blind order shows, in base64, wherever a salt might have been left."""
    raw = base64.b64decode(order.box + "==")
    shifted = (base64.b64encode(raw[start:]).decode() for start in range(3))
    return [*shifted, order.signature, str(order.header)]


def test_every_bid_makes_a_box_of_the_same_size_and_a_fresh_commitment(club):
    sit_blind(club)
    bids = 1, 1, "13, 12, 11, 10, 9, 8, 5, 4, 3, 2, 1"
    orders = [envelope_in(try_seal(club, "ana", power=bid, status=0).out) for bid in bids]
    assert len({len(order.box) for order in orders}) == 1
    assert len({order.header["commitments"][0] for order in orders}) == 3


def changes_their_own_bid(cheat):
    cheat.reveal(cy=cheat.bid("cy", "plain", 1))


def stands_in_for_themselves(cheat):
    cheat.announce("cy", "power")
    cheat.reveal(cy=cheat.bid("cy", "stand-in", 1))


def gives_themselves_a_fallback(cheat):
    cheat.announce("cy", "open")
    cheat.reveal(cy=cheat.bid("cy", "fallback", 1))


def chooses_a_stand_ins_bid(cheat):
    cheat.announce("ana", "power")
    cheat.reveal(ana=cheat.bid("ana", "stand-in", 1))


def chooses_a_new_fallback(cheat):
    cheat.announce("ana", "open")
    cheat.reveal(ana=cheat.bid("ana", "fallback", 1))


def plays_a_fallback_quietly(cheat):
    cheat.reveal(ana=cheat.fallback("ana"))


def fixes_the_choices_again(cheat):
    cheat.fix_again()


def amends(cheat):
    game = cheat.before
    cheat.enter(
        {"type": "amend", "why": "", "options": game.data["options"], "position": game.position}
    )


def replaces_a_player(cheat):
    cheat.enter(
        {"type": "replace", "player": "ana", "seat": {"name": "ana", "bot": True}, "why": ""}
    )


def undoes_quietly(cheat):
    cheat.enter({"type": "undo", "steps": [cheat.commit["step"]], "exposed": [], "why": ""})


def hands_over_quietly(cheat):
    seats = [*cheat.before.data["players"][:2], {"name": "cy", "key": None}]
    chain, key = cheat.before.record[0]["chain"], cheat.key.public
    cheat.enter({"type": "continue", "why": "", "moderator": key, "players": seats, "chain": chain})


def reuses_commitments_after_an_undo(cheat):
    steps = [cheat.commit["step"]]
    cheat.enter({"type": "undo", "steps": steps, "exposed": steps, "why": ""})
    cheat.fix_again()


def leaves_out_the_commit(cheat):
    cheat.rewind()
    cheat.reveal(cy=cheat.bid("cy", "plain", 1))


def rewrites_the_commit(cheat):
    cheat.rewind()
    mine = cheat.bid("cy", "plain", 1)
    cheat.fix_again(commitments=cheat.commit["commitments"] | {"cy": mine.commitment})
    cheat.reveal(cy=mine)


def leaves_themselves_out_of_the_commit(cheat):
    cheat.rewind()
    cheat.fix_again(commitments={p: cheat.commit["commitments"][p] for p in ("ana", "ben")})


def fixes_two_bids_of_their_own(cheat):
    cheat.rewind()
    second = cheat.bid("cy", "fallback", 2).commitment
    cheat.fix_again(fallbacks=cheat.commit["fallbacks"] | {"cy": second})


def fixes_no_fallback(cheat):
    cheat.rewind()
    cheat.fix_again(fallbacks={})


def plays_stand_ins_with_no_commit(cheat):
    cheat.rewind()
    bids = {"cy": cheat.bid("cy", "plain", 1)}
    for player in ("ana", "ben"):
        cheat.announce(player, "power")
        bids[player] = cheat.bid(player, "stand-in", 2)
    cheat.reveal(**bids)


def fixes_choices_when_none_is_blind(cheat):
    cheat.reveal()
    cheat.fix_again()


def plays_a_turn_as_a_fallback(cheat):
    cheat.reveal()
    turn = cheat.ask_bot(cheat.replay.question_for("ana"))
    cheat.enter({"type": "move"}, cheat.seal_for("ana", "fallback", [turn]))


def leaves_the_commit_unsigned(cheat):
    cheat.rewind()
    cheat.fix_again()
    previous, entry = cheat.replay.record[-2:]
    entry["signature"] = cheat.commit["signature"]
    entry["hash"] = entry_hash(entry, previous["hash"])


def makes_the_bids_open(cheat):
    cheat.rewind()
    options, position = cheat.before.data["options"] | {"power": "open"}, cheat.before.position
    cheat.enter({"type": "amend", "why": "", "options": options, "position": position})


def makes_a_seat_plain(cheat):
    cheat.rewind()
    cheat.enter({"type": "replace", "player": "ana", "seat": {"name": "ana"}, "why": ""})


CHEATS = {
    changes_their_own_bid: "another choice for cy",
    stands_in_for_themselves: "another choice for cy",
    gives_themselves_a_fallback: "another choice for cy",
    chooses_a_stand_ins_bid: "ana did not open",
    chooses_a_new_fallback: "another choice for ana",
    plays_a_fallback_quietly: "never announced",
    fixes_the_choices_again: "for a second time",
    amends: "are being opened",
    replaces_a_player: "are being opened",
    undoes_quietly: "what the undo exposed",
    hands_over_quietly: "what the new moderator exposed",
    reuses_commitments_after_an_undo: "an earlier step fixed",
    leaves_out_the_commit: "for another history",
    rewrites_the_commit: "for another history",
    leaves_themselves_out_of_the_commit: "does not cover",
    fixes_two_bids_of_their_own: "has one for a seat that must open",
    fixes_no_fallback: "lacks a fallback",
    plays_stand_ins_with_no_commit: "no step has fixed",
    fixes_choices_when_none_is_blind: "when no blind question is open",
    plays_a_turn_as_a_fallback: "where no blind question is open",
    leaves_the_commit_unsigned: "false signature",
    makes_the_bids_open: "which choices are blind",
    makes_a_seat_plain: "a plain seat",
}


def test_after_the_openings_verify_refuses_each_cheat_at_its_own_step(club):
    honest = Cheat(fixed(club))
    honest.reveal()
    assert honest.faults() == []
    for trick, fault in CHEATS.items():
        cheat = Cheat(club, ())
        cheat.openings = honest.openings
        cheat.read(cheat.openings)
        trick(cheat)
        ((path, message),) = cheat.faults()
        assert (path, fault in message) == (("record", cheat.replay.step), True), message


def test_a_suppressed_opening_is_listed_by_verify_and_named_to_its_sender(club):
    cheat = Cheat(fixed(club))
    cheat.announce("ana", "open")
    cheat.reveal(ana=cheat.fallback("ana"))
    cheat.publish()
    assert sealed_by(club)["ana"] == "fallback"
    assert sum("ana" in line and "fallback" in line for line in on_trust(club)) == 2
    assert "passed it over" in try_seal(club, "ana", say="odd", status=0).said


def test_a_question_that_is_reopened_on_the_record_is_named_by_verify(club):
    step = Cheat(fixed(club)).commit["step"]
    pbem("undo", club.path, "--force")
    assert any(f"Exposed: the blind choices of step {step}" in line for line in on_trust(club))


def test_a_question_that_is_reopened_off_the_record_is_refused_and_then_named(club):
    cheat = Cheat(fixed(club))
    cheat.rewind()
    cheat.publish()
    assert cheat.faults() == []
    assert try_seal(club, "ana", power=13, status=3).out == ""
    trust = "--trust", fingerprint(cheat.key.public)
    assert (
        "opened a power for round 3 before"
        in try_seal(club, "ana", *trust, power=13, status=0).said
    )


def test_there_is_no_second_opening_under_another_entry_unless_the_device_has_forgotten(club):
    cheat = Cheat(fixed(club))
    cheat.rewind()
    cheat.fix_again()
    cheat.publish()
    assert cheat.faults() == []
    assert try_open(club, "ana", status=3).out == ""
    trust = "--trust", fingerprint(cheat.key.public)
    assert "already opened" in try_open(club, "ana", *trust, status=3).said
    shutil.rmtree(home() / "seen")
    assert "does not remember" in try_open(club, "ana", status=0).said


def test_an_order_that_was_sent_twice_is_not_opened_twice(club):
    first = envelope_in(try_seal(sit_blind(club), "ana", power=13, status=0).out)
    club.bid(ana=13, ben=12, cy=11)
    cheat = Cheat(club)
    cheat.rewind()
    cheat.held.add_blind(first)
    cheat.fix_again(
        commitments=cheat.commit["commitments"] | {"ana": first.header["commitments"][0]}
    )
    call, memory = call_to_open(cheat.game(), "ana"), recall_blind(club.game.id)
    with pytest.raises(Unusable, match="already opened"):
        open_choice(read_key(club.key("ana")), cheat.key.public, call, memory, TIME)


def test_a_player_opens_no_box_that_the_moderator_made_for_their_key(club):
    call, key = call_to_open(fixed(club).game, "ana"), read_key(club.key("ana"))
    moderator = moderators_key()
    (sealed,) = envelope_of(club, "ana").open(key)
    forged = enclose(moderator, key.public, call["header"], [sealed], 128)
    with pytest.raises(Unusable, match="did not seal"):
        open_choice(key, moderator.public, call | forged._asdict(), [], TIME)


@pytest.mark.parametrize("change", [{"format": 1}, {"options": {"power": "open"}}])
def test_a_signed_file_that_hides_its_blindness_gets_no_bid(club, change):
    game = sit_blind(club).game
    game = game._replace(data=game.data | change).signed_by(moderators_key())
    club.path.write_text(gamefile.to_text(game.data), encoding="utf-8")
    assert try_seal(club, "ana", power=13, status=3).out == ""
