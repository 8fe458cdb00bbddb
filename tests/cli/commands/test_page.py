import json
import shutil
import zipfile
from gzip import GzipFile

import pytest

from pbem.web.site import noble, runtime
from tests.browsers import ROOT, hosted, pyodide
from tests.club import pbem


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("pbem.cli.commands.page.user_cache_path", lambda name: tmp_path / "cache")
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
    plain = (path for path in first if noble.FOLDER not in str(path) and path.stem != "verify")
    assert 5e6 < sum(len(first[path]) for path in plain) <= 7e6
    with GzipFile(club.folder / "play" / runtime.FOLDER / "library.bin") as library:
        names = zipfile.ZipFile(library).namelist()
    assert "pbem/web/player/calls.py" in names
    assert not any(name.startswith(("jsonschema", "ruamel", "pbem/web/verifier")) for name in names)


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
    pinned = {"pyodide": runtime.VERSION} | {f"@noble/{n}": v for n, v in noble.VERSIONS.items()}
    assert pinned.items() <= package["devDependencies"].items()
