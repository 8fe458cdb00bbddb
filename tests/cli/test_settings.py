import re

import pytest

from pbem.storage.folder import Folder
from pbem.web.page.fragment import from_fragment
from tests.club import Club, pbem
from tests.runs.mailing import Letter, seat_flags

ALL = {
    "moderator": "me@example.org",
    "greeting": "Welcome, José: a = b!",
    "page": "https://example.org/play/",
    "publish": "site",
    "site": "http://localhost:8000/games",
}
AS_GIVEN = [f"{key}={value}" for key, value in ALL.items()]


def settings(club):
    return Folder(club.path, "game").settings()


def test_settings_are_kept_privately_listed_and_removed(club):
    club.new()
    public, plain = club.path.read_bytes(), settings(club)
    pbem("set", club.path, *AS_GIVEN)
    assert settings(club) == plain | ALL
    assert club.path.read_bytes() == public
    listed = pbem("set", club.path).said
    assert all(f"{key} {value}" in listed for key, value in ALL.items())
    pbem("set", club.path, "page=", "site=none", "greeting=", "publish=none", "moderator=none")
    assert settings(club) == plain


def greetings(club):
    """Each game's first unsent letter to ana."""
    paths = club.folder.glob("outbox/*.ana.eml")
    return {path.name.partition(".")[0]: Letter(path.read_bytes()).said for path in paths}


def test_the_folders_setting_holds_for_present_and_future_games_and_a_games_own_wins(club):
    seats = seat_flags(ana="plain", ben="plain")
    club.new(*seats)
    Club(club.folder, "own.yaml").new(*seats, "--set", "greeting=Mine.")
    assert "own keeps its own" in pbem("set", "greeting=Ours.").said
    Club(club.folder, "later.yaml").new(*seats)
    said = greetings(club)
    assert ["Ours." in said[name] for name in ("game", "own", "later")] == [True, False, True]
    assert "Mine." in said["own"]
    assert "greeting Ours. (the folder's)" in pbem("set", "later.yaml").said

    pbem("set", "own.yaml", "greeting=none")
    pbem("new", "again.yaml", "--like", "later.yaml")
    pbem("set", club.folder, "greeting=Changed.")
    assert ["Changed." in text for text in greetings(club).values()] == [True] * 4
    pbem("set", "greeting=none")
    assert "greeting none" in pbem("set").said


def test_a_bad_setting_for_the_folder_changes_nothing(club):
    pbem("set", "moderator=me@example.org", "page=nowhere", status=2)
    assert list(club.folder.iterdir()) == []


def test_a_new_game_takes_settings(club):
    club.new(*(word for each in AS_GIVEN for word in ("--set", each)))
    assert settings(club).items() >= ALL.items()


@pytest.mark.parametrize(
    "bad",
    [
        *("page", "colour=red", "git=true", "moderator=me", "publish=game.yaml"),
        *("page=example.org", "page=javascript:alert(1)", "page=https://example.org/#x"),
        *("site=https://", "site=https://example.org/a b", 'site=https://example.org/"'),
        pytest.param("greeting=" + "x" * 1001, id="a long greeting"),
    ],
)
def test_a_bad_setting_changes_nothing(club, bad):
    club.new()
    before = club.files()
    pbem("set", club.path, "moderator=me@example.org", bad, status=2)
    assert club.files() == before


def test_the_sites_folder_is_named_from_where_the_command_runs(club, monkeypatch):
    club.new()
    monkeypatch.chdir(club.folder.parent)
    pbem("set", club.path, "publish=table/www")
    assert settings(club)["publish"] == "www"
    pbem("set", club.path, "publish=www")
    assert settings(club)["publish"] == str(club.folder.parent.resolve() / "www")


def test_a_setting_that_was_edited_badly_is_named_with_its_line(club):
    club.new()
    (club.folder / "private/game.settings.yaml").write_text("format: 1\npage: javascript:x\n")
    assert "game.settings.yaml, line 2" in pbem("set", club.path, status=3).err


def test_an_invitation_that_has_not_gone_gets_the_new_greeting_and_link(club):
    club.new(*seat_flags(ana="plain", ben="plain", cy="plain"))
    (sent,) = club.folder.glob("outbox/*.cy.eml")
    sent.unlink()
    pbem("set", club.path, *AS_GIVEN)
    letters = [Letter(path.read_bytes()) for path in sorted(club.folder.glob("outbox/*.eml"))]
    assert [letter.player for letter in letters] == ["ana", "ben"]
    for letter in letters:
        assert letter.has_guide
        assert ALL["greeting"] in letter.said
        link = re.search(r"https://example.org/play/\S*#(\S+)", letter.text)
        assert from_fragment(link[1]).reply_to == ALL["moderator"]


@pytest.mark.parametrize(
    ("command", "addresses"),
    [
        (["address", "ana", "new@example.org"], ["new@example.org"]),
        (["address", "ana", "none"], []),
        (["replace", "ana=new@example.org", "--plain"], ["new@example.org"]),
        (["replace", "ana", "--bot"], ["ana@example.org"]),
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


def test_a_page_with_nobody_to_mail_moves_to_is_told_of(club):
    page, cure = "page=https://example.org/play/", "pbem set moderator=ADDRESS"
    assert cure in club.new("--set", page).said
    assert cure in pbem("set", club.path, page).said
    assert cure in pbem("set", club.folder, page).said
    assert cure not in pbem("set", club.folder, "moderator=me@example.org").said
    assert cure not in pbem("set", club.path, page).said
