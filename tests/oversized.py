"""Files past the limits, for the tests of their refusals and for benchmarks/scale.py."""

from collections.abc import Callable
from typing import NamedTuple

HUGE = 5 * 10**9
ORDER = b"player: ben\nround: 1\n"
MAIL = b"From: ben@example.org\nSubject: my move\nMessage-ID: <1@example.org>\n"
MBOX = b"From ben@example.org Tue Jan  5 18:00:00 2027\n"
# One such character makes Python keep four bytes for each in the file.
WIDE = "# 🏰\n".encode()
BLOCK = b"-----BEGIN PBEM ORDER-----\ne30\n-----END PBEM ORDER-----\n"
ALIASES = b"a0: &a0 [x, x]\n" + b"".join(
    b"a%d: &a%d [*a%d, *a%d]\n" % (n + 1, n + 1, n, n) for n in range(60)
)


class Case(NamedTuple):
    """`content` is given a game file. The file is then stretched to `size` with a hole."""

    says: str
    content: Callable[[bytes], bytes]
    size: int = 0


def write(path, case, game):
    with path.open("wb") as stream:
        stream.write(case.content(game))
        if case.size:
            stream.truncate(case.size)


def _nested_mail(_):
    part = b'Content-Type: multipart/mixed; boundary="b%d"\n\n--b%d\n'
    return MAIL + b"".join(part % (n, n) for n in range(5000))


ORDERS = {
    "an order of 5 GB": Case("limit of 1 MB", lambda _: ORDER, HUGE),
    "a mail of 5 GB": Case("limit of 50 MB", lambda _: MAIL + b"\n", HUGE),
    "an mbox of 5 GB": Case("limit of 200 MB", lambda _: MBOX + MAIL + b"\n", HUGE),
    "an mbox with a mail of 199 MB": Case("of 50 MB", lambda _: MBOX + MAIL + b"\n", 199 * 10**6),
    "an order nested 5,000 deep": Case("32 levels", lambda _: ORDER + b"power: " + b"[" * 5000),
    "JSON nested 100,000 deep": Case("too long", lambda _: b'{"power":' * 100_000),
    "a mail nested 5,000 deep": Case("32", _nested_mail),
    "an mbox nested 5,000 deep": Case("32", lambda _: MBOX + _nested_mail(_)),
    "HTML nested 190,000 deep": Case("limit", lambda _: b"<div>" * 190_000),
    "an order with aliases": Case("aliases", lambda _: ORDER + b"power: [&a [1, 1], *a, *a]"),
    "an order of a million lines": Case("30,000 lines", lambda _: ORDER + b"\n" * 999_000),
    "an order of 100,000 keys": Case("30,000 lines", lambda _: ORDER + b"power: 1\n" * 100_000),
    "an order in one line of 1 MB": Case(
        "too long", lambda _: ORDER + b"power:" + b" 1," * 330_000
    ),
    "a mail of a million lines": Case("lines", lambda _: MAIL + b"\n" + b"a: 1\n" * 10**6),
    "a mail of a million headers": Case("lines", lambda _: MAIL + b"X-A: 1\n" * 10**6 + b"\n"),
    "a file of 15,000 blocks": Case("more than 1,000", lambda _: BLOCK * 15_000),
    "a mail of 60,000 blocks": Case("more than 1,000", lambda _: MAIL + b"\n" + BLOCK * 60_000),
    "table talk of 1,001 characters": Case("1000", lambda _: ORDER + b"say: " + b"x" * 1001),
}

GAMES = {
    "5 GB": Case("limit of 20 MB", lambda game: game, HUGE),
    "19 million lines": Case("100,000 lines", lambda game: game + b"\n" * 19_000_000),
    "6 million values": Case("values", lambda game: WIDE + game + b"  - [" + b"[]," * 6_000_000),
    "nested above the record": Case("32 levels", lambda game: b"a: " + b"[" * 50_000 + game),
    "nested in the record": Case("32 levels", lambda game: game + b"  - " + b"[" * 500_000),
    "nested 40 deep": Case("32 levels", lambda game: game + b"  - " + b"[" * 40 + b"]" * 40),
    "nested JSON": Case("32 levels", lambda _: b'{"format":' * 500_000),
    "aliases": Case("aliases", lambda game: ALIASES + game),
    "19 MB of YAML": Case(
        "too large", lambda game: WIDE + b"a: " + b"b " * 9_500_000 + b"\n" + game
    ),
}
