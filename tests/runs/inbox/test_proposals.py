"""What is not exact is shown to its player, and counts only once they agree."""

import pytest

from tests.club import pbem
from tests.runs.inbox.test_mails import with_file

SENTENCES = "Here's an idea. King to Aragon, 3 in Valencia, 2 in the Castillo. What do you reckon?"
BANNER = "Did my correction arrive?\n\n~~ Doorgestuurd ~~\npower: 3"


@pytest.fixture
def bidding(table):
    return table.with_buttons().new("--option", "veto=off")


@pytest.fixture
def turn(bidding):
    bidding.bid(ana=13, ben=9, cy=1)
    return bidding


def bid_of_ana(table):
    table.bid(ben=4, cy=2)
    return table.powers.get("ana")


@pytest.mark.parametrize(
    "text",
    [
        *("Pub on Thursday? I can do 8.", "+1", "Thanks! <3", BANNER),
        "9\n\nSorry, that was meant for the other game!",
        *("# for the other game\n9", "power: 9 #no wait"),
    ],
)
def test_chat_with_a_number_in_it_does_not_replace_a_bid(bidding, text):
    bidding.answer("ana", "13", 0)
    bidding.answer("ana", text, 1)
    assert bid_of_ana(bidding) == [13]


@pytest.mark.parametrize(
    "text",
    [
        SENTENCES,
        "card: 3\nspecial: yes\nplace: 3 castillo\n\nMy guys go in first of course.",
        "Ich nehme die Fünferwertung, setze 2 nach Valencia und werte Valencia.",
    ],
)
def test_a_turn_with_a_sentence_in_it_is_not_played(turn, text):
    turn.answer("ana", text, 1)
    assert turn.club.waiting == [("ana", "turn")]


def test_nor_is_a_disk_in_a_joke(turn):
    for player, card in (("ana", 1), ("ben", 3), ("cy", 5)):
        turn.order(player, card=card, special="no", place="none")
    turn.run()
    assert turn.answer("ana", "Guess where I am. Valencia!", 1).proposes
    assert ("ana", "disk") in turn.club.waiting


def test_a_proposal_shows_the_order_the_board_and_the_words_that_were_not_used(turn):
    turn.post(turn.reply("ana", SENTENCES))
    assert [refusal.kind for refusal in turn.refusals()] == ["ambiguous"]
    letter = turn.fresh["ana"]
    assert list(turn.fresh) == ["ana"]
    assert (letter.proposes, letter.has_board, letter.asks) == (True, True, True)
    for words in ("Nothing is played yet", "special aragon", "What do you reckon?"):
        assert words in letter.said
    assert "moves the king from Galicia to Aragón" in letter.said.partition("special aragon")[0]


@pytest.mark.parametrize("how", ["Yes", "ja bitte\nAna", "\r\n", ""])
def test_a_yes_or_its_button_plays_it(turn, how):
    turn.answer("ana", SENTENCES, 1)
    turn.answer("ana", how, 0) if how.strip() else turn.press("ana", "Yes, play it", how)
    position = turn.club.game.position
    assert (position["king"], position["board"]["valencia"]) == ("aragon", {"ana": 3})
    pbem("verify", turn.club.path)


def test_after_a_no_or_a_newer_order_a_yes_plays_nothing(bidding):
    for between in ("no", "power: 13"):
        proposal = bidding.answer("ana", "I will play 8", 1)
        bidding.answer("ana", between, 0)
        bidding.last["ana"] = proposal
        assert bidding.answer("ana", "yes", 1).refuses
    assert bid_of_ana(bidding) == [13]


def test_a_turn_in_sentences_that_is_sent_ahead_is_proposed_and_then_held(turn):
    assert turn.answer("ben", SENTENCES, 1).proposes
    turn.answer("ben", "yes", 0)
    turn.answer("ana", "card: 3\nspecial: no\nplace: none", 0)
    assert turn.club.game.position["king"] == "aragon"


