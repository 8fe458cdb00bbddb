"""What both games draw with: colours, marks, text that fits, and the bands round a board."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from pbem.engine import Json, Rules
from pbem.engine.language import tr, trc
from pbem.engine.needs import questions_in
from pbem.engine.shapes import (
    Area,
    Circle,
    Label,
    Paint,
    Picture,
    Point,
    Polygon,
    Rect,
    Shape,
    View,
)

# Twice a phone's width, so type of size 20 is the smallest that is easy to read.
WIDTH = 780
MARGIN = 16
# The side of a button's icon.
ICON = 96

INK = "#221"
FAINT = "#654"
WHITE = "#fff"
PAPER = "#fbf6e9"
SHADE = "#ebe1c8"
GOLD = "#fc3"
# Whatever the last move changed. No player has this colour.
CHANGE = "#b0a"


class Look(NamedTuple):
    """A player's colour, the colour of text on it, and their mark's corners (see `figure`)."""

    colour: str
    ink: str
    corners: Sequence[Point]


# After Okabe and Ito's palette, which survives each kind of colour blindness.
LOOKS = (
    Look("#06b", WHITE, ()),
    Look("#c40", WHITE, ((-9, -9), (9, -9), (9, 9), (-9, 9))),
    Look("#fe4", INK, ((0, -12), (12, 0), (0, 12), (-12, 0))),
    Look("#333", WHITE, ((-9.5, -9), (9.5, -9), (9.5, 4), (0, 12), (-9.5, 4))),
    Look("#e9c", INK, ((-5, -10), (5, -10), (12, 9), (-12, 9))),
)

_TOWER = (
    *((-9, -10), (-5, -10), (-5, -6), (-2, -6), (-2, -10), (2, -10), (2, -6), (5, -6), (5, -10)),
    *((9, -10), (9, -2), (7, 0), (7, 10), (-7, 10), (-7, 0), (-9, -2)),
)
_FLAG = ((-8, 11), (-8, -10), (11, -10), (6, -4), (11, 2), (-6, 2), (-6, 11))


def figure(corners: Iterable[Point], x: float, y: float, radius: float, paint: Paint) -> Polygon:
    """A polygon round a centre, from corners given in tenths of the radius."""
    unit = radius / 10
    return Polygon([(x + across * unit, y + down * unit) for across, down in corners], paint)


def mark(
    seat: int, x: float, y: float, radius: float, paint: Paint | None = None
) -> Circle | Polygon:
    """The shape and colour of the player in this seat, counted from 0."""
    colour, _, corners = LOOKS[seat]
    paint = paint or Paint(colour, INK)
    return figure(corners, x, y, radius, paint) if corners else Circle(x, y, radius, paint)


def flag(x: float, y: float, radius: float, colour: str, side: int = 1) -> Shape:
    """A Grande. It flies to the right, or with a `side` of -1 to the left."""
    return figure(
        [(across * side, down) for across, down in _FLAG], x, y, radius, Paint(colour, INK)
    )


def tower(x: float, y: float, radius: float, colour: str) -> Shape:
    return figure(_TOWER, x, y, radius, Paint(colour, INK))


def icon(title: str, shapes: Sequence[Shape]) -> Picture:
    return Picture(ICON, ICON, title, shapes)


def name_label(seat: int, name: str, x: float, y: float, size: float, room: float) -> Label:
    spare = tr("Player {number}", number=seat + 1)
    return fit(Label(x, y, name, size, INK, "start", spare=spare), room)


def badge(x: float, y: float, change: int) -> list[Shape]:
    """A tag such as `+3`: how much a number rose or fell in the last move."""
    text = f"{change:+}".replace("-", "−")
    half = 6 * len(text) + 2
    return [Rect(x - half, y - 10, 2 * half, 20, Paint(CHANGE), 8), Label(x, y, text, 19, WHITE)]


def leader(seats: Sequence[str], strengths: Mapping[str, int]) -> int | None:
    """The seat of the one who is strongest in an area, or None if that is tied."""
    first, *others = (name for name in strengths if strengths[name] == max(strengths.values()))
    return None if others else seats.index(first)


def off_board(seat: int, seats: int) -> Point:
    """Where a player's pieces come from: above the picture, where a page has their figures."""
    return WIDTH * (seat + 1.5) / (seats + 1), -30


