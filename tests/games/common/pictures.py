"""Random games to draw, and ways to read a picture as an eye would."""

from functools import cache
from random import Random

from pbem.engine.shapes import Circle, Label, Line, Polygon, Rect
from pbem.engine.table import OpenTable
from pbem.games import find_rules
from pbem.games.common.drawing import CHANGE

LONG_NAMES = ("W" * 16, "María-José-Núñez", "Александра", "山田太郎" * 4, "Bartholomew")


@cache
def played(rules_id, seats, **options):
    """The rules, and every position of one game. Copy a position before changing it."""
    rules = find_rules(rules_id)(seats, options)
    table = OpenTable(rules, Random(1))
    positions = [table.position]

    def choose(question):
        return rules.sample(table.position, question, table.kept[question.player], table.rng)

    while need := rules.need(table.position):
        table.meet(need, choose)
        positions.append(table.position)
    return rules, positions


def labels(picture):
    return [shape for shape in picture.shapes if isinstance(shape, Label)]


def texts(picture):
    return [label.text for label in labels(picture)]


def corners(shape):
    match shape:
        case Rect(x, y, width, height):
            return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
        case Circle(x, y, radius):
            return [(x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)]
        case Polygon(points) | Line(points):
            return points
    return [(shape.x, shape.y)]


def inside(point, outline):
    x, y = point
    edges = zip(outline, [*outline[1:], outline[0]], strict=True)
    crossings = [
        x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
        for (x0, y0), (x1, y1) in edges
        if (y0 > y) != (y1 > y)
    ]
    return sum(crossings) % 2 == 1


def colour_at(picture, point):
    """The topmost fill at a point."""
    return next(
        shape.paint.fill
        for shape in reversed(picture.shapes)
        if not isinstance(shape, Label) and shape.paint.fill and inside(point, corners(shape))
    )


def marked(picture):
    """The shapes in the colour of a change, less the sample in the key."""
    found = [s for s in picture.shapes if not isinstance(s, Label) and CHANGE in s.paint]
    [key] = [label for label in labels(picture) if label.text == "last move"]
    return [shape for shape in found if abs(corners(shape)[0][1] - key.y) > 12]
