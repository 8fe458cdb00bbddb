"""A module that loads on first use: start-up is most of a run, and few need a bot or a parser."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


class Late:
    """Its attributes are the module's functions, and may be a class's methods."""

    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Callable[..., Any]:
        return lambda *args, **named: getattr(import_module(self._module), name)(*args, **named)
