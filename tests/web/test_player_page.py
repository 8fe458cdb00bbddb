"""The player's page in real browsers: served by `play --web`, and static under Pyodide."""

import contextlib
import json
import re
import shutil
from email.message import EmailMessage
from random import Random
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from selenium.webdriver import ActionChains, Keys

from pbem.games import find_rules
from pbem.web.page.fragment import DamagedLink, OldPage, from_fragment, to_fragment
from pbem.web.runtime import FOLDER
from tests.browsers import ROOT, Player, chromium, firefox, hosted, play_web, pyodide, webkit
from tests.club import TABLE, pbem

MARKUP = "<img src=x onerror=alert(1)>"
TALK = f'{MARKUP} "so" \\ # née & co'
SMALLEST = """Math.min(...[...document.querySelectorAll('#play :is([data-tap], button, input)')]
    .map((target) => target.getBoundingClientRect())
    .flatMap((box) => [box.width, box.height]))"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    pbem("page", folder, "--runtime", pyodide())
    return folder


@pytest.fixture(scope="module")
def host(site):
    with hosted(site) as server:
        yield server


@pytest.fixture(scope="module")
def _chromium():
    with chromium() as driver:
        yield driver


@pytest.fixture
def player(_chromium):
    """On a small phone."""
    player = Player(_chromium)
    player.resize(320, 600)
    return player


@pytest.fixture
def anas_turn(club):
    club.new(position=TABLE, ana="me", ben="plain", cy="plain")
    club.bid(ana=13, ben=2, cy=1)


def letters_link(table, host, rules="el-grande", position=TABLE):
    """ana's link in the letter that asks for her turn."""
    table.new("--rules", rules, position=position)
    pbem("set", table.club.path, f"page={host.url}", "moderator=referee@example.org")
    table.bid(ana=13, ben=5, cy=4)
    return re.search(rf"{host.url}\S+", table.last["ana"].text)[0]


def mail_from(player, line_break="\r\n"):
    """What a mail app makes of the page's `mailto:`."""
    address = urlsplit(player.find("#mail").get_attribute("href"))
    fields = parse_qs(address.query)
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "ana@example.org", fields["subject"][0]
    mail["To"] = unquote(address.path)
    mail.set_content(fields["body"][0].replace("\r\n", line_break))
    return mail.as_bytes()


def figures(player, seat=0):
    rows = "[...document.querySelectorAll('#seats tbody tr')]"
    shown = dict(
        player.value(f"{rows}.map((r) => [r.cells[0].innerText, r.cells[{seat + 1}].innerText])")
    )
    return {what: int(value) for what, value in shown.items() if value.strip().isdigit()}


@pytest.mark.long
def test_a_whole_short_game_is_tapped_through_against_bots(club, player):
    club.new("--option", "rounds=6", ana="me", ben="bot")
    rng = Random(0)
    with play_web(club.path) as served:
        player.open(served.address)
        while player.taps() and not player.has(".waiting"):
            player.make_any_move(rng)
            player.click("#send")
            assert player.text("#notice") == ""
        game = club.game
        assert game.is_over
        assert figures(player)["Score"] == game.rules().scores(game.position)["ana"]
    pbem("verify", club.path)


def test_each_tap_shows_at_once_and_outlasts_a_reload_and_undo_takes_one_back(
    club, player, anas_turn
):
    with play_web(club.path) as served:
        player.open(served.address)
        assert player.taps("#board") == []
        player.tap("card:5")
        # The king is in Galicia.
        assert sorted(player.taps("#board")) == [
            "area:castilla-la-vieja",
            "area:castillo",
            "area:pais-vasco",
        ]
        assert player.value(SMALLEST) >= 44
        assert player.value("document.documentElement.scrollWidth") == 320
        before = figures(player)
        player.tap("area:pais-vasco", "area:pais-vasco")
        player.reload()
        # Alone in País Vasco, she would score its 5.
        gained = {"Would score": before["Would score"] + 5}
        assert figures(player) == before | gained | {"Court": 5}
        player.click("#undo")
        assert figures(player)["Court"] == 6


