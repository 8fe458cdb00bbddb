"""Replies with no keys, or with keys that the strict reading refused."""

from random import Random

import pytest

from pbem.engine import Illegal, OrderError
from tests.games.el_grande.playing import Game, use

# The king is in galicia, next to pais-vasco and castilla-la-vieja.
BOARD = {"granada": {"ana": 2, "ben": 3}, "aragon": {"ben": 2}, "castillo": {"ana": 1}}


def turn(card="king", **given):
    return Game(card, board=BOARD, ana={"hand": [*range(3, 14)]}, **given).bid()


ASKED = {
    "disk": (turn(round=3).pass_turns(), "ana"),
    "place": (use("king", "no", "later"), "ana"),
    "veto": (use("score-fives", "yes", board=BOARD, cy={"vetoes": [1]}), "cy"),
    "tribute": (use("angry-king", "yes", board=BOARD), "ben"),
    "bid": (Game(), "ana"),
}


def read(game, seat, text):
    return game.rules.read_reply(game.position, seat, text)


@pytest.mark.parametrize(
    ("asked", "text", "meant", "exact"),
    [
        ("disk", "Valencia", "disk: valencia", True),
        ("disk", "Disk New Castile, please.", "disk: nueva", True),
        ("disk", "Valencia?", "disk: valencia", False),
        ("disk", "valenica", "disk: valencia", False),
        ("disk", "Guess where I am. Valencia!", "disk: valencia", False),
        ("disk", "Sevilla. Next round 12, 11", "next-power: 12, 11; disk: sevilla", False),
        ("place", "2 Vieja and the rest in the tower", "place: 2 vieja, 3 castillo", True),
        ("place", "2 vieja + 1 castillo", "place: 2 vieja, 1 castillo", False),
        ("veto", "Allow", "allow: ana", True),
        ("veto", "Veto!", "veto: ana", True),
        ("veto", "veto after 1", "veto: ana after 1", True),
        ("veto", "Yes", "allow: ana", False),
        ("veto", "No", "allow: ana", False),
        ("veto", "No veto", "allow: ana", False),
        ("veto", "I'll save my veto", "allow: ana", False),
        ("veto", "Sorry, but I have to veto that", "veto: ana", False),
        ("tribute", "2 court, 1 Aragón", "angry-king: 2 court, 1 aragon", True),
        ("tribute", "ugh. all 3 form court", "angry-king: 3 court", False),
        ("bid", "13, 9", "power: 13, 9", True),
        ("bid", "powr; 4", "power: 4", False),
        ("bid", "Pub on Thursday? I can do 8.", None, False),
        (
            "bid",
            "Card 5, king to Aragon, 3 in Valencia",
            "card: 5; special: aragon; place: 3 valencia",
            False,
        ),
    ],
)
def test_only_a_bare_answer_is_exact(asked, text, meant, exact):
    game, seat = ASKED[asked]
    reading = read(game, seat, text)
    assert bool(reading and reading.exact) == exact
    assert not meant or reading.choices == game.choices(seat, meant)


@pytest.mark.parametrize(
    ("card", "text", "meant"),
    [
        (
            "king",
            "Here's an idea. King to Aragon, 3 in Valencia, 2 in the Castillo. What do you reckon?",
            "card: 5; special: aragon; place: 3 valencia, 2 castillo",
        ),
        (
            "king",
            "Card 5, 2 in Vieja, king to Sevilla",
            "card: 5; place: 2 vieja; special: sevilla",
        ),
        # In the order written, Valencia would not be next to the king.
        ("king", "2 in Valencia. King to Aragon.", "card: 5; special: aragon; place: 2 valencia"),
        ("king", "Score the Fives, 3 in the tower", "card: 3; place: 3 castillo; special: yes"),
        (
            "king",
            "card: 3\nspecial: yes\nplace: 3 castilo\nfirst: place",
            "card: 3; place: 3 castillo; special: yes",
        ),
        ("king", "Card 3, skip the action, place later", "card: 3; special: no; place: later"),
        (
            "angry-king",
            "card:angry kign\nplace:1 castilo",
            "card: 2; special: yes; place: 1 castillo",
        ),
        (
            "score-region",
            "2\nPlace 2 vieja and score it",
            "card: 2; place: 2 vieja; special: vieja",
        ),
        (
            "move-any-three",
            "Poor Ben! I'll kick two of his out of Granada into Sevilla, and put one in Vieja.",
            "card: 1; special: 2 ben from granada to sevilla; place: 1 vieja",
        ),
        (
            "power-card-back",
            "Card 4, take back my 2, 4 in the Castillo",
            "card: 4; special: 2; place: 4 castillo",
        ),
        (
            "veto",
            "card: vetoo\nplace: 2 vieja\ncard-2: kign\nspecial-2: no\nplace-2: 1 castillo",
            "card: 2; place: 2 vieja; card-2: 5; special-2: no; place-2: 1 castillo",
        ),
        (
            "veto",
            "The veto for me, with 2 in Vieja. Set my disk to Granada.",
            "card: 2; place: 2 vieja; disk: granada",
        ),
    ],
)
def test_a_turn_in_sentences_is_proposed(card, text, meant):
    game = turn(card, round=3)
    reading = read(game, "ana", text)
    assert reading.choices == game.choices("ana", meant) and not reading.exact


