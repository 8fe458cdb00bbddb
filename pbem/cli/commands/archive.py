"""`pbem archive`: keep a game in git, or stop that."""

from pathlib import Path

from pbem.engine import Text
from pbem.runs.desk import open_desk
from pbem.runs.result import Result
from pbem.runs.saving import finish_run


def set_archive(path: Path, key: Path | None, *, on: bool, push: bool | None) -> Result:
    with open_desk(path, key) as desk:
        desk.settings["git"] = on
        desk.settings["push"] = on and (desk.settings["push"] if push is None else push)
        desk.state["commit"] = (desk.state["commit"] or ["the game so far"]) if on else []
        desk.trouble = []
        result = finish_run(desk, save_settings=True)
        pushed = " and pushed" if desk.settings["push"] else ""
        now = f"is committed{pushed}" if on else "is no longer committed"
        return result._replace(blocks=[Text(f"Each run that advances {desk.game.name} {now}.")])