def test_a_turn_is_played_by_keyboard_alone(club, player, anas_turn):
    def press_on(selector):
        for _ in range(30):
            if player.value(f"document.activeElement.matches({selector!r})"):
                ActionChains(player.driver).send_keys(Keys.ENTER).perform()
                return player.settle()
            ActionChains(player.driver).send_keys(Keys.TAB).perform()
        pytest.fail(f"Tab does not reach {selector}")

    with play_web(club.path) as served:
        player.open(served.address)
        for tap in ("card:2", "area:castillo", "area:castillo"):
            press_on(f'[data-tap="{tap}"]')
        press_on("#send")
    assert club.game.position["board"]["castillo"]["ana"] == 3


def test_a_large_board_keeps_half_the_screen_and_the_zoom_that_it_opened_with(club, player):
    row = {f"{x},0": tile for x, tile in enumerate(["LWLW"] * 5 + ["LWWW"] * 5)}
    position = f"tiles: {json.dumps(row)}\ndisplay: [WWWW, LLLL, LLLW, LLWW, LLWW]\n"
    club.new("--rules", "el-caballero", position=position, ana="me", ben="plain")
    club.bid(ana=13, ben=2)
    overflow = "document.getElementById('board').scrollWidth"
    with play_web(club.path) as served:
        player.open(served.address)
        assert player.value(overflow) > 320
        size = player.find("#board > svg").size
        player.tap("tile:LLLW")
        assert player.find("#board > svg").size == size
        assert player.find("#table").rect["height"] >= 300
        player.click("#zoom")
        player.tap("cell:0,1")
        assert player.value(overflow) == 320


def test_a_double_tap_neither_bids_twice_nor_plays_unreviewed(club, player):
    def double_tap(tap):
        target = player.find(f'[data-tap="{tap}"]')
        player.driver.execute_script("arguments[0].scrollIntoView({block: 'nearest'})", target)
        ActionChains(player.driver, duration=0).click(target).pause(0.15).click().perform()
        player.settle()

    club.new(position=TABLE, ana="me", ben="plain", cy="plain")
    with play_web(club.path) as served:
        player.open(served.address)
        double_tap("power:4")
        double_tap("page:done")
        assert player.text(".answer p") == "Play power card 4"
    assert ("ana", "power") in club.waiting


def test_a_tap_that_is_no_move_tells_who_leads_there_and_why_it_is_none(club, player, anas_turn):
    with play_web(club.path) as served:
        player.open(served.address)
        player.tap("card:5")
        player.click('[data-area="granada"]')
        # A tie for first is paid as second.
        assert player.text("#area table").count("2 Caballeros+3") == 2
        assert player.has("#area-outline") and "next to the king" in player.text("#why-not")
        player.tap("area:pais-vasco")
        assert not player.has("#area, #area-outline") and player.text("#why-not") == ""


@pytest.mark.long
def test_with_no_address_and_no_clipboard_the_page_says_what_to_do(table, host, player):
    scene = from_fragment(letters_link(table, host).partition("#")[2])
    player.open(f"{host.url}#{to_fragment(scene._replace(reply_to=''))}")
    player.tap("card:2", "area:castillo", "area:castillo")
    player.click("#send")
    assert not player.has("#mail")
    player.value("navigator.clipboard.writeText = () => Promise.reject(new Error())")
    player.click("#copy")
    assert player.has("#uncopied") and "player: ana" in player.value("getSelection().toString()")


def test_a_game_that_offers_no_parts_is_typed(club, player, tmp_path, monkeypatch):
    info = tmp_path / "packages" / "pbem_auction-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: pbem-auction\nVersion: 1.0\n")
    entry = "[pbem.games]\nauction = tests.third_game.auction:Auction\n"
    (info / "entry_points.txt").write_text(entry)
    monkeypatch.syspath_prepend(info.parent)
    monkeypatch.setenv("PYTHONPATH", f"{info.parent}:{ROOT}")
    club.new("--rules", "auction", ana="me", ben="bot")
    with play_web(club.path) as served:
        player.open(served.address)
        player.find("#typed").send_keys("99")
        player.click("#send")
        assert player.text("#notice")
        player.find("#typed").send_keys(Keys.BACKSPACE * 2, "2")
        player.find("#talk").send_keys(TALK)
        player.click("#send")
        assert not player.has("img")
    moves = [entry for entry in club.game.record if entry["type"] == "move"]
    assert [a["value"] for a in moves[0]["answers"] if a["player"] == "ana"] == [2]