def test_a_turn_is_proposed_before_it_is_due():
    game = turn()
    reading = read(game, "cy", "I'll take the king. King to Aragon, then 5 in Valencia.")
    assert reading.choices == game.choices("cy", "card: 5; special: aragon; place: 5 valencia")
    assert not reading.exact


def test_the_words_that_were_not_read_are_left_out_of_the_spans():
    text = (
        "What a week, and a wet one. King to Aragon, 3 in Valencia. My guys go in first of course."
    )
    used = read(turn(), "ana", text).used
    assert [text[start:end] for start, end in used] == ["King to Aragon, 3 in Valencia."]


@pytest.mark.parametrize("asked", ASKED)
@pytest.mark.parametrize(
    "text", ["", "Thanks!", "Lovely weather here.", "Who has the most points?"]
)
def test_chat_has_no_reading(asked, text):
    assert read(*ASKED[asked], text) is None


def test_a_card_that_is_named_outweighs_another_whose_words_fit():
    text = "Ich nehme die Fünferwertung, setze 2 nach Valencia und werte Valencia."
    (choice,) = read(turn("score-region", king="aragon"), "ana", text).choices
    assert choice.value[0]["card"] == 3


def test_a_plain_attempt_is_refused_with_its_cause():
    with pytest.raises(Illegal, match="Castillo"):
        read(*ASKED["disk"], "Castillo")
    game = turn()
    with pytest.raises(OrderError, match="place"):
        read(game, "ana", "Card 5, king to Aragon")
    (illegal,) = read(game, "ana", "Card 5, king to Aragon, 6 in Valencia").choices
    assert illegal.value[0]["place"] == {"valencia": 6}


def test_a_jumble_is_never_exact_unless_its_keyed_line_means_the_same():
    rng = Random(1)
    words = ("1", "2", "13", "8-4-0", "ben", "me", "aragon", "castillo", "court", "card", "king")
    words += (
        "from",
        "to",
        "after",
        "all",
        "no",
        "yes",
        "later",
        "veto",
        "place",
        "special",
        "each",
    )
    words += (
        "score",
        "there",
        "recruit",
        "disk",
        "first",
        ",",
        ".",
        ":",
        "-",
        "?",
        "\n",
        "²",
        "pub",
    )
    games = [*ASKED.values(), *((turn(card), "ana") for card in ("court-two", "score-region"))]
    exact = 0
    for _ in range(1500):
        (game, seat), text = rng.choice(games), " ".join(rng.choices(words, k=rng.randint(1, 9)))
        try:
            reading = read(game, seat, text)
        except OrderError:
            continue
        if reading and reading.exact:
            exact += 1
            key = game.asked[0][1]
            line = {key: text.strip(" ,\n").removeprefix(key).lstrip(" :") or "yes"}
            assert (
                game.rules.parse_at(game.position, line, seat, game.position["round"])
                == reading.choices
            )
    assert exact > 5


def test_a_text_too_long_to_be_read_whole_is_not_exact():
    assert not read(*ASKED["disk"], "Valencia" + " " * 5000 + "is where I won't go").exact
