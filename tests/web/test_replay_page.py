"""The pages, in Chromium."""

import json
from random import Random

import pytest
from selenium.webdriver import Keys

from pbem.engine import Ask
from pbem.engine.language import LANGUAGES
from pbem.engine.table import OpenTable
from pbem.games import find_rules
from pbem.reports.media.html import to_html
from tests import browsers
from tests.club import TABLE, Club, pbem

TALK = "</script><!--<script><img src=x onerror=alert(1)> &amp; " + "w" * 80
NAME = "Wolfgang-Amadeus"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Steps: 0 the start, 1 the bids, 2 ana's turn, 3 table talk, 4 a scoring card."""
    top = tmp_path_factory.mktemp("site")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PBEM_HOME", str(top / "home"))
        club, islands = Club(top / "spain"), Club(top / "sea", "islands.yaml")
        club.new(position=TABLE)
        club.bid(ana=13, ben=5, cy=4)
        club.send("ana", card="king", special="sevilla", place="2 castillo")
        club.resolve()
        club.send("cy", say=json.dumps(TALK))
        club.resolve()
        club.send("ben", card="score-fives", special="yes", place="none")
        club.resolve()
        islands.new("--rules", "el-caballero", "--plain", NAME, "--plain", "ben")
        islands.play(until=lambda game: game.position["round"] == 2)
        pbem("end", islands.path)
        pbem("publish", club.path, islands.path, top / "site")
    return top / "site"


@pytest.fixture(scope="module")
def chromium():
    with browsers.chromium() as driver:
        yield driver


class Browser:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, address, width=390, scripts=True):
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        self.driver.get("about:blank")
        self.driver.get(f"{self.site.as_uri()}/{address}")

    def __call__(self, selector):
        return self.driver.find_element("css selector", selector)

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    @property
    def step(self):
        """The step, on which the heading, the slider and the address must agree."""
        step = int(self("#link").text.split()[1])
        assert self("#slider").get_property("value") == str(step)
        assert self.driver.current_url.endswith(f"#step-{step}")
        return step

    def requests(self):
        messages = (json.loads(e["message"])["message"] for e in self.driver.get_log("performance"))
        sent = (m["params"] for m in messages if m["method"] == "Network.requestWillBeSent")
        return {request["request"]["url"] for request in sent}


@pytest.fixture
def browser(chromium, site):
    """Every test also holds that the console stays empty, and that only pages are loaded."""
    browser = Browser(chromium, site)
    browser.requests()
    yield browser
    assert chromium.get_log("browser") == []
    requests = browser.requests() - {"data:,"}
    assert requests
    assert requests <= {page.as_uri() for page in site.rglob("index.html")}