def test_a_proposal_is_for_the_board_that_it_showed(turn):
    proposal = turn.answer("ben", SENTENCES, 1)
    turn.answer("ana", "card: 3\nspecial: no\nplace: 1 castillo", 0)
    turn.last["ben"] = proposal
    assert turn.answer("ben", "yes", 1).proposes
    assert turn.club.waiting == [("ben", "turn")]
    turn.answer("ben", "yes", 0)
    assert turn.club.waiting == [("cy", "turn")]


def test_no_deadline_plays_a_proposal_and_a_reminder_says_that_one_is_open(table):
    table.new("--option", "deadline=48h").bid(ben=4, cy=2)
    table.answer("ana", "I will play 8", 1)
    table.wait(days=9)
    table.run()
    assert table.fresh["ana"].reminds
    assert table.fresh["ana"].tells_of_an_open_proposal
    assert table.awaited == ["ana"]


def test_an_absence_in_a_sentence_is_proposed(bidding):
    assert bidding.answer("ana", "I am on holiday until 10 April", 1).proposes
    bidding.press("ana", "Yes")
    assert bidding.club.game.record[-1]["until"].startswith("2026-04-10")
    assert "ana" in bidding.awaited


def test_a_request_in_a_sentence_is_proposed(turn):
    turn.answer("ana", "card: king\nspecial: aragon\nplace: none", 0)
    assert turn.answer("ana", "Oops, please take that back", 1).proposes
    assert "undo" not in turn.entries
    turn.answer("ana", "yes", 0)
    assert turn.club.game.position["king"] == "galicia"


def test_closing_lines_are_asked_about_once(bidding):
    signature = "\n\nDr A. Ruiz\nSneak preview of my book"
    assert bidding.answer("ana", f"8{signature}", 1).proposes
    bidding.answer("ana", f"yes{signature}", 0)
    bidding.answer("ana", f"9{signature}", 0)
    assert bidding.answer("ben", f"9{signature}", 1).proposes
    assert bid_of_ana(bidding) == [9]


def test_an_order_that_a_forwarding_rule_has_marked_is_proposed(bidding):
    assert bidding.answer("ana", "power: 8", 1, Auto_Submitted="auto-generated").proposes
    bidding.press("ana", "Yes")
    assert bid_of_ana(bidding) == [8]


@pytest.mark.parametrize("text", ["power: 1", "resign confirm", "undo", "say: I give up"])
def test_one_who_has_seen_a_subject_can_do_nothing_with_it(bidding, text):
    seen = bidding.answer("ana", "13", 0)
    before = bidding.club.game.record
    for words in (text, "yes"):
        bidding.last["ana"] = seen
        bidding.answer("ana", words, 1, From="eve@example.net")
        assert list(bidding.fresh) == ["ana"]
    assert bidding.club.game.record == before
    assert bid_of_ana(bidding) == [13]


def test_a_second_address_counts_once_its_player_has_agreed(bidding):
    work = {"From": "a.ruiz@example.net"}
    letter = bidding.answer("ana", "8", 1, **work)
    assert (letter.proposes, letter.to) == (True, "ana@example.org")
    assert work["From"] in letter.said
    bidding.answer("ana", "yes", 0, **work)
    bidding.answer("ana", "9", 0, **work)
    assert bidding.answer("ben", "9", 1, **work).proposes
    assert bid_of_ana(bidding) == [9]


def test_a_mail_with_no_order_has_buttons_for_its_words_and_a_footer_is_not_complained_of(bidding):
    letter = bidding.answer("ana", "Lovely weather here\n\nSent from my iPhone", 1)
    assert list(letter.buttons) == [
        "Say it to the table",
        "Send it to the moderator",
        "Send me the rules",
    ]
    bidding.press("ana", "Say it")
    assert bidding.club.game.record[-1]["answers"][0]["value"] == "Lovely weather here"
    assert "iPhone" not in bidding.answer("ana", "8\n\nSent from my iPhone", 0).said


