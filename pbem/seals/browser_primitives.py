"""The functions of primitives.py under Pyodide, from web/static/primitives.js.

The page's worker registers that script as the module `pbem_primitives`.
"""

from collections.abc import Callable
from typing import Any

import pbem_primitives as script
from pyodide.ffi import JsBuffer, to_js


def _on_bytes(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: bytes) -> Any:
        result = function(*map(to_js, arguments))
        return result.to_bytes() if isinstance(result, JsBuffer) else result

    return call


derive = _on_bytes(script.derive)
public_halves = _on_bytes(script.publicHalves)
sign = _on_bytes(script.sign)
is_signed = _on_bytes(script.isSigned)
agrees_on_a_secret = _on_bytes(script.agreesOnASecret)
encrypt = _on_bytes(script.encrypt)
decrypt = _on_bytes(script.decrypt)
