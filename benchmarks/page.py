"""The player's page: its size, its links, and its speed in Chromium.

An argument gives the number of pairs of visits.
"""

import os
import statistics
import sys
import tempfile
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from pbem.engine import Choice
from pbem.reports.status import open_question
from pbem.seals.armor import to_block
from pbem.seals.encrypted import Lock
from pbem.seals.envelopes import PAGE_BYTES, About, seal
from pbem.seals.keys import Key
from pbem.web.page.draft import Outgoing, Scene, order_text
from pbem.web.page.fragment import from_fragment, split_tail
from tests.browsers import Player, chromium, hosted, pyodide
from tests.club import Club, pbem
from tests.runs.test_encrypted import mailto_length
from tests.web.page.scenes import NAMES, taps_for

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
# With `skips`, a story is skipped as soon as it shows.
TIMER = """
const [tap, skips, done] = arguments, start = tap ? performance.now() : 0;
const target = tap && document.querySelector(`[data-tap="${tap}"]`);
if (tap) target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
const look = () => {
  if (document.body.ariaBusy !== "false") return;
  const skip = skips && document.getElementById("skip");
  if (skip) skip.click();
  else done(performance.now() - start);
};
new MutationObserver(look).observe(document.body, { attributes: true });
look();
"""


def turn_links(folder: Path, rules_id: str, players: int) -> list[str]:
    """The link for each turn of a game in which all play as the bot would."""
    club, rng, links = Club(folder, "winter-cup.yaml"), Random(0), []
    club.new("--rules", rules_id, **dict.fromkeys(NAMES[:players], "plain"))
    pbem("set", club.path, "moderator=winter.referee@example.org", f"page={ADDRESS}")
    while not (game := club.game).is_over:
        for player, key in club.waiting:
            if key == "turn":
                links.append(pbem("link", club.path, "--as", player).out.strip())
                rules, question = game.rules(), open_question(game, player)
                choice = rules.advise(game.position, question, {}, rng)
                club.send(player, **rules.phrase([choice], player, question.round))
            else:
                club.send(player, **club.random_lines(player, rng))
        club.resolve()
    return links


def bots_taps(scene: Scene) -> list[str]:
    return taps_for(scene, scene.rules.advise(scene.position, scene.question, {}, Random(0)))


def timed(player: Player, *, address: str = "", tap: str = "", skips: bool = False) -> float:
    if address:
        player.driver.get("about:blank")
        player.driver.get(address)
    return player.driver.execute_async_script(TIMER, tap, skips) / 1000


def measure(folder: Path, fragment: str) -> None:
    turn = from_fragment(fragment)
    with hosted(folder) as host, chromium() as driver:
        player, link = Player(driver), f"{host.url}play/?#{fragment}"
        driver.set_script_timeout(180)
        player.resize(360, 660)
        first = timed(player, address=link)
        player.wait_for("'kept' in document.body.dataset")
        paths = (folder / urlsplit(path).path.lstrip("/") for path in host.asked)
        loaded = sum((p / "index.html" if p.is_dir() else p).stat().st_size for p in paths)
        print(f"  first visit: {loaded / 1e6:.2f} MB from a host that gzips nothing, {first:.2f} s")
        timed(player, address=f"{host.url}bare.html")  # to fill the browser's cache
        bare, story, second, taps = [], [], [], []
        for _ in range(PAIRS):
            bare.append(timed(player, address=f"{host.url}bare.html"))
            for times, skips in ((story, False), (second, True)):
                driver.execute_script("localStorage.clear()")
                times.append(timed(player, address=link, skips=skips))
            taps += [timed(player, tap=tap) for tap in bots_taps(turn) if tap in player.taps()]
    start = statistics.median(bare)
    print(f"  bare Pyodide: {start:.2f} s")
    times = {"second visit, to the story": story, "to a legal tap": second, "a tap": taps}
    for what, seconds in times.items():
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
        os.environ["PBEM_HOME"] = str(folder / "home")
        pbem("page", folder / "play", "--runtime", pyodide())
        (folder / "bare.html").write_text(BARE)
        (folder / "stock").symlink_to(pyodide())
        for rules, players in GAMES.items():
            links = turn_links(folder / rules, rules, players)
            fragments = [link.partition("#")[2] for link in links]
            print(f"{rules}, {players} players, {len(links)} turns")
            tails = (len(split_tail(fragment)[1]) for fragment in fragments)
            needed = [len(link) - tail for link, tail in zip(links, tails, strict=True)]
            for what, lengths in (("link", [*map(len, links)]), ("less its tail", needed)):
                ninth, most = statistics.quantiles(lengths, n=10)[-1], max(lengths)
                print(f"  {what}: nine in ten within {ninth:.0f} characters, the longest {most}")
            turns = [*map(from_fragment, fragments)]
            print("  longest mailto: {} plain, {} with a key".format(*longest_mailtos(turns)))
            measure(folder, fragments[len(links) * 2 // 3])


if __name__ == "__main__":
    main()
