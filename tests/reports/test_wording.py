"""The wording of each kind of letter, and of what the moderator is told. No game here draws."""

import re
from pathlib import Path

from tests.club import FIRST_TILE, TABLE, order_text, pbem
from tests.golden import golden
from tests.referee.moves import PASS, hand_over

GOLDEN = Path(__file__).parent / "golden"
# Passwords, heads, fingerprints, and the tokens of held orders and proposals.
_RANDOM = re.compile(
    r"(?<=\[game )\w+(?=\])|\b[0-9a-f]{16}\b|\b[0-9a-f]{4}(?:-[0-9a-f]{4}){4}\b"
    r"|(?<=\d[hy])\w{8}(?=\))"
)
# What a letter may be or tell. Each holds for some letter here, so rewording blinds none.
TRAITS = (
    *("refuses", "reminds", "ends_the_game", "has_board", "has_guide", "is_the_last_today"),
    *("tells_of_a_repeat", "tells_of_a_dropped_choice", "tells_of_a_stand_in"),
    *("tells_of_an_undo", "tells_of_a_new_moderator", "proposes"),
)


def masked(text):
    return _RANDOM.sub(lambda found: re.sub(r"\w", "#", found[0]), text)


def hold(name, letter, *traits):
    """Hold the letter to its golden file, and `Letter` to finding these traits and no other."""
    golden(GOLDEN / f"{name}.txt", masked(f"Subject: {letter.subject}\n\n{letter.text}"))
    assert {trait for trait in TRAITS if getattr(letter, trait)} == set(traits)


def answer_to(table, player, text, status=0):
    table.post(table.reply(player, text))
    table.run(status=status)
    return table.fresh[player]


def test_the_letters_of_a_plain_seat(table):
    hold("invitation", table.new().fresh["ana"], "has_board", "has_guide")
    hold("receipt", answer_to(table, "ana", "Hello,\n\nround: 3\npower: 13, 9\nsay: Good luck!"))
    hold("repeat", answer_to(table, "ana", "round: 3\npower: 13, 9"), "tells_of_a_repeat")
    hold("refusal", answer_to(table, "ben", "round: 3\npower: 7", 1), "refuses", "has_board")
    hold("no-order", answer_to(table, "ben", "Thanks!", 1))
    hold("help", answer_to(table, "ben", "help"), "has_guide")
    table.order("ben", power=9, card="king", **PASS)
    table.bid(cy=1)
    hold("turn", table.fresh["ana"], "has_board")
    words = "King to Aragon, 2 in the Castillo. What do you reckon?"
    hold("proposal", answer_to(table, "ana", words, 1), "has_board", "proposes")
    hold("status", answer_to(table, "cy", "status"), "has_board")
    table.order("ana", card="king", special="aragon", place="2 castillo")
    table.run()
    hold("dropped-choice", table.fresh["ben"], "has_board", "tells_of_a_dropped_choice")
    pbem("undo", table.club.path, "--why", "a slip")
    table.collect()
    hold("undo", table.fresh["ben"], "has_board", "tells_of_an_undo")
    pbem("end", table.club.path, "--why", "summer")
    table.collect()
    hold("game-over", table.fresh["ana"], "has_board", "ends_the_game")


def test_the_letters_of_a_seat_with_a_key(table):
    table.new(ana="player", ben="plain", cy="plain")
    hold("invitation-to-join", table.fresh["ana"], "has_guide")
    table.join("ana")
    table.run()
    hold("sealed-bid", table.fresh["ana"], "has_board")


def test_the_letters_of_a_missed_deadline(table):
    table.new("--option", "deadline=48h", "--option", "missed=stand-in")
    table.order("ana", power=13)
    table.run()
    table.wait(hours=48)
    table.run()
    hold("reminder", table.fresh["cy"], "has_board", "reminds")
    # ben has yet to bid, so the stand-in's cards are still secret.
    pbem("stand-in", table.club.path, "cy")
    table.collect()
    hold("stand-in", table.fresh["cy"], "has_board", "tells_of_a_stand_in")


def test_the_last_reply_of_a_day(table):
    table.new()
    for _ in range(20):
        letter = answer_to(table, "ana", "Thanks!", 1)
    hold("last-today", letter, "is_the_last_today")


def test_the_letter_of_a_turn_of_el_caballero(table):
    table.new("--rules", "el-caballero", position=FIRST_TILE).bid(ana=13, ben=9, cy=1)
    hold("turn-el-caballero", table.fresh["ana"], "has_board")


def test_the_letter_of_a_new_moderator(table):
    hand_over(table.new().club)
    table.collect()
    hold("new-moderator", table.fresh["ana"], "has_board", "has_guide", "tells_of_a_new_moderator")


def test_the_note_for_a_seat_with_no_address(club):
    club.new(position=TABLE)
    club.send("ana", power=7)
    club.resolve(status=1)
    (note,) = club.folder.glob("outbox/*.ana.txt")
    golden(GOLDEN / "note.txt", masked(note.read_text(encoding="utf-8")))


def test_what_the_moderator_is_told(club, monkeypatch):
    monkeypatch.setenv("PBEM_NOW", "2027-01-05T18:00Z")
    club.new("--option", "deadline=48h", position=TABLE, ana="plain", ben="player", cy="plain")
    told = []

    def run(command, *words):
        ran = pbem(command, "game.yaml", *words, status=None)
        call = " ".join(("pbem", command, "game.yaml", *words))
        told.append(f"$ {call}\n{ran.out}{ran.err}[status {ran.status}]\n")

    def resolve(*flags, **files):
        for name, text in files.items():
            club.drop(text, f"{name}.txt")
        run("resolve", "orders", *flags)

    resolve(
        empty="Hello all!",
        nameless="round: 3\npower: 9",
        no_round="player: ana\npower: 9",
        old_round=order_text("ana", 2, {"power": 9}),
        secret=order_text("ana", 3, {"power": 7}),
        stranger=order_text("dee", 3, {"power": 9}),
        twice=order_text("ana", 3, {"power": 9}) + "power: 8",
        unknown_key=order_text("ana", 3, {"powr": 9}),
        unsealed=order_text("ben", 3, {"power": 9}),
    )
    resolve(one=order_text("ana", 3, {"power": 1}), other=order_text("ana", 3, {"power": 2}))
    resolve(ana=order_text("ana", 3, {"power": 13}) + "\nSee you on Friday")
    resolve(again=order_text("ana", 3, {"power": 13}), theirs="game: cup\nplayer: ana\nsay: hi")
    (club.orders / "theirs.txt").unlink()
    monkeypatch.setenv("PBEM_NOW", "2027-01-08T18:00Z")
    resolve()
    bens = club.sealed("ben", order_text("ben", 3, {"power": 9, "card": "king", **PASS}))
    resolve("--dry-run", ben=bens, cy=order_text("cy", 3, {"power": 1}))
    resolve()
    turn = {"card": "king", "special": "aragon", "place": "2 castillo"}
    resolve(slip=order_text("ana", 3, turn | {"special": "aragn"}))
    club.drop(order_text("ana", 3, turn), "turn.txt")
    run("check", "orders/turn.txt")
    resolve()
    run("undo", "--why", "a slip")
    run("verify")
    golden(GOLDEN / "moderator.txt", masked("\n".join(told).replace("\\", "/")))
