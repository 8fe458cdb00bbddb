import html
import json
import re
import shutil
import struct
from pathlib import Path
from xml.etree import ElementTree

import pytest

from pbem.games.el_grande import ElGrande
from pbem.record.replay import moments_of
from pbem.web import publishing
from pbem.web.page.draft import Draft, Scene
from pbem.web.page.screen import screen
from tests.club import TABLE, Club, pbem


def labels(path):
    return [text.text for text in ElementTree.parse(path).findall(".//{*}text")]


@pytest.mark.parametrize("rules", ["el-grande", "el-caballero"])
def test_a_board_is_drawn_as_svg_and_as_a_png_small_enough_to_mail(club, rules):
    club.new("--rules", rules, "--plain", "María", "--plain", "山田")
    pbem("render", club.path, "-o", "pictures/board.svg")
    pbem("render", club.path, "-o", "BOARD.PNG")
    assert {"María", "山田"} <= set(labels("pictures/board.svg"))
    png, svg = (club.folder / "BOARD.PNG").read_bytes(), ElementTree.parse("pictures/board.svg")
    assert png.startswith(b"\x89PNG")
    assert len(png) < 65_000
    size = tuple(int(svg.getroot().get(side)) for side in ("width", "height"))
    assert struct.unpack(">II", png[16:24]) == size


def test_an_earlier_step_is_drawn_as_its_report_drew_it(club):
    club.new(position=TABLE)
    club.bid(ana=13, ben=5, cy=4)
    club.send("ana", card="king", special="no", place="2 castillo")
    club.resolve()
    for step in range(3):
        pbem("render", club.path, "-o", "board.svg", "--at", step)
        drawn = (club.folder / "board.svg").read_bytes()
        assert drawn == (club.folder / f"reports/game.000{step}.svg").read_bytes()
        assert ("taken by" in labels("board.svg")) == (step == 2)


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (("-o", "board.jpg"), ".svg or .png"),
        (("-o", "board.svg", "--at", 1), "from 0 to 0"),
        (("-o", "game.yaml/board.svg"), "another name"),
    ],
)
def test_a_wrong_call_says_what_would_do_and_writes_nothing(club, flags, advice):
    club.new(position=TABLE)
    before = club.files()
    assert advice in pbem("render", club.path, *flags, status=2).err
    assert club.files() == before


def test_only_those_whose_bids_are_missing_are_to_play_and_nobody_once_the_game_is_ended(club):
    club.new(position=TABLE)
    club.send("ana", power=13)
    club.resolve()
    pbem("render", club.path, "-o", "board.svg")
    assert labels("board.svg").count("to play") == 2
    pbem("end", club.path, "--why", "Holidays")
    pbem("render", club.path, "-o", "board.svg")
    assert "Game over" in labels("board.svg") and "to play" not in labels("board.svg")


SITE = Path("site")


def read(name):
    return (SITE / name).read_text(encoding="utf-8")


def words(name):
    """What a browser without scripts would show."""
    visible = re.sub(r"(?s)<(script|style).*?</\1>", "", read(name))
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", visible)).split())


def frames(name):
    return json.loads(re.search(r'id="frames">(.*?)</script>', read(name))[1])


def finished(path, **scores):
    """A game that the moderator ends at once, with these scores."""
    position = TABLE
    for name, score in scores.items():
        position = position.replace(f"  {name}: {{", f"  {name}: {{score: {score}, ")
    club = Club(Path(path).parent.resolve(), Path(path).name)
    club.new(position=position)
    pbem("end", club.path)
    return club.path


@pytest.fixture
def game(club):
    club.new(position=TABLE)
    club.bid(ana=13, ben=5, cy=4)
    club.send("ana", card="king", special="aragon", place="2 castillo")
    club.resolve()
    return club


def test_a_site_has_the_position_the_story_and_a_game_file_that_verifies(game):
    assert (game.folder / "site/index.html").as_uri() in pbem("publish", game.path, SITE).out
    assert 'href="game/index.html"' in read("index.html")
    page = words("game/index.html")
    assert "Castillo 5/3 ana 3, ben 1" in page
    assert "ana moves the king from Galicia to Aragón." in page
    assert "ben, to take a turn." in page
    pbem("verify", SITE / "game/game.yaml", "--against", game.path)


