"""Remake the README's picture of the page, which needs Chromium: a turn of each game on a phone."""

import io
import threading
from pathlib import Path

from PIL import Image

from pbem.engine import Json
from pbem.web.page.calls import LinkCalls
from pbem.web.page.draft import Scene
from pbem.web.page.fragment import to_fragment
from pbem.web.server import PageServer
from tests.browsers import Player, chromium
from tests.web.page.scenes import scenes

PICTURE = Path(__file__).parent.parent / "docs" / "page.png"
WIDTH, HEIGHT, GAP, SCALE = 390, 780, 20, 2


class _Staged(LinkCalls):
    scene: Scene

    def open(self, fragment: str) -> dict[str, Json]:
        return super().open(to_fragment(self.scene._replace(before=None)))


def _turn(rules: str, round: int) -> Scene:
    """The second turn of a round among four bots."""
    played = scenes(rules, 4, judgement="advise")
    turns: list[Scene] = [s for s in played if s.question[1:3] == (round, "turn")]
    return turns[1]


def main() -> None:
    calls, shots = _Staged(), []
    with PageServer(0, calls.answer, ()) as server, chromium() as driver:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        player = Player(driver)
        player.resize(WIDTH, HEIGHT, scale=SCALE)
        driver.execute_cdp_cmd("Emulation.setScrollbarsHidden", {"hidden": True})
        calls.scene = _turn("el-grande", 5)
        player.open(server.address)
        shots.append(driver.get_screenshot_as_png())
        calls.scene = _turn("el-caballero", 5)
        player.open(server.address)
        free = (t for t in player.taps("#board") if t[5:] not in calls.scene.position["cards"])
        player.tap(next(free))
        areas = driver.find_elements("css selector", "[data-area]")
        busiest = max(areas, key=lambda area: len(area.get_attribute("data-figures") or ""))
        player.click(f'[data-area="{busiest.get_attribute("data-area")}"] > :nth-child(2)')
        shots.append(driver.get_screenshot_as_png())
        server.shutdown()
    both = Image.new("RGBA", (SCALE * (2 * WIDTH + GAP), SCALE * HEIGHT))
    for place, shot in enumerate(shots):
        both.paste(Image.open(io.BytesIO(shot)), (SCALE * place * (WIDTH + GAP), 0))
    both.quantize(256).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
