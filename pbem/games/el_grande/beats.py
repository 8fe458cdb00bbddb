"""A step, or an action that is announced, as beats to watch on the board."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pbem.engine import Event, Json, Question, Text
from pbem.engine.beats import Beat, Flight, Payout
from pbem.engine.language import tr
from pbem.engine.shapes import Label, Point
from pbem.games.common.drawing import HEADER, LOOKS, flag, mark, off_board
from pbem.games.el_grande.picture import SITES, crown
from pbem.games.el_grande.play import flow, scoring, veto
from pbem.games.el_grande.play.board import name_of, slashed
from pbem.games.el_grande.play.cards import CARDS, title_of
from pbem.games.el_grande.play.position import Position, WorkingCopy
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import CASTILLO
from pbem.games.el_grande.tapping.turn import preview_action
from pbem.games.el_grande.words import events

# How far below an area's name its values and its pieces are.
_VALUES, _PIECES = 28, 80


class _Shot(NamedTuple):
    event: Event
    flights: list[Flight]
    position: Json


class _Film(WorkingCopy):
    """The rules play on it as on any copy, and it keeps what moved and the board at each event."""

    def __init__(self, rules: BaseRules, position: Position) -> None:
        super().__init__(rules, position)
        self.shots: list[_Shot] = []
        self._flights: list[Flight] = []
        self._round = position["round"]

    def still(self) -> Json:
        """The board as it is, in the round that the step began in, and with nothing to ask."""
        copy = WorkingCopy(self.rules, self.position).position
        return copy | {"round": self._round, "steps": [{"do": "end-round"}]}

    def move(self, owner: str, number: int, source: str, target: str) -> None:
        super().move(owner, number, source, target)
        seat = self.rules.seats.index(owner)
        if source in SITES or target in SITES:
            away = off_board(seat, len(self.rules.seats))
            start, end = (_spot(at, _PIECES) if at in SITES else away for at in (source, target))
            token = [mark(seat, 0, 0, 24), Label(0, 0, str(number), 30, LOOKS[seat].ink)]
            self._flights.append(Flight(token, start, end))

    def note(self, kind: str, player: str | None, /, **data: Json) -> None:
        super().note(kind, player, **data)
        if player and kind in ("king", "grande"):
            colour = LOOKS[self.rules.seats.index(player)].colour
            piece = crown(0, 0, 28) if kind == "king" else flag(0, 0, 26, colour)
            ends = _spot(data["source"], _VALUES), _spot(data["to"], _VALUES)
            self._flights.append(Flight([piece], *ends))
        self.shots.append(_Shot(self.events[-1], self._flights, self.still()))
        self._flights = []


def _spot(area: str, below: int) -> Point:
    return SITES[area].x, HEADER + SITES[area].y + below


def beats(rules: BaseRules, position: Position, given: Json) -> list[Beat]:
    film = _Film(rules, position)
    flow.run_on(film, given)
    if film.shots:
        film.shots[-1] = film.shots[-1]._replace(position=film.still())
    found: list[Beat] = []
    for kind, group in groupby(film.shots, lambda shot: _KINDS.get(shot.event.kind, "deed")):
        shots = list(group)
        (_, player, data), _, still = shots[0]
        if kind == "castillo":
            paid = WorkingCopy(rules, still)
            account = scoring.score(paid, [CASTILLO])
            if account[0]["awards"]:
                found.append(_scoring(tr("Castillo scoring"), account, paid.position))
        elif kind == "scoring" and player:
            found.append(_scoring(tr("{player}'s scoring", player=player), data["areas"], still))
        elif kind == "scoring":
            found.append(_scoring(tr("General scoring"), data["areas"][1:], still))
        elif kind == "round":
            _, *told = events.tell(rules, shots[0].event)
            found.append(Beat(tr("Round {round} begins", round=data["round"]), told, still))
        else:
            found += _deeds(rules, shots)
    return found


_KINDS = {"general-scoring": "castillo", "scoring": "scoring", "round": "round"}


def _deeds(rules: BaseRules, shots: Sequence[_Shot]) -> Iterator[Beat]:
    happened = [shot.event for shot in shots]
    told = events.tell_briefly(rules, happened, in_parts=True)
    players = {event.player for event in happened if event.kind != "veto-lapsed"}
    player = happened[0].player if len(players) == 1 or happened[0].kind == "turn" else None
    vetoed = [events.sentence(rules, event) for event in happened if event.kind == "veto"]
    position, flights = shots[-1].position, [flight for shot in shots for flight in shot.flights]
    # After a scoring card, there may be only the placing of none left to tell.
    if told and happened != [Event("place", player, {"counts": {}})]:
        title = player or tr("Round {round}", round=position["round"])
        yield Beat(title, told, position, player, flights, why="".join(vetoed))


def _scoring(title: str, account: Sequence[Json], position: Json) -> Beat:
    payouts = [
        Payout(
            f"{name_of(scored['area'])} {slashed(scored['pays'])}",
            _spot(scored["area"], _VALUES),
            [(a.player, a.points, events.why(a)) for a in _awards(scored)],
        )
        for scored in account
    ]
    told = [] if account else [Text(tr("No region is scored."))]
    return Beat(title, told, position, areas=[each["area"] for each in account], payouts=payouts)


def _awards(scored: Json) -> list[scoring.Award]:
    return [scoring.Award(**award) for award in scored["awards"]]


def announced(rules: BaseRules, position: Position, question: Question) -> list[Beat]:
    if question.key != "veto":
        return []
    active, card, steps = veto.announced(rules, position, position["steps"][0])
    found = []
    for number, words in enumerate(events.numbered_steps(rules, card, steps)):
        earlier = WorkingCopy(rules, position)
        preview_action(earlier, active, CARDS[card], steps[:number])
        film = _Film(rules, earlier.position)
        preview_action(film, active, CARDS[card], [steps[number]])
        title = tr("{player} announces {card}", player=active, card=title_of(card))
        flights = [flight for shot in film.shots for flight in shot.flights]
        named = [area for area in SITES if area == steps[number]]
        beat = Beat(title, [Text(words)], film.still(), active, flights, named)
        for (kind, _, data), _, _ in film.shots:
            if kind == "scoring":
                beat = beat._replace(payouts=_scoring(title, data["areas"], None).payouts)
        found.append(beat)
    return found
