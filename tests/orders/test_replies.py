"""What is exact is played, and anything else is at most proposed."""

import textwrap
from random import Random

import pytest

from pbem.orders.rows import framed
from tests.orders.helpers import ANAS_TURN, BIDDING, ORDER, outcome, reply

BID = {"power": [13, 9]}
TURN = "card: 3\nspecial: yes\nplace: 3 castillo"
LONG = "That was the finest move that I have seen in all the years we have played this game"
COURTESIES = [
    *("Hi Ben,", "Hello all!", "Good evening everyone", "Hallo zusammen,", "Thanks!", "Cheers,"),
    *("Many thanks, Ana", "Best wishes", "Viele Grüße", "Groetjes", "ana", "- Ana", "Ana Ruiz"),
    *("Sent from my iPhone", "Get Outlook for iOS<https://aka.ms/o0ukef>"),
    "Von meinem iPhone gesendet",
]
OTHERS = [
    *("Pub on Thursday? I can do 8.", "+1", "Thanks! <3", "actually 9", "no", "no wait", "12", "?"),
    *(
        "Sorry, that was meant for the other game!",
        "My guys go in first of course.",
        "just kidding",
    ),
    *("Sneak preview of my book", "Thanks but no", "Hi, don't play this", "Ben", "Granada", "👎"),
    *("Cheers, ignore that", "Sent from my sickbed, so check it", "~~ earlier ~~", "-----", "PS"),
    *("Tel: 555 0100", "Good luck with that?", "Place: Madrid", "undo", "Ana Granada"),
]


def test_an_exact_order_is_played_only_among_courtesies_and_above_a_signature():
    rng, played = Random(18), 0
    orders = [(BIDDING, "13, 9"), (BIDDING, "power: 13, 9"), (ANAS_TURN, TURN)]
    for _ in range(600):
        game, order = rng.choice(orders)
        lines, is_exact = order.split("\n"), True
        for _ in range(rng.randint(1, 4)):
            line = rng.choice(rng.choice([COURTESIES, COURTESIES, OTHERS]))
            is_exact = is_exact and line in COURTESIES
            lines.insert(rng.randint(0, len(lines)), line + "\n" * rng.randrange(2))
        lines += ["-- ", *rng.sample(OTHERS, 2)] * rng.randrange(2)
        said = reply("\n".join(lines), game, names=["Ana Ruiz"])
        is_played = said.exact and not said.fault and not said.is_empty
        assert is_played == is_exact, lines
        assert not is_played or said.choices == reply(order, game).choices
        played += is_played
    assert 150 < played < 450


@pytest.mark.parametrize("round_it", OTHERS)
def test_an_order_that_a_button_made_is_exact_whatever_surrounds_it(round_it):
    text = "\n".join([round_it, *framed(["power: 13, 9"]), round_it])
    assert outcome(text) == ("played", BID)


def test_talk_and_a_preview_may_be_added_to_it_and_another_choice_is_said_to_be_unread():
    order = "\n".join(framed(["power: 13, 9"]))
    assert outcome(f"{order}\nsay: hello") == ("played", BID | {"say": "hello"})
    assert reply(f"preview\n{order}").preview
    assert reply(f"{order}\ndisk: court").unused == ["disk: court"]


@pytest.mark.parametrize(
    ("text", "card", "unused"),
    [
        ("9\n\nSorry, that was meant for the other game!", 9, "other game"),
        ("Pub on Thursday? I will play 8.", 8, "Pub on Thursday?"),
        ("9\n\nAna Ruiz\n12 High Street", 9, "12 High Street"),
        ("I'll take the 9\nCheers\n12 High Street", 9, "12 High Street"),
        ("power: 9\nactually 8", 9, "actually 8"),
    ],
)
def test_a_proposal_names_the_words_that_it_did_not_use(text, card, unused):
    assert outcome(text) == ("proposed", {"power": [card]})
    assert unused in " ".join(reply(text).unused)


@pytest.mark.parametrize("text", ["powr: 13, 9", "power: 13 or maybe 9?", "power; 13, 9"])
def test_a_mended_slip_is_not_exact(text):
    assert outcome(text) == ("proposed", BID)


