import gc
import os

import pytest

from tests.club import Club

pytest_plugins = ["tests.servers", "tests.runs.mailing"]


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, as many tests wait for a server or a browser."""
    return min((os.cpu_count() or 1) + 1, 8)


def pytest_collection_finish():
    """As `pbem.cli.main` does, spend little time on looking for garbage."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def _own_surroundings(tmp_path, monkeypatch):
    """No test sees the keys, clock or git settings of whoever runs it."""
    monkeypatch.setenv("PBEM_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PBEM_DEBUG", "1")
    monkeypatch.delenv("PBEM_NOW", raising=False)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))


@pytest.fixture
def club(tmp_path, monkeypatch):
    """An empty folder to play in, which is also the working directory."""
    folder = tmp_path / "table"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return Club(folder)
