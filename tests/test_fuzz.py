"""The fuzzer's targets, on seeded mutations and without atheris."""

from random import Random

import pytest

from fuzz.edits import plain
from fuzz.scenes import make_scenes, surroundings
from fuzz.targets import TARGETS, signed_again
from pbem.storage import gamefile
from tests.club import pbem

INPUTS = {"orders": 500, "phrases": 800, "blocks": 80, "mails": 30, "positions": 80, "games": 20}
PIECES = [
    b"\n",
    b": ",
    b", ",
    b"; ",
    b"[",
    b"{",
    b'"',
    b"-",
    b"0",
    b"9" * 40,
    b"\xff",
    b"\0",
    b"&a",
]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenes")
    with surroundings(folder):
        return folder, make_scenes(folder, 8)


def mutated(seed, rng):
    data = bytearray(seed)
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(1, len(data) + 1)
        new = rng.choice([b"", rng.randbytes(1), rng.choice(PIECES), seed[rng.randrange(start) :]])
        data[start : start + rng.choice([0, 1, 1, 5])] = new[:40]
    return bytes(data)


@pytest.mark.parametrize("name", TARGETS)
def test_any_input_gives_a_result_or_a_refusal(table, name):
    (folder, scenes), target, rng = table, TARGETS[name], Random(name)
    with surroundings(folder):
        seeds = [(scene, seed) for scene in scenes for seed in target.seeds(scene)]
        for scene, seed in rng.choices(seeds, k=INPUTS[name]):
            data = mutated(seed, rng)
            try:
                target.run(scene, data)
            except Exception as error:
                pytest.fail(f"{error!r} in scene {scenes.index(scene)} on {data!r}")


@pytest.mark.parametrize(
    ("spoil", "command", "says"),
    [
        (lambda data: data["record"][2].pop("drawn"), "log", "does not verify"),
        (lambda data: data["record"][1].pop("type"), "resolve", "does not verify"),
        (lambda data: data["held"][0]["header"].update(player="cy"), "resolve", "`held`"),
    ],
)
def test_a_game_that_was_spoilt_and_signed_again_is_unusable(table, spoil, command, says):
    folder, scenes = table
    scene = next(scene for scene in scenes if scene.game.data["held"])
    data = plain(scene.game.data)
    spoil(data)
    path = folder / "spoilt.yaml"
    path.write_text(gamefile.to_text(signed_again(scene, data)), encoding="utf-8")
    with surroundings(folder):
        assert says in pbem(command, path, status=3).said