def text_width(text: str, size: float) -> float:
    """An upper bound on the width of this text in bold."""
    return size * sum(map(_advance, text))


def _advance(char: str) -> float:
    if char in " fijlt.,:-/'":
        return 0.34
    if char in "0123456789aceksvxyz":
        return 0.56
    if char in "mwMW@%" or not char.isascii():
        return 1.1 if char.isupper() else 1
    return 0.78 if char.isupper() or char == "&" else 0.62


def fit(label: Label, room: float) -> Label:
    """The label, in smaller type if it would be wider than `room`."""
    width = text_width(label.text, label.size)
    return label if width <= room else label._replace(size=int(label.size * room / width))


def alike(shapes: Iterable[Shape]) -> list[Shape]:
    """The shapes grouped by style, which keeps the SVG small. Their order must not matter."""
    kinds: dict[object, list[Shape]] = {}
    for shape in shapes:
        kind = shape[3:7] if isinstance(shape, Label) else shape.paint
        kinds.setdefault(kind, []).append(shape)
    return [shape for kind in kinds.values() for shape in kind]


def layered(shapes: Sequence[Shape]) -> list[Shape]:
    """The same shapes in the same order, but with all labels on top."""
    labels = alike(shape for shape in shapes if isinstance(shape, Label))
    return [shape for shape in shapes if not isinstance(shape, Label)] + labels


HEADER = 60
_ROW = 82
_NAME = 76
_CARD = 32
_NOTES = 510
_COLUMNS = (334, 416, 498)
_SCORE = 574
_GAIN = 706
_SIGNS_ABREAST = 6
_BAR = "#532"
_AWAITED = "#fe9"

# Draws a sign round a centre.
Icon = Callable[[float, float], Shape]


class PlayerRow(NamedTuple):
    """One player's row. `stocks` has two counts by their headings, such as Court.

    `gain` is what a scoring would pay them now.
    """

    stocks: Mapping[str, int]
    hand: Collection[int]
    power: int | None
    notes: Sequence[str]
    gain: int


