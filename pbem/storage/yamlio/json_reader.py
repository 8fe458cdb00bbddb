"""JSON by `json.loads`, which is a hundred times as quick as a YAML parser but gives no lines."""

import json
import re
from typing import Any

from pbem.storage.yamlio.document import MAX_DEPTH, too_deep, whole_characters, whole_number


def read_json(text: str, as_text: bool = False) -> Any:
    """Raises `ValueError` unless it is JSON with no repeated key and no deep nesting."""
    try:
        data = (_AS_TEXT if as_text else _AS_DATA).decode(text)
    except RecursionError:
        raise too_deep(None) from None
    if text.count("[") + text.count("{") >= MAX_DEPTH and _is_too_deep(data):
        raise ValueError("too deep")
    return _tidied(data, as_text) if as_text or re.search(r"\\u[dD][89a-fA-F]", text) else data


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise ValueError("a key is repeated")
    return mapping


_AS_DATA, _AS_TEXT = (
    json.JSONDecoder(
        object_pairs_hook=_unique, parse_int=number, parse_float=str, parse_constant=str
    )
    for number in (whole_number, str)
)


def _is_too_deep(data: Any) -> bool:
    level = [data] if isinstance(data, dict | list) else []
    for _ in range(MAX_DEPTH):
        level = [
            child
            for node in level
            for child in (node.values() if isinstance(node, dict) else node)
            if isinstance(child, (dict, list))
        ]
    return bool(level)


def _tidied(data: Any, as_text: bool) -> Any:
    if isinstance(data, str):
        return whole_characters(data)
    if isinstance(data, dict):
        return {whole_characters(key): _tidied(value, as_text) for key, value in data.items()}
    if isinstance(data, list):
        return [_tidied(item, as_text) for item in data]
    if as_text:
        return "" if data is None else str(data).lower()
    return data
