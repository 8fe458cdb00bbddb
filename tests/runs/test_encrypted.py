"""Orders that come encrypted, and all the places where a moderator could come upon a secret."""

import base64
import json
import re
from email import message_from_bytes, policy
from email.message import EmailMessage
from html import unescape
from urllib.parse import quote, unquote

import pytest

from pbem.seals.keys import Key
from pbem.storage.keyring import home, read_key
from pbem.web.page.calls import LinkCalls
from pbem.web.page.draft import DONE
from tests.club import pbem
from tests.mail.clients import CLIENTS, outlook
from tests.referee.moves import PASS, of
from tests.web.page.keyed import Browser

PAGE = "https://example.org/play/"
WITH_PAGE = "--set", f"page={PAGE}"


def link(table, player):
    return re.search(rf"{PAGE}\S+", table.last[player].text)[0]


def page(table, player, *taps, talk="", address=None):
    """The heading of a plain seat's page, with the `text` that these taps make."""
    calls, fragment = LinkCalls(), (address or link(table, player)).partition("#")[2]

    def call(**asked):
        return json.loads(calls.answer(json.dumps(asked)))

    heading = call(call="open", fragment=fragment)
    order = {"scene": heading["scene"], "taps": taps, "typed": "", "talk": talk}
    return heading | call(call="send", **order) if taps or talk else heading


def mail(player, subject, text, sender=None):
    """What a mail app makes of a `mailto:`."""
    message = EmailMessage()
    message["From"], message["To"] = sender or f"{player}@example.org", "referee@example.org"
    message["Subject"] = subject
    message.set_content(text)
    return message.as_bytes()


def by_page(table, player, *taps, **more):
    made = page(table, player, *taps, **more)
    table.post(mail(player, made["subject"], made["text"]))


def by_button(table, player, label):
    table.post(mail(player, *table.last[player].buttons[label]))


def secrets(table, player):
    return " ".join(page(table, player)["secrets"])


def mailto_length(subject, text):
    body = quote(text.replace("\n", "\r\n"), safe="")
    return len(f"mailto:winter.referee@example.org?subject={quote(subject, safe='')}&body={body}")