class Sheet:
    """A picture that is built from the top down. `y` is where the next band begins."""

    def __init__(self, rules: Rules, position: Json, scorings: Iterable[int], view: View) -> None:
        self.rules, self.position, self.view = rules, position, view
        # Not by its need, since the preview of an answer may need nothing more.
        over = not position["steps"]
        self.running = not (over or view.ended)
        asked = [question.player for question in questions_in(rules.need(position))]
        awaited = asked if view.awaited is None else view.awaited
        self.statuses = dict.fromkeys(awaited if self.running else (), tr("to play"))
        self.y: float = HEADER if view.board else 0
        self.shapes: list[Shape] = []
        self.areas: list[Area] = []
        round: int = position["round"]
        scoring = min(after for after in scorings if after >= round)
        rounds = rules.rounds()
        self.stage = tr("Round {round} of {rounds}", round=round, rounds=rounds[-1])
        if len(rounds) < rounds[-1]:  # a short game leaves rounds out, but keeps their numbers
            nth, all = rounds.index(round) + 1, len(rounds)
            self.stage = tr("Round {round} ({nth} of {rounds})", round=round, nth=nth, rounds=all)
        self.outlook = tr("Scoring after round {round}", round=scoring)
        if over:
            self.stage, self.outlook = tr("Game over"), tr("Final position")
            self.statuses = dict.fromkeys(rules.winners(position), tr("wins"))
        elif view.ended:
            self.stage = tr("Game over")
            self.outlook = tr("Ended early, in round {round}", round=round)
        elif scoring == round:
            self.outlook = tr("Scoring after this round")

    def key(self, signs: Mapping[str, Icon]) -> None:
        """Add the legend, which explains the board's signs in one line or two."""
        signs = {
            **signs,
            tr("last move"): lambda x, y: Rect(x - 11, y - 9, 22, 18, Paint(CHANGE), 6),
        }
        texts, half = list(signs), len(signs) // 2
        for line in [texts] if len(texts) <= _SIGNS_ABREAST else [texts[:half], texts[half:]]:
            widths = [text_width(text, 20) + 30 for text in line]
            gap = (WIDTH - 2 * MARGIN - sum(widths)) / (len(line) - 1)
            x, y = float(MARGIN), self.y + 24
            shapes = []
            for text, width in zip(line, widths, strict=True):
                label = Label(x + 32, y, text, 20, FAINT, "start", bold=False)
                shapes += [signs[text](x + 13, y), label]
                x += width + gap
            self.shapes += layered(shapes)
            self.y += 34
        self.y += 14

    def players(
        self, rows: Mapping[str, PlayerRow], brings: Mapping[int, int], gains: str = ""
    ) -> None:
        """Add the players' rows. `brings` has the Caballeros that each power card brings."""
        headings = [
            *rows[self.rules.seats[0]].stocks,
            trc("column", "Power"),
            trc("column", "Score"),
        ]
        headings += [gains or tr("If scored now")] * self.running
        shapes: list[Shape] = [
            Label(x, self.y + 20, heading, 20, FAINT, bold=False)
            for x, heading in zip((*_COLUMNS, _SCORE, _GAIN), headings, strict=False)
        ]
        shapes.append(Label(MARGIN, self.y + 20, tr("Players and hands"), 24, INK, "start"))
        self.y += 40
        scores = self.rules.scores(self.position)
        earlier = self.rules.scores(self.view.before or self.position)
        for seat, name in enumerate(self.rules.seats):
            shapes += self._row(seat, rows[name], scores[name])
            if scores[name] != earlier[name]:
                shapes += badge(_SCORE + 62, self.y + 25, scores[name] - earlier[name])
            self.y += _ROW
        y = self.y + 22
        for card, count in brings.items():
            shapes.append(Label(_card_x(card), y, f"+{count}", 20, FAINT, bold=False))
        shapes.append(Label(_NOTES, y, tr("Caballeros to court"), 20, FAINT, "start", bold=False))
        self.shapes += layered(shapes)
        self.y += 46

    def _row(self, seat: int, row: PlayerRow, score: int) -> list[Shape]:
        name = self.rules.seats[seat]
        top, first, second = self.y, self.y + 25, self.y + 62
        status, person = self.statuses.get(name), self.view.people.get(name, name)
        shown = name if person == name else f"{person} ({name})"
        shapes: list[Shape] = [
            Rect(0, top, WIDTH, _ROW, Paint(_AWAITED if status else "", SHADE)),
            mark(seat, 38, top + 29, 19),
            name_label(seat, shown, _NAME + 4, first, 28, 228),
            Label(_SCORE, first, str(score), 38, INK),
            Rect(_NAME - 4, second - 14, 13 * _CARD + 10, 28, Paint(SHADE), 6),
            *[Label(_card_x(card), second, str(card), 19, INK) for card in sorted(row.hand)],
        ]
        for x, stock in zip(_COLUMNS, row.stocks.values(), strict=False):
            shapes.append(Label(x, first, str(stock), 28, INK))
        if row.power is not None:
            shapes.append(Rect(_COLUMNS[2] - 21, first - 19, 42, 38, Paint(WHITE, INK), 6))
            shapes.append(Label(_COLUMNS[2], first, str(row.power), 28, INK))
        elif name == self.position["start"] and self.running:
            shapes.append(Label(_COLUMNS[2], first, tr("starts"), 20, FAINT, bold=False))
        if self.running:
            shapes.append(Label(_GAIN, first, f"+{row.gain}", 28, FAINT))
        if status:
            shapes.append(fit(Label(37, second + 3, status, 18, INK), 70))
        if notes := ", ".join(row.notes):
            label = Label(_NOTES, second, notes, 21, INK, "start")
            shapes.append(fit(label, WIDTH - _NOTES - 6))
        return shapes

    def picture(self) -> Picture:
        height = max(1, round(self.y))
        shapes = [Rect(0, 0, WIDTH, height, Paint(PAPER)), *self.shapes]
        if self.view.board:
            shapes += [
                Rect(0, 0, WIDTH, HEADER, Paint(_BAR)),
                Label(MARGIN, HEADER / 2, self.stage, 32, WHITE, "start"),
                Label(WIDTH - MARGIN, HEADER / 2, self.outlook, 24, GOLD, "end"),
            ]
        scores = self.rules.scores(self.position)
        standings = ", ".join(f"{name} {score}" for name, score in scores.items())
        title = f"{self.rules.title}. {self.stage}: {standings}."
        return Picture(WIDTH, height, title, shapes, self.areas)


def _card_x(card: int) -> int:
    return _NAME - _CARD // 2 + card * _CARD
