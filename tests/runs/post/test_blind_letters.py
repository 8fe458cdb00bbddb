"""A blind game by mail: each letter says what to send, and its attachment is all that is needed."""

from tests.club import order_text, pbem
from tests.referee.moves import PASS


def begin(table, *flags):
    table.new("--option", "blind=on", *flags, ana="player", ben="player", cy="bot")
    table.join("ana")
    table.join("ben")
    table.run()


def send_opening(table, player):
    table.post(table.reply(player, table.at_home(player, "open", "--as", player).out))


def test_players_bid_and_open_by_replying_to_their_letters(table):
    begin(table)
    assert table.last["ana"].asks_for == ["power"]
    table.bid(ana=13)
    assert (table.fresh["ana"].asks_for, table.fresh["ana"].held_powers) == ([], [])
    table.bid(ben=1)
    assert [table.fresh[player].asks_for for player in ("ana", "ben")] == [["open"]] * 2
    assert table.fresh["ana"].held_powers == []
    send_opening(table, "ana")
    table.run()
    assert (list(table.fresh), table.fresh["ana"].asks_for) == (["ana"], [])
    send_opening(table, "ben")
    table.run()
    assert (table.powers["ana"], table.powers["ben"]) == ([13], [1])
    assert "card" in table.fresh["ana"].asks_for


def test_one_mail_can_have_a_blind_order_and_a_turn_sent_ahead(table):
    begin(table)
    orders = order_text("ana", 3, {"power": 13}), order_text("ana", 3, {"card": 1, **PASS})
    table.post(table.reply("ana", "".join(table.club.sealed("ana", text) for text in orders)))
    table.bid(ben=1)
    send_opening(table, "ana")
    send_opening(table, "ben")
    table.run()
    assert table.club.game.position["players"]["ana"]["took"] == 1


def test_one_who_does_not_open_is_reminded_how_and_then_told_of_the_fallback(table):
    begin(table, "--option", "deadline=2d", "--option", "missed=stand-in")
    table.bid(ana=13, ben=1)
    send_opening(table, "ana")
    table.post(table.reply("ben", "power: 1"))
    table.run(status=1)
    assert (table.fresh["ben"].refuses, table.fresh["ben"].asks_for) == (True, ["open"])
    table.wait(days=2)
    table.run()
    assert (table.fresh["ben"].reminds, table.fresh["ben"].asks_for) == (True, ["open"])
    table.wait(days=1)
    table.run()
    assert table.fresh["ben"].tells_of_a_fallback
    pbem("verify", table.club.path)