@pytest.mark.parametrize("letter", [{"asks": False}, {"current": False}, {"round": None}])
def test_a_bare_answer_is_exact_only_to_the_letter_that_asks_for_it(letter):
    assert (
        outcome("13, 9", **letter | ({"asks": False} if "round" in letter else {}))[0] == "proposed"
    )
    assert outcome("round: 2\n13, 9")[0] == "proposed"
    assert outcome("power: 13, 9", round=None) == ("proposed", BID)


def test_a_bare_answer_may_stand_beside_other_keys():
    assert outcome("13, 9\ndisk: court\nsay: hi") == (
        "played",
        BID | {"disk": "court", "say": "hi"},
    )


def test_closing_lines_are_passed_over_once_they_are_known():
    text = "13, 9\n\nCheers,\nDr A. Ruiz\nTel: 555 0100"
    closing = reply(text).closing
    assert set(closing) == {"Dr A. Ruiz", "Tel: 555 0100"}
    assert outcome(text, is_signature=closing.__contains__) == ("played", BID)
    assert outcome(f"{text}\nno wait", is_signature=closing.__contains__)[0] == "proposed"


@pytest.mark.parametrize("width", [66, 72, 76, 78])
def test_lines_that_mail_has_wrapped_are_rejoined(width):
    wrapped = "\n".join(textwrap.fill(line, width) for line in ORDER.splitlines())
    assert outcome(f"{wrapped}\nThanks, Ana") == outcome(ORDER)
    talk = f"{LONG} and {LONG}"
    assert outcome(textwrap.fill(f"say: {talk}", width)) == ("played", {"say": talk})


@pytest.mark.parametrize("text", [f"say: {LONG[:66]}\n13", "say: see you at\n13", "say:\n13"])
def test_what_may_be_an_answer_is_never_joined_to_talk(text):
    kind, choices = outcome(text)
    assert (kind, choices["power"]) == ("proposed", [13])
    assert "13" not in choices.get("say", "")


def test_words_for_the_moderator_run_to_the_next_key():
    said = reply("Moderator: I am lost.\nWhat is a veto?\n\nAnd why?\npower: 8")
    assert (said.message, said.exact) == ("I am lost. What is a veto? And why?", True)
    assert said.typed == [(5, "power: 8")]


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("status", ("played", "status")),
        ("Hi,\n\nHelp?\n\nThanks,\nAna\n-- \nA long signature", ("played", "help")),
        ("Undo please\nThanks, Ana", ("played", "undo")),
        ("Resign.", ("played", "resign")),
        ("undo?", ("proposed", "undo")),
        ("undo\nThanks\nno wait", ("proposed", "undo")),
        ("Oops, please take that back", ("proposed", "undo")),
        ("I might resign", ("proposed", "resign")),
        ("I need help with this", ("proposed", "help")),
        ("> status", None),
        ("Great game so far", None),
    ],
)
def test_a_request_is_exact_only_as_a_line_by_itself(text, asked):
    assert outcome(text) == asked


def test_yes_and_no_answer_a_proposal_alone():
    assert outcome("Yes please!\nAna", proposes=True) == ("played", "yes")
    assert outcome("Nein", proposes=True) == ("played", "no")
    assert outcome("Yes, looks good", proposes=True) == ("proposed", "yes")
    assert outcome("Yes, but play 8", proposes=True) == ("proposed", {"power": [8]})
    assert outcome("yes") is None


@pytest.mark.parametrize(
    "text",
    [
        "I am on holiday until 10 January",
        "Sorry all. I'm away from the 7th to the 10th of January, skiing!",
        "away 10 Jan",
    ],
)
def test_an_absence_in_a_sentence_is_proposed_and_its_day_is_no_bid(text):
    assert outcome(text) == ("proposed", {"away": "2027-01-10T23:59:00Z"})


def test_preview_counts_only_on_a_line_of_its_own():
    assert reply("Preview\npower: 9").preview
    assert reply("preview:power: 9").preview
    signed = reply("power: 9\n-- \nSneak preview of my book")
    assert (signed.preview, signed.exact) == (False, True)
