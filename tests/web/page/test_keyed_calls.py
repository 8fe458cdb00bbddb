"""The page's calls for a seat with a key, without a browser."""

import json
import re

import pytest

from pbem.seals.armor import find_blocks
from pbem.seals.canonical import SealError
from pbem.seals.keys import Key, fingerprint
from pbem.storage.keyring import home, read_key
from pbem.web.page.calls import LinkCalls
from pbem.web.page.draft import DONE
from pbem.web.page.fragment import pack, scene_from, to_fragment, unpack
from pbem.web.page.links import FORMAT, from_signed_fragment
from tests.club import TABLE, pbem
from tests.referee.moves import amend
from tests.web.page.keyed import Browser, forged, signed_by_another

PAGE = "https://example.org/play/"
BID = "power:13", DONE


def link(table):
    return re.search(rf"{PAGE}\S+", table.last["ana"].text)[0]


def signed(table):
    return from_signed_fragment(link(table).partition("#")[2])


def moderator():
    return read_key(home() / "moderator.key")


def mail(table, answer):
    table.post(table.reply("ana", answer["text"]))
    table.run()


def joined(table, *flags, position=TABLE):
    """ana's browser, at her first bid. ben is on the command line."""
    table.new(
        "--set", f"page={PAGE}", *flags, position=position, ana="player", ben="player", cy="bot"
    )
    browser = Browser(table)
    browser.open(link(table))
    browser.call("make")
    browser.call("saved")
    table.join("ben")
    mail(table, browser.open(link(table)))
    browser.open(link(table))
    return browser


@pytest.fixture
def browser(table):
    return joined(table)


@pytest.fixture
def blind(table):
    return joined(table, "--option", "blind=on", "--option", "deadline=2d")


def test_there_is_no_join_until_the_key_is_saved_and_a_second_tap_makes_no_second_key(table):
    table.new(ana="player", ben="plain", cy="bot")
    pbem("set", table.club.path, f"page={PAGE}")
    table.collect()
    browser = Browser(table)
    assert browser.open(link(table))["step"] == "make"
    browser.call("make")
    unsaved = browser.open(link(table))
    assert (unsaved["step"], "text" in unsaved) == ("save", False)
    browser.call("make")
    browser.call("saved")
    mail(table, browser.open(link(table)))
    assert table.club.game.seats["ana"]["key"] == Key.from_text(unsaved["key"]["file"]).public


def test_talk_and_an_absence_go_without_a_move_and_a_bid_is_held(table, browser):
    mail(table, browser.send(talk="Good luck", away="2026-04-02"))
    record = table.club.game.record
    assert [e["answers"][0]["value"] for e in record[-2:]] == ["Good luck", "2026-04-02T23:59:00Z"]
    browser.open(link(table))
    mail(table, browser.send(*BID))
    assert browser.open(link(table))["secrets"] == ["Held in secret: Round 3, power 13"]
    assert browser.call("show", scene=browser.heading["scene"], taps=[])["building"] is None


@pytest.mark.parametrize(
    "notes", [{"talk": "my bid is power: 2"}, {"talk": Key().to_text()}, {"away": "2027-01-01"}]
)
def test_a_note_that_the_referee_would_refuse_is_not_sealed(browser, notes):
    assert browser.send(**notes)["kind"] == "Illegal"


def test_a_correction_wins_though_the_clock_was_put_back(table, browser):
    first = browser.send(*BID)
    table.wait(hours=-1)
    second = browser.send("power:9", DONE)
    table.wait(hours=1)
    mail(table, second)
    mail(table, first)
    assert browser.open(link(table))["secrets"] == ["Held in secret: Round 3, power 9"]


def test_a_lost_key_is_asked_for_and_no_other_is_made_or_taken(table, browser):
    file, other = browser.heading["key"]["file"], Browser(table)
    assert other.open(link(table))["wanted"] == browser.heading["key"]["fingerprint"]
    other.call("make")
    for wrong in (Key().to_text(), file[:-10], ""):
        assert other.call("restore", key=wrong)["kind"] == "Unusable"
    assert (other.seats, other.send(*BID)["step"]) == ({}, "lost")
    other.call("restore", key=file.replace("\n", ""))
    assert other.open(link(table))["key"]["file"] == file


