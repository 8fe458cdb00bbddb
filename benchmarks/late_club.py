"""The memory of one `pbem mail` with nothing new, for one game and for 20, all in round 8.

Run it from the checkout, with the test tools and Dovecot installed: python -m benchmarks.late_club
"""

from random import Random

from benchmarks.club import SEATS, servers
from pbem.engine import Choice
from pbem.orders.order import Order
from pbem.referee.intake import take_in
from pbem.referee.submissions import Origin, Submission
from pbem.runs.desk import open_desk
from pbem.runs.saving import save_run
from tests.club import Club

GAMES, ROUND, REMARK = 20, 8, "A remark of some length, such as a player makes. " * 4


def play_on(club: Club, remarks: int) -> None:
    """Random play in one run, with so many remarks from each player in each round."""
    rng = Random(0)
    with open_desk(club.path, None) as desk:
        referee, rules, talked = desk.referee, desk.game.rules(), 0
        while (round := referee.replay.round) < ROUND:
            orders = []
            if round > talked:
                said = [f"{REMARK}{round}.{number}" for number in range(remarks)]
                orders = [Order(p, None, [Choice(0, "say", text)]) for p in SEATS for text in said]
                talked = round
            question = referee.unanswered()[0]
            kept = referee.held.kept(question.player)
            choice = rules.sample(referee.replay.position, question, kept, rng)
            for order in [*orders, Order(question.player, round, [choice])]:
                item = Submission(Origin("", order.player), desk.tag("input", rng.random()), order)
                assert take_in(referee, [item])[0].outcome == "taken"
                referee.advance()
        save_run(desk)


def main() -> None:
    with servers() as bench:
        for remarks in (1, 10):
            clubs = bench.games(f"talk{remarks}", GAMES, mailed=False)
            for club in clubs:
                play_on(club, remarks)
            size = f"{clubs[0].path.stat().st_size // 1000} kB"
            bench.mail(f"{GAMES} games of {size}, first run", clubs)
            bench.mail(f"1 game of {size}, nothing new", clubs[:1])
            bench.mail(f"{GAMES} games of {size}, nothing new", clubs)


if __name__ == "__main__":
    main()
