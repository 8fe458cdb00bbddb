"""A moderator with nothing but a phone. It is ana, who also plays, from the same address."""

import re
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from random import Random
from unittest.mock import Mock

import pytest

from tests.club import TABLE, Club, pbem
from tests.mail.clients import gmail, outlook
from tests.referee.moves import PASS
from tests.runs.inbox.test_robots import bounce
from tests.runs.mailing import Letter, seat_flags

ANA = "ana@example.org"
STAND_IN, MORE_TIME = "Let the bot move once for cy", "Give cy more time"
TO_THE_BOT, YES = "Hand cy's seat to the bot", "Yes, do that"


def mail(sender, subject, text):
    message = EmailMessage(policy.SMTP)
    message["From"], message["Subject"] = sender, subject
    message["Message-ID"] = make_msgid(domain="phone.example")
    message.set_content(text)
    return message.as_bytes()


def tap(letter, label, sender=ANA):
    subject, body = letter.buttons[label]
    return mail(sender, subject, f"{body}\n\nAna Ruiz | Accounts, room 12")


class Phone:
    """The timer runs in the folder, and the moderator's letters are kept apart from ana's own."""

    def __init__(self, office):
        self.office, self.club = office, office.club

    def set_up(self, *flags, position=TABLE):
        seats = seat_flags(ana="plain", ben="plain", cy="plain")
        self.club.new(*seats, "--option", "veto=off", *flags, position=position)
        pbem("set", f"moderator={ANA}")
        self.run()
        return self

    def run(self, *mails, status=0):
        """The letters to the moderator. Those to the players are `office.fresh`."""
        office, known = self.office, len(self.office.smtpd.messages)
        for raw in mails:
            office.wait(seconds=1)
            office.post(raw)
        pbem("mail", self.club.folder, status=status)
        sent = [each.raw for each in office.smtpd.messages[known:]]
        self.passed_on = [raw for raw in sent if b"\nReply-To:" in raw]
        letters = [Letter(raw) for raw in sent if raw not in self.passed_on]
        own = [letter for letter in letters if "Show all games" in letter.buttons]
        office.fresh = {letter.player: letter for letter in letters if letter not in own}
        office.last |= office.fresh
        assert all(letter.to == ANA for letter in own)
        return own

    def send(self, raw):
        (answer,) = self.run(raw)
        return answer

    def status(self):
        return self.send(mail(ANA, "Hello", "status"))

    def silence(self):
        """The letter that says cy is silent."""
        self.office.order("ana", power=13)
        self.office.order("ben", power=9)
        self.run()
        self.office.wait(days=7)
        (letter,) = self.run()
        return letter

    def entered(self, kind):
        return sum(entry["type"] == kind for entry in self.club.game.record)


@pytest.fixture
def phone(office):
    return Phone(office).set_up()


def test_a_tap_lets_the_bot_move_once_and_counts_once(phone):
    silent = phone.silence()
    first, second = phone.run(tap(silent, STAND_IN), tap(silent, STAND_IN))
    assert "The bot has answered once for cy" in first.said
    assert "used already" in second.said
    assert phone.office.fresh["cy"].tells_of_a_stand_in
    assert "used already" in phone.send(tap(silent, STAND_IN)).said
    assert phone.entered("stand-in") == 1


def test_more_time_is_given_once_by_each_letter_and_talk_spoils_no_button(phone):
    silent = phone.silence()
    phone.office.order("ben", say="Where is cy?")
    phone.run()
    answer = phone.send(tap(silent, MORE_TIME))
    assert "excused until Mon 6 Apr" in answer.said
    assert "used already" in phone.send(tap(silent, MORE_TIME)).said
    phone.send(tap(answer, MORE_TIME))
    absences = [entry["until"][:10] for entry in phone.club.game.record if entry["type"] == "away"]
    assert absences == ["2026-04-06", "2026-04-09"]


def test_a_cure_needs_the_moderators_address_and_its_own_token(phone):
    silent = phone.silence()
    subject, body = silent.buttons[STAND_IN]
    assert "came from ben@example.org" in phone.send(tap(silent, STAND_IN, "ben@example.org")).said
    phone.send(mail(ANA, re.sub(r"y\w{8}\)", "yaaaaaaaa)", subject), body))
    phone.send(gmail(silent.raw, "yes"))
    phone.send(gmail(silent.raw, "stand-in cy"))
    assert phone.run(gmail(silent.raw, "yes", Subject=subject, Auto_Submitted="auto-replied")) == []
    assert phone.club.waiting == [("cy", "power")]


