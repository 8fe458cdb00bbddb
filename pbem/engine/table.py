"""A game with no seals and no file, for conformance runs and simulations."""

from collections.abc import Mapping
from random import Random
from typing import Any

from pbem.engine.needs import Ask, Draw, Opening, Secret
from pbem.engine.rules import Choice, Event, Json, Position, Rules


class OpenTable:
    """Drives a rule set as the referee does, with `rng` for chance and secrets in a dict."""

    def __init__(self, rules: Rules, rng: Random, position: Position | None = None) -> None:
        self.rules = rules
        self.rng = rng
        self.position: Position = position or rules.start()
        self.kept: dict[str, dict[Secret, Json]] = {seat: {} for seat in rules.seats}

    def answer(self, ask: Ask, choices: Mapping[str, Choice]) -> list[Event]:
        """Play checked choices, one for each player asked."""
        if ask.reveal != "kept":
            return self._apply({q.player: choices[q.player].value for q in ask.questions})
        for player, round, key, _ in ask.questions:
            self.kept[player][Secret(player, round, key)] = choices[player].value
        return self._apply({question.player: None for question in ask.questions})

    def supply(self, need: Draw | Opening) -> list[Event]:
        """Meet a need that takes no decision."""
        if isinstance(need, Draw):
            return self._apply([self.rng.sample(pick.pool, pick.size) for pick in need.picks])
        secret = next(
            secret
            for secret in need.secrets
            if need.wanted in (None, self.kept[secret.player][secret])
        )
        return self._apply((secret, self.kept[secret.player].pop(secret)))

    def _apply(self, given: Any) -> list[Event]:
        self.position, events = self.rules.apply(self.position, given)
        return events