def readable(raw):
    """All the words of a file or a mail, less its links to the page and what looks random."""
    text = raw.decode(errors="replace")
    if re.search(r"(?m)^Subject: ", text):
        parts = message_from_bytes(raw, policy=policy.default).walk()
        leaves = (p for p in parts if not p.is_multipart() and p.get_content_maintype() != "image")
        text = " ".join(part.get_payload(decode=True).decode() for part in leaves)
    text = re.sub(rf"{PAGE}[^\s\"]+", "", unquote(unescape(text)))
    for run in re.findall(r"[A-Za-z0-9+/]{40,}", text):
        hidden = base64.b64decode(run[: len(run) // 4 * 4])
        assert not re.search(rb"power|disk|special", hidden)
    return " ".join(re.sub(r"[A-Za-z0-9+/]{22,}", "", text).split())


def test_no_choice_can_be_read_anywhere_before_it_is_revealed(office):
    club, mails, printed, post = office.club, [], [], office.post
    office.post = lambda *raws: (mails.extend(raws), post(*raws))

    def run_and_find_none(*choices, status=0):
        office.wait(minutes=1)
        printed.append(office.run(status=status).said.encode())
        sent = [each.raw for each in office.smtpd.messages]
        for raw in (*mails, *sent, *club.files().values(), *printed):
            assert not re.search("|".join(choices), readable(raw), re.IGNORECASE)

    def bid(card):
        return rf"power\W{{1,3}}{card}\b"

    office.new(*WITH_PAGE)
    by_page(office, "ana", "power:13", "power:9", DONE)
    by_button(office, "ben", "12")
    run_and_find_none(bid(13), bid(12), "13, 9")
    assert "power 13, 9" in secrets(office, "ana")
    assert "Round 3, your `power` choice" in office.last["ben"].said
    by_button(office, "cy", "11")
    office.run()
    assert office.powers == {"ana": [13, 9], "ben": [12], "cy": [11]}

    back = r"(special|back|hold power card)\W{1,3}7\b(?!,| or)"
    office.order("ana", card="power-card-back", special="yes", place="none")
    office.run()
    by_page(office, "ana", "power:7")
    run_and_find_none(back)
    assert "You hold power card 7" in secrets(office, "ana")
    office.order("ben", card=1, **PASS)
    office.order("cy", card=3, special="no", place="1 castillo")
    run_and_find_none(back)

    disks = r"disk\W{1,3}(valencia|cataluna|cataluña)"
    by_page(office, "ana", "area:valencia")
    by_button(office, "ben", "Cataluña")
    run_and_find_none(back, disks)
    assert "valencia" in secrets(office, "ana").lower()
    by_button(office, "cy", "Sevilla")
    office.run()
    assert club.game.position["board"]["valencia"] == {"ana": 1}

    # The buttons offer every card that ana may have taken back, and her wrong one is refused.
    assert {"6", "7", "13"} <= office.last["ana"].buttons.keys()
    by_button(office, "ana", "6")
    run_and_find_none(back, bid(6), "not take back", status=1)
    assert office.last["ana"].refuses
    assert "You did not take back 6" in secrets(office, "ana")
    by_button(office, "ana", "7")
    run_and_find_none(back, bid(7))
    office.bid(ben=1, cy=2)
    assert of(club, "power")["ana"] == 7
    pbem("verify", club.path)


def test_the_search_for_a_secret_finds_one_that_was_typed(table):
    table.new(*WITH_PAGE)
    typed = table.reply("ana", "power: 13")
    table.bid(ana=13)
    assert "power: 13" in readable(typed)
    assert "power 13" in readable(table.last["ana"].raw)


def test_buttons_differ_only_in_their_ciphertext(office):
    buttons = {k: v for k, v in office.new().last["ana"].buttons.items() if k.isdigit()}
    assert len(buttons) == 11
    assert len({(subject, len(body)) for subject, body in buttons.values()}) == 1
    assert buttons["13"][1].startswith("[order] \r\nplayer: ana \r\nencrypted: ")


@pytest.mark.parametrize("client", CLIENTS)
def test_an_encrypted_order_is_taken_when_it_is_pasted_into_any_reply(table, client):
    table.new(*WITH_PAGE)
    text = page(table, "ana", "power:13", DONE)["text"]
    table.post(table.reply("ana", f"Here you are\n\n{text}\n\nAna", client))
    table.bid(ben=1, cy=2)
    assert table.powers["ana"] == [13]


def test_it_is_taken_without_its_line_breaks_as_an_attachment_and_as_a_file(table):
    table.new(*WITH_PAGE)
    ana, ben, cy = (page(table, p, f"power:{n}", DONE) for n, p in enumerate(table.last, 1))
    table.post(mail("ana", ana["subject"], ana["text"].replace("\n", "")))
    attached = message_from_bytes(mail("ben", ben["subject"], "Here"), policy=policy.default)
    attached.add_attachment(ben["text"], filename="order.txt")
    table.post(attached.as_bytes())
    table.run()
    assert [table.last[player].read_powers for player in ("ana", "ben")] == [[], []]
    table.club.drop(cy["text"])
    table.run()
    assert table.powers == {"ana": [1], "ben": [2], "cy": [3]}


@pytest.mark.parametrize("breaks", ["\n> ", ""])
def test_a_quoted_one_is_old_text(table, breaks):
    table.new(*WITH_PAGE)
    old = page(table, "ana", "power:13", DONE)["text"].replace("\n", breaks)
    table.post(table.reply("ana", f"power: 9\n\n> {old}", outlook))
    table.bid(ben=1, cy=2)
    assert table.powers["ana"] == [9]


def test_one_that_is_changed_or_is_anothers_is_refused_and_not_shown(table):
    table.new(*WITH_PAGE)
    text = page(table, "ana", "power:13", DONE)["text"]
    lines = text.split("\n")
    table.post(table.reply("ana", "\n".join([*lines[:5], lines[5][::-1], *lines[6:]])))
    table.post(table.reply("ben", text), table.reply("cy", text.replace(": ana", ": cy")))
    assert len(table.refusals()) == 3
    assert table.club.game.data["held"] == []
    assert not any(re.search(r"power\W+13", readable(each.raw)) for each in table.last.values())


@pytest.mark.parametrize("above", ["", "Did you see this?\n-- \n", "preview\n-- \n"])
def test_one_who_has_anothers_order_cannot_have_it_read_back(table, above):
    table.new(*WITH_PAGE)
    letter = table.answer("ben", above + page(table, "ana", "power:13", "power:9", DONE)["text"])
    assert "13, 9" not in secrets(table, "ben") + readable(letter.raw)
    assert table.club.game.data["held"] == []


def test_it_is_for_the_board_of_its_link_whatever_letter_it_answers(table):
    table.new(*WITH_PAGE).bid(ana=13, ben=12, cy=11)
    text = page(table, "ana", "card:2", DONE, DONE)["text"]
    pbem("undo", table.club.path, "--force", "--why", "a slip")
    table.collect()
    table.bid(ana=13, ben=12, cy=11)
    table.post(table.reply("ana", text))
    (refusal,) = table.refusals()
    assert "taken back" in refusal.reason


@pytest.mark.parametrize(("words", "sender"), [("preview\n", None), ("", "ana@work.example.org")])
def test_neither_a_proposal_nor_a_preview_repeats_it(office, words, sender):
    office.new(*WITH_PAGE)
    made = page(office, "ana", "power:13", "power:9", DONE)
    office.post(mail("ana", made["subject"], words + made["text"], sender))
    office.run(status=None)
    assert "13, 9" not in readable(office.last["ana"].raw)
    assert "Proposed: Round 3, power 13, 9" in secrets(office, "ana")
    by_button(office, "ana", "Yes, play it")
    office.run()
    assert "13, 9" not in readable(office.last["ana"].raw)
    office.bid(ben=1, cy=2)
    assert office.powers["ana"] == [13, 9]


def test_a_turn_that_was_sent_ahead_and_is_dropped_is_told_only_by_the_link(table):
    table.new(*WITH_PAGE, ana="plain", ben="player", cy="plain").join("ben")
    table.run()
    table.order("ben", power=12, card="king", special="sevilla", place="none")
    table.bid(ana=13, cy=11)
    assert "special" not in table.last["ben"].said
    table.order("ana", card="king", **PASS)
    table.run()
    browser = Browser(table)
    browser.open(link(table, "ben"))
    browser.call("restore", key=table.club.key("ben").read_text())
    assert table.last["ben"].tells_of_a_dropped_choice
    assert "special sevilla" not in readable(table.last["ben"].raw)
    assert "special sevilla" in " ".join(browser.open(link(table, "ben"))["secrets"])


def test_the_same_bid_typed_and_then_encrypted_is_not_called_a_repeat(table):
    first = link(table.new(*WITH_PAGE), "ana")
    table.bid(ana=13)
    by_page(table, "ana", "power:13", DONE, address=first)
    assert "repeat" not in table.run().said
    assert table.last["ana"].read_powers == []


def test_the_link_that_the_moderator_prints_has_no_secret(table):
    by_page(table.new(*WITH_PAGE), "ana", "power:13", DONE)
    table.run()
    printed = pbem("link", table.club.path, "--as", "ana").out.strip()
    assert page(table, "ana", address=printed)["secrets"] == [] != page(table, "ana")["secrets"]


def test_a_turn_with_a_bid_fits_a_mailto(table):
    table.new(*WITH_PAGE, ana="player", ben="plain", cy="plain").join("ana")
    table.run()
    table.bid(ana=13, ben=12, cy=11)
    browser = Browser(table)
    browser.open(link(table, "ana"))
    browser.call("restore", key=table.club.key("ana").read_text())
    heading = browser.open(link(table, "ana"))
    turn = "card:2", "area:castillo", "area:pais-vasco", DONE
    ahead = browser.call("show", scene=heading["scene"], taps=turn)["ahead"][-1]["tap"]
    sealed = browser.send(*turn, ahead, "power:12", "power:9", DONE)["text"]
    assert mailto_length(heading["subject"], sealed) < 1900
    table.post(mail("ana", heading["subject"], sealed))
    table.run()
    assert "Round 4, power 12, 9" in " ".join(browser.open(link(table, "ana"))["secrets"])
    plain = page(table, "ben", "card:2", "area:castillo", DONE, DONE)
    assert mailto_length(plain["subject"], plain["text"]) < 1200


@pytest.mark.parametrize(
    "talk",
    [
        "say: is this your board too? {link}",
        "say: is this your board too?\n{link}",
        "say: look https://safe.example.com/?url={escaped}",
        "say: {key}",
        "moderator: it will not open: {link}",
    ],
)
def test_a_link_or_a_key_is_never_passed_on(table, talk):
    own = link(table.new(*WITH_PAGE), "ana")
    seed = Key(bytes(range(32))).to_text().split()[-1]
    table.post(table.reply("ana", talk.format(link=own, escaped=quote(own), key=seed)))
    said = table.run(status=1).said
    table.post(table.reply("ana", "yes"))
    said += table.run(status=None).said + table.club.path.read_text("utf-8")
    assert own[-60:-20] not in said
    assert seed not in said


def test_the_page_does_not_send_a_key_as_talk(table):
    line = Key().to_text().splitlines()[-1]
    assert "a secret key" in page(table.new(*WITH_PAGE), "ana", talk=line)["error"]


@pytest.mark.parametrize("attached", [False, True])
def test_a_key_that_was_mailed_is_not_kept_quoted_or_taken(table, attached):
    table.new(ana="player", ben="plain", cy="plain")
    join = table.at_home("ana", "join", "--as", "ana").out
    file = table.club.key("ana").read_text()
    message = message_from_bytes(
        table.reply("ana", "Here" if attached else file), policy=policy.default
    )
    if attached:
        message.add_attachment(file.encode(), "application", "octet-stream", filename="player.key")
    table.post(message.as_bytes())
    (refusal,) = table.refusals()
    table.post(message.as_bytes())
    table.run()
    assert "secret key" in refusal.reason
    assert "new key" in table.last["ana"].said
    assert file.split()[-1][:20].encode() not in table.last["ana"].raw
    assert [path for path in table.club.orders.rglob("[!.]*") if path.is_file()] == []
    table.post(table.reply("ana", join))
    assert "new key" in table.refusals()[0].legal
    assert table.last["ana"].opening.startswith("[pbem] ana, your join was refused")
    table.club.key("ana").unlink()
    table.join("ana")
    table.run()
    assert table.club.game.seats["ana"]["key"] == read_key(table.club.key("ana")).public
    assert "you have joined" in table.last["ana"].opening


def test_another_games_mail_is_not_deleted_with_a_mailed_key(table):
    mails = table.new().reply("ana", Key().to_text()), mail("di", "[other abcdefghij]", "power: 1")
    table.club.drop(b"".join(b"From x Fri Mar 27 12:00:00 2026\n" + m + b"\n\n" for m in mails))
    assert "secret key" in table.refusals()[0].reason
    assert any(b"[other abcdefghij]" in raw for raw in table.club.files().values())


def test_a_key_that_is_dropped_as_a_file_is_not_kept_or_taken(table):
    table.new(ana="player", ben="plain", cy="plain")
    join = table.at_home("ana", "join", "--as", "ana").out
    table.club.drop(table.club.key("ana").read_text())
    assert "secret key" in table.refusals()[0].reason
    assert [path for path in table.club.orders.rglob("[!.]*") if path.is_file()] == []
    table.club.drop(join)
    assert "new key" in table.refusals()[0].legal


def test_no_key_is_deleted_that_may_be_the_moderators(table):
    club = table.new().club
    (own,) = home().glob("*.key")
    (home() / "player.key").write_text(Key().to_text())
    kept = {
        club.orders / "only.key": own.read_text(),
        club.orders / "copy.txt": (home() / "player.key").read_text(),
        club.orders / "moderator.key": Key().to_text(),
        club.folder / "other.key": Key().to_text(),
    }
    for path, text in kept.items():
        path.write_text(text)
    own.unlink()
    said = pbem("resolve", club.path, club.orders, club.folder, "--key", next(iter(kept))).said
    assert said.count("it is a secret key") == 4
    assert {path: path.read_text() for path in kept} == kept


def test_the_moderator_is_told_to_reopen_a_seat_whose_key_was_mailed(table):
    table.new(ana="player", ben="plain", cy="plain").join("ana")
    table.run()
    table.post(table.reply("ana", table.club.key("ana").read_text()))
    assert "pbem replace game.yaml ana --player" in table.refusals()[0].legal


@pytest.mark.parametrize(
    "text", ["Card 12: hope it is enough", "Card 12: a\nCard 12: b", "Power 12: go"]
)
def test_the_terminal_does_not_show_a_bid_that_was_read_as_a_key(table, text):
    table.new().post(table.reply("ana", text))
    table.club.drop(f"player: ben\nround: 3\n{text}\n")
    said = table.club.resolve("--dry-run", "--json", status=1).said + table.run(status=1).said
    assert not re.search(r"(?i)(card|power)\W12", said)


def test_words_for_the_moderator_that_could_be_a_bid_are_first_proposed(table):
    table.new().post(table.reply("ana", "moderator: sorry for the delay. My bid is 13"))
    assert "My bid" not in table.run(status=1).said
    assert "could give a secret choice away" in table.last["ana"].said
    table.post(table.reply("ana", "yes"), table.reply("ben", "moderator: sorry, ana is slow"))
    said = table.run().said
    assert "My bid is 13" in said
    assert "ana is slow" in said


def test_a_dry_run_does_not_tell_whether_a_guess_is_right(table):
    def dry_run(**guess):
        path = table.club.send("ana", **guess)
        path = path.rename(path.with_name("guess.txt"))
        ran = table.club.resolve("--dry-run", status=None)
        path.unlink()
        return ran

    by_page(table.new(*WITH_PAGE), "ana", "power:13", DONE)
    assert dry_run(power=13) == dry_run(power=12)
    table.run()
    assert dry_run(power=13) == dry_run(power=12)
    table.bid(ben=12, cy=11)
    table.order("ana", card="power-card-back", special=7, place="none")
    table.run()
    back = {"card": "power-card-back", "place": "none"}
    assert dry_run(special=7, **back) == dry_run(special=6, **back)
