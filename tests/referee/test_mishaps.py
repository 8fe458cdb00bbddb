"""Whatever is sent and corrected, in whatever order, a game can be finished and verifies."""

import contextlib
import json
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from pbem.engine import Choice
from pbem.engine.errors import WrongCall
from pbem.games import find_rules
from pbem.orders.order import Order
from pbem.record import times
from pbem.record.options import read_options
from pbem.record.seats import make_seat
from pbem.record.verify import rule_problems, shape_problems, verify
from pbem.referee import corrections, creation
from pbem.referee.intake import take_in
from pbem.referee.referee import Referee
from pbem.referee.submissions import Origin, Submission
from pbem.seals import envelopes
from pbem.seals.keys import Key

KINDS = ("player", "plain", "bot")


def by_chance(rules, position, question, kept, seed):
    return rules.sample(position, question, kept, Random(seed))


class Mishaps:
    def __init__(self, rules_id, seed):
        self.rng = Random(seed)
        self.key, self.keys, self.sent = self.new_key(), {}, []
        self.now = datetime(2027, 1, 1, tzinfo=UTC)
        rule_set, names = find_rules(rules_id), ("ana", "ben", "cy")
        options, seats = read_options(rule_set, {}), list(map(make_seat, names, KINDS))
        rules = rule_set(names, options)
        self.game = creation.begin(
            rules, "game", seats, options, key=self.key, now=self.now, nonce="nonce"
        )
        self.run(Referee.advance)

    def new_key(self):
        return Key(self.rng.randbytes(32))

    def run(self, act):
        self.now += timedelta(hours=1)
        referee = Referee(self.game, self.key, self.now, by_chance)
        with contextlib.suppress(WrongCall):
            act(referee)
            referee.advance()
            self.game = self.game._replace(data=json.loads(json.dumps(referee.game().data)))
        assert self.game.data["waiting"] or self.game.is_over

    def send(self, referee, player, choices=None):
        about = {"game": self.game.id, "player": player, "head": self.game.record[-1]["hash"]}
        about["time"] = times.to_text(self.now)
        if choices is None:
            self.keys[player] = self.new_key()
            content = envelopes.make_join(self.keys[player], about)
        elif self.game.seats[player].get("key"):
            content = envelopes.seal(self.keys[player], self.key.public, about, choices)
        else:
            content = Order(player, None, choices)
        self.sent.append(content)
        return take_in(referee, [Submission(Origin("order"), str(len(self.sent)), content)])[0]

    def answer(self, referee):
        wait = self.rng.choice(self.game.data["waiting"] or [None])
        if wait and wait["for"] == "join":
            assert self.send(referee, wait["player"]).outcome == "taken"
        elif wait and self.game.seats[wait["player"]].get("key", True):
            replay, player = referee.replay, wait["player"]
            question, kept = replay.question_for(player), referee.held.kept(player)
            choice = replay.rules().sample(replay.position, question, kept, self.rng)
            verdict = self.send(referee, player, [choice])
            assert verdict.outcome == "taken", verdict.error

    def send_ahead(self, referee):
        """An answer that was played before, by anyone, which may or may not suit."""
        moves = [entry for entry in self.game.record if entry["type"] == "move"]
        answers = [item for entry in moves for item in entry["answers"] if "value" in item]
        for item in self.rng.sample(answers, min(len(answers), 3)):
            round = referee.replay.round + self.rng.randrange(2)
            choice = Choice(round, item["key"], item["value"], item.get("part", ""))
            self.send(referee, self.anyone(), [choice])

    def replay(self, referee):
        if self.sent:
            take_in(referee, [Submission(Origin("old"), str(self.now), self.rng.choice(self.sent))])

    def amend(self, referee):
        name, option = self.rng.choice(list(self.game.rule_set.known_options.items()))
        options = self.game.data["options"] | {name: self.rng.choice(option.values)}
        if not rule_problems(self.game._replace(data=self.game.data | {"options": options})):
            corrections.amend(referee, self.game.position, options, "")

    def replace(self, referee):
        """ana stays a person, or the bots would finish the game at once."""
        player = self.anyone()
        kind = self.rng.choice(KINDS[:2] if player == "ana" else KINDS)
        corrections.replace(referee, player, kind, "")

    def anyone(self):
        return self.rng.choice(list(self.game.seats))

    def hand_over(self):
        self.game, self.key = corrections.without_held(self.game), self.new_key()
        self.run(lambda referee: corrections.take_over(referee, ""))

    def play(self):
        weights = {
            self.answer: 30,
            self.send_ahead: 8,
            self.replay: 3,
            self.amend: 3,
            lambda r: corrections.undo(r, "", force=True): 4,
            lambda r: corrections.stand_in(r, self.anyone(), ""): 6,
            self.replace: 2,
        }
        while not self.game.is_over:
            self.run(self.rng.choices(list(weights), list(weights.values()))[0])
            if self.rng.random() < 0.2:
                assert not shape_problems(self.game.data) + rule_problems(self.game)
            if self.rng.random() < 0.01 and not self.game.is_over:
                self.hand_over()
        return self.game


@pytest.mark.parametrize("rules_id", ["el-grande", "el-caballero"])
def test_a_game_full_of_mishaps_ends_and_verifies(rules_id):
    game = Mishaps(rules_id, seed=1).play()
    assert {"undo", "amend", "stand-in", "replace"} <= {entry["type"] for entry in game.record}
    assert verify(game).problems == []
