"""A game that is written as the manual of 1.1.0 says still runs. Never adapt it to a later one."""

import pytest

from pbem.engine import Choice, Lexicon, Rules, words
from pbem.engine.conformance import conform
from pbem.engine.parts import Offer, Part, Target
from pbem.engine.shapes import Circle, Label, Line, Paint, Picture, Polygon, Rect
from tests.club import pbem
from tests.mail.clients import gmail
from tests.third_game.auction import Auction

COINS = Lexicon("1234", {"1": ["copper"], "2": ["silver"], "3": ["gold"], "4": ["double gold"]})


class OlderAuction(Auction):
    """It has both `parse` and `parse_at`, `key_answer`, and `picture` with no `draw_view`."""

    id = "older-auction"
    reserved = ("copper", "silver", "gold", "highest")

    def parse_at(self, position, lines, player, round):
        coins = position["players"][player]["coins"]
        bid = str(max(coins)) if lines["bid"] == "highest" else lines["bid"]
        return self.parse({"bid": COINS.find(bid) or bid}, player, round)

    def key_answer(self, position, question, text):
        said = words(text)
        found = next(filter(None, (COINS.find_at(said, at) for at in range(len(said)))), None)
        return found and {"bid": text if COINS.find(text) else found[0]}

    def picture(self, position, before):
        paint, corners = Paint("#fc0", "#000"), [(10, 10), (90, 10), (50, 90)]
        shapes = [Rect(0, 0, 400, 200, paint), Circle(200, 100, 40, paint), Line(corners, paint)]
        prize = Label(200, 100, f"Prize {position['prize']}", 20, "#000")
        return Picture(400, 200, "The prize", [*shapes, Polygon(corners, paint), prize])

    def offer(self, position, question, kept, parts):
        if parts:
            return Offer([], Choice(question.round, "bid", parts[0].value), position)
        coins = position["players"][question.player]["coins"]
        return Offer([Part(c, (f"coin {c}",), f"Bid {c}") for c in coins], None, position)

    def tap_target(self, position, tap):
        return Target(tap, "A coin", Circle(200, 100, 40, Paint()))


@pytest.fixture
def game(club, tmp_path, monkeypatch):
    info = tmp_path / "packages" / "older_auction-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "entry_points.txt").write_text(
        f"[pbem.games]\nolder-auction = {__name__}:OlderAuction\n"
    )
    monkeypatch.syspath_prepend(info.parent)
    seats = "--plain", "ana=ana@example.org", "--plain", "ben=ben@example.org"
    pbem("new", club.path, "--rules", "older-auction", *seats)
    return club


def test_it_conforms():
    for seed in range(3):
        assert conform(OlderAuction(["ana", "ben"]), seed)["left"] == []


def test_every_method_that_it_could_write_is_still_in_the_contract():
    optional = """winners read_components notices vet recheck restates parse_at key_answer ahead
        tell_briefly show_briefly tell_kept picture draw_view offer tap_target tap_hints
        questions_ahead cards_shown counters advise grab plan abstain parts_for same_position"""
    required = """schema start adopt audit rounds need check apply scores parse phrase usage prompt
        tell show sample"""
    assert set(optional.split()) <= set(vars(Rules))
    assert Rules.__abstractmethods__ <= set(required.split())


def test_it_is_played_by_replies_drawn_and_published(game):
    for bids in [("bid: highest", "copper"), ("gold", "bid: 2"), ("silver", "double gold")]:
        for player, text in zip(("ana", "ben"), bids, strict=True):
            letter = max(game.folder.glob(f"outbox/*.{player}.eml"))
            (game.orders / f"{player}.eml").write_bytes(gmail(letter.read_bytes(), text))
        game.resolve()
    assert [own["coins"] for own in game.game.position["players"].values()] == [[1], [3]]
    assert "Prize" in max(game.folder.glob("reports/*.svg")).read_text()
    pbem("verify", game.path)
    pbem("publish", game.path, game.folder / "site")
    assert any("Prize" in page.read_text() for page in game.folder.glob("site/*/*.html"))
