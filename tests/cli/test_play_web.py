"""`pbem play --web`, called as its page calls it."""

import json
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from pbem.cli.play import FileCalls
from tests.browsers import play_web
from tests.club import TABLE, pbem


class Tab:
    def __init__(self, club, player, key=None):
        self.calls = FileCalls(club.path, player, key, lambda blocks: None)
        self.open()

    def call(self, **request):
        return json.loads(self.calls.answer(json.dumps(request)))

    def open(self):
        self.scene = self.call(call="open", fragment="")["scene"]

    def send(self, *taps):
        return self.call(call="send", scene=self.scene, taps=taps, typed="", talk="")

    def offered(self):
        building = self.call(call="show", scene=self.scene, taps=[])["building"]
        return building and [target["tap"] for target in building["targets"]]


def test_only_its_own_tab_can_call_and_ctrl_c_stops_it_cleanly(club):
    club.new(position=TABLE, ana="me", ben="bot", cy="bot")
    with play_web(club.path) as served:
        address = urlsplit(served.address)
        own = {
            "Host": address.netloc,
            "Origin": f"http://{address.netloc}",
            "Authorization": f"Bearer {address.fragment}",
        }

        def status(method, path, **changed):
            headers = {name: value for name, value in (own | changed).items() if value}
            connection = HTTPConnection(address.hostname, address.port)
            body = '{"call": "open", "fragment": ""}' if method == "POST" else None
            connection.request(method, path, body, headers)
            with connection.getresponse() as response:
                return response.status

        assert address.hostname == "127.0.0.1"
        assert (status("GET", "/"), status("POST", "/call")) == (200, 200)
        for wrong in (
            {"Authorization": ""},
            {"Authorization": "Bearer é"},
            {"Origin": ""},
            {"Origin": "https://example.org"},
            {"Host": f"example.org:{address.port}"},
        ):
            assert status("POST", "/call", **wrong) == 403
        assert status("GET", "/", Host="example.org") == 403
        assert status("GET", "/game.yaml") == status("GET", "/page/../../server.py") == 404
    assert served.returncode == 0


def test_a_port_that_is_taken_and_a_flag_without_web_are_wrong_calls(club):
    club.new(position=TABLE, ana="me", ben="bot", cy="bot")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = pbem("play", club.path, "--web", "--no-open", "--port", port, status=2)
    assert str(port) in ran.err
    pbem("play", club.path, "--no-open", status=2)


def test_another_players_bid_does_not_spoil_a_bid_that_is_being_made(club):
    club.new(position=TABLE, ana="me", ben="plain", cy="plain")
    tab = Tab(club, "ana")
    club.bid(ben=2)
    assert tab.send("power:13", "page:done")["refused"] is False
    assert club.waiting == [("cy", "power")]
    tab.open()
    assert tab.offered() is None


def test_a_bid_sent_ahead_while_waiting_is_held_and_acknowledged(club):
    club.new(position=TABLE, ana="me", ben="plain", cy="plain")
    club.bid(ana=3, ben=12, cy=1)
    tab = Tab(club, "ana")
    bid = tab.call(call="show", scene=tab.scene, taps=[])["ahead"][-1]["tap"]
    assert "power 11" in tab.send(bid, "power:11", "page:done")["notices"]
    assert [order["player"] for order in club.game.data["held"]] == ["ana"]


def test_in_a_blind_game_it_seals_the_bid_and_then_hands_over_the_opening(club):
    club.new("--option", "blind=on", position=TABLE, ana="player", ben="bot", cy="bot")
    sent = Tab(club, "ana", club.key("ana")).send("power:13", "page:done")
    assert "sealed" in sent["notices"]
    club.drop(sent["text"])
    club.resolve()
    assert club.waiting == [("ana", "open")]
    tab = Tab(club, "ana", club.key("ana"))
    club.drop(tab.call(call="open-choice", scene=tab.scene)["text"])
    club.resolve()
    assert club.game.position["players"]["ana"]["power"] == 13


def test_a_move_for_a_position_that_has_gone_is_not_played(club):
    club.new(position=TABLE, ana="me", ben="plain", cy="plain")
    tab = Tab(club, "ana")
    club.bid(ana=3, ben=2, cy=1)
    before = club.files()
    assert tab.send("power:13", "page:done")["kind"] == "Stale"
    assert club.files() == before


@pytest.mark.parametrize("seat", ["plain", "player"])
def test_without_the_moderators_key_the_order_is_handed_over(club, monkeypatch, seat):
    club.new(position=TABLE, ana=seat, ben="plain", cy="plain")
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("PBEM_HOME", str(club.folder.parent / "own"))
        tab = Tab(club, "ana", club.key("ana") if seat == "player" else None)
        text = tab.send("power:13", "page:done")["text"]
    assert ("BEGIN PBEM ORDER" in text) == (seat == "player")
    assert ("ana", "power") in club.waiting
    club.drop(text)
    club.bid(ben=2, cy=1)
    assert club.game.position["players"]["ana"]["power"] == 13