def test_buttons_keys_and_the_slider_step_and_stop_at_the_ends(browser):
    browser.open("game/index.html")
    assert browser("#link").text == "Step 4 of 4"
    # Step 4 has two beats: the turn, and its scoring.
    buttons = "next", "previous", "previous", "first", "previous", "next"
    for button, step in zip(buttons, (4, 4, 3, 0, 0, 1), strict=True):
        browser(f"#{button}").click()
        assert browser.step == step
    browser("body").send_keys(Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
    assert browser.step == 2
    browser("#slider").send_keys(Keys.RIGHT)
    assert browser.step == 3
    browser("#last").click()
    assert browser.step == 4
    browser("#slider").click()
    assert browser.step == 2


def test_a_link_to_a_step_shows_its_board_events_position_and_scores(browser):
    browser.open("game/index.html#step-1", width=1280)
    browser("#text summary").click()
    cursor = browser("#cursor").rect["x"]
    assert "13" in browser("#events").text
    before = browser("#position").text
    assert "Galicia" in before
    assert "taken by" not in browser("#hands").text
    assert browser("#legend").text.split() == ["ana", "0", "ben", "0", "cy", "0"]
    browser("#story summary").click()
    browser('#story a[href="#step-4"]').click()
    browser.driver.execute_async_script("requestAnimationFrame(arguments[0])")
    assert browser.step == 4
    assert browser.value("document.getElementById('viewer').getBoundingClientRect().top") > -1
    assert browser("#position").text not in ("", before)
    assert "taken by" in browser("#hands").text
    # Aragón pays 5, and 2 for the Grande.
    assert browser("#legend").text.split() == ["ana", "0", "ben", "0", "cy", "7"]
    assert browser("#cursor").rect["x"] > cursor


def test_table_talk_stays_text(browser):
    browser.open("game/index.html#step-3")
    assert browser("#events li").get_property("textContent") == f'cy says: "{TALK}"'
    assert browser.value("document.images.length") == 0


@pytest.mark.parametrize("width", [320, 1280])
def test_nothing_is_wider_than_the_screen_and_nothing_jumps(browser, width):
    browser.open("index.html", width)
    overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    assert browser.value(overflow) <= 0
    browser('a[href="islands/index.html"]').click()
    places = browser.value("""[...document.querySelectorAll("article")].map(() => {
        document.querySelectorAll("details").forEach((part) => { part.open = true; });
        const [next, board] = ["next", "board"].map((id) => document.getElementById(id));
        document.getElementById("previous").click();
        return [next.offsetLeft, next.offsetTop, board.offsetTop, board.offsetHeight];
    })""")
    assert len({tuple(place[:3]) for place in places}) == 1
    assert len({place[3] for place in places}) > 1
    assert browser.value(overflow) <= 0


def test_the_next_scoring_has_its_points_on_the_board_and_its_account_below(browser):
    browser.open("game/index.html#step-1")
    browser("#next-scoring").click()
    assert browser.step == 4
    # Aragón pays 5, and 2 for the Grande.
    assert browser("#beat-layer").get_property("textContent") == "+7"
    assert "first with 2: 5 + 2 home" in browser("#events").get_property("textContent")
    assert browser("#events .standings").rect["y"] < 800
    browser("#previous").click()
    assert (browser.step, browser("#events").text) == (4, "ben\nben takes Score the Fives.")


def test_a_finished_game_opens_on_its_ending(browser):
    browser.open("islands/index.html")
    assert "share the win" in browser("#events .ending").text


def test_on_a_desktop_all_events_show_at_once(browser):
    browser.open("game/index.html#step-4", width=1504)
    events = browser("#events")
    assert events.get_property("scrollHeight") == events.get_property("clientHeight")


def positions_and_stories(rules):
    """Of a seeded game in each language, as a game file's draws differ from run to run."""
    table, rng, shown = OpenTable(rules, Random(0)), Random(0), {}
    while need := rules.need(position := table.position):
        asked = need.questions if isinstance(need, Ask) else ()
        given = {q.player: rules.sample(position, q, table.kept[q.player], rng) for q in asked}
        events = table.answer(need, given) if given else table.supply(need)
        for code in LANGUAGES if table.position["round"] != position["round"] else ():
            with rules.speaking(code):
                told = [block for event in events for block in rules.tell(event)]
                shown.setdefault("#position", []).append(to_html(rules.show(table.position)))
                shown.setdefault("#story article div", []).append(to_html(told))
    return {place: "".join(parts) for place, parts in shown.items()}


@pytest.mark.parametrize("rules", ["el-grande", "el-caballero-expansion"])
@pytest.mark.long
def test_on_the_smallest_phone_no_table_is_cut(browser, rules):
    browser.open("game/index.html", width=320)
    cut = browser.driver.execute_script(
        """for (const [place, html] of Object.entries(arguments[0]))
            document.querySelector(place).innerHTML = html;
        document.querySelectorAll("details").forEach((part) => { part.open = true; });
        const tables = [...document.querySelectorAll(".wide")];
        return tables.map((table) => table.scrollWidth > table.clientWidth && table.innerText);""",
        positions_and_stories(find_rules(rules)([NAME, "ben", "cy"])),
    )
    assert set(cut) == {False}


def test_on_a_phone_the_task_shows_without_scrolling(browser):
    browser.open("game/index.html#step-1", width=320)
    task = browser("#standing li")
    assert task.text.startswith("cy, to ")
    assert task.rect["y"] + task.rect["height"] < browser("#bar").rect["y"] < 400


def test_the_slider_marks_a_scoring_where_its_thumb_would_stand(browser):
    browser.open("game/index.html", width=1280)
    [mark] = browser.driver.find_elements("css selector", "#scorings line")
    slider = browser("#slider").rect
    assert 0 < slider["x"] + slider["width"] - mark.rect["x"] < 12


def test_the_link_to_the_findings_keeps_the_step(browser):
    browser.open("game/index.html#step-2")
    browser("#to-verify").click()
    assert browser.value("document.getElementById('verify').getBoundingClientRect().top") < 800
    assert browser.step == 2


def test_without_scripts_the_current_position_shows_and_a_link_leads_into_the_story(browser):
    browser.open("game/index.html#step-2", scripts=False)
    assert "taken by" in browser("#hands").text
    assert "cy, to take a turn" in browser("#standing").text
    assert not browser("#controls").is_displayed()
    assert "Sevilla" in browser("article:has(#step-2)").text
