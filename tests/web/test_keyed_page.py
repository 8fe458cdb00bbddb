"""A seat with a key on the page, in a real browser."""

import re

import pytest

from pbem.web.runtime import FOLDER
from tests.browsers import Player, chromium, hosted, play_web, pyodide
from tests.club import pbem
from tests.web.page.keyed import signed_by_another
from tests.web.test_player_page import mail_from

pytestmark = pytest.mark.long


@pytest.fixture
def host(tmp_path):
    pbem("page", tmp_path / "page", "--runtime", pyodide())
    with hosted(tmp_path / "page") as server:
        yield server


@pytest.fixture
def player(tmp_path):
    with chromium() as driver:
        downloads = {"behavior": "allow", "downloadPath": str(tmp_path / "downloads")}
        driver.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
        player = Player(driver)
        player.resize(360, 640)
        yield player


def saved_file(player, tmp_path, pattern):
    player.click("#file")
    player.wait_until(lambda: list(tmp_path.glob(f"downloads/{pattern}")))
    return next(tmp_path.glob(f"downloads/{pattern}"))


def step(player):
    return player.value("document.querySelector('#step:not([hidden])')?.dataset.step")


def test_a_blind_game_is_joined_and_played_with_a_lost_key_and_a_false_link_on_the_way(
    table, host, player, tmp_path
):
    def link():
        return re.search(rf"{host.url}\S+", table.last["ana"].text)[0]

    flags = "--option", "blind=on", "--set", f"page={host.url}", "--set", "moderator=r@example.org"
    table.new(*flags, ana="player", ben="player", cy="bot")
    player.open(link())
    player.click("#make")
    assert not player.find("#saved").is_enabled()
    key_file = saved_file(player, tmp_path, "pbem-key-game-ana-????.txt")
    player.click("#saved")
    table.post(mail_from(player))
    table.join("ben")
    table.run()
    player.wait_for("'kept' in document.body.dataset")

    player.open(link())
    player.tap("power:13", "page:done")
    player.click("#send")
    assert player.has("#mail")
    player.click("#undo")
    player.find("#talk").send_keys("Good luck")
    player.click("#send")
    table.post(table.reply("ana", player.text("#order")))
    table.bid(ben=1)
    assert table.powers == {}

    player.open(signed_by_another(link()))
    assert step(player) == "trust"
    player.open(link())
    player.click("#open-choice")
    assert len(player.find("#notice").find_elements("css selector", "p")) == 1
    table.post(mail_from(player))
    table.post(table.reply("ben", table.at_home("ben", "open", "--as", "ben").out))
    table.run()
    assert (table.powers["ana"], table.powers["ben"]) == ([13], [1])

    player.value("localStorage.clear()")
    player.open(link())
    assert (step(player), player.has("#make")) == ("lost", False)
    player.find("#key-file").send_keys(str(table.club.key("ben")))
    player.wait_for("document.querySelector('#step-notice .warning')")
    player.find("#key-file").send_keys(str(key_file))
    player.wait_for("!document.getElementById('game').hidden")
    player.settle()
    player.tap("card:2", "area:castillo", "area:pais-vasco")
    player.click("#send")
    assert player.has("#mail")
    table.club.drop(saved_file(player, tmp_path, "*-order.txt").read_bytes())
    table.run()

    game = table.club.game
    assert game.position["board"]["pais-vasco"] == {"ana": 1}
    assert [e["answers"][0]["value"] for e in game.record if e["type"] == "say"] == ["Good luck"]
    pbem("verify", table.club.path)
    (tmp_path / "talk.yaml").write_text("player: ana\nsay: From the command line")
    pbem("seal", table.club.path, tmp_path / "talk.yaml", "--key", key_file)
    assert any(FOLDER in path for path in host.asked)


def test_play_web_bids_blind_with_talk_and_opens_with_one_tap(club, player):
    club.new("--option", "blind=on", ana="player", ben="bot")

    def send():
        club.drop(player.text("#order").encode())
        club.resolve()

    with play_web(club.path, "--as", "ana", "--key", club.key("ana")) as served:
        player.open(served.address)
        player.tap("power:13", "page:done")
        player.find("#talk").send_keys("Good luck")
        player.click("#send")
        send()
        player.reload()
        player.click("#open-choice")
        send()
    record = club.game.record
    played = [a["value"] for e in record for a in e.get("answers", ()) if a["player"] == "ana"]
    assert played == ["Good luck", [13]]
