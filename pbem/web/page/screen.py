"""What the page shows for a draft, as JSON. web/static/page/types.js has the same types.

Only `to_svg` and `to_html` make markup here. Everything else is text, and is shown as text.
"""

from collections.abc import Mapping
from dataclasses import replace

from pbem.engine import Json, OrderError, Position, Question
from pbem.engine.language import tr
from pbem.engine.parts import Target
from pbem.engine.shapes import Picture, Shape, View
from pbem.games.common.drawing import LOOKS, mark
from pbem.reports.media.html import to_html
from pbem.reports.media.svg import to_svg
from pbem.web.page.draft import Answered, Draft, Scene


def screen(draft: Draft) -> dict[str, Json]:
    scene, position = draft.scene, draft.preview
    rules = scene.rules
    # Once a move is begun, the marks are its own.
    before = scene.position if draft.parts or draft.answers else scene.before
    ended = scene.over and rules.need(position) is not None
    view = View(before=before, awaited=scene.awaited, ended=ended, cards=False)
    board, hands = replace(view, key=False, players=False, areas=True), replace(view, board=False)
    picture = rules.draw_view(position, board)
    return {
        "board": _svg(picture),
        "hands": _svg(rules.draw_view(position, hands)),
        "seats": seats_of(scene, position),
        "supply": rules.supply(position),
        "cards": [_target(card) for card in rules.cards_shown(position)],
        "position": to_html(rules.show(position)),
        "building": _building(draft, picture.pieces if picture else {}),
        "typing": _typing(draft),
        "answers": [_answer(draft, answer) for answer in draft.answers],
        "ahead": [{"tap": tap, "label": title} for tap, (_, title) in draft.ahead.items()],
    }


def _svg(picture: Picture | None) -> str:
    return to_svg(picture) if picture else ""


def seats_of(scene: Scene, position: Position) -> list[Json]:
    scores, counters = scene.rules.scores(position), scene.rules.counters(position)
    columns = [(tr("Score"), scores), *counters.items()]
    return [
        {
            "name": name,
            "mark": to_svg(Picture(30, 30, "", [mark(seat % len(LOOKS), 15, 15, 11)])),
            "own": name == scene.player,
            "figures": [[label, column[name]] for label, column in columns],
        }
        for seat, name in enumerate(scene.rules.seats)
    ]


def _target(target: Target, tap: str = "") -> Json:
    shape = target.shape and {"kind": type(target.shape).__name__, **target.shape._asdict()}
    return target._asdict() | {"tap": tap, "icon": _svg(target.icon), "shape": shape}


def _building(draft: Draft, pieces: Mapping[str, Shape]) -> Json:
    if not draft.question or not draft.offer:
        return None
    rules, chosen = draft.scene.rules, {part.taps for part in draft.parts}

    def target(tap: str, looks_like: str = "") -> Json:
        found = rules.tap_target(draft.preview, looks_like or tap)
        return _target(found._replace(shape=pieces.get(tap, found.shape)), tap)

    return {
        "title": _title(draft, draft.question),
        "hints": draft.hints,
        "parts": [part.label for part in draft.parts],
        "begun": [target(tap) for tap in draft.begun],
        "targets": [target(tap) for tap in draft.next_taps],
        "others": [target(tap) for tap in draft.other_taps],
        "barred": [
            target(tap) | {"why": why, "chosen": (tap,) in chosen}
            for tap, why in draft.barred.items()
        ],
        "ways": [
            target(tap, part.way) | {"chosen": part == draft.parts[-1]}
            for tap, part in draft.ways.items()
        ],
        "turning": target(draft.turning_tap) if draft.turning_tap else None,
        "canEnd": draft.can_end,
        "isAhead": draft.is_ahead,
        "isTurn": draft.question.key == rules.turn_key,
    }


def _title(draft: Draft, question: Question) -> str:
    scene = draft.scene
    if question != scene.question:
        return scene.rules.questions_ahead(draft.start, scene.player)[question]
    if scene.player not in scene.awaited:
        return tr("Your choice is in. A new one replaces it.")
    task = scene.rules.prompt(scene.position, question).task
    return task[:1].upper() + task[1:]


def _typing(draft: Draft) -> Json:
    """For a game that offers no parts: the lines to fill in."""
    if not draft.question or draft.offer:
        return None
    fields = draft.scene.rules.prompt(draft.scene.position, draft.question).fields
    title = _title(draft, draft.question)
    return {"title": title, "fields": [field._asdict() for field in fields]}


def _answer(draft: Draft, answer: Answered) -> Json:
    """`check` has the last word, so an answer comes with its remarks or its fault."""
    scene, rules, (question, choice, parts, *_) = draft.scene, draft.scene.rules, answer
    fault, remarks = "", [*answer.warnings]
    try:
        remarks += rules.vet(scene.position, scene.player, choice, scene.kept)
        if question == scene.question:
            remarks += rules.check(scene.position, question, choice, scene.kept)
    except OrderError as error:
        fault = str(error)
    return {
        "title": tr("Your move") if question == scene.question else _title(draft, question),
        "parts": [part.label for part in parts],
        "remarks": list(dict.fromkeys(remarks)),
        "fault": fault,
    }
