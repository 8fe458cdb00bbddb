"""YAML or JSON as people save it, with line numbers."""

from pbem.storage.yamlio.document import Document, TextError
from pbem.storage.yamlio.loading import load_yaml

__all__ = ["Document", "TextError", "load_yaml"]
