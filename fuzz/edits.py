"""Turn a fuzzer's bytes into edits of structured data, which flipped bytes would rarely make."""

import copy
import json

_ODD = (
    *(None, True, False, "", " ", "0", "x" * 300, "\ud800", "\x00\x1b[2J", "a\nb", "１", "İ"),
    *(-1, 0, 1, 2, 3, 13, 14, 99, 2**31, -(2**63), 10**29, [], {}, [[]], [{}], [None], {"": None}),
    *("ana", "ben", "cy", "0,0", "-9999,9999", "0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z"),
)


def edited(data, script):
    """`data` after up to four edits, each spelled by five bytes of `script`."""
    root = [copy.deepcopy(data)]
    for start in range(0, min(len(script), 20) - 4, 5):
        how, where, what = (
            int.from_bytes(script[start + i : start + j]) for i, j in ((0, 1), (1, 3), (3, 5))
        )
        places = list(_places(root))
        (parent, key), (other, other_key) = places[where % len(places)], places[what % len(places)]
        value, borrowed = parent[key], copy.deepcopy(other[other_key])
        match how % 8:
            case 0 if parent is not root:
                del parent[key]
            case 1:
                parent[key] = borrowed
            case 2 if type(value) is int:
                parent[key] += what % 7 - 3
            case 3 if isinstance(value, list):
                value.append(copy.deepcopy(value[what % len(value)]) if value else borrowed)
            case 3 if isinstance(value, dict):
                value[str(other_key)] = borrowed
            case 4 if isinstance(parent, dict):
                parent[borrowed if isinstance(borrowed, str) else str(other_key)] = parent.pop(key)
            case 5:
                alike = [p[k] for p, k in places if type(p[k]) is type(value)]
                parent[key] = copy.deepcopy(alike[what % len(alike)])
            case _:
                parent[key] = copy.deepcopy(_ODD[what % len(_ODD)])
    return root[0]


def plain(data):
    """As it would come out of a file: tuples are lists, and nothing is shared."""
    return json.loads(json.dumps(data))


def _places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])
