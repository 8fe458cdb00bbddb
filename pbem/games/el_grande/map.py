"""Our own Spain: the real coast, stretched until every region has room for five players."""

from typing import NamedTuple

from pbem.engine.shapes import Point

WIDTH, HEIGHT = 780, 780

# Each line is written once, so that neighbours fit exactly. It runs clockwise round the first
# of the two that it parts.
_LINES = {
    ("galicia", "sea"): "36,236 33,214 46,200 33,196 43,180 27,182 34,162 22,166 26,144 11,134"
    " 13,110 27,98 37,84 62,84 70,76 63,64 82,52 94,38 101,46 110,36 124,44 138,58 170,57"
    " 198,59 214,48 226,58",
    ("pais-vasco", "sea"): "226,58 256,62 284,70 312,72 340,61 357,60 380,73 400,63 414,71"
    " 440,77 462,66",
    ("pais-vasco", "france"): "462,66 484,76 488,100",
    ("aragon", "france"): "488,100 518,106 544,120 570,119 584,127 608,120",
    ("cataluna", "france"): "608,120 610,108 646,118 660,134 688,140 712,136 730,142 756,134",
    ("cataluna", "sea"): "756,134 772,150 762,162 771,186 770,218 760,250 742,278 712,298"
    " 684,308 662,324 672,336 650,348",
    ("valencia", "sea"): "650,348 638,376 622,402 612,432 613,458 622,484 640,504 622,522"
    " 596,536 584,554 572,568 565,594",
    ("granada", "sea"): "565,594 571,616 546,624 522,626 500,642 488,668 480,690 464,708"
    " 448,697 430,708 406,704 382,709 352,703 324,703 306,712",
    ("sevilla", "sea"): "306,712 292,724 268,728 256,740 252,756 244,753 232,765 208,750"
    " 194,730 194,718 180,710 182,696 164,676 142,663 112,664",
    ("sevilla", "portugal"): "112,664 105,634 114,606 130,586 116,562 120,534",
    ("castilla-la-nueva", "portugal"): "120,534 133,504 120,482 106,450 128,446 138,416 132,380",
    ("castilla-la-vieja", "portugal"): "132,380 141,352 139,318 158,296 182,272 168,264 166,244",
    ("galicia", "portugal"): "166,244 142,240 122,250 98,244 78,250 70,230 52,230 36,236",
    ("galicia", "pais-vasco"): "226,58 217,90 225,120 216,154 222,186",
    ("galicia", "castilla-la-vieja"): "222,186 208,204 204,226 184,232 166,244",
    ("pais-vasco", "aragon"): "488,100 478,126 477,156 462,184 434,202",
    ("pais-vasco", "castilla-la-vieja"): "434,202 402,194 370,201 334,193 296,200 256,194 222,186",
    ("aragon", "cataluna"): "608,120 612,156 603,190 607,228 598,262 604,294 596,322",
    ("aragon", "valencia"): "596,322 578,342 548,348 526,368 498,372 476,390",
    ("aragon", "castilla-la-nueva"): "476,390 456,372 448,346 426,326",
    ("aragon", "castilla-la-vieja"): "426,326 432,294 423,264 435,234 434,202",
    ("cataluna", "valencia"): "650,348 632,332 612,334 596,322",
    ("castilla-la-vieja", "castilla-la-nueva"): "426,326 398,338 368,336 338,354 304,358"
    " 270,374 236,370 204,384 168,374 132,380",
    ("castilla-la-nueva", "valencia"): "476,390 458,416 462,446 448,474 456,504 452,534",
    ("castilla-la-nueva", "granada"): "452,534 424,526 396,535 364,528 336,536 308,532",
    ("castilla-la-nueva", "sevilla"): "308,532 276,524 246,534 214,526 182,538 150,528 120,534",
    ("sevilla", "granada"): "308,532 315,566 306,600 313,638 302,676 306,712",
    ("granada", "valencia"): "452,534 478,546 496,566 528,570 544,588 565,594",
    ("portugal", "sea"): "112,664 86,680 58,670 24,678 36,646 35,606 40,572 16,570 20,548"
    " 4,542 10,500 24,466 33,420 42,366 45,318 39,274 36,236",
    ("france", "sea"): "462,66 474,44 480,0 780,0 780,58 760,74 750,100 756,134",
}

ISLANDS = (
    "696,418 716,400 734,392 733,403 750,408 742,428 728,437 716,428 713,418 703,424",
    "752,382 768,380 774,394 762,390",
    "664,466 678,455 684,463 673,475",
)


class Site(NamedTuple):
    """Where an area's name is centred. Its values and then its pieces go below."""

    x: int
    y: int
    per_row: int


SITES = {
    "castillo": Site(684, 598, 3),
    "galicia": Site(126, 84, 3),
    "pais-vasco": Site(346, 92, 5),
    "aragon": Site(524, 172, 3),
    "cataluna": Site(688, 158, 3),
    "castilla-la-vieja": Site(298, 226, 5),
    "castilla-la-nueva": Site(294, 404, 5),
    "sevilla": Site(220, 556, 3),
    "granada": Site(398, 556, 3),
    "valencia": Site(540, 396, 3),
}


def points(text: str) -> list[Point]:
    return [(int(x), int(y)) for x, y in [pair.split(",") for pair in text.split()]]


def outline(land: str) -> list[Point]:
    """A region, `portugal` or `france`, clockwise."""
    runs = {}
    for (left, right), text in _LINES.items():
        if land in (left, right):
            run = points(text) if land == left else points(text)[::-1]
            runs[run[0]] = run[1:]
    found = runs.popitem()[1]
    while runs:
        found += runs.pop(found[-1])
    return found