@pytest.mark.long
def test_an_el_grande_turn_goes_from_a_letters_link_to_the_record(table, host, player):
    link = letters_link(table, host)
    player.open(link)
    player.tap("card:2", "area:castillo", "area:pais-vasco")
    player.tap(player.taps(".ahead")[-1], "power:9", "page:done")
    player.find("#talk").send_keys(TALK)
    player.click("#send")
    mail = mail_from(player, line_break="")
    table.post(mail)
    table.run()
    game = table.club.game
    assert game.position["board"]["castillo"]["ana"] == 2
    assert game.position["board"]["pais-vasco"] == {"ana": 1}
    assert [e["answers"][0]["value"] for e in game.record if e["type"] == "say"] == [TALK]
    assert [order["player"] for order in game.data["held"]] == ["ana"]

    # A second visit fetches neither large file again, even after the `#` is escaped.
    player.wait_for("'kept' in document.body.dataset")
    host.asked.clear()
    player.open(link.replace("#", "%23"))
    assert player.has("#send")
    assert [path for path in host.asked if ".bin" in path] == []

    # A plain link for one who plays a blind game here may be a trap.
    blind = {"name": "game", "seats": ["ana", "ben", "cy"], "rounds": [3, 4], "blind": ["power"]}
    player.value(f"localStorage['pbem seat 0 ana'] = '{json.dumps(blind)}'")
    player.click("#send")
    player.value("localStorage.clear()")
    assert "You also play a blind game" in player.text("#notice")

    player.open(re.search(rf"{host.url}\S+", table.last["ana"].text)[0])
    assert not player.find("#secrets").is_displayed()
    assert "Round 4, power 9" in player.text("#secrets")


@pytest.mark.long
def test_a_visit_fetches_only_its_own_language_and_the_switch_is_remembered(table, host, player):
    def visit(action):
        host.asked.clear()
        action()
        player.settle()
        fetched = set(re.findall(r"(?:words|catalogues)-(\w+)", " ".join(host.asked)))
        return (
            player.value("document.documentElement.lang"),
            fetched,
            player.text("#seats tbody th"),
        )

    def switch(code):
        player.value(f"document.querySelector('#more [lang={code}]').click()")
        player.wait_for(f"document.documentElement.lang === '{code}'")

    english = letters_link(table, host)
    assert visit(lambda: player.open(english)) == ("en", set(), "Score")
    pbem("address", table.club.path, "ana", "--language", "de")
    german = pbem("link", table.club.path, "--as", "ana").out.strip()
    assert visit(lambda: player.open(german)) == ("de", {"de"}, "Punkte")
    player.tap("card:2", "area:castillo", "area:pais-vasco")
    assert visit(lambda: switch("nl")) == ("nl", {"nl"}, "Punten")
    assert visit(lambda: player.open(german))[0] == "nl"
    player.click("#send")
    table.post(mail_from(player))
    player.value("localStorage.clear()")
    table.run()
    assert table.club.game.position["board"]["pais-vasco"] == {"ana": 1}


@pytest.mark.parametrize(
    "browser",
    ["chromium", *(pytest.param(b, marks=pytest.mark.long) for b in ("firefox", "webkit"))],
)
def test_an_el_caballero_turn_goes_from_a_letters_link_to_the_record(table, host, request, browser):
    position = 'tiles: {"0,0": LLWW}\ndisplay: [WWWW, LLLL, LLLW, LWWW, LWLW]\n'
    link = letters_link(table, host, "el-caballero", position)
    if browser == "firefox":
        player = Player(firefox())
        request.addfinalizer(player.driver.quit)
    elif browser == "webkit":
        stack = contextlib.ExitStack()
        request.addfinalizer(stack.close)
        player = Player(stack.enter_context(webkit(request.getfixturevalue("tmp_path") / "webkit")))
    else:
        player = request.getfixturevalue("player")
    player.open(link)
    # Land must face the first tile's, to its south: of the bay's three ways, take the second.
    player.tap("tile:LLLW", "cell:0,1")
    laid = player.find("#board").get_attribute("innerHTML")
    player.tap("cell:0,1")
    assert player.find("#board").get_attribute("innerHTML") != laid
    player.tap("page:done")
    player.click("#send")
    table.post(mail_from(player))
    table.run()
    assert table.club.game.position["tiles"] == {"0,0": "LLWW", "0,1": "LWLL"}
    assert table.club.waiting == [("ben", "turn")]


