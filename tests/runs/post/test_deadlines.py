"""Deadlines in a game that is left to `pbem mail`. It starts on Friday 27 March, at noon UTC."""

import pytest


@pytest.fixture
def late(office):
    """Only cy has not bid."""
    options = ("--option", "deadline=48h", "--option", "missed=stand-in")
    office.new(*options, "--zone", "ana=Europe/Madrid", "--zone", "cy=America/New_York")
    office.invitations = office.fresh
    office.bid(ana=13, ben=9)
    return office


def after(office, hours, status=0):
    office.wait(hours=hours)
    return office.run(status=status)


def test_each_player_reads_the_deadline_in_their_own_zone_across_a_change_of_clocks(late):
    assert late.club.game.data["waiting"][0]["due"] == "2026-03-29T12:00:00Z"
    for player, time in {"ana": "14:00 CEST", "ben": "12:00 UTC", "cy": "08:00 EDT"}.items():
        assert late.invitations[player].deadline == f"Sun 29 Mar 2026, {time}"


def test_reminders_come_with_a_quarter_left_and_at_the_deadline_then_grace_then_the_stand_in(late):
    assert after(late, 35) == (0, "", "")
    after(late, 1)
    assert late.fresh["cy"].reminds
    assert "reminded" not in late.club.game.data["waiting"][0]
    assert after(late, 11) == (0, "", "")
    after(late, 1)
    assert list(late.fresh) == ["cy"]
    assert late.fresh["cy"].reminds
    assert late.fresh["cy"].deadline == "Mon 30 Mar 2026, 08:00 EDT"
    assert after(late, 23) == (0, "", "")
    after(late, 1)
    assert "cy" in late.powers
    assert late.fresh["cy"].tells_of_a_stand_in


def test_no_stand_in_moves_in_a_run_that_has_not_fetched_the_mail(late, monkeypatch):
    after(late, 48)
    late.order("cy", power=1)
    with monkeypatch.context() as patch:
        patch.setenv("PBEM_MAIL_PASSWORD", "wrong")
        after(late, 100, status=4)
    late.club.resolve()
    assert not late.powers
    late.run()
    assert late.powers["cy"] == [1]


def test_grace_runs_from_when_the_reminder_could_be_sent(late):
    late.smtpd.refuse_login = True
    after(late, 48, status=4)
    after(late, 30, status=4)
    late.smtpd.refuse_login = False
    late.run()
    assert late.fresh["cy"].reminds
    after(late, 23)
    assert not late.powers
    after(late, 1)
    assert "cy" in late.powers


def test_a_player_who_is_away_has_the_whole_time_after_their_return(late):
    late.post(late.reply("cy", "away: 2026-04-05"))
    late.run()
    assert late.fresh["cy"].deadline == "Tue 7 Apr 2026, 19:59 EDT"
    assert after(late, 10 * 24 + 23) == (0, "", "")
    after(late, 1)
    assert late.fresh["cy"].reminds
