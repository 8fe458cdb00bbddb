import io

import pytest

from pbem.web.page.calls import Stale
from tests import wording
from tests.club import FIRST_TILE, TABLE, pbem
from tests.referee.moves import checked


@pytest.fixture
def play(club, monkeypatch):
    def typing(*lines, flags=(), status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return pbem("play", club.path, *flags, status=status)

    return typing


@pytest.fixture
def anas_turn(club):
    club.new(position=TABLE, ana="me", ben="plain", cy="plain")
    club.bid(ana=13, ben=2, cy=1)


def test_a_person_plays_against_bots_and_stopping_loses_nothing(club, play):
    club.new(position=TABLE, ana="me", ben="bot", cy="bot")
    reason = checked(club, "ana", power=14).reason
    ran = play("14", "13")
    assert reason in ran.said
    assert "Stopped" in ran.said
    assert club.game.position["players"]["ana"]["power"] == 13
    assert club.waiting == [("ana", "turn")]
    pbem("verify", club.path)


def test_a_slip_is_asked_again_at_once_and_the_other_lines_stand(club, play, anas_turn):
    ran = play("kign", "king", "granada", "5 galicia", "", "5 sevilla")
    assert ran.said.count("That is") == 2
    assert club.game.position["king"] == "granada"
    assert club.game.position["board"]["sevilla"] == {"ana": 5}


@pytest.mark.parametrize(("answer", "score"), [("y", 5), ("", 0)])
def test_it_asks_which_part_comes_first_where_that_matters(club, play, anas_turn, answer, score):
    ran = play("score-fives", "yes", "1 pais-vasco", "", answer)
    assert "Do place before special?" in ran.said
    assert club.game.position["players"]["ana"]["score"] == score


def test_it_offers_the_only_order_of_parts_that_is_legal(club, play, anas_turn):
    ran = play("king", "granada", "2 pais-vasco", "", "")
    assert "It is legal with place before special" in ran.said
    assert club.game.position["board"]["pais-vasco"] == {"ana": 2}


def test_the_board_can_be_called_up_and_an_order_begun_again(club, play, anas_turn):
    ran = play("king", "?", "<", "veto", "yes", "none", "", "q")
    assert ran.out.count("Also there") == 3
    assert club.game.position["players"]["ana"]["took"] == 2


def test_a_player_with_a_key_gets_the_sealed_order_to_send(club, play, monkeypatch):
    club.new(position=TABLE, ana="player", ben="player", cy="plain")
    before = club.files()
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("PBEM_HOME", str(club.folder.parent / "bens-home"))
        ran = play("9, 8", flags=("--key", club.key("ben")))
    assert club.files() == before
    club.drop(ran.out)
    club.resolve()
    assert club.waiting == [("ana", "power"), ("cy", "power")]


def test_a_plain_player_gets_the_lines_to_send(club, play, monkeypatch):
    club.new(position=TABLE)
    monkeypatch.setenv("PBEM_HOME", str(club.folder.parent / "cys-home"))
    assert "--as" in play(status=2).said
    assert "player: cy\nround: 3\npower: 4\n" in play("4", flags=("--as", "cy")).out


def test_a_turn_of_el_caballero_is_one_line(club, play):
    club.new("--rules", "el-caballero", position=FIRST_TILE, ana="me", ben="bot")
    ran = play("13", "tile 1,0 WWWW", "tile 1,0 LLLL; card 0,1 S2")
    assert "(C17)" in ran.said
    assert club.game.position["tiles"]["1,0"] == "LLLL"


@pytest.mark.parametrize(
    ("typed", "king"),
    [(["", "no", "allow"], "granada"), (["veto"], "galicia"), (["Veto: ben"], "galicia")],
)
def test_a_veto_is_one_question(club, play, typed, king):
    club.new(position=TABLE, ana="me", ben="plain", cy="plain")
    club.send("ana", card="veto", place="none")
    club.send("ben", card="king", place="none", special="granada")
    club.bid(ana=13, ben=12, cy=1)
    assert "allow or veto?" in play(*typed).said
    assert club.game.position["king"] == king
    assert club.waiting == [("cy", "turn")]


def test_play_warns_of_an_old_copy_even_if_the_person_then_stops(club, monkeypatch):
    club.new(position=TABLE, ana="me", ben="bot", cy="bot")
    old = club.path.read_bytes()
    club.bid(ana=13)
    club.path.write_bytes(old)
    monkeypatch.setattr("sys.stdin", io.StringIO("13\n"))
    assert pbem("play", club.path).said.count(wording.OLD_COPY) == 1


def test_a_turn_that_was_typed_while_the_move_before_it_was_changed_is_not_played(
    club, anas_turn, monkeypatch
):
    def move_the_king(to):
        club.send("ana", card="king", special=to, place="none")
        club.resolve()

    def typing():
        yield "score-fives"
        pbem("undo", club.path)
        move_the_king("sevilla")
        yield from ("yes", "none", "", "q")

    move_the_king("aragon")
    lines = typing()
    monkeypatch.setattr("builtins.input", lambda prompt="": next(lines))
    assert str(Stale()) in pbem("play", club.path, "--as", "ben").said
    assert club.waiting == [("ben", "turn")]
