"""The layers of docs/architecture.md, and what start-up may load."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "pbem"
# Each may import only those before it.
LAYERS = (
    *("engine", "games", "seals", "record", "storage", "orders", "referee", "mail", "reports"),
    *("web", "runs", "cli"),
)
LATE = {
    "pbem.web.page.calls",  # the reader of orders and `gettext`, in a browser
    "pbem.cli",  # so that the collector is set before all else loads
    "pbem.cli.app",  # `verify`, after a crash
    "pbem.cli.play",  # `readline`, at a terminal
    "pbem.games",  # only the game that is played
    "pbem.engine.language",  # Babel, for a reader of another language
    "pbem.engine.schemas",  # jsonschema
    "pbem.storage.yamlio",  # ruamel.yaml
    "pbem.storage.folder",  # ruamel.yaml, to write settings
    "pbem.runs.inbox.files",  # `email`, for a run that has mail
    *("pbem.runs.arrivals", "pbem.runs.resolve"),  # for a run with the moderator's own mail
    "pbem.runs.saving",  # `email` and the PNG's renderer, for a run that has letters
    "pbem.runs.hosting",  # Jinja2, `ssl` and `email`, for a run that pushes the page
    "pbem.runs.archive",  # Jinja2, for a run that publishes
    "pbem.runs.inbox.file_text",  # `html.parser`, for an order saved as a page
    "pbem.storage.keyring",  # platformdirs
    "pbem.storage.files",  # each system's own locks, and charset-normalizer
}
PURE = ("engine", "games", "orders", "record", "referee", "web/page")


def syntax(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def imported(path, tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imports(part):
    for path in (*(PACKAGE / part).rglob("*.py"), *PACKAGE.glob(f"{part}.py")):
        yield from ((path, name) for name in imported(path, syntax(path)))


def modules():
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        yield ".".join(parts).removesuffix(".__init__"), path


def loaded_by(script, *arguments):
    script = f"import sys; {script}; print(*sys.modules, file=sys.stderr)"
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return set(done.stderr.split())


def test_every_package_has_its_layer():
    assert {path.stem for path in PACKAGE.glob("[!_]*")} - {"py", "locales"} == set(LAYERS)


@pytest.mark.parametrize("part", LAYERS)
def test_a_package_imports_only_those_before_it(part):
    allowed = {"__version__", *LAYERS[: LAYERS.index(part) + 1]}
    ours = [(path, name) for path, name in imports(part) if name.startswith("pbem.")]
    assert [(path.name, name) for path, name in ours if name.split(".")[1] not in allowed] == []


def test_no_files_import_each_other_even_late_or_for_their_types():
    known = dict(modules())
    graph = {
        module: {
            name if name in known else name.rpartition(".")[0]
            for name in imported(path, syntax(path))
        }
        for module, path in known.items()
    }
    order = list(TopologicalSorter(graph).static_order())  # raises CycleError, naming the circle
    assert order.index("pbem.engine.rules") < order.index("pbem.cli.app")


def test_only_a_few_slow_modules_are_imported_late():
    late = {
        module
        for module, path in modules()
        for node in ast.walk(syntax(path))
        if isinstance(node, ast.FunctionDef) and any(imported(path, node))
    }
    assert late == LATE


def test_the_players_side_needs_nothing_that_a_browser_lacks():
    loaded = loaded_by("import pbem.web.page.keyed_calls")
    assert loaded & {"typer", "ruamel.yaml", "jsonschema"} == set()
    assert [
        name for _, name in imports("web/page") if name.startswith(("pathlib", "os", "sys"))
    ] == []


def test_the_static_page_needs_nothing_but_pythons_own_library():
    games = "pbem.games.el_grande, pbem.games.el_caballero"
    loaded = loaded_by(f"import pbem.web.page.calls, pbem.orders.notes, {games}") - loaded_by(
        "pass"
    )
    loaded -= loaded_by("import pbem.seals.primitives")  # a browser has its twin
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"pbem"}


@pytest.mark.parametrize("part", PURE)
def test_rules_and_referee_have_no_network_process_or_clock(part):
    banned = {"socket", "subprocess", "smtplib", "imaplib", "tempfile", "shutil"}
    assert [name for _, name in imports(part) if name.split(".")[0] in banned] == []
    sources = (path.read_text(encoding="utf-8") for path in (PACKAGE / part).rglob("*.py"))
    assert not any(re.search(r"datetime\.now|time\.time\(", source) for source in sources)


def test_nothing_outside_the_games_names_a_card_region_or_tile():
    names = r"galicia|aragon|granada|score-region|eviction|alcalde|scoreboard|\b[LW]{4}\b"
    names += '|castillo|== "turn"'
    outside = (
        path for path in PACKAGE.rglob("*.py") if "games" not in path.relative_to(PACKAGE).parts
    )
    assert [path.name for path in outside if re.search(names, path.read_text("utf-8"))] == []


@pytest.mark.parametrize("command", ["show", "resolve"])
def test_an_everyday_command_loads_nothing_heavy_that_it_does_not_need(club, command):
    club.new()
    for name, card in {"ana": 1, "ben": 2, "cy": 3}.items():
        club.send(name, power=card)
    script = "from pbem.cli import run; assert run(sys.argv[1:]) == 0"
    loaded = loaded_by(script, command, "game.yaml")
    assert "pbem.games.el_grande" in loaded
    heavy = {"rich", "pydantic", "ssl", "smtplib", "imaplib", "email.parser", "resvg_py"}
    heavy |= {"multiprocessing", "importlib.metadata", "pbem.games.el_caballero", "jinja2", "babel"}
    heavy |= {"charset_normalizer", "html", "pbem.runs.moderating"}
    assert loaded & heavy == set()
