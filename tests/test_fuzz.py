"""The fuzzer's targets, on seeded mutations and without atheris."""

from random import Random

import pytest

from fuzz.scenes import make_scenes, surroundings
from fuzz.targets import TARGETS

INPUTS = {"orders": 500, "phrases": 800, "blocks": 80, "mails": 60, "positions": 80, "games": 25}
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
