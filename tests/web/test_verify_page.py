"""The verifying page in a real browser, held to what the command says of the same files."""

import json
import shutil
from pathlib import Path

import pytest

from tests.browsers import ROOT, Player, chromium, hosted, pyodide
from tests.club import pbem

pytestmark = pytest.mark.long

FROZEN = ROOT / "tests" / "frozen" / "format-1"
MARKUP = "<img src=x onerror=alert(1)>"
DROP = """const [id, name, text] = arguments, dataTransfer = new DataTransfer();
dataTransfer.items.add(new File([text], name));
const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
document.getElementById(id).dispatchEvent(drop);"""


class Reader(Player):
    def choose(self, path, role="game"):
        self.find(f"#{role}-file").send_keys(str(Path(path).absolute()))
        # The page empties the field once it has taken the file, which it may not have yet.
        self.wait_for(f"!document.getElementById('{role}-file').value")
        self.settle()

    def drop(self, path, place):
        self.driver.execute_script(DROP, place, path.name, path.read_text(encoding="utf-8"))
        self.settle()

    def agrees_with(self, *arguments, status):
        """The page has the command's outcome, and its very words but for their markup."""
        ran = pbem("verify", *arguments, status=status)
        assert (
            self.find("#result").get_attribute("class") == ["verified", "refuted", "", ""][status]
        )
        said = [word for word in (ran.out + ran.err).replace("`", "").split() if word != "-"]
        assert self.find("#findings").text.replace("`", "").split() == said


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    pbem("page", folder, "--runtime", pyodide())
    with hosted(folder) as server:
        yield server


@pytest.fixture(scope="module")
def _reader(host):
    """They come by the move page, with no link's fragment."""
    with chromium() as driver:
        reader = Reader(driver)
        reader.resize(320, 600)
        reader.open(host.url)
        reader.click('#cover a[href="verify.html"]')
        reader.wait_for("document.getElementById('files') && document.body.ariaBusy")
        yield reader


@pytest.fixture
def reader(_reader):
    yield _reader
    if _reader.find("#forget").is_displayed():
        _reader.click("#forget")


@pytest.mark.parametrize("rules", ["el-grande", "el-caballero"])
def test_a_game_that_the_first_release_played_has_the_commands_findings(reader, rules):
    reader.choose(FROZEN / rules / "finished.yaml")
    reader.agrees_with(FROZEN / rules / "finished.yaml", status=0)
    assert reader.value("document.documentElement.scrollWidth") == 320


def test_a_blind_game_verifies_and_continues_only_its_own_past(club, reader):
    club.new("--option", "blind=on", ana="player", ben="player", cy="bot")
    shutil.copy("game.yaml", "old.yaml")
    club.play(until=lambda game: any(entry["type"] == "move" for entry in game.record))
    assert "commit" in {entry["type"] for entry in club.game.record}
    reader.choose("game.yaml")
    reader.agrees_with("game.yaml", status=0)
    reader.drop(Path("old.yaml"), "earlier-name")
    reader.agrees_with("game.yaml", "--against", "old.yaml", status=0)
    reader.drop(Path("old.yaml"), "outcome")
    reader.choose("game.yaml", "earlier")
    reader.agrees_with("old.yaml", "--against", "game.yaml", status=1)


def test_an_edited_record_and_a_false_signature_are_caught_at_their_lines(club, reader):
    club.new()
    club.bid(ana=13, ben=2, cy=1)
    text, signature = club.path.read_text(encoding="utf-8"), club.game.data["signature"]
    turned = signature[:10] + signature[10:30][::-1] + signature[30:]
    for old, new in (('"value": [13]', '"value": [12]'), (signature, turned)):
        club.path.write_text(text.replace(old, new), encoding="utf-8")
        reader.choose("game.yaml")
        reader.agrees_with("game.yaml", status=1)
        line = text[: text.index(old)].count("\n") + 1
        assert f"game.yaml, line {line}:" in reader.text("#findings")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252", "json"])
def test_a_file_verifies_however_it_was_saved(club, reader, encoding):
    club.new(**{"José": "plain", "ben": "plain"})
    text = club.path.read_text(encoding="utf-8")
    if encoding == "json":
        text, encoding = json.dumps(club.game.data, indent=2), "ascii"
    club.path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    reader.choose("game.yaml")
    reader.agrees_with("game.yaml", status=0)


@pytest.mark.parametrize(
    "content",
    [b"", b"format: 1\nrecord: [\n", b"#\n" * 100_001],
    ids=["empty", "cut", "long"],
)
def test_what_is_no_game_is_told_as_the_command_tells_it(club, reader, content):
    club.path.write_bytes(content)
    reader.choose("game.yaml")
    reader.agrees_with("game.yaml", status=3)


def test_a_photo_is_told_that_it_is_no_game_file(club, reader):
    club.orders.mkdir(parents=True, exist_ok=True)
    reader.choose(club.drop(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "board.png"))
    assert reader.text("#findings").strip() == (
        "board.png is not a game file. Choose the game.yaml that came with a letter."
    )


def test_rules_that_the_page_lacks_and_another_file_altogether_are_not_checked(club, reader):
    club.new()
    text = club.path.read_text(encoding="utf-8")
    club.path.write_text(text.replace("rules: el-grande", "rules: auction"), encoding="utf-8")
    reader.choose("game.yaml")
    reader.agrees_with("game.yaml", status=3)
    reader.choose(club.drop("player: ana", "order.txt"))
    assert reader.find("#result").get_attribute("class") == ""
    assert "order.txt" in reader.text("#findings")
    assert not reader.has("#findings code")  # the command's advice is about its arguments


def test_a_games_text_stays_text_and_the_host_is_asked_only_for_its_own_files(club, reader, host):
    club.new()
    named = Path(f"{MARKUP}.yaml")
    named.write_text(f'"{MARKUP}": 1\n{club.path.read_text(encoding="utf-8")}', encoding="utf-8")
    reader.choose(named)
    reader.agrees_with(named, status=1)
    assert reader.text("#findings").count(MARKUP) == 3
    assert not reader.has("img")
    events = (
        json.loads(line["message"])["message"] for line in reader.driver.get_log("performance")
    )
    sent = [e["params"]["request"] for e in events if e["method"] == "Network.requestWillBeSent"]
    assert {request["method"] for request in sent} == {"GET"}
    assert all(request["url"].startswith((host.url, "data:")) for request in sent)
    folder = host.RequestHandlerClass.keywords["directory"]
    assert all((folder / path[1:].partition("?")[0]).exists() for path in host.asked)
