"""Files as people save them: any encoding, and YAML or JSON with line numbers."""

from pbem.text.decoding import decode
from pbem.text.document import Document, TextError
from pbem.text.loading import load_yaml

__all__ = ["Document", "TextError", "decode", "load_yaml"]
