"""The player's page: its size, its links, and its speed in Chromium.

An argument gives the number of pairs of visits.
"""

import statistics
import sys
import tempfile
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from pbem.engine import Choice
from pbem.seals.armor import to_block
from pbem.seals.encrypted import Lock
from pbem.seals.envelopes import PAGE_BYTES, About, seal
from pbem.seals.keys import Key
from pbem.web.page.draft import Outgoing, Scene, order_text
from pbem.web.page.fragment import from_fragment
from pbem.web.page.links import link_to
from tests.browsers import Player, chromium, hosted, pyodide
from tests.club import pbem
from tests.runs.test_encrypted import mailto_length
from tests.web.page.scenes import scenes, taps_for

GAMES = {"el-grande": 5, "el-caballero-expansion": 4}
ADDRESS = "https://margaret.example.org/games/pbem-page/"
PAIRS = int(sys.argv[1]) if sys.argv[1:] else 7
# A bare Pyodide, which marks its page as ours does.
BARE = """<body aria-busy="true"><script type="module">
import { loadPyodide } from "./stock/pyodide.mjs";
await loadPyodide();
document.body.ariaBusy = "false";
</script>"""
# Gives the milliseconds until the page is ready: since a tap, or else since its address was opened.
TIMER = """
const [tap, done] = arguments, start = tap ? performance.now() : 0;
const target = tap && document.querySelector(`[data-tap="${tap}"]`);
if (tap) target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
const look = () => document.body.ariaBusy === "false" && done(performance.now() - start);
new MutationObserver(look).observe(document.body, { attributes: true });
look();
"""


def bots_taps(scene: Scene) -> list[str]:
    return taps_for(scene, scene.rules.advise(scene.position, scene.question, {}, Random(0)))


def timed(player: Player, *, address: str = "", tap: str = "") -> float:
    if address:
        player.driver.get("about:blank")
        player.driver.get(address)
    return player.driver.execute_async_script(TIMER, tap) / 1000


def measure(folder: Path, turn: Scene) -> None:
    with hosted(folder) as host, chromium() as driver:
        player, link = Player(driver), link_to(f"{host.url}play/", turn)
        driver.set_script_timeout(180)
        player.resize(360, 660)
        first = timed(player, address=link)
        player.wait_for("'kept' in document.body.dataset")
        paths = (folder / urlsplit(path).path.lstrip("/") for path in host.asked)
        loaded = sum((p / "index.html" if p.is_dir() else p).stat().st_size for p in paths)
        print(f"  first visit: {loaded / 1e6:.2f} MB from a host that gzips nothing, {first:.2f} s")
        timed(player, address=f"{host.url}bare.html")  # to fill the browser's cache
        bare, second, taps = [], [], []
        for _ in range(PAIRS):
            bare.append(timed(player, address=f"{host.url}bare.html"))
            driver.execute_script("localStorage.clear()")
            second.append(timed(player, address=link))
            taps += [timed(player, tap=tap) for tap in bots_taps(turn) if tap in player.taps()]
    start = statistics.median(bare)
    print(f"  bare Pyodide: {start:.2f} s")
    for what, seconds in (("second visit", second), ("a tap", taps)):
        middle = statistics.median(seconds)
        print(f"  {what}: {middle:.3f} s, {middle / start:.2f} of that; most {max(seconds):.3f} s")


def longest_mailtos(turns: list[Scene]) -> tuple[int, int]:
    """Of a turn with the next bid, from a plain seat and from one with a key."""
    key, plain, sealed = Key(), [], []
    for scene in turns:
        turn = scene.rules.advise(scene.position, scene.question, {}, Random(0))
        choices = [turn, Choice(turn.round + 1, "power", [12, 9, 5])]
        text = order_text(Outgoing(scene, choices), Lock.of(key.public, "0" * 64, 1))
        plain.append(mailto_length(scene.subject, text))
        time = "2027-01-05T18:00:00.123456Z"
        about = About(game="0" * 64, player=scene.player, head="0" * 64, time=time)
        block = to_block(seal(key, key.public, about, choices, PAGE_BYTES))
        sealed.append(mailto_length(scene.subject, block))
    return max(plain), max(sealed)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        pbem("page", folder / "play", "--runtime", pyodide())
        (folder / "bare.html").write_text(BARE)
        (folder / "stock").symlink_to(pyodide())
        for rules, players in GAMES.items():
            turns = [
                scene
                for scene in scenes(rules, players, judgement="advise")
                if scene.question.key == scene.rules.turn_key
            ]
            links = [link_to(ADDRESS, scene) for scene in turns]
            lengths = [*map(len, links)]
            unmarked = sum(not from_fragment(link.partition("#")[2]).before for link in links)
            print(f"{rules}, {players} bots, {len(turns)} turns")
            ninth = statistics.quantiles(lengths, n=10)[-1]
            print(f"  link: nine in ten within {ninth:.0f} characters, the longest {max(lengths)}")
            print(f"  links that mark no changes: {unmarked}")
            print("  longest mailto: {} plain, {} with a key".format(*longest_mailtos(turns)))
            measure(folder, turns[len(turns) * 2 // 3])


if __name__ == "__main__":
    main()
