"""What the page shows for a draft, as JSON. web/static/page/types.js has the same types.

Only `to_svg` and `to_html` make markup here. Everything else is text, and is shown as text.
"""

from dataclasses import replace

from pbem.engine import Json, OrderError, Position, Question
from pbem.engine.parts import Target
from pbem.engine.shapes import Picture, View
from pbem.games.common.drawing import LOOKS, mark
from pbem.reports.media.html import to_html
from pbem.reports.media.svg import to_svg
from pbem.web.page.draft import Answered, Draft, Scene


def screen(draft: Draft) -> dict[str, Json]:
    scene, position = draft.scene, draft.preview
    rules = scene.rules
    # Once a move is begun, the marks are its own.
    before = scene.before if position == scene.position else scene.position
    ended = scene.over and rules.need(position) is not None
    view = View(before=before, awaited=scene.awaited, ended=ended, cards=False)
    board, hands = replace(view, key=False, players=False, areas=True), replace(view, board=False)
    return {
        "board": _svg(rules.draw_view(position, board)),
        "hands": _svg(rules.draw_view(position, hands)),
        "seats": _seats(scene, position),
        "cards": [_target(card) for card in rules.cards_shown(position)],
        "position": to_html(rules.show(position)),
        "building": _building(draft),
        "typing": _typing(draft),
        "answers": [_answer(draft, answer) for answer in draft.answers],
        "ahead": [{"tap": tap, "label": title} for tap, (_, title) in draft.ahead.items()],
    }


def _svg(picture: Picture | None) -> str:
    return to_svg(picture) if picture else ""


def _seats(scene: Scene, position: Position) -> list[Json]:
    scores, counters = scene.rules.scores(position), scene.rules.counters(position)
    return [
        {
            "name": name,
            "mark": to_svg(Picture(30, 30, "", [mark(seat % len(LOOKS), 15, 15, 11)])),
            "own": name == scene.player,
            "figures": [["Score", scores[name]], *([k, by[name]] for k, by in counters.items())],
        }
        for seat, name in enumerate(scene.rules.seats)
    ]


def _target(target: Target, tap: str = "") -> Json:
    shape = target.shape and {"kind": type(target.shape).__name__, **target.shape._asdict()}
    icon = _svg(target.icon)
    return {"tap": tap, "label": target.label, "note": target.note, "icon": icon, "shape": shape}


def _building(draft: Draft) -> Json:
    if not draft.question or not draft.offer:
        return None
    rules = draft.scene.rules

    def target(tap: str) -> Json:
        return _target(rules.tap_target(draft.preview, tap), tap)

    return {
        "title": _title(draft, draft.question),
        "hints": rules.tap_hints(draft.start, draft.question, draft.parts),
        "parts": [part.label for part in draft.parts],
        "begun": [target(tap) for tap in draft.begun],
        "targets": [target(tap) for tap in draft.next_taps],
        "turning": target(draft.turning_tap) if draft.turning_tap else None,
        "canEnd": draft.can_end,
        "isAhead": draft.is_ahead,
    }


def _title(draft: Draft, question: Question) -> str:
    scene = draft.scene
    if question != scene.question:
        return scene.rules.questions_ahead(draft.start, scene.player)[question]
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
    scene, rules, (question, choice, parts, _) = draft.scene, draft.scene.rules, answer
    fault, remarks = "", []
    try:
        remarks += rules.vet(scene.position, scene.player, choice, scene.kept)
        if question == scene.question:
            remarks += rules.check(scene.position, question, choice, scene.kept)
    except OrderError as error:
        fault = str(error)
    return {
        "title": "Your move" if question == scene.question else _title(draft, question),
        "parts": [part.label for part in parts],
        "remarks": list(dict.fromkeys(remarks)),
        "fault": fault,
    }
