"""pbem's seal code under Pyodide, on the @noble libraries, held to docs/seal-vectors.json."""

import json
import subprocess

import pytest

from pbem.seals.armor import find_blocks
from tests.browsers import ROOT, pyodide
from tests.seals import second
from tests.seals.test_vectors import ANA, KEYS, SEEDS, VECTORS, pbems_complaint
from tests.servers import require

NODE = """
import { loadPyodide } from "pyodide";
import * as primitives from "./pbem/web/static/primitives.js";
const pyodide = await loadPyodide();
pyodide.registerJsModule("pbem_primitives", { ...primitives });
pyodide.mountNodeFS("/repository", ".");
console.log(pyodide.runPython(process.argv[1]));
"""
PYTHON = """
import json, sys
sys.dont_write_bytecode = True
sys.path.append("/repository")
from tests.seals.complaints import block_complaint
from pbem.seals.armor import find_blocks, to_block
from pbem.seals.envelopes import make_join, seal
from pbem.seals.keys import Key

vectors = json.load(open("/repository/docs/seal-vectors.json"))
keys = {name: Key.from_text(key["file_line"]) for name, key in vectors["keys"].items()}
ana, moderator = keys["ana"], keys["moderator"]
order, join = (find_blocks(vectors[name]["block"])[0][0].content for name in ("order", "join"))
about = {name: join.header[name] for name in ("game", "player", "head", "time")}
json.dumps({
    "public": {name: key.public for name, key in keys.items()},
    "join": to_block(make_join(ana, about)),
    "opened": order.open(moderator),
    "sealed": to_block(seal(ana, moderator.public, about, [(1, "power", [13], "")])),
    "complaints": [
        block_complaint(case["kind"], case["input"], ana.public, moderator)
        for case in [*vectors["failures"], {"kind": "block", "input": vectors["order"]["block"]}]
        if case["kind"] != "game-edit"
    ],
})
"""


@pytest.fixture(scope="module")
def made():
    pyodide()
    command = [require("node"), "--input-type=module", "--eval", NODE, PYTHON]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)


def test_keys_and_signatures_are_those_of_the_vectors(made):
    assert made["public"] == {name: key["public"] for name, key in KEYS.items()}
    assert find_blocks(made["join"]) == find_blocks(VECTORS["join"]["block"])


def test_it_opens_the_vectors_order_and_the_second_implementation_opens_its_own(made):
    assert made["opened"] == VECTORS["order"]["choices"]
    (choice,) = second.open_block(made["sealed"], ANA, SEEDS["moderator"])
    assert choice[:4] == [1, "power", [13], ""]


def test_it_refuses_each_failure_as_the_command_line_does_and_not_the_good_order(made):
    cases = [case for case in VECTORS["failures"] if case["kind"] != "game-edit"]
    assert made["complaints"] == [*(pbems_complaint(c["kind"], c["input"]) for c in cases), ""]
