import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_wheel_has_the_schemas_and_plays_outside_the_checkout(club, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path / "dist"]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next((tmp_path / "dist").glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    shipped = tmp_path / "installed" / "pbem" / "schemas"
    assert {p.name for p in shipped.iterdir()} == {p.name for p in (ROOT / "schemas").iterdir()}

    def python(*arguments):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "installed")}
        command = [sys.executable, *arguments]
        return subprocess.run(command, env=environment, check=True, capture_output=True).stdout

    assert b"installed" in python("-c", "import pbem; print(pbem.__file__)")
    python("-m", "pbem", "new", "game.yaml", "--plain", "ana", "--plain", "ben")
    python("-m", "pbem", "publish", "game.yaml", "site")
    assert club.waiting == [("ana", "power"), ("ben", "power")]
    assert (club.folder / "site" / "index.html").exists()
