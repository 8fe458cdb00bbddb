import pytest

from tests.club import pbem


@pytest.mark.parametrize(
    ("command", "addresses"),
    [
        (["address", "ana", "new@example.org"], ["new@example.org"]),
        (["address", "ana", "none"], []),
        (["replace", "ana=new@example.org", "--plain"], ["new@example.org"]),
        (["replace", "ana", "--bot"], []),
    ],
)
def test_a_queued_message_never_goes_to_a_seats_former_address(table, command, addresses):
    table.new().order("ana", power="12, 4, 10")
    table.club.resolve()
    pbem(command[0], table.club.path, *command[1:])
    table.collect()
    assert [letter.to for letter in table.fresh.values()] == addresses
    if command[0] == "replace":
        assert not any("12, 4, 10" in letter.said for letter in table.fresh.values())


def test_a_message_is_not_sent_once_the_last_address_is_removed(office):
    office.club.new("--plain", "ana=ana@example.org", "--plain", "ben")
    pbem("address", office.club.path, "ana", "none")
    office.run()
    assert (office.smtpd.messages, office.queued) == ([], [])


def test_two_players_may_share_an_address(table):
    pbem("address", table.new().club.path, "ben", "ana@example.org")
    table.collect()
    table.post(table.reply("ana", "round: 3\npower: 9"))
    table.run()
    assert table.club.waiting == [("ana", "power"), ("cy", "power")]
