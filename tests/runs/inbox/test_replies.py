"""Replies as people write them, from the mail's bytes to what is held, said or asked for."""

import random
from email import message_from_bytes, policy

import pytest

from pbem.orders.order import Order
from pbem.referee.submissions import NoOrder
from pbem.runs.desk import open_desk
from pbem.runs.inbox.files import read_file
from pbem.storage.inbox import Arrival
from tests.club import pbem
from tests.mail.clients import CLIENTS, gmail, iphone, thunderbird

# No list of markers has this one.
MARKER = "~~ Ana, earlier ~~"


def both(table, plain, html):
    mail = message_from_bytes(table.reply("ana", ""), policy=policy.SMTP)
    mail.clear_content()
    mail.set_content(plain)
    mail.add_alternative(html, subtype="html")
    return mail.as_bytes()


def contents_of(table, *mails):
    """What each mail holds, with nothing played."""
    with open_desk(table.club.path, None, dry=True) as desk:
        for raw in mails:
            path = table.club.drop(raw)
            contents = read_file(desk, Arrival(path, len(raw), path.stat().st_mtime_ns, True))
            path.unlink()
            for mail in contents.unread:
                mail.read(desk.game)
            yield contents


def read(table, *mails):
    """For each mail, its choices by key, or `proposed`, or the kind of its refusal."""
    found = [each.doubts or each.submissions[0].content for each in contents_of(table, *mails)]
    return [
        {c.key: c.value for c in each.choices}
        if isinstance(each, Order)
        else getattr(each, "kind", "proposed")
        for each in found
    ]


def bid_of_ana(table):
    table.bid(ben=1, cy=2)
    return table.powers["ana"]


def test_talk_with_a_secret_in_it_is_refused_and_other_talk_is_not(table):
    password = table.new().last["ben"].password
    secrets = [
        *("good luck, power: 8", "good luckpower: 8", "good luck, power 8", "bye. Disk: Granda"),
        *("hi powr = eight", "hi *veto*: ben", f"is {password.upper()} yours?", "ana@example.org"),
    ]
    talk = ["Nice move, 12 points!", "Your turn: hurry up", "Next round: 4", "Wow, power 13!"]
    found = read(table, *(table.reply("ana", f"say: {text}") for text in secrets + talk))
    assert found == ["illegal"] * len(secrets) + [{"say": text} for text in talk]
    for text in (secrets[0], password):
        table.club.send("ana", say=text)
    assert [refusal.fault for refusal in table.refusals()] == [("illegal", "say", 3)] * 2


def test_a_stray_space_in_flowed_text_does_not_join_a_bid_to_talk(table):
    raw = table.new().reply("ana", "say: Good luck\npower: 8", thunderbird)
    assert read(table, raw.replace(b"luck", b"luck ")) == [{"power": [8], "say": "Good luck"}]


def test_both_versions_of_a_mail_are_read(table):
    table.new()
    cases = {
        ("power: *8*", "power: <b>8</b>"): {"power": [8]},
        ("power: 8", "<img src=cid:x>Open this in a browser"): {"power": [8]},
        ("say: hi power: 8", "say: hi<br>power: 8"): {"power": [8], "say": "hi"},
        ("say: hi\nAna", "say: hi\nAna"): {"say": "hi"},
        ("Hello\n-----\npower: 8", "Hello<hr>power: 8"): "proposed",
        ("power: 3", "<s>power: 3</s>"): "unreadable",
        ("power: 3", "power: 8"): "proposed",
        ("power: 8\nOld\npower: 3", "power: 8<blockquote>Old<br>power: 3"): {"power": [8]},
    }
    found = read(table, *(both(table, *texts) for texts in cases))
    assert dict(zip(cases, found, strict=True)) == cases


@pytest.mark.parametrize("runs", ["a run each", "one run"])
@pytest.mark.parametrize("old", ["3", "7"], ids=["taken", "refused"])
def test_an_old_order_under_an_unknown_marker_is_not_played(table, runs, old):
    table.new()
    for text in (f"power: {old}", "power: 8"):
        table.post(table.reply("ana", text))
        if runs == "a run each":
            table.run(status=None)
    table.post(table.reply("ana", f"Did you get it?\n\n{MARKER}\npower: {old}"))
    assert table.refusals()[-1].kind == {"3": "ambiguous", "7": "illegal"}[old]
    assert bid_of_ana(table) == [8]


def test_a_player_may_go_back_to_an_earlier_order(table):
    table.new()
    for text in ("power: 13", "power: 9", "Hi Ben,\npower: 13\nThanks!"):
        table.answer("ana", text, 0)
    assert bid_of_ana(table) == [13]


def test_a_reply_is_for_its_letters_round_and_a_fresh_mail_with_no_round_is_proposed(table):
    subject = table.new().last["ana"].subject
    old = table.reply("ana", "power: 8", Subject=subject.replace("(#3.", "(#2."), In_Reply_To=None)
    fresh = table.reply("ana", "power: 8", Subject=subject.partition("(#")[0], In_Reply_To=None)
    table.post(old, fresh)
    assert sorted(refusal.kind for refusal in table.refusals()) == ["ambiguous", "illegal"]
    assert "ana" in table.awaited


