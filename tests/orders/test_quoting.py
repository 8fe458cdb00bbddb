import textwrap

import pytest

from pbem.orders.lines import peek
from pbem.orders.quoting import END_MARK, MARK
from tests.orders.helpers import ORDER, VALUES, outcome, values

OLD = "game: cup\npower: 4\ndisk: galicia\n"
OURS = f"{MARK} cup: your move\n\n# Choose a card.\n{OLD}veto:\n\n{END_MARK}\n"
HEADERS = "From: Referee <ref@example.org>\nSent: Friday, 25 December 2026 08:00\nTo: Ana\n"
# What each client puts above old text, and whether it prefixes that with `> `.
CLIENTS = {
    "Gmail": ("On Fri, 25 Dec 2026 at 08:00, Referee <ref@example.org> wrote:\n\n", True),
    "Gmail wrapped": (
        "Am Fr., 25. Dez. 2026 um 08:00 Uhr schrieb R <\nref@example.org>:\n\n",
        True,
    ),
    "Gmail Japanese": ("2026年12月25日(金) 8:00 Referee <ref@example.org>:\n", True),
    "Apple": ("> On 25 Dec 2026, at 08:00, Referee <ref@example.org> wrote:\n>\n", True),
    "Thunderbird": ("Le 25/12/2026 à 08:00, Referee a écrit :\n", True),
    "Outlook": (f"{'_' * 32}\n{HEADERS}Subject: Re: cup, round 3\n\n", False),
    "Outlook spaced": (f"{HEADERS}Subject: cup\n".replace("\n", "\n\n"), False),
    "Outlook German": ("Von: Referee\nGesendet: Freitag\nAn: Ana\nBetreff: cup\n\n", False),
    "Outlook Greek": ("Από: R <r@example.org>\nΣτάλθηκε: 25/12/2026 8:00\nΠρος: Ana\n\n", False),
    "Yahoo": (f"-----Original Message-----\n{HEADERS}Subject: cup\n\n", False),
    "Zimbra": ("----- Original Message -----\n", False),
    "Yahoo app": ("On Friday, December 25, 2026, 8:00 AM, R <ref@example.org> wrote:\n\n", False),
}


def quote(client, old):
    introduction, prefixed = CLIENTS[client]
    return introduction + (textwrap.indent(old, "> ", lambda _: True) if prefixed else old)


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("old", [OLD, OURS, OURS.replace(END_MARK, "")])
@pytest.mark.parametrize("client", CLIENTS)
def test_only_the_new_order_counts(client, old, gap):
    text = f"power: 13\n{gap}{quote(client, old)}"
    assert outcome(text) == ("played", {"power": [13]})
    assert peek(text, "game") is None


@pytest.mark.parametrize("client", CLIENTS)
def test_new_text_below_our_message_counts(client):
    assert outcome(quote(client, OURS) + "power: 13") == ("played", {"power": [13]})


@pytest.mark.parametrize("client", CLIENTS)
def test_a_reply_that_only_quotes_says_nothing(client):
    assert outcome(quote(client, OURS)) is None


def test_new_text_between_quotes_counts():
    text = f"> {MARK}\n> power:\npower: 13\n> disk:\n\ndisk: court\n> {END_MARK}"
    assert outcome(text) == ("played", {"power": [13], "disk": "court"})


def test_a_mail_saved_as_a_text_file_is_read_below_its_headers():
    assert values(f"{HEADERS}Subject: cup\n\n{ORDER}") == VALUES


@pytest.mark.parametrize(
    "text",
    [
        quote("Yahoo app", "power: 4"),
        f"power: 4\n{END_MARK}",
        f"{HEADERS}Power: 4\n{OURS}",
        f"> {'word ' * 14}\npower: 4\n> more",
        "Hello\n-- \nAna\npower: 4",
        "Did my correction arrive?\n\n~~ Ana, earlier ~~\npower: 4",
        f"4\n\nNot before 2027, though\n{quote('Gmail', OURS)}",
    ],
)
def test_text_that_may_be_new_or_old_is_only_proposed(text):
    assert outcome(text) == ("proposed", {"power": [4]})