def test_a_seat_that_joined_on_the_command_line_can_move_to_the_page(table, browser):
    other = Browser(table)
    other.open(pbem("link", table.club.path, "--as", "ben").out.strip())
    other.call("restore", key=table.club.key("ben").read_text())
    other.heading = other.call("open")
    table.club.drop(other.send(*BID)["text"])
    table.run()
    assert table.club.waiting == [("ana", "power")]


@pytest.mark.parametrize("remembers", [True, False])
def test_a_link_that_another_has_signed_is_refused_at_every_call(table, browser, remembers):
    file = browser.heading["key"]["file"]
    browser = browser if remembers else Browser(table)
    answers = [browser.open(signed_by_another(link(table))), browser.call("restore", key=file)]
    answers += [browser.send(*BID), browser.call("make")]
    assert [(answer["step"], "keep" in answer) for answer in answers] == [("trust", False)] * 4
    assert browser.call("trust", fingerprint=fingerprint(moderator().public))["kind"] == "Unusable"


def test_a_link_that_was_changed_after_it_was_signed_is_damaged(table, browser):
    fields, signature = unpack(FORMAT, link(table).partition("#")[2])
    fields[4] = "thief@example.org"
    assert browser.open(f"#{pack(FORMAT, [fields, signature])}")["kind"] == "DamagedLink"


def test_a_new_moderator_is_accepted_by_fingerprint_and_the_old_one_is_then_refused(
    table, browser, tmp_path
):
    path, key = tmp_path / "heir" / "game.yaml", tmp_path / "heir.key"
    pbem("new", path, "--continue", table.club.path, "--key", key, "--set", f"page={PAGE}")
    new = pbem("link", path, "--as", "ana", "--key", key).out.strip()
    assert browser.open(new)["step"] == "trust"
    browser.call("trust", fingerprint=fingerprint(read_key(key).public).upper().replace("-", " "))
    browser.open(new)
    (found,), _ = find_blocks(browser.send(*BID)["text"])
    assert [sealed.value for sealed in found.content.open(read_key(key))] == [[13]]
    assert browser.open(link(table))["step"] == "trust"


def test_a_moderator_cannot_pass_a_blind_game_off_as_an_open_one(table, blind):
    file, first = blind.heading["key"]["file"], signed(table).first
    as_open = {**first, "format": 1, "options": {**first["options"], "blind": "off"}}
    assert blind.open(forged(link(table), moderator(), first=as_open))["step"] == "lost"
    assert blind.call("restore", key=file)["kind"] == "Unusable"


@pytest.mark.parametrize(("power", "claimed"), [("sealed", "open"), ("open", "sealed")])
def test_a_link_cannot_change_which_choices_are_blind(table, power, claimed):
    browser = joined(table, "--option", "blind=on", "--option", f"power={power}")
    scene = signed(table).scene
    scene[0][2]["power"] = claimed
    assert browser.open(forged(link(table), moderator(), scene=scene))["kind"] == "DamagedLink"


def test_a_blind_game_of_six_rounds_cannot_be_asked_for_round_one_or_be_given_nine(table):
    flags = "--option", "blind=on", "--option", "rounds=6"
    browser = joined(table, *flags, position=None)
    scene = signed(table).scene
    assert "scene" in browser.open(forged(link(table), moderator(), scene=scene))
    scene[0][2]["rounds"], scene[2]["round"] = 9, 1
    assert scene_from(scene).question.round == 1
    assert browser.open(forged(link(table), moderator(), scene=scene))["kind"] == "DamagedLink"
    ran = amend(table.club, lambda data: data["options"].update(rounds=9), status=2)
    assert "only deadlines can change" in ran.said


