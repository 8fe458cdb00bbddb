"""A run from end to end: lock, resolve, write, send."""

from pbem.engine.errors import PbemError, Unfinished, WrongCall

__all__ = ["PbemError", "Unfinished", "WrongCall"]
