"""What the verifying page needs in its Python beyond what the move page has."""

from collections.abc import Iterator
from importlib import metadata
from importlib.resources import files
from importlib.resources.abc import Traversable

from pbem.engine.schemas import schema_folder

# Each distribution and its packages. charset-normalizer has the source of what it compiles.
_INSTALLED = {
    "attrs": ("attr", "attrs"),
    "charset-normalizer": ("charset_normalizer",),
    "jsonschema": ("jsonschema",),
    "jsonschema-specifications": ("jsonschema_specifications",),
    "referencing": ("referencing",),
    "ruamel.yaml": ("ruamel.yaml",),
}
_UNUSED = {"__pycache__", "benchmarks", "cli", "clibz", "tests"}


def verify_sources() -> Iterator[tuple[str, bytes]]:
    """By path in the library's zip: the installed libraries, their licences, and the schemas."""
    yield "rpds.py", files("pbem.web.verifier").joinpath("pure_rpds.py").read_bytes()
    yield from _pure_files("pbem/schemas", schema_folder())
    for distribution, packages in _INSTALLED.items():
        for package in packages:
            yield from _pure_files(package.replace(".", "/"), files(package))
        for file in metadata.files(distribution) or ():
            if file.name.startswith(("LICENSE", "COPYING")):
                yield f"licences/{file}", file.read_binary()


def _pure_files(path: str, folder: Traversable) -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir() and entry.name not in _UNUSED:
            yield from _pure_files(f"{path}/{entry.name}", entry)
        elif entry.is_file() and not entry.name.endswith((".so", ".pyd", ".pyi")):
            yield f"{path}/{entry.name}", entry.read_bytes()
