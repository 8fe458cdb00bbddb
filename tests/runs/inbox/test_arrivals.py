"""What a player last said is what is played, whichever run happens to read it."""

import json
import os
import re
from random import Random

import pytest

from pbem.mail.incoming import read_mail
from pbem.runs.desk import open_desk
from tests import wording
from tests.club import TABLE, Club, order_text, pbem
from tests.mail.clients import gmail
from tests.referee.moves import PASS, bid, sit

PLAYERS = ("ana", "ben", "cy")
KING = "card: king\nspecial: no\nplace: none"


def write(table, player, text, letter=None, *, fresh=False):
    """A mail as the server has it, which has yet to reach orders/. A fresh one is no reply."""
    letter = letter or table.last[player]
    unmarked = {"Subject": re.sub(r" \(#.*", "", letter.subject), "In_Reply_To": None}
    table.wait(seconds=1)
    stamp = f"Received: by mx; {table.now:%d %b %Y %X %z}\r\n".encode()
    return stamp + gmail(letter.raw, f"round: 3\n{text}", **(unmarked if fresh else {}))


def deliver(table, *mails, status=0):
    for raw in mails:
        table.club.drop(raw)
    return table.run(status=status)


def lose_state(table):
    (table.club.folder / "private" / "game.state.json").unlink(missing_ok=True)


def test_a_mail_that_comes_out_of_the_spam_folder_does_not_overtake_its_correction(table):
    table.new()
    first, second = (write(table, "ana", f"power: {n}") for n in (13, 2))
    deliver(table, second)
    deliver(table, first)
    table.bid(ben=9, cy=1)
    assert table.powers["ana"] == [2]


def test_nor_does_one_that_was_sent_between_two_that_say_the_same(table):
    table.new()
    first, between, last = (write(table, "ana", f"power: {n}") for n in (13, 2, 13))
    for mail in (first, last, between):
        deliver(table, mail)
    table.bid(ben=9, cy=1)
    assert table.powers["ana"] == [13]


def test_a_late_absence_does_not_undo_a_return(table):
    table.new()
    away, back = (write(table, "ana", f"away: {until}") for until in ("2026-04-05", "no"))
    deliver(table, back)
    deliver(table, away)
    assert [e["until"] for e in table.club.game.record if e["type"] == "away"] < ["2026"]


def test_on_a_new_machine_no_mail_is_judged_again(table):
    table.new("--option", "veto=off").bid(ana=13, ben=9, cy=1)
    refused = write(table, "ana", "card: king\nspecial: no\nplace: 1 granada")
    deliver(table, refused, status=1)
    data = table.club.path.read_text(encoding="utf-8")
    table.club.path.write_text(data.replace("king: galicia", "king: sevilla"), encoding="utf-8")
    pbem("amend", table.club.path)  # which makes the refused turn legal
    lose_state(table)
    deliver(table, refused)
    assert table.club.waiting == [("ana", "turn")]


def test_the_mails_that_pbem_1_0_0_remembered_stay_remembered(table):
    old = write(table.new(), "ana", "power: 13")
    state = table.club.folder / "private" / "game.state.json"
    with open_desk(table.club.path, None) as desk:
        mails = [desk.tag("mail", read_mail(old).identity)]
    state.write_text(json.dumps(json.loads(state.read_text()) | {"mails": mails}))
    for _ in range(2):
        deliver(table, old, write(table, "ben", "power: 9"))
        assert ("ana", "power") in table.club.waiting
        lose_state(table)


@pytest.mark.parametrize("fresh", [False, True])
@pytest.mark.parametrize("in_orders", [False, True])
def test_a_second_copy_of_a_turn_is_not_played_after_an_undo(table, fresh, in_orders):
    table.new("--option", "veto=off").bid(ana=13, ben=9, cy=1)
    turn, copy = (write(table, "ana", KING, fresh=fresh) for _ in range(2))
    deliver(table, turn)
    table.wait(minutes=1)
    if in_orders:
        table.club.drop(copy)
    pbem("undo", table.club.path)
    table.collect()
    deliver(table, *[copy] * (not in_orders), status=None)
    assert table.club.waiting == [("ana", "turn")]
    deliver(table, write(table, "ana", KING, fresh=fresh))
    assert table.club.waiting == [("ben", "turn")]


def test_nor_is_a_file_that_was_saved_before_it(club, tmp_path):
    bid(sit(club, "veto=off"))
    club.send("ana", card="king", **PASS)
    club.resolve()
    club.send("ana", card="king", **PASS)
    elsewhere = tmp_path / "copy.txt"
    elsewhere.write_text(order_text("ana", 3, {"card": "king", **PASS}))
    os.utime(elsewhere, (elsewhere.stat().st_mtime - 60,) * 2)
    pbem("undo", club.path)
    club.resolve()
    assert wording.ASKED_AGAIN in pbem("resolve", club.path, elsewhere, status=1).said
    assert club.waiting == [("ana", "turn")]