def test_a_button_is_for_its_own_game(phone):
    silent = phone.silence()
    pbem("new", "other.yaml", "--like", phone.club.path)
    subject, _ = phone.status().buttons[STAND_IN]
    assert subject.startswith("[other ")
    token = re.search(r"\(#.*\)", silent.buttons[STAND_IN][0])[0]
    assert (
        "Nothing was done" in phone.send(mail(ANA, re.sub(r"\(#.*\)", token, subject), "yes")).said
    )
    assert len(Club(phone.club.folder, "other.yaml").waiting) == 3


@pytest.mark.parametrize("first", ["cy", "ana"])
def test_a_tap_and_the_players_own_order_count_in_their_order_of_arrival(phone, first):
    mails = [phone.office.reply("cy", "power: 1"), tap(phone.silence(), STAND_IN)]
    phone.run(*(mails if first == "cy" else reversed(mails)), status=None)
    assert phone.entered("stand-in") == (first == "ana")
    assert first == "ana" or phone.office.powers["cy"] == [1]


@pytest.mark.parametrize("client", [gmail, outlook])
def test_a_seat_goes_to_the_bot_only_after_a_yes(phone, client):
    proposal = phone.send(tap(phone.silence(), TO_THE_BOT))
    assert phone.entered("replace") == 0
    assert "The bot now plays cy's seat" in phone.send(client(proposal.raw, "Yes")).said
    assert phone.club.game.seats["cy"] == {"name": "cy", "bot": True}


def test_the_letter_about_a_bounce_has_the_cures_for_that_seat(phone):
    letter = phone.send(bounce(b"550 unknown", phone.office.last["cy"].raw))
    assert list(letter.buttons) == [STAND_IN, MORE_TIME, TO_THE_BOT, "Show all games"]
    assert "These are your games" in phone.send(tap(letter, "Show all games")).said


def test_the_letter_about_a_resignation_can_give_the_seat_back(phone):
    phone.run(phone.office.reply("cy", "resign"))
    phone.send(tap(phone.send(phone.office.reply("cy", "yes")), "Give cy the seat back"))
    assert phone.club.game.seats["cy"] == {"name": "cy"}


def test_any_other_reply_to_a_proposal_does_nothing_and_a_seat_can_be_given_back(phone):
    proposal = phone.send(tap(phone.silence(), TO_THE_BOT))
    assert YES in phone.send(gmail(proposal.raw, "yes, but only after Friday")).buttons
    assert "Nothing was done" in phone.send(gmail(proposal.raw, "no")).said
    assert phone.entered("replace") == 0
    answer = phone.send(tap(proposal, YES))
    assert "the bot now plays your seat" in phone.office.fresh["cy"].said
    phone.run(phone.office.reply("cy", "moderator: Sorry, I am back"))
    assert b"I am back" in phone.passed_on[0]
    phone.send(tap(answer, "Give cy the seat back"))
    assert phone.club.game.seats["cy"] == {"name": "cy"}
    assert phone.office.fresh["cy"].has_guide


def test_an_undo_is_proposed_for_the_move_that_was_the_last(phone):
    office = phone.office
    office.order("cy", power=1)
    office.order("ana", power=13)
    office.order("ben", power=9)
    phone.run()
    proposal = phone.send(tap(phone.status(), "Undo the last move"))
    assert "crosses a reveal" in proposal.said
    move = office.reply("ana", "card: king\nspecial: aragon\nplace: 2 castillo")
    (late,) = phone.run(move, tap(proposal, YES))
    assert (phone.entered("undo"), phone.club.waiting) == (0, [("ben", "turn")])
    proposal = phone.send(tap(late, "Undo the last move"))
    assert "ana's turn" in proposal.said
    phone.send(tap(proposal, YES))
    assert phone.club.waiting == [("ana", "turn")]


def test_status_gets_all_the_games_in_one_letter_with_no_secret(phone):
    phone.office.order("ben", power=9, card="king", **PASS)
    phone.run()
    passwords = [letter.password for letter in phone.office.last.values()]
    pbem("new", "cup.yaml", *seat_flags(ana="plain", dee="plain"), "--rules", "el-caballero")
    pbem("new", "theirs.yaml", "--like", "cup.yaml", "--set", "moderator=dee@example.org")
    phone.run()
    letter = phone.send(mail(ANA, "Status", ""))
    assert phone.office.fresh == {}
    assert re.findall(r"== (\w+):", letter.text) == ["cup", "game"]
    assert re.search(r"Waiting for ana and cy to [^.]*, since Fri 27 Mar 2026, 12:00", letter.said)
    assert not re.search(r"\b9\b|(?i:king)", letter.text)
    assert not any(password in letter.html for password in passwords)


