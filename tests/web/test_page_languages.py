"""The page and the replay site in other languages. In a made-up one, no English may be left."""

import html
import json
import re
import threading
from contextlib import contextmanager
from random import Random
from unittest.mock import patch

import pytest

from pbem.engine import language
from pbem.games import find_rules
from pbem.web import templating
from pbem.web.page.calls import LinkCalls
from pbem.web.page.draft import DONE
from pbem.web.page.fragment import split_tail, to_fragment
from pbem.web.page.keyed_calls import KeyedCalls
from pbem.web.server import PageServer
from scripts.catalogues import PACKAGES
from tests.browsers import Player, chromium
from tests.club import TABLE, pbem
from tests.games.made_up import LANGUAGE, Disguise, english_in
from tests.web.page.keyed import signed_by_another
from tests.web.page.scenes import NAMES, scenes, taps_for
from tests.web.page.test_keyed_calls import PAGE, link

RULES = "el-grande", "el-grande-1995", "el-caballero", "el-caballero-expansion"
ALIKE = [
    *(*NAMES, "ana ben cy winter-cup game pbem El Grande El Caballero referee@example.org"),
    *(*language.LANGUAGES.values(), LANGUAGE, "power"),  # a made-up language has no word list
    *(name[:3] for name in NAMES),  # as on a map in letters
    *(find_rules(each).title for each in RULES),
]
# What a call gives that nobody reads.
UNSEEN = {"scene", "seat", "asked", "subject", "replyTo", "tap", "taps", "shape", "look", "kind"}
UNSEEN |= {"areas", "colour", "ink", "text"}
# Markup, what is to be typed, and the sides of a tile.
NO_WORDS = re.compile(r"(?s)<(?:code|pre)>.*?</(?:code|pre)>|<[^>]*>|\b[LW]{4}[gf]*\b")
# All words that are in the page, shown or not, but for what is to be typed or sent.
ON_THE_PAGE = """(() => {
    const page = document.documentElement.cloneNode(true);
    page.querySelectorAll("script,style,noscript,code,pre,[lang=en]").forEach((e) => e.remove());
    const texts = document.createTreeWalker(page, NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) found.push(texts.currentNode.nodeValue);
    for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "data-why"])
        page.querySelectorAll(`[${name}]`).forEach((e) => found.push(e.getAttribute(name)));
    for (const e of document.querySelectorAll("body *")) for (const side of [":before", ":after"])
        found.push(getComputedStyle(e, side).content.replace(/^(none|normal)$/, ""));
    return found;
})()"""


@pytest.fixture
def made_up(monkeypatch):
    words = {english: Disguise().gettext(english) for english in templating.words("de")}
    for module in ("templating", "replay_page"):
        monkeypatch.setattr(f"pbem.web.{module}.words", lambda code: {} if code == "en" else words)
    for each in RULES:
        monkeypatch.setattr(find_rules(each), "languages", (LANGUAGE,))
    monkeypatch.setitem(language.LANGUAGES, LANGUAGE, LANGUAGE)
    with patch.dict(language.catalogues, {(package, LANGUAGE): Disguise() for package in PACKAGES}):
        yield


def seen_in(answer):
    if isinstance(answer, str):
        figures = (json.loads(html.unescape(f)) for f in re.findall('data-figures="(.*?)"', answer))
        for title, note, standings in figures:
            yield from (title, note, *(each[2] for each in standings))
        yield from map(html.unescape, NO_WORDS.split(answer))
    elif isinstance(answer, dict):
        yield from seen_in([value for key, value in answer.items() if key not in UNSEEN])
    elif isinstance(answer, list):
        for item in answer:
            yield from seen_in(item)


def answers_to(fragment, taps):
    calls = LinkCalls()

    def ask(call, **more):
        return json.loads(calls.answer(json.dumps({"call": call, "language": LANGUAGE, **more})))

    yield (heading := ask("open", fragment=fragment))
    scene = heading["scene"]
    yield ask("rules", scene=scene)
    yield from (ask("beat", scene=scene, number=n) for n in range(len(heading["beats"])))
    yield from (ask("show", scene=scene, taps=taps[:n]) for n in range(len(taps) + 1))


@pytest.mark.parametrize("rules", RULES)
def test_no_screen_of_a_game_has_english(made_up, rules):
    rng, asked, texts = Random(0), {}, set()
    for scene in scenes(rules, 3):
        asked.setdefault(scene.question.key, []).append(scene)
    for scene in (
        each for alike in asked.values() for each in rng.sample(alike, min(len(alike), 3))
    ):
        taps = taps_for(scene, scene.rules.sample(scene.position, scene.question, {}, rng))
        texts.update(seen_in([*answers_to(to_fragment(scene), taps)]))
    assert len(texts) > 100
    assert english_in(texts, ALIKE) == []


@pytest.mark.parametrize("rules", ["el-grande", "el-caballero"])
def test_no_story_has_english(made_up, club, rules):
    club.new("--rules", rules, "--set", f"page={PAGE}", ana="plain", ben="bot")
    club.play(until=lambda game: game.position["round"] == 5)
    fragment = pbem("link", club.path, "--as", "ana").out.strip().partition("#")[2]
    answers = [*answers_to(fragment, [])]
    assert answers[0]["beats"]
    assert english_in(set(seen_in(answers)), ALIKE) == []


