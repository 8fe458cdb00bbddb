"""Previews, undos and resignations by mail, and the buttons of letters."""

import pytest

from tests.club import TABLE, pbem
from tests.mail.clients import gmail
from tests.referee.moves import of

# The fives are Aragón, where cy leads, País Vasco and Valencia. With the king in Galicia, ana can
# place in País Vasco, and takes its 5 points if she does so before she scores.
TURN = "card: score-fives\nplace: 1 pais-vasco\nspecial: yes"


@pytest.fixture
def turn(table):
    """It is ana's turn, and the referee has an address, so that letters have buttons."""
    table.with_buttons().new("--option", "veto=off").bid(ana=13, ben=9, cy=1)
    return table


def answer(table, player, text, status=0):
    return table.answer(player, text, status)


@pytest.mark.parametrize("text", [f"preview\n{TURN}", f"{TURN}\nPreview"])
def test_a_preview_plays_nothing_and_its_button_plays_the_move(turn, text):
    before = turn.club.game.record
    letter = answer(turn, "ana", text)
    assert turn.club.game.record == before
    assert list(turn.fresh) == ["ana"]
    assert "ana +5" in letter.said
    assert letter.has_board
    turn.press("ana", "Send this move", line_break="")
    assert of(turn.club, "score") == {"ana": 5, "ben": 0, "cy": 7}


def test_a_preview_shows_nothing_of_a_choice_that_is_held(turn):
    answer(turn, "ben", "card: king\nspecial: granada\nplace: none")
    letter = answer(turn, "ana", f"preview\n{TURN}")
    assert letter.turns_told == ["ana"]


def test_a_preview_of_a_secret_choice_holds_nothing(table):
    answer(table.new(), "ana", "preview\npower: 13")
    assert not table.club.game.data["held"]


def test_an_illegal_preview_is_told_why_and_is_no_refused_order(turn):
    letter = answer(turn, "ana", "preview\ncard: king\nspecial: no\nplace: 1 granada")
    assert "place: 1 granada # <-- this line" in letter.said


def test_a_refusal_hands_back_the_lines_with_the_faulty_one_marked(turn):
    letter = answer(turn, "ana", "Hi!\n\ncard: king\nspecial: no\nplace: 1 granada", status=1)
    assert "card: king\nspecial: no\nplace: 1 granada  # <-- this line\n" in letter.text
    assert letter.has_board


def test_undo_takes_back_the_move_of_its_receipt_and_only_that(turn):
    start = turn.club.game.position
    receipt = answer(turn, "ana", TURN)
    assert answer(turn, "ana", "undo").asks_for == ["card", "special", "place"]
    assert turn.club.game.position == start
    assert turn.fresh["ben"].tells_of_an_undo
    answer(turn, "ana", "card: king\nspecial: no\nplace: none")
    turn.post(gmail(receipt.raw, "undo"))
    turn.run()
    assert turn.entries.count("undo") == 1
    pbem("verify", turn.club.path)


@pytest.mark.parametrize("in_one_run", [False, True])
def test_undo_comes_too_late_once_another_has_moved(turn, in_one_run):
    receipt = answer(turn, "ana", TURN)
    turn.order("ben", card="king", special="no", place="none")
    if not in_one_run:
        turn.run()
    turn.post(gmail(receipt.raw, "undo"))
    turn.run()
    assert "undo" not in turn.entries
    assert turn.club.waiting == [("cy", "turn")]


def test_undo_takes_back_no_reveal_and_nobody_elses_move(turn):
    answer(turn, "cy", "undo")
    answer(turn, "ana", TURN)
    answer(turn, "ben", "undo")
    assert "undo" not in turn.entries


def test_resigning_needs_a_confirmation_and_then_the_bot_plays_and_all_are_told(turn):
    assert answer(turn, "ana", "resign confirm").proposes
    assert "replace" not in turn.entries
    turn.press("ana", "Yes, I resign")
    assert turn.club.game.seats["ana"] == {"name": "ana", "bot": True}
    assert turn.club.waiting[0][0] != "ana"
    assert list(turn.fresh) == ["ana", "ben", "cy"]
    assert "ana resigned" in turn.fresh["cy"].said
    pbem("verify", turn.club.path)


@pytest.mark.parametrize("word", ["undo", "resign"])
def test_a_seat_with_a_key_can_neither_undo_nor_resign(table, word):
    table.new(ana="player", ben="plain", cy="plain").join("ana")
    table.run()
    before = table.club.game.record
    for text in (word, "resign confirm"):
        answer(table, "ana", text)
    assert table.club.game.record == before