def test_the_moderators_replies_to_their_seats_letters_are_a_players(phone):
    assert phone.run(phone.office.reply("ana", "status")) == []
    assert phone.office.fresh["ana"].has_board
    assert phone.run(phone.office.reply("ana", "13")) == []
    assert phone.club.waiting == [("ben", "power"), ("cy", "power")]
    assert phone.run(mail("ben@example.org", "Hello", "status")) == []
    assert list(phone.office.fresh) == ["ben"]


def test_forged_mail_gets_the_moderator_only_so_many_letters_and_a_cure_still_counts(phone):
    silent = phone.silence()
    assert len(phone.run(*(mail(ANA, "status", "") for _ in range(22)))) == 20
    answer = phone.send(tap(silent, STAND_IN))
    assert "has answered once" in answer.said
    phone.send(tap(phone.send(tap(answer, "End the game")), YES))
    assert phone.club.game.is_over


def test_a_rematch_with_another_moderators_address_is_not_started_again(phone):
    ended = phone.send(tap(phone.send(tap(phone.status(), "End the game")), YES))
    yes = phone.send(tap(ended, "Start the rematch"))
    phone.run(tap(yes, YES))
    pbem("set", "game-2.yaml", "moderator=ben@example.org")
    assert "used already" in phone.send(tap(yes, YES)).said


def test_a_reply_to_a_players_words_goes_to_that_player(phone):
    phone.run(phone.office.reply("ben", "moderator: May I bring a friend?"))
    (raw,) = phone.passed_on
    letter = message_from_bytes(raw, policy=policy.default)
    assert (letter["To"], letter["Reply-To"]) == (ANA, "ben@example.org")
    assert phone.status().password.encode() not in raw
    assert phone.run(gmail(raw, "13 is fine")) == []  # the referee's copy of a reply to all
    assert phone.office.fresh == {}


def test_a_game_is_ended_and_has_one_rematch_even_after_a_crash(phone, monkeypatch):
    ended = phone.send(tap(phone.send(tap(phone.status(), "End the game")), YES))
    assert phone.office.fresh["ben"].ends_the_game
    proposal = phone.send(tap(ended, "Start the rematch"))
    with monkeypatch.context() as patch:
        patch.setattr("pbem.runs.moderating.answer", Mock(side_effect=OSError(28, "Full")))
        phone.run(tap(proposal, YES), status=4)
    phone.run(tap(proposal, YES))
    assert sorted(path.stem for path in phone.club.folder.glob("*.yaml")) == ["game", "game-2"]
    assert "Start the rematch" not in phone.status().buttons


@pytest.mark.long
def test_a_whole_game_with_a_silence_and_a_mistake_and_its_rematch_take_no_command(office):
    """After the set-up there is only the timer's `pbem mail`."""
    phone = Phone(office).set_up("--option", "rounds=6", "--option", "deadline=48h", position=None)
    club, rng = office.club, Random(1)

    def answer(*, but=""):
        office.wait(hours=1)
        for player in (player for player, _ in club.waiting if player != but):
            assert office.last[player].asks_for
            office.order(player, **club.random_lines(player, rng))
        return phone.run()

    while [player for player, _ in club.waiting] != ["cy"]:
        answer(but="cy")
    office.wait(hours=48)
    phone.run()
    office.wait(hours=24)
    (silent,) = phone.run()
    phone.send(tap(silent, STAND_IN))

    while club.waiting != [("ben", "turn")]:
        answer()
    before = club.game.position
    answer()
    phone.run(office.reply("ben", "moderator: That was a slip of the thumb, sorry"))
    assert b"slip of the thumb" in phone.passed_on[0]
    phone.send(gmail(phone.send(tap(phone.status(), "Undo the last move")).raw, "yes"))
    assert club.game.position == before

    while not club.game.is_over:
        assert answer() == []
    assert [letter.ends_the_game for letter in office.fresh.values()] == [True] * 3
    started = phone.send(tap(phone.send(tap(phone.status(), "Start the rematch")), YES))
    assert "The rematch is game-2" in started.said
    assert phone.run() == []
    assert {letter.subject[:8] for letter in office.fresh.values()} == {"[game-2 "}
    old, club = club.game, Club(club.folder, "game-2.yaml")
    office.club = club
    assert (list(club.game.seats), club.game.data["options"]) == (
        ["ben", "cy", "ana"],
        old.data["options"],
    )
    step = club.game.step
    answer()
    assert club.game.step > step
    found = pbem("verify", phone.club.path, "--json").json
    assert [each["type"] for each in found["corrections"]] == ["stand-in", "undo"]
