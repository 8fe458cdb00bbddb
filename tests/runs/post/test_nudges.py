"""Reminders, and what the moderator is mailed. Games start on Friday 27 March, at noon UTC."""

from email import message_from_bytes, policy

import pytest

from tests.club import pbem
from tests.servers import require


@pytest.fixture
def waiting(table):
    def start(*flags):
        """Only cy has not bid."""
        table.new("--set", "moderator=mo@example.org", *flags).bid(ana=13, ben=9)
        return table

    return start


def alerts(table):
    """Take the moderator's letters out of the outbox."""
    paths = sorted(table.club.folder.glob("outbox/*._moderator.eml"))
    letters = [message_from_bytes(path.read_bytes(), policy=policy.default) for path in paths]
    for path in paths:
        path.unlink()
    assert all(letter["To"] == "mo@example.org" for letter in letters)
    return [" ".join(letter.get_body(("plain",)).get_content().split()) for letter in letters]


def days(table, count):
    """A run a day: the days on which cy is reminded, and the moderator's letters by day."""
    reminded, told = [], {}
    for day in range(1, count + 1):
        table.wait(days=1)
        table.club.resolve()
        told |= dict(zip([day], alerts(table), strict=False))
        table.collect()
        assert set(table.fresh) <= {"cy"}
        reminded += [day for letter in table.fresh.values() if letter.reminds]
    return reminded, told


def test_with_no_deadline_reminders_grow_rarer_and_the_moderator_hears_once(waiting):
    reminded, told = days(waiting(), 22)
    assert reminded == [3, 9, 21]
    assert list(told) == [7]
    assert "pbem stand-in game.yaml cy" in told[7]


def test_past_a_deadline_they_go_on_and_leave_the_start_of_grace_as_it_is(waiting):
    table = waiting("--option", "deadline=4d")
    reminded, told = days(table, 13)
    assert reminded == [3, 4, 7, 13]
    assert list(told) == [5]
    assert table.club.game.data["waiting"][0]["reminded"].startswith("2026-03-31")


def test_nobody_is_reminded_or_reported_during_an_absence(waiting):
    table = waiting()
    pbem("away", table.club.path, "cy", "--until", "2026-04-05")
    table.collect()
    assert days(table, 13) == ([13], {})


def test_a_timer_that_was_down_sends_one_reminder_and_not_all_that_it_missed(waiting):
    table = waiting()
    table.wait(days=40)
    assert days(table, 3)[0] == [1]


def test_a_players_words_reach_the_moderator_alone(waiting):
    table = waiting()
    table.post(table.reply("cy", "moderator: ben is my brother\nis that allowed?"))
    table.club.resolve()
    (letter,) = alerts(table)
    assert "ben is my brother is that allowed?" in letter
    assert "cy@example.org" in letter
    table.collect()
    assert list(table.fresh) == ["cy"]
    assert b"brother" not in table.club.path.read_bytes()


def test_with_no_address_for_the_moderator_the_run_prints_them(table):
    table.new().post(table.reply("cy", "moderator: ben is my brother"))
    assert "ben is my brother" in table.run().err


def test_the_moderator_hears_of_a_resignation_and_of_no_secret(waiting):
    table = waiting()
    for text in ("resign", "resign confirm"):
        table.post(table.reply("ana", text))
        table.club.resolve()
        told = alerts(table)
        table.collect()
    (letter,) = told
    assert "pbem replace game.yaml ana=ADDRESS --plain" in letter
    assert table.last["ana"].password not in letter


def test_the_moderator_hears_once_of_a_push_that_keeps_failing(waiting):
    require("git")
    table = waiting("--git")
    pbem("archive", table.club.path, "--push", status=4)
    table.order("cy", power=1)
    table.club.resolve(status=4)
    (letter,) = alerts(table)
    assert "git remote add origin" in letter