@pytest.mark.parametrize("line_break", ["\r\n", ""])
def test_each_power_card_and_each_disk_has_a_button_that_needs_no_line_breaks(turn, line_break):
    for player, card in (("ana", 1), ("ben", 3), ("cy", 5)):
        turn.order(player, card=card, special="no", place="none")
    turn.run()
    assert len(turn.last["ana"].buttons) == 9  # the court, and each region but the king's
    for player in ("ana", "ben"):
        turn.press(player, "Valencia", line_break)
    assert turn.club.game.position["board"]["valencia"] == {"ana": 1, "ben": 1}
    assert len(turn.last["ana"].buttons) == len(of(turn.club, "hand")["ana"])


def test_mail_that_is_put_back_into_an_older_copy_undoes_and_moves_as_it_did(turn):
    club, older = turn.club, turn.club.path.read_bytes()
    mails = []
    for text in (TURN, "undo", TURN.replace("1 pais", "2 pais")):
        mails.append(turn.reply("ana", text))
        turn.post(mails[-1])
        turn.run()
    position, played = club.game.position, turn.entries
    for path in (club.path, *club.folder.glob("private/**/*backup.yaml")):
        path.write_bytes(older)
    turn.post(*mails)
    turn.run()
    assert (club.game.position, turn.entries) == (position, played)


def test_the_question_whether_to_resign_hides_no_refusal(turn):
    turn.post(turn.reply("ana", "card: 9"), turn.reply("ana", "resign"))
    turn.run(status=1)
    assert turn.fresh["ana"].refuses
    assert "Yes, I resign" in turn.fresh["ana"].buttons


@pytest.mark.parametrize("line_break", ["\r\n", ""])
def test_the_button_that_mends_a_preview_asks_for_a_preview_again(turn, line_break):
    answer(turn, "ana", f"preview\n{TURN.replace('pais-vasco', 'granada')}")
    turn.press("ana", "Mend it", line_break)  # `run` fails if an order is refused
    assert turn.club.waiting == [("ana", "turn")]


def test_a_password_is_kept_out_of_words_for_the_moderator(table):
    password = table.new().last["ana"].password
    table.post(table.reply("ana", f"moderator: what is {password.upper()} for?"))
    said = table.run().said
    assert "what is ... for?" in said


@pytest.fixture
def veto(table):
    """It is ben's turn, and ana and cy hold a veto each."""
    table.new(position=TABLE.replace("cy: {home", "cy: {vetoes: [2], home"))
    table.bid(ana=13, ben=9, cy=1)
    answer(table, "ana", "card: veto\nspecial: yes\nplace: none")
    return table


def test_ok_to_a_receipt_allows_nothing_and_yes_to_a_preview_plays_what_it_showed(veto):
    answer(veto, "ben", "card: king\nspecial: aragon\nplace: none")
    answer(veto, "ana", "veto")
    answer(veto, "ana", "OK, thanks", status=1)
    answer(veto, "cy", "preview\nveto")
    assert veto.club.waiting == [("cy", "veto")]
    answer(veto, "cy", "Yes")
    assert veto.club.game.position["king"] == "galicia"


def test_no_to_one_announced_action_does_not_allow_the_next_players(veto):
    answer(veto, "ben", "card: king\nspecial: aragon\nplace: none")
    for player in ("ana", "cy"):
        answer(veto, player, "veto: no")
    assert veto.club.game.position["king"] == "aragon"
    answer(veto, "cy", "card: 3\nspecial: yes\nplace: none")
    assert veto.club.waiting == [("ana", "veto")]


def test_a_placing_that_was_sent_before_a_whole_turn_is_not_played_after_it(veto):
    answer(veto, "ben", "place: 1 castillo")
    answer(veto, "ben", "card: king\nspecial: aragon\nplace: 2 valencia")
    answer(veto, "ana", "veto")
    answer(veto, "cy", "allow")
    assert veto.club.waiting == [("ben", "place")]


def test_a_refused_undo_says_what_bars_it(table):
    table.new("--option", "veto=off").bid(ana=13, ben=9, cy=1)
    assert "revealed" in answer(table, "ana", "undo").opening
    answer(table, "ana", TURN)
    assert "made by ana" in answer(table, "cy", "undo").opening
    answer(table, "ana", "undo")
    assert "moderator takes" not in table.fresh["ben"].said


def test_a_letter_does_not_ask_for_what_is_held_already(turn):
    assert "`next-power`" not in answer(turn, "ana", f"{TURN}\nnext-power: 9").said
    assert "`next-power`" in turn.fresh["ben"].said


def test_a_preview_that_is_asked_for_in_a_sentence_plays_nothing_and_nor_does_a_wordy_yes(turn):
    before = turn.club.game.record
    assert answer(turn, "ana", f"Could I see a preview first, please?\n{TURN}", 1).proposes
    assert answer(turn, "ana", "That looks good. Yes, or maybe not", 1).proposes
    assert turn.club.game.record == before
