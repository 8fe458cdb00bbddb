"""Run one target under atheris: `python -m fuzz TARGET FOLDER [libFuzzer's flags]`."""

import hashlib
import sys
import tempfile
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pbem"]):
    import importlib
    import pkgutil

    import pbem

    # pbem imports late, and what is imported outside this block gives no coverage.
    for module in pkgutil.walk_packages(pbem.__path__, "pbem."):
        if "bot" not in module.name and "__main__" not in module.name:
            importlib.import_module(module.name)

from fuzz.scenes import make_scenes, surroundings
from fuzz.targets import TARGETS

# The slow targets replay the record for each input, so they get short games.
_ANSWERS = {"orders": 12, "phrases": 60, "blocks": 12, "mails": 6, "positions": 1, "games": 8}


def main(name, kept, *flags):
    target, corpus = TARGETS[name], Path(kept) / name
    corpus.mkdir(parents=True, exist_ok=True)
    table = Path(tempfile.mkdtemp(prefix="table-", dir=kept))
    places = set()

    def run(data):
        """The first byte picks the scene. A finding is saved, and the search goes on."""
        try:
            target.run(scenes[data[0] % len(scenes)] if data else scenes[0], data[1:])
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            place = next(f for f in frames[::-1] if "site-packages" not in f.filename)[:2]
            if place not in places:
                places.add(place)
                path = Path(kept) / f"finding-{name}-{hashlib.sha256(data).hexdigest()[:8]}"
                path.write_bytes(data)
                print(f"FINDING {path}\n{traceback.format_exc()}", file=sys.stderr, flush=True)

    with surroundings(table):
        scenes = make_scenes(table, _ANSWERS[name])
        for number, scene in enumerate(scenes):
            for index, seed in enumerate(target.seeds(scene)):
                (corpus / f"seed-{number}-{index}").write_bytes(bytes([number]) + seed)
        inputs = [] if any(not flag.startswith("-") for flag in flags) else [str(corpus)]
        defaults = "-max_total_time=180", "-timeout=10", f"-artifact_prefix={kept}/{name}-"
        atheris.Setup([sys.argv[0], *defaults, "-print_final_stats=1", *flags, *inputs], run)
        atheris.Fuzz()


if len(sys.argv) < 3 or sys.argv[1] not in TARGETS:
    sys.exit(f"{__doc__}\nThe targets are {', '.join(TARGETS)}.")
main(*sys.argv[1:])