def test_a_bare_answer_counts_only_while_its_letters_question_is_open(table):
    letter = table.new().last["ana"]
    table.post(gmail(letter.raw, "Hi,\n13\nAna"))
    assert bid_of_ana(table) == [13]
    before = table.club.game.record, table.club.game.data["held"]
    table.post(gmail(letter.raw, "5"), gmail(letter.raw, "Great, I'm in!"))
    assert len(table.refusals()) == 2
    assert (table.club.game.record, table.club.game.data["held"]) == before


def test_a_mail_with_no_order_shows_its_words_to_nobody_else(table):
    raw = table.new().reply("ana", "Great, I'm in!\nFirst time playing this")
    (contents,) = contents_of(table, raw)
    assert isinstance(contents.submissions[0].content, NoOrder)
    table.post(raw)
    said = table.run(status=1).said
    assert not any(b"Great" in saved for saved in (said.encode(), table.club.path.read_bytes()))


def test_a_request_needs_the_seats_password_and_address_unless_it_is_harmless(table):
    texts = ["status", "Rules", "undo", "moderator: hello"]
    table.new()
    for headers, words in [
        ({}, ["status", "rules", "undo", "moderator"]),
        ({"Subject": "Re: [game aaaaaaaaaa]"}, ["status", "rules"]),
        ({"From": "ben@example.org"}, ["status", "rules"]),
    ]:
        found = list(contents_of(table, *(table.reply("ana", t, **headers) for t in texts)))
        assert [request.word for each in found for request in each.requests] == words
        assert sum(len(each.submissions) for each in found) == len(texts) - len(words)


def test_a_preview_is_never_a_submission(table):
    table.new()
    texts = ["power: 8\nPreview", "preview\n8", "preview\npower: 99"]
    found = list(contents_of(table, *(table.reply("ana", text) for text in texts)))
    assert not any(each.submissions for each in found)
    keyed, bare, faulty = (each.doubts[0].reply for each in found)
    assert keyed.choices == bare.choices != []
    assert faulty.preview
    path = table.club.drop("preview\nplayer: ana\nround: 3\npower: 8")
    pbem("check", table.club.path, path)
    assert [refusal.kind for refusal in table.refusals()] == ["illegal"]


def test_in_every_clients_quoting_style_only_the_new_order_is_read(table):
    rng = random.Random(11)
    letter = table.new().last["ana"].raw
    greetings = ["", "Hi Ben,\n", "Hello,\n\n"]
    orders = ["power: {}", "Round: 3\nPower: {}", "player: ana round: 3 power: {}", "{}"]
    footers = ["", "\nana", "\n\nCheers,\nAna", "\n-- \nTel: 5"]
    mails, meant = [], []
    for _ in range(60):
        raw, client = letter, None
        for card in rng.sample([1, 2, 3, 9, 13], rng.randint(1, 3)):
            text = rng.choice(greetings) + rng.choice(orders).format(card) + rng.choice(footers)
            # The model of Thunderbird quotes plain text only, and that of the iPhone sends none.
            client = rng.choice([c for c in CLIENTS if (client, c) != (iphone, thunderbird)])
            raw = client(raw, text, From="ana@example.org")
        mails.append(raw)
        meant.append({"power": [card]})
    assert read(table, *mails) == meant


def test_a_bare_number_in_reply_to_table_talk_is_only_proposed(table):
    table.new().answer("ben", "say: How old is your son now?", 0)
    assert "Table talk" in table.last["ana"].subject
    mails = table.reply("ana", "13"), table.reply("ana", "power: 13")
    assert read(table, *mails) == ["proposed", {"power": [13]}]


def test_a_turn_with_keys_on_only_some_of_its_lines_is_proposed_whole(table):
    table.new("--option", "veto=off").bid(ana=13, ben=9, cy=1)
    keyed = table.reply("ana", "card: 5\nspecial: aragon\nplace: 2 pais-vasco")
    mixed = table.reply("ana", "card: 5\nKing to Aragon\nPlace 2 in Basque Country")
    exact, doubtful = contents_of(table, keyed, mixed)
    assert doubtful.doubts[0].reply.choices == exact.submissions[0].content.choices


def test_a_line_that_lost_its_break_is_shown_to_neither_the_table_nor_the_moderator(table):
    texts = ["say: hi moderator: I think 8 wins", "say: hi away: 3 April", "moderator: hi power: 8"]
    table.new().post(*(table.reply("ana", text) for text in texts))
    ran = table.club.resolve("--json", status=1)
    assert [refusal.key for refusal in ran.refusals] == ["say", "say", "moderator"]
    assert "power: 8" not in ran.said
    (asked,) = contents_of(table, table.reply("ana", "moderator: why was card: 5 refused?"))
    assert [doubt.reply.message for doubt in asked.doubts] == ["why was card: 5 refused?"]


def test_the_moderator_is_not_shown_what_a_card_line_ran_on_into(table):
    table.new().bid(ana=13, ben=9, cy=1)
    table.post(table.reply("ana", "card: 3 and my disk on Toledo\nspecial: yes\nplace: none"))
    assert "Toledo" not in table.run(status=1).said