@pytest.mark.long
def test_a_link_tells_its_story_once_and_warns_of_a_move_or_a_newer_link(table, host, player):
    first = letters_link(table, host)
    table.order(
        "ana", card="move-any-three", special="2 ben from granada to valencia", place="none"
    )
    table.run()
    table.order("cy", say=json.dumps(TALK))
    table.order("ben", card="score-fives", special="yes", place="none")
    table.run()
    player.watches = True
    player.open(pbem("link", table.club.path, "--as", "cy").out.strip())
    assert "ana 13, ben 5, cy 4" in player.text(".beat")
    player.click("#later")
    assert "moves 2 of ben's from Granada to Valencia" in player.text(".beat")
    assert player.has("#board .arrow")
    player.click("#later")
    player.click("#later")
    # Aragón pays cy 5, and 2 for the Grande. Valencia pays ben 5.
    assert player.value("[...document.querySelectorAll('.chips')].map((c) => c.textContent)") == [
        *("", "+7", "+5")
    ]
    assert player.taps() == []
    player.click("#skip" if player.find("#skip").is_displayed() else "#later")
    assert player.taps()
    assert TALK in player.text("#said")
    assert not player.has("img")
    player.reload()
    assert (player.has("#later"), player.text("#notice")) == (False, "")
    player.make_any_move(Random(0))
    player.click("#send")
    player.reload()
    assert "You made a move" in player.text("#notice")

    player.watches = False
    player.open(pbem("link", table.club.path, "--as", "ana").out.strip())
    player.open(first)
    assert "This link is old" in player.text("#notice")


def test_markup_in_a_forged_link_stays_text(table, host, player):
    scene = from_fragment(letters_link(table, host).partition("#")[2])
    position = json.loads(json.dumps(scene.position).replace('"ben"', json.dumps(MARKUP)))
    rules = find_rules("el-grande")(["ana", MARKUP, "cy"])
    forged = scene._replace(
        rules=rules, position=position, before=None, name=MARKUP, reply_to=f"{MARKUP}?bcc=x"
    )
    player.open(f"{host.url}#{to_fragment(forged)}")
    player.tap("card:2", "area:castillo", "area:castillo")
    player.click("#send")
    assert not player.has("img")
    assert all(MARKUP in player.text(part) for part in ("#seats", "#position", "#to", "#about"))
    assert list(parse_qs(urlsplit(player.find("#mail").get_attribute("href")).query)) == [
        "subject",
        "body",
    ]


@pytest.mark.long
def test_a_cut_link_and_an_old_page_are_told_with_the_way_back_to_typing(table, host, player):
    link = letters_link(table, host)
    for address, fault in (
        (link[: len(host.url) + 200], DamagedLink),
        (f"{host.url}?#9-abcz", OldPage),
    ):
        player.open(address)
        assert player.find("#cover-text").text == str(fault())
        assert player.find("#cover .aside").is_displayed()


@pytest.mark.parametrize("missing", ["wasm-*.bin", "pyodide.js"])
def test_a_runtime_that_will_not_load_is_told(site, tmp_path, player, missing):
    runtime = shutil.copytree(site, tmp_path / "copy") / FOLDER
    next(runtime.glob(missing)).unlink()
    with hosted(runtime.parent) as host:
        player.open(f"{host.url}#1-z")
    assert player.find("#retry").is_displayed()
    assert player.text("#cover-text") not in ("", str(DamagedLink()))


@pytest.mark.long
def test_a_wrong_download_is_not_kept_so_the_next_visit_works(site, tmp_path, player):
    runtime = shutil.copytree(site, tmp_path / "copy") / FOLDER
    library = next(runtime.glob("library-*.bin"))
    shutil.copy(next(runtime.glob("verify-*.bin")), library)
    with hosted(runtime.parent) as host:
        player.open(f"{host.url}#1-z")
        assert f"{library.name} is damaged" in player.text("#cover-text")
        shutil.copy(site / FOLDER / library.name, library)
        player.reload()
    assert player.text("#cover-text") == str(DamagedLink())