@pytest.mark.parametrize(
    ("name", "round", "other", "warns"),
    [
        ("game", 3, "ben", True),
        ("cup", 3, "ben", False),
        ("game", 6, "ben", False),
        ("game", 3, "dan", False),
    ],
)
def test_a_readable_bid_gets_a_warning_only_if_it_could_be_for_the_blind_game(
    table, blind, name, round, other, warns
):
    data = json.loads(json.dumps(signed(table).scene).replace('"ben"', f'"{other}"'))
    data[2]["round"] = round
    blind.calls, blind.fragment = LinkCalls(), to_fragment(scene_from(data)._replace(name=name))
    blind.heading = blind.call("open")
    assert ("tell the other players" in blind.send(*BID)["notices"]) == warns


@pytest.mark.parametrize(("second", "warns"), [(BID, False), (("power:9", DONE), True)])
def test_opening_warns_of_a_later_sealing_only_if_that_was_of_another_bid(
    table, blind, second, warns
):
    first = blind.send(*BID)
    blind.open(link(table))
    blind.send(*second)
    mail(table, first)
    table.bid(ben=1)
    blind.open(link(table))
    assert ("tell the other players" in blind.open_choice()["notices"]) == warns


def test_a_blind_bid_with_talk_is_acknowledged(table, blind):
    mail(table, blind.send(*BID, talk="Good luck"))
    assert "your choice is in" in table.last["ana"].opening
    assert "Good luck" in table.last["ana"].said


def test_a_second_key_is_told_of_the_first(table):
    table.new("--set", f"page={PAGE}", ana="player", ben="plain", cy="bot")
    invitation, prints = link(table), []
    for browser in (Browser(table), Browser(table)):
        browser.open(invitation)
        browser.call("make")
        browser.call("saved")
        step = browser.open(invitation)
        prints.append(step["key"]["fingerprint"])
        table.post(table.reply("ana", step["text"]))
        table.run(status=None)
    assert f"with the key {prints[0]}. Use that first key." in table.last["ana"].said


def test_a_seat_that_is_opened_again_is_offered_a_new_key_and_the_old_one_is_kept(table, browser):
    old_link, old_key = link(table), browser.heading["key"]
    pbem("replace", table.club.path, "ana", "--player", "--why", "her key was seen")
    table.collect()
    assert browser.open(link(table))["step"] == "again"
    browser.call("make")
    browser.call("saved")
    mail(table, browser.open(link(table)))
    assert browser.open(link(table))["key"] != old_key
    assert browser.open(old_link)["key"] == old_key
    assert browser.open(link(table))["key"] != old_key


def test_a_blind_bid_is_hidden_from_the_moderator_and_opened_for_its_own_seat_only(table, blind):
    sent = blind.send(*BID)
    (found,), _ = find_blocks(sent["text"])
    with pytest.raises(SealError):
        found.content.open(moderator())
    mail(table, sent)
    table.bid(ben=1)
    call = signed(table).call
    call["header"]["player"] = "ben"
    blind.open(forged(link(table), moderator(), call=call))
    assert blind.open_choice()["kind"] == "DamagedLink"


def test_a_moderator_cannot_leave_a_seat_out_of_a_blind_question(table, blind):
    scene = signed(table).scene
    scene[1][0].remove("ben")
    del scene[2]["players"]["ben"]
    assert blind.open(forged(link(table), moderator(), scene=scene))["kind"] == "DamagedLink"


def test_a_choice_is_not_opened_under_a_second_commit_entry(table, blind):
    mail(table, blind.send(*BID))
    kept = {path: path.read_bytes() for path in table.club.folder.rglob("*") if path.is_file()}
    table.bid(ben=1)
    blind.open(link(table))
    assert "text" in blind.open_choice()

    # Having read her opening, the moderator goes back and lets ben bid again.
    for path in [*table.club.folder.glob("private/*"), *home().glob("seen/*")]:
        if path.is_file():
            path.unlink()
    for path, content in kept.items():
        path.write_bytes(content)
    table.club.send("ben", power=12)
    table.run()
    assert blind.open(link(table))["mustOpen"]
    assert blind.open_choice()["kind"] == "Unusable"