class Visits:
    """The page in a browser, with links' calls answered here, which is quicker than Pyodide."""

    def __init__(self, player, table):
        self.player, self.table, self.seats, self.address = player, table, {}, ""

    def open(self, link):
        self.fragment = link.partition("#")[2]
        self.calls = KeyedCalls() if split_tail(self.fragment)[0].startswith("2-") else LinkCalls()
        self.player.open(self.address)

    def answer(self, request):
        known = {"fragment": self.fragment, "seats": self.seats, "now": self.table.now.isoformat()}
        answer = self.calls.answer(json.dumps(json.loads(request) | known))
        self.seats |= json.loads(answer).get("keep", {})
        return answer


@contextmanager
def visiting(table, code):
    with chromium() as driver:
        agent = driver.execute_script("return navigator.userAgent")
        tongue = {"userAgent": agent, "acceptLanguage": f"fr,{code}-CH,en"}
        driver.execute_cdp_cmd("Emulation.setUserAgentOverride", tongue)
        visits = Visits(Player(driver, watches=True), table)
        visits.player.resize(320, 600)
        with PageServer(0, visits.answer, [code]) as server:
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            visits.address = server.address
            try:
                yield visits
            finally:
                server.shutdown()


def every_screen(visits, code):
    """Join a blind game and play a turn of it, stopping with a name at each kind of screen."""
    table, player = visits.table, visits.player

    def press(*selectors):
        for selector in selectors:
            tap = "dispatchEvent(new MouseEvent('click', {bubbles: true}))"
            player.value(f"document.querySelector({selector!r}).{tap}")
            player.settle()

    def mail():
        table.post(table.reply("ana", player.text("#order")))

    settings = f"page={PAGE}", "moderator=referee@example.org", f"language={code}"
    flags = [flag for setting in settings for flag in ("--set", setting)]
    table.new("--option", "blind=on", *flags, position=TABLE, ana="player", ben="player", cy="bot")
    visits.open(invitation := link(table))
    yield "make"
    press("#make")
    yield "save"
    press("#copy", "#saved")
    yield "join"
    mail()
    table.join("ben")
    table.run()
    visits.open(link(table)[:150])
    yield "damaged"
    visits.open(link(table))
    if player.has("#later"):
        press("#skip")
    yield "bid"
    press("#own-key")
    yield "key"
    press(".notes")
    yield "notes"
    press("#undo", '[data-tap="power:13"]', f'[data-tap="{DONE}"]', "#send")
    yield "sealed"
    mail()
    table.bid(ben=1)
    visits.open(link(table))
    yield "to open"
    press("#open-choice")
    yield "opened"
    mail()
    table.post(table.reply("ben", table.at_home("ben", "open", "--as", "ben").out))
    table.run()
    visits.open(link(table))
    yield "story"
    press("#skip")
    yield "turn"
    press('[data-tap="card:2"]', '[data-tap="area:castillo"]')
    yield "placing"
    press('[data-tap="area:castillo"]', "#ask-rules")
    assert player.find("#summary").is_displayed()
    yield "rules"
    press("#rules button")
    yield "ready"
    visits.open(invitation)
    yield "again"
    visits.open(signed_by_another(link(table)))
    yield "trust"
    visits.seats.clear()
    visits.open(link(table))
    yield "lost"
    player.find("#key").send_keys("no key")
    press("#submit")
    yield "no key"


@pytest.mark.long
def test_no_screen_in_a_browser_has_english_from_the_key_to_a_blind_bid_and_a_turn(made_up, table):
    texts = set()
    with visiting(table, LANGUAGE) as visits:
        for _ in every_screen(visits, LANGUAGE):
            assert visits.player.value("document.documentElement.lang") == LANGUAGE
            texts.update(visits.player.value(ON_THE_PAGE))
    assert len(texts) > 150
    assert english_in(texts, [*ALIKE, "PBEM-SECRET-KEY"]) == []


def test_the_replay_site_has_a_game_in_the_languages_of_its_table(made_up, club, tmp_path):
    site = tmp_path / "site"
    club.new(position=TABLE)
    club.bid(ana=13, ben=5, cy=4)
    club.send("ana", card="score-fives", special="yes", place="none")
    club.resolve()
    pbem("publish", club.path, site)
    assert {page.name for page in site.rglob("*.html")} == {"index.html"}
    pbem("address", club.path, "ben", "--language", LANGUAGE)
    pbem("publish", club.path, site)
    with chromium() as driver:
        player, texts = Player(driver), []
        driver.get((site / "index.html").as_uri())
        for selector in (f"[lang={LANGUAGE}]", "#games a", "#previous", "#previous"):
            player.find(selector).click()
            assert player.value("document.documentElement.lang") == LANGUAGE
            texts += player.value(ON_THE_PAGE)
        player.find(".languages [lang=en]").click()
        assert player.text("#link") == "Step 1 of 2"
    assert english_in(set(texts), ALIKE) == []
