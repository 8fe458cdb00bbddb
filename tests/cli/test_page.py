import json
import re
import shutil
import zipfile
from email.message import EmailMessage
from gzip import GzipFile

import pytest

from pbem.engine import Choice
from pbem.orders.marks import letter_answered
from pbem.web import runtime
from pbem.web.page.draft import Outgoing, order_text
from pbem.web.page.fragment import from_fragment
from pbem.web.page.links import from_signed_fragment
from tests.browsers import ROOT, hosted, pyodide
from tests.club import TABLE, pbem


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("pbem.web.runtime.user_cache_path", lambda name: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def spoilt(tmp_path):
    folder = tmp_path / "spoilt"
    folder.mkdir()
    for name in runtime.SHA256:
        shutil.copy(pyodide() / name, folder)
    with (folder / "pyodide.asm.mjs").open("ab") as file:
        file.write(b"\nalert(1)")
    return folder


def test_the_runtime_is_fetched_once_and_a_plain_seats_page_is_at_most_7_mb(club):
    with hosted(pyodide().parent) as host:
        pbem("page", "play", "--runtime", f"{host.url}pyodide/")
        asked, first = list(host.asked), club.files()
        assert {path.split("/")[1] for path in asked} == {"pyodide", "@noble"}
        pbem("page", "play", "--runtime", f"{host.url}pyodide")
        assert host.asked == asked
    assert club.files() == first
    plain = (path for path in first if not re.search(r"verify[-.](?!js|css)", str(path)))
    assert 5e6 < sum(len(first[path]) for path in plain) <= 7e6
    with GzipFile(next(club.folder.glob("play/*/library-*.bin"))) as library:
        names = zipfile.ZipFile(library).namelist()
    assert "pbem/web/page/calls.py" in names
    assert not any("/bot/" in name or name.startswith("pbem/cli/") for name in names)
    assert not any(
        name.startswith(("jsonschema", "ruamel", "pbem/web/page/verifying")) for name in names
    )


def test_every_path_has_a_version_and_none_is_one_that_github_pages_drops(club):
    pbem("page", "play", "--runtime", pyodide())
    paths = [path.relative_to(club.folder / "play") for path in club.folder.glob("play/**/*.*")]
    assert [path for path in paths if any(part[0] in "_." for part in path.parts)] == []
    unversioned = {str(p) for p in paths if not re.match(r"\w+-([0-9a-f]{12}|[0-9.]+)\b", str(p))}
    assert unversioned == {"index.html", "verify.html"}


def test_the_pinned_loader_keeps_ios_from_wasm_gc():
    assert all("iPad|iPhone" in path.read_text("utf-8") for path in pyodide().glob("*.mjs"))


def test_a_download_with_the_wrong_hash_is_not_kept_and_nothing_is_written(club, spoilt, cache):
    with hosted(spoilt) as host:
        assert "pyodide.asm.mjs" in pbem("page", "play", "--runtime", host.url, status=4).err
    assert [path.name for path in cache.rglob("*.*js")] == ["pyodide.mjs"]
    assert club.files() == {}


def test_a_host_without_the_runtime_is_named(club):
    with hosted(club.folder) as host:
        assert host.url in pbem("page", "play", "--runtime", host.url, status=4).err


def test_a_folder_with_another_runtime_or_none_is_refused(club, spoilt):
    assert "pyodide.asm.mjs" in pbem("page", "play", "--runtime", spoilt, status=2).err
    assert "pyodide.mjs" in pbem("page", "play", "--runtime", club.folder, status=2).err
    assert club.files() == {}


def test_a_changed_file_of_the_primitives_is_refused(club, tmp_path_factory):
    modules = tmp_path_factory.mktemp("modules")
    shutil.copytree(pyodide(), modules / "pyodide")
    shutil.copytree(pyodide().parent / "@noble", modules / "@noble")
    (modules / "@noble" / "hashes" / "hmac.js").write_text("alert(1)")
    assert "hmac.js" in pbem("page", "play", "--runtime", modules / "pyodide", status=2).err
    assert club.files() == {}


def test_another_sites_front_page_is_not_overwritten(club):
    (club.folder / "index.html").write_text("<h1>My own</h1>")
    before = club.files()
    pbem("page", ".", "--runtime", "unread", status=2)
    assert club.files() == before


def test_the_tests_use_the_version_that_is_pinned():
    package = json.loads((ROOT / "package.json").read_bytes())
    pinned = {"pyodide": runtime.VERSION} | {
        f"@noble/{n}": v for n, v in runtime.NOBLE_VERSIONS.items()
    }
    assert pinned.items() <= package["devDependencies"].items()


PAGE = "https://example.org/play/"


def link(table, player, status=0):
    return pbem("link", table.club.path, "--as", player, status=status)


def test_a_link_has_the_seats_password_and_question(table):
    table.new()
    pbem("set", table.club.path, f"page={PAGE}")
    table.bid(ana=13, ben=5, cy=4)
    table.order("ana", card="king", special="sevilla", place="2 castillo")
    table.run()
    page, _, fragment = link(table, "ben").out.strip().partition("?#")
    scene, game = from_fragment(fragment), table.club.game
    assert (page, scene.player, scene.question.key) == (PAGE, "ben", "turn")
    assert scene.position == game.position
    assert table.last["ben"].password in scene.subject
    assert letter_answered(scene.subject, None)[:2] == (3, game.step)


def test_a_bid_from_last_rounds_link_is_not_played_in_this_round(table):
    table.new()
    pbem("set", table.club.path, f"page={PAGE}")
    old = from_fragment(link(table, "ben").out.strip().partition("#")[2])
    table.bid(ana=13, ben=5, cy=4)
    table.club.play(until=lambda game: game.position["round"] == 4)
    for letter in table.club.folder.glob("outbox/*.eml"):
        letter.unlink()
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "ben@example.org", old.subject
    mail.set_content(order_text(Outgoing(old, [Choice(3, "power", [12])])))
    table.post(mail.as_bytes())
    assert [refusal.key for refusal in table.refusals()] == ["round"]
    assert ("ben", "power") in table.club.waiting


@pytest.mark.parametrize(
    ("player", "lines"),
    [("cy", {"allow": "ana"}), ("ben", {"card": "3", "special": "yes", "place": "none"})],
)
def test_a_link_to_a_board_that_was_taken_back_plays_nothing(table, player, lines):
    vetoes = "cy: {vetoes: [2], home" if player == "cy" else "cy: {home"
    table.new("--set", f"page={PAGE}", position=TABLE.replace("cy: {home", vetoes))
    table.bid(ana=13, ben=5, cy=4)
    table.answer("ana", "card: king\nspecial: aragon\nplace: none", 0)
    old = from_fragment(link(table, player).out.strip().partition("#")[2])
    for text in ("undo", "card: 1\nspecial: 2 cy from aragon to sevilla\nplace: none"):
        table.answer("ana", text, 0)
    mail = EmailMessage()
    mail["From"], mail["Subject"] = f"{player}@example.org", old.subject
    mail.set_content(order_text(Outgoing(old, table.club.game.rules().parse(lines, player, 3))))
    table.post(mail.as_bytes())
    table.run(status=1)
    assert table.fresh[player].tells_of_a_struck_board
    assert table.awaited == [player]


def test_there_is_no_link_without_a_page_or_for_a_bot(table):
    table.new("--bot", "cy", ana="plain", ben="player")
    table.join("ben")
    table.run()
    assert "pbem host" in link(table, "ana", status=2).said
    pbem("set", table.club.path, f"page={PAGE}")
    link(table, "ana")
    signed = from_signed_fragment(link(table, "ben").out.strip().partition("#")[2])
    assert (signed.game_id, signed.player) == (table.club.game.id, "ben")
    assert "--web" in link(table, "cy", status=2).said