def test_a_stand_in_gives_way_to_an_order_that_lies_in_the_inbox(table):
    table.new().bid(ben=9, cy=1)
    table.order("ana", power=2)
    pbem("stand-in", table.club.path, "ana")
    table.collect()
    assert table.powers["ana"] == [2]
    assert all(entry["type"] != "stand-in" for entry in table.club.game.record)
    assert table.fresh["ana"].read_powers == ["2"]


def test_a_shared_inbox_leaves_alone_an_order_that_either_game_could_take(club):
    winter = Club(club.folder, "winter.yaml")
    winter.new(ana="plain", dee="plain")
    club.new(position=TABLE)
    ana, _ = club.send("ana", power=13), club.send("ben", power=9)
    assert club.resolve("--json").json["left_alone"] == [str(ana)]
    assert club.waiting == [("ana", "power"), ("cy", "power")]
    own = club.folder / "own"
    own.mkdir()
    ana.rename(own / ana.name)
    pbem("resolve", club.path, own)
    assert club.waiting == [("cy", "power")]
    assert "game: winter" in max(club.folder.glob("reports/winter.*.md")).read_text(
        encoding="utf-8"
    )


class Model:
    """What each player last meant, knowing only the mails' times and what they answer."""

    def __init__(self):
        self.arrived = []  # (time, player, card, asking) of each mail that has reached a run
        self.asking = 0  # how often the bids have been taken back
        self.played = None

    def run(self, mails):
        self.arrived = self.arrived + mails
        meant = {p: [card] for _, p, card, asking in sorted(self.arrived) if asking == self.asking}
        if self.played is None and len(meant) == len(PLAYERS):
            self.played = meant


@pytest.mark.parametrize("seed", range(int(os.environ.get("PBEM_TEST_SEEDS", 4))))
def test_what_is_played_is_always_the_latest_that_had_arrived(table, seed):
    rng, club, model = Random(seed), table.new().club, Model()
    asked = {player: [table.last[player]] for player in PLAYERS}  # the letter of each asking
    written, in_orders, copy, reveals = [], [], None, 0

    def run():
        club.resolve(status=None)
        model.run([meaning for meaning, _ in in_orders])
        in_orders.clear()

    def fetch(mails):
        in_orders.extend(mails)
        for _, raw in mails:
            club.drop(raw)

    while reveals < 2:
        for _ in range(rng.randrange(6)):
            player, card, fresh = rng.choice(PLAYERS), rng.choice([1, 2, 3, 13]), rng.random() < 0.3
            asking = model.asking if fresh or rng.random() < 0.8 else rng.randint(0, model.asking)
            raw = write(table, player, f"power: {card}", asked[player][asking], fresh=fresh)
            written.append(((table.now, player, card, asking), raw))
        # Some are delayed and some come twice; at times all are fetched again.
        fetch(rng.sample(written, len(written) if rng.random() < 0.1 else min(len(written), 3)))
        event = rng.choice(["run", "run", "run", "lose state", "keep a copy", "go back"])
        if event == "lose state":
            lose_state(table)
        elif event == "keep a copy":
            copy = club.path.read_bytes(), model.arrived, model.played
        elif event == "go back" and copy:
            club.path.write_bytes(copy[0])
            (club.folder / "private" / "game.backup.yaml").unlink()
            _, model.arrived, model.played = copy
        run()
        table.wait(seconds=1)
        standing = club.game.position["players"]["ana"]
        assert (table.powers if "power" in standing else None) == model.played
        if model.played and rng.random() < 0.6:
            fetch(rng.sample(written, 2))
            for letter in club.folder.glob("outbox/*.eml"):
                letter.unlink()
            pbem("undo", club.path, "--force")
            in_orders.clear()
            table.collect()
            for player in PLAYERS:
                asked[player].append(table.fresh[player])
            model.asking, model.played, copy, reveals = model.asking + 1, None, None, reveals + 1
    pbem("verify", club.path)


def test_a_quote_is_known_even_if_its_file_is_read_before_the_mail_that_it_quotes(table):
    table.new()
    texts = "power: 3", "power: 8", "Is it my go?\n\n~~ earlier ~~\nround: 3\npower: 3"
    for name, text in zip("cba", texts, strict=True):
        table.wait(seconds=1)
        stamp = f"Received: by mx; {table.now:%d %b %Y %X %z}\r\n".encode()
        table.club.drop(stamp + table.reply("ana", text), f"{name}.eml")
    table.run(status=1)
    table.bid(ben=9, cy=1)
    assert table.powers["ana"] == [8]