def test_each_steps_board_is_the_one_that_the_players_page_draws(game):
    pbem("publish", game.path, SITE)
    data, played = frames("game/index.html"), game.game
    moments = moments_of(played.rule_set, played.record)
    assert len(data["steps"]) == 3
    for step, (_, _, before, position, rules) in zip(data["steps"], moments, strict=True):
        scene = Scene("game", rules, "ana", position, before, None, [])
        drawn = screen(Draft(scene, None))["board"].splitlines()
        assert [data["lines"][line] for line in step["frames"][-1]["board"]] == drawn


def test_all_that_rests_on_the_moderators_word_is_listed(game):
    pbem("undo", game.path, "--why", "a slip")
    pbem("stand-in", game.path, "ana")
    pbem("publish", game.path, SITE)
    story, _, found = words("game/index.html").partition("What verify found")
    assert "Step 3 The moderator takes back step 2 (ana's turn). Reason: a slip" in story
    trusted = pbem("verify", game.path, "--json").json["on_trust"]
    assert len(trusted) > 5
    assert [item for item in trusted if item not in found] == []


@pytest.mark.parametrize(
    ("old", "new", "steps"),
    [
        ('"castillo": 2', '"castillo": 1', 2),
        ("ana: {score: 0", "ana: {score: 99", 3),
        ("king: aragon", "king: [atlantis]", 3),
        ('"step": 0', '"step": 7', 0),
    ],
)
def test_a_forged_game_is_called_so_and_shown_only_as_far_as_it_is_proved(game, old, new, steps):
    game.path.write_text(game.path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert "does not verify" in pbem("publish", game.path, SITE, status=1).err
    assert "Does not verify" in words("index.html")
    assert "game does not verify. Do not rely on this file" in words("game/index.html")
    assert "Verified" not in words("game/index.html")
    assert "ana 99" not in words("game/index.html") + words("index.html")
    assert read("game/index.html").count("<article>") == steps


def test_a_held_choice_changes_no_page(game):
    pbem("publish", game.path, SITE)
    before = read("index.html"), read("game/index.html")
    game.send("cy", card="veto", place="2 valencia", disk="cataluna")
    game.resolve()
    assert game.game.data["held"]
    pbem("publish", game.path, SITE)
    assert (read("index.html"), read("game/index.html")) == before
    assert "valencia" not in read("game/game.yaml")


@pytest.mark.parametrize("castillo", ["open", "hidden"])
def test_a_hidden_castillos_totals_are_nowhere_in_a_page_or_a_report(club, castillo):
    position = TABLE.replace("castillo: {ana: 1,", "castillo: {ana: 17,")
    club.new("--option", f"castillo={castillo}", position=position)
    club.bid(ana=13, ben=5, cy=4)
    pbem("publish", club.path, SITE)
    public = [read("game/index.html"), pbem("show", club.path, "--at", 0).out]
    public += [path.read_text(encoding="utf-8") for path in club.folder.glob("reports/*")]
    shown = {bool(re.search(r'ana\W{1,3}17\b|>17<|(?<!=)"castillo"', text)) for text in public}
    assert shown == {castillo == "open"}


def test_a_rule_set_with_no_picture_shows_its_position_as_text(game, monkeypatch):
    monkeypatch.setattr(ElGrande, "draw_view", lambda *_: None)
    pbem("publish", game.path, SITE)
    assert '<div id="board"></div>' in read("game/index.html")
    assert '<details id="text" class="card" open>' in read("game/index.html")


def test_a_game_that_has_not_begun_can_be_published(club):
    club.new(ana="player", ben="plain", join=False)
    pbem("publish", club.path, SITE)
    assert "ana, to join" in words("game/index.html")


def test_standings_span_namesakes_and_games_that_were_published_before(game):
    first, second = finished("a/cup.yaml", ana=9, ben=5), finished("b/Cup.yaml", ben=20, cy=3)
    pbem("publish", first, second, first, game.path, SITE)
    assert "ana wins with 9 points" in words("cup/index.html")
    assert "ben wins with 20 points" in words("cup-2/index.html")
    pbem("publish", finished("c/Кубок.yaml", ben=4, ana=1), second, SITE)
    assert "ben wins with 20 points" in words("cup-2/index.html")
    assert "ben 2 3 29 1.3 ana 1 3 10 2.0 cy 0 3 3 2.7" in words("index.html")
    assert read("index.html").count("<article") == 4
    shutil.rmtree(SITE / "cup")
    pbem("publish", second, SITE)
    assert "ben 2 2 24 1.0" in words("index.html")


def test_standings_give_a_game_to_whoever_mostly_played_it(club):
    club.new(position=TABLE.replace("  ben: {", "  ben: {score: 40, "))
    club.bid(ana=13, ben=5, cy=4)
    pbem("replace", club.path, "ben", "--plain", "--name", "Nina")
    pbem("replace", club.path, "cy", "--bot")
    club.play(until=lambda game: game.position["round"] == 5)
    pbem("replace", club.path, "ana", "--plain", "--name", "Olga")
    pbem("end", club.path)
    pbem("publish", club.path, finished("b/cup.yaml", ana=1), SITE)
    games = dict(re.findall(r"(\w+) \d (\d) \d+ \d\.\d", words("index.html")))
    assert games == {"ana": "2", "ben": "1", "cy": "1", "Nina": "1"}


@pytest.mark.parametrize("name", ["index.html", "game", "game/game.yaml", "pbem-site.json"])
def test_a_file_of_someone_elses_stops_everything(game, name):
    (SITE / name).parent.mkdir(parents=True)
    (SITE / name).write_text("{}")
    before = game.files()
    assert str(SITE / name) in pbem("publish", game.path, SITE, status=2).err
    assert game.files() == before


def test_a_page_is_replaced_unless_it_was_edited_and_other_files_stay(game):
    pbem("publish", game.path, SITE)
    (SITE / "game/notes.txt").write_text("mine")
    (SITE / "index.html").write_text(read("index.html"), encoding="utf-8", newline="\r\n")
    pbem("end", game.path)
    pbem("publish", game.path, SITE)
    assert "Ended early" in words("index.html")
    assert read("game/notes.txt") == "mine"
    (SITE / "index.html").write_text("My own front page")
    before = game.files()
    assert "changed since" in pbem("publish", game.path, SITE, status=2).err
    assert game.files() == before


def test_a_run_that_broke_off_is_finished_by_the_next(game, monkeypatch):
    write = publishing.write_atomically

    def full_disk(path, content):
        if path == SITE / "index.html":
            raise OSError(28, "No space left on device")
        write(path, content)

    pbem("publish", game.path, SITE)
    pbem("end", game.path)
    with monkeypatch.context() as patched:
        patched.setattr(publishing, "write_atomically", full_disk)
        assert "No space left" in pbem("publish", game.path, SITE, status=2).err
    pbem("publish", game.path, SITE)
    assert "Ended early" in words("index.html")


def test_wrong_calls_write_nothing(game):
    shutil.copy(game.path, "old.yaml")
    pbem("end", game.path)
    before = game.files()
    assert "last a folder" in pbem("publish", game.path, status=2).err
    assert "last a folder" in pbem("publish", game.path, "old.yaml", status=2).err
    assert "versions of one game" in pbem("publish", game.path, "old.yaml", SITE, status=2).err
    assert "absent.yaml" in pbem("publish", game.path, "absent.yaml", SITE, status=3).err
    assert game.files() == before


def test_an_older_copy_rolls_the_site_back_only_once_the_games_folder_is_deleted(game):
    shutil.copy(game.path, "old.yaml")
    pbem("end", game.path)
    pbem("publish", game.path, SITE)
    before = game.files()
    assert str(SITE / "game") in pbem("publish", "old.yaml", SITE, status=2).err
    assert game.files() == before
    shutil.rmtree(SITE / "game")
    pbem("publish", "old.yaml", SITE)
    assert read("game/game.yaml") == Path("old.yaml").read_text(encoding="utf-8")


def test_a_game_that_was_ended_before_anyone_scored_gives_nobody_a_win(club):
    pbem("publish", finished("a/cup.yaml", ana=9, ben=5), finished("b/void.yaml"), SITE)
    assert "ana 1 1 9 1.0 ben 0 1 5 2.0 cy 0 1 0 3.0" in words("index.html")
    assert words("index.html").count("Ended early") == 2


def test_a_general_scoring_belongs_to_the_round_that_it_ends(club):
    club.new(position=TABLE)
    club.play(until=lambda game: game.position["round"] == 4)
    pbem("publish", club.path, SITE)
    labels = [step["label"] for step in frames("game/index.html")["steps"]]
    assert "Round 3, scoring" in labels[-2:]
    assert "Round 4, scoring" not in labels
