"""The functions of primitives.py under Pyodide, from web/static/primitives.js.

The page's worker registers that script as the module `pbem_primitives`, and fills that in only
when a call needs it.
"""

from collections.abc import Callable
from typing import Any

import pbem_primitives as script
from pyodide.ffi import JsBuffer, to_js


def _on_bytes(name: str) -> Callable[..., Any]:
    def call(*arguments: bytes) -> Any:
        result = getattr(script, name)(*map(to_js, arguments))
        return result.to_bytes() if isinstance(result, JsBuffer) else result

    return call


derive = _on_bytes("derive")
public_halves = _on_bytes("publicHalves")
sign = _on_bytes("sign")
is_signed = _on_bytes("isSigned")
agrees_on_a_secret = _on_bytes("agreesOnASecret")
encrypt = _on_bytes("encrypt")
decrypt = _on_bytes("decrypt")
