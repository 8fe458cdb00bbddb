"""The part of a game file that follows from its record."""

from typing import Any

from pbem.referee.course import Course
from pbem.referee.game import FORMAT


def public_state(course: Course) -> dict[str, Any]:
    ledger, first = course.ledger, course.ledger.first
    over, rules = course.is_over(), course.rules(ledger.revision)
    return {
        "format": FORMAT,
        "name": first["name"],
        "id": ledger.id,
        "rules": first["rules"],
        "options": ledger.options,
        **({"components": first["components"]} if "components" in first else {}),
        "moderator": ledger.moderator,
        "players": list(ledger.seats.values()),
        "status": "over" if over else "playing" if ledger.started else "joining",
        **({"winners": rules.winners(course.position)} if over else {}),
        "position": course.position,
    }
