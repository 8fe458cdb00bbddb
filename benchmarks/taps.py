"""How many taps the bots' turns would take on the page, and how long an offer takes.

python -m benchmarks.taps [GAMES]
"""

import sys
import time
from collections.abc import Iterator, Sequence
from random import Random
from statistics import median, quantiles

from pbem.engine import Choice, Question
from pbem.engine.parts import Part
from pbem.engine.table import OpenTable
from pbem.games import find_rules

GAMES = 5
RULES = ("el-grande", "el-caballero", "el-caballero-expansion")


def taps_of(part: Part, offered: Sequence[Part]) -> int:
    """Its own taps, and those that turn it: the page shows every `way` of a part at once."""
    turns = [other for other in offered if other.taps == part.taps].index(part)
    return len(part.taps) + (min(turns, 1) if part.way else turns)


def walk(table: OpenTable, question: Question, choice: Choice) -> Iterator[tuple[int, float]]:
    """For each part of a choice: its taps, and the processor time of the offer that has it."""
    rules, kept = table.rules, table.kept[question.player]
    parts = rules.parts_for(table.position, question, kept, choice)
    assert parts is not None
    for count, part in enumerate(parts):
        start = time.process_time()
        offer = rules.offer(table.position, question, kept, parts[:count])
        spent = time.process_time() - start
        assert offer
        yield taps_of(part, offer.next), spent


def turns_of(rules_id: str, seed: int) -> list[list[tuple[int, float]]]:
    """The walk of each turn in a game among four bots."""
    rules = find_rules(rules_id)(["ana", "ben", "cy", "dee"])
    table, turns = OpenTable(rules, Random(seed)), []

    def choose(question: Question) -> Choice:
        choice = rules.advise(table.position, question, table.kept[question.player], table.rng)
        if question.key == rules.turn_key:
            turns.append(list(walk(table, question, choice)))
        return choice

    while need := rules.need(table.position):
        table.meet(need, choose)
    return turns


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else GAMES
    for rules_id in RULES:
        turns = [turn for seed in range(games) for turn in turns_of(rules_id, seed)]
        taps = [sum(count for count, _ in turn) for turn in turns]
        times = [1000 * spent for turn in turns for _, spent in turn]
        print(
            f"{rules_id}: {len(turns)} turns of {median(map(len, turns)):g} parts and "
            f"{median(taps):g} taps in the median; {sum(n <= 10 for n in taps) / len(taps):.0%} "
            f"take 10 or fewer, and nine in ten {quantiles(taps, n=10)[-1]:.0f}. An offer takes "
            f"{median(times):.1f} ms, and {quantiles(times, n=100)[-1]:.1f} at the 99th percentile."
        )


if __name__ == "__main__":
    main()