def test_what_is_proposed_cannot_be_read_in_the_private_state(turn):
    turn.answer("ana", SENTENCES, 1)
    assert b"reckon" not in (turn.club.folder / "private" / "game.state.json").read_bytes()


def test_a_no_that_comes_after_the_yes_is_not_told_that_nothing_was_played(bidding):
    proposal = bidding.answer("ana", "I will play 8", 1)
    bidding.answer("ana", "yes", 0)
    bidding.last["ana"] = proposal
    assert "changes nothing" in bidding.answer("ana", "no", 0).opening
    assert bid_of_ana(bidding) == [8]


@pytest.mark.parametrize("one_run", [True, False])
def test_an_order_for_another_question_leaves_a_proposal_open(turn, one_run):
    turn.post(turn.reply("ana", SENTENCES))
    if not one_run:
        turn.run(status=1)
    earlier = turn.last["ana"]
    turn.answer("ana", "disk: Valencia")
    if not one_run:
        turn.last["ana"] = earlier
    turn.answer("ana", "yes", 0)
    assert turn.club.game.position["king"] == "aragon"


def test_of_two_proposals_in_one_run_the_one_that_is_not_shown_is_mentioned(turn):
    turn.post(turn.reply("ana", "I am on holiday until 10 April"))
    assert "send it again" in turn.answer("ana", SENTENCES, 1).opening


@pytest.mark.parametrize("text", ["yes", "yes, go on then"])
def test_a_yes_from_an_address_that_the_proposal_did_not_name_is_asked_about(bidding, text):
    bidding.answer("ana", "I will play 8", 1)
    letter = bidding.answer("ana", text, 1, From="eve@example.net")
    assert (letter.proposes, "eve@example.net" in letter.opening) == (True, True)
    assert "ana" in bidding.awaited


@pytest.mark.parametrize("text", ["power: 99", "power: 7", "Lovely weather here"])
def test_a_strangers_faulty_mail_is_not_passed_off_as_the_players(bidding, text):
    assert "eve@example.net" in bidding.answer("ana", text, 1, From="eve@example.net").opening


@pytest.mark.parametrize("words", ["status", "I am on holiday until 10 April"])
def test_what_is_asked_beside_an_attached_order_is_not_lost(bidding, words):
    bidding.post(with_file(bidding.reply("ana", words), b"round: 3\npower: 5\n", "order.txt"))
    bidding.run(status=None)
    letter = bidding.fresh["ana"]
    assert letter.held_powers == ["5"]
    assert letter.game_file if words == "status" else letter.proposes


SIGNED = "\nBest wishes\nJens Müller\nTel. 0171 1234567"


def test_no_button_tells_the_table_a_secret_choice_or_a_signature(bidding):
    letter = bidding.answer("ana", f"I will play the 8, else the 5.{SIGNED}", 1)
    assert list(letter.buttons) == ["Yes, play it"]
    letter = bidding.answer("ben", f"Lovely weather here{SIGNED}", 1)
    assert "Lovely" in letter.buttons["Say it to the table"][1]
    assert "0171" not in str(letter.buttons)


@pytest.mark.parametrize("yes", ["Yes, exactly.", "Ja, genau.", "Ja hoor!", "Klopt"])
def test_a_plain_yes_is_enough_also_after_a_wordy_one(bidding, yes):
    for text in ("8", "Yes, I suppose"):
        assert bidding.answer("ana", f"{text}{SIGNED}", 1).proposes
    bidding.answer("ana", f"{yes}{SIGNED}", 0)
    assert bid_of_ana(bidding) == [8]


def test_the_moderators_own_seat_can_undo_by_mail(table):
    table.new("--option", "veto=off", ana="me", ben="plain", cy="plain").bid(ana=13, ben=9, cy=1)
    for text in ("card: king\nspecial: aragon\nplace: none", "undo"):
        table.answer("ana", text, 0)
    assert table.club.game.position["king"] == "galicia"
