"""The files of examples/, saved in the other ways that people and their programs save them."""

import io
import json
import re
import shutil
import unicodedata
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.club import Club, pbem

EXAMPLES = Path(__file__).parents[3] / "examples"


def dumped(text, version=None, **settings):
    yaml, stream = YAML(typ="safe", pure=True), io.StringIO()
    data = yaml.load(text)
    yaml.version = version
    for name, value in settings.items():
        setattr(yaml, name, value)
    yaml.dump(data, stream)
    return stream.getvalue().encode()


def each_line(pattern, replacement):
    return lambda text: re.sub(f"(?m){pattern}", replacement, text).encode()


WAYS = {
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 with CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "cp1252": lambda text: f"# año\n{text}".encode("cp1252"),
    "lone CRs": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "trailing spaces and blank lines": each_line("\n", "  \n\n"),
    "twice the indent": each_line("^ +", r"\g<0>\g<0>"),
    "tabs": each_line("^(  )+", lambda found: "\t" * (len(found[0]) // 2)),
    "document marks": lambda text: f"---\n{text}...\n".encode(),
}
DUMPS = {
    "JSON": lambda text: json.dumps(YAML(typ="safe").load(text), indent=1).encode(),
    "sorted block YAML": lambda text: dumped(text, default_flow_style=False),
    "flow YAML 1.1": lambda text: dumped(text, (1, 1), default_flow_style=True),
}
FOR_ORDERS = {
    **WAYS,
    "a title": lambda text: f"From Tuesday evening\n\n{text}".encode(),
    "JSON": DUMPS["JSON"],
    "capitals": lambda text: text.upper().encode(),
    "odd spacing": each_line(": ", "\xa0:\t"),
    "loose accents": lambda text: unicodedata.normalize("NFD", text.replace("on", "ón")).encode(),
}


def each_way(ways, source, path):
    """Yield the name of each way, with `source` saved in it at `path`."""
    text = source.read_text(encoding="utf-8")
    for name, save in ways.items():
        path.write_bytes(save(text))
        yield name


@pytest.mark.parametrize("game", ["el-grande", "el-caballero"])
def test_an_order_means_the_same(game, tmp_path):
    path, order = EXAMPLES / game / "game.yaml", EXAMPLES / game / "orders" / "cy.yaml"
    clean = pbem("check", path, order, "--json").json
    for way in each_way(FOR_ORDERS, order, tmp_path / "order"):
        assert pbem("check", path, tmp_path / "order", "--json").json == clean, way


def test_sealed_and_plain_orders_reveal_the_same(tmp_path):
    def reveal(name, save):
        club = Club(shutil.copytree(EXAMPLES / "el-grande", tmp_path / name))
        for path in club.orders.glob("[a-z]*.*"):
            path.write_bytes(save(path.read_text(encoding="utf-8")))
        assert club.resolve("--json").json["advanced"], name
        return club.game.position

    clean = reveal("clean", str.encode)
    for way in ("UTF-16 with CRLF", "lone CRs", "trailing spaces and blank lines", "a title"):
        assert reveal(way, FOR_ORDERS[way]) == clean, way


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        ("el-grande", "el-grande-position"),
        ("el-caballero", "el-caballero-position"),
        ("el-caballero", "el-caballero-components"),
    ],
)
def test_a_position_or_components_begin_the_same_game(rules, name, tmp_path):
    def begun(folder, source):
        club, flag = Club(tmp_path / folder), "--from" if "position" in name else "--components"
        club.new("--rules", rules, flag, source)
        return [club.game.record[0].get(key) for key in ("position", "components")]

    clean = begun("clean", EXAMPLES / f"{name}.yaml")
    for way in each_way(WAYS | DUMPS, EXAMPLES / f"{name}.yaml", tmp_path / "given"):
        assert begun(way, tmp_path / "given") == clean, way


def test_a_game_file_is_the_same_game(tmp_path):
    source = EXAMPLES / "el-caballero" / "game.yaml"
    clean = pbem("show", source, "--json").json
    for way in each_way(WAYS | DUMPS, source, tmp_path / "game.yaml"):
        assert pbem("show", tmp_path / "game.yaml", "--json").json == clean, way


def test_a_game_that_another_program_dumped_plays_on(club):
    club.new()
    for (player, card), save in zip(
        {"ana": 1, "ben": 2, "cy": 3}.items(), DUMPS.values(), strict=True
    ):
        club.path.write_bytes(save(club.path.read_text(encoding="utf-8")))
        club.bid(**{player: card})
    assert club.waiting == [("cy", "turn")]
    pbem("verify", club.path)
