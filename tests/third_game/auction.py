"""A tiny game, to show what a rule set needs. docs/adding-a-game.md walks through it.

Three prizes are drawn, one a round. All bid a coin in secret, and each coin is bid once.
The highest bid wins the prize, and a tie wins nothing.
"""

from pbem.engine import (
    Ask,
    Choice,
    Draw,
    Event,
    Field,
    Illegal,
    Pick,
    PositionError,
    Problem,
    Prompt,
    Question,
    Rules,
    Table,
    Text,
    Unreadable,
    listing,
)

PRIZES = ("1", "2", "4")
COIN = {"type": "integer", "minimum": 1, "maximum": 4}


def _object(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


PLAYER = _object(score={"type": "integer"}, coins={"type": "array", "items": COIN})
SCHEMAS = {
    "position": _object(
        round={"enum": [1, 2, 3]},
        prize={"enum": [*PRIZES, None]},
        left={"type": "array", "items": {"enum": list(PRIZES)}},
        players={"type": "object", "additionalProperties": PLAYER},
    ),
    "order": {"$defs": {"choices": {"properties": {"bid": COIN}}}},
}


class Auction(Rules):
    id = "auction"
    title = "The Auction"
    player_counts = range(2, 5)
    keys = ("bid",)

    @classmethod
    def schema(cls, name):
        return SCHEMAS[name]

    def start(self):
        players = {seat: {"score": 0, "coins": [1, 2, 3, 4]} for seat in self.seats}
        return {"round": 1, "prize": None, "left": list(PRIZES), "players": players}

    def adopt(self, given):
        raise PositionError(Problem((), "The Auction always starts afresh."))

    def audit(self, position):
        players, to_sell = position["players"], len(position["left"]) + bool(position["prize"])
        if set(players) != set(self.seats):
            return [Problem(("players",), f"The players are {listing(self.seats)}.")]
        if to_sell not in (0, 4 - position["round"]):
            return [Problem(("left",), "There is one prize for each round.")]
        short = [seat for seat in self.seats if len(players[seat]["coins"]) < to_sell]
        return [Problem(("players", seat), f"{seat} has too few coins.") for seat in short]

    def rounds(self):
        return (1, 2, 3)

    def need(self, position):
        if position["prize"]:
            questions = tuple(Question(seat, position["round"], "bid") for seat in self.seats)
            return Ask(questions, "together")
        return Draw((Pick(tuple(position["left"])),)) if position["left"] else None

    def check(self, position, question, choice, kept):
        coins = position["players"][question.player]["coins"]
        if choice.value not in coins:
            raise Illegal("That coin is spent.", f"Bid {listing(coins, 'or')}.", key="bid")
        return []

    def apply(self, position, given):
        if not position["prize"]:
            ((prize,),) = given
            left = [other for other in position["left"] if other != prize]
            return {**position, "prize": prize, "left": left}, [Event("lot", None, {"n": prize})]
        highest = [seat for seat in self.seats if given[seat] == max(given.values())]
        winner = highest[0] if len(highest) == 1 else None
        players = {
            seat: {
                "score": own["score"] + (int(position["prize"]) if seat == winner else 0),
                "coins": [coin for coin in own["coins"] if coin != given[seat]],
            }
            for seat, own in position["players"].items()
        }
        after = {"round": min(position["round"] + 1, 3), "prize": None, "players": players}
        return {**position, **after}, [Event("sold", winner, {"bids": given})]

    def scores(self, position):
        return {seat: position["players"][seat]["score"] for seat in self.seats}

    def parse(self, lines, player, round):
        if lines["bid"] not in ("1", "2", "3", "4"):
            raise Unreadable("That is no coin.", self.usage("bid"), key="bid", discreet=True)
        return [Choice(round, "bid", int(lines["bid"]))]

    def phrase(self, choices, player, round):
        return {"bid": str(choices[0].value)}

    def usage(self, key):
        return "Write a coin from 1 to 4."

    def prompt(self, position, question):
        coins = listing(position["players"][question.player]["coins"], "or")
        return Prompt("bid a coin", [Field("bid", [f"The prize is {position['prize']}.", coins])])

    def tell(self, event):
        if event.kind == "lot":
            return [Text(f"A prize of {event.data['n']} is on offer.")]
        bids = listing(f"{seat} bids {event.data['bids'][seat]}" for seat in self.seats)
        return [Text(f"{bids}: {event.player or 'nobody'} gets the prize.")]

    def show(self, position):
        own = position["players"]
        rows = [(seat, own[seat]["score"], listing(own[seat]["coins"])) for seat in self.seats]
        return [Table(("Player", "Score", "Coins"), rows)]

    def sample(self, position, question, kept, rng):
        coins = position["players"][question.player]["coins"]
        return Choice(question.round, "bid", rng.choice(coins))
