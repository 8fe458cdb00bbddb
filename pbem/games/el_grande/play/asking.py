"""The kinds of card that put a question to players, and the disks of a general scoring."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from pbem.engine import Ask, Illegal, Json, Kept, Question
from pbem.engine.language import joined, later, tr
from pbem.games.el_grande.play import bidding, board, scoring
from pbem.games.el_grande.play.board import linked, named, one_of, spread
from pbem.games.el_grande.play.kinds import Actor, Card, OneArea
from pbem.games.el_grande.play.position import Counts, Position, StepData, WorkingCopy
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import CASTILLO, COURT, REGIONS


class Asking:
    """A step in which players answer on a line that has the step's name as its key."""

    # What for: a `tribute` (Caballeros by place), a `destination` (a region or the court), a region
    # `to-score` or `to-lose`, or a `power-card`.
    asks: ClassVar[str]

    def need(self, rules: BaseRules, position: Position, step: StepData) -> Ask | None:
        raise NotImplementedError

    def check_answer(
        self, position: Position, player: str, answer: Json, kept: Kept | None
    ) -> list[str]:
        raise NotImplementedError

    def settle(self, work: WorkingCopy, step: StepData, given: Json) -> None:
        raise NotImplementedError


class AngryKing(Card, Asking):
    """Each step is an opponent, who gives up Caballeros of their own choice."""

    implied = True
    asks = "tribute"

    def next_steps(self, actor: Actor, done: Sequence[str]) -> list[str]:
        return [seat for seat in actor.rules.opponents(actor.player) if seat not in done]

    def perform(self, work: WorkingCopy, player: str, steps: Sequence[str]) -> None:
        work.do_next(*(StepData(do=self.name, player=seat) for seat in steps))

    def sources(self, position: Position, player: str) -> Counts:
        in_court = board.count(position, player, COURT)
        return ({COURT: in_court} if in_court else {}) | board.holdings(position, player)

    def need(self, rules: BaseRules, position: Position, step: StepData) -> Ask | None:
        held = self.sources(position, step["player"])
        if len(held) < 2 or sum(held.values()) <= self.loses:
            return None
        return Ask((Question(step["player"], position["round"], self.name),))

    def check_answer(
        self, position: Position, player: str, answer: Counts, kept: Kept | None
    ) -> list[str]:
        reason, total = board.why_immovable(position, player, answer), sum(answer.values())
        if not reason and total != self.loses:
            reason = tr("That gives up {n}, and the king demands {due}.", n=total, due=self.loses)
        if reason:
            held = spread(self.sources(position, player), "from")
            legal = tr("Choose {due} of these: {held}.", due=self.loses, held=held)
            raise Illegal(reason, legal, key=self.name)
        return []

    def settle(self, work: WorkingCopy, step: StepData, given: dict[str, Counts]) -> None:
        player = step["player"]
        held = self.sources(work.position, player)
        forced = {place: min(number, self.loses) for place, number in held.items()}
        board.lose(work, player, given.get(player, forced))


class TakesBack(Card, Asking):
    about = ("back",)
    secret_number = True
    asks = "power-card"

    def need(self, rules: BaseRules, position: Position, step: StepData) -> Ask | None:
        return bidding.need_return(position, step["player"])

    def check_answer(
        self, position: Position, player: str, answer: int, kept: Kept | None
    ) -> list[str]:
        return bidding.check_return(position, player, answer, kept)

    def settle(self, work: WorkingCopy, step: StepData, given: Json) -> None:
        bidding.take_back(work, step["player"])

    def examples(self) -> Sequence[str]:
        return [later("NUMBER")]


class Disk(Asking):
    """Disks are set in secret, and revealed together (G22)."""

    def options(self, position: Position, step: StepData, player: str) -> Sequence[str]:
        """What the player may set their disk to; empty if they set none."""
        raise NotImplementedError

    def need(self, rules: BaseRules, position: Position, step: StepData) -> Ask | None:
        asked = [seat for seat in rules.seats if len(self.options(position, step, seat)) > 1]
        questions = tuple(Question(seat, position["round"], step["do"]) for seat in asked)
        return Ask(questions, "together") if questions else None

    def check_answer(
        self, position: Position, player: str, answer: str, kept: Kept | None
    ) -> list[str]:
        step = position["steps"][0]
        options = self.options(position, step, player)
        if answer not in options:
            reason = self.why_not_disk(position, player, answer)
            raise Illegal(reason, tr("Name {areas}.", areas=one_of(options)), key=step["do"])
        return []

    def why_not_disk(self, position: Position, player: str, disk: str) -> str:
        return board.why_immovable(position, player, {disk: 1})


class SecretScoring(Card, Disk):
    about = ("score",)
    asks = "to-score"

    def may_score(self, rules: BaseRules, position: Position) -> Sequence[str]:
        return REGIONS

    def options(self, position: Position, step: StepData, player: str) -> Sequence[str]:
        return REGIONS

    def settle(self, work: WorkingCopy, step: StepData, given: dict[str, str]) -> None:
        work.note("disks", step["player"], disks=dict(given))
        times = Counter(given.values())
        once = [region for region in REGIONS if times[region] == 1]
        scoring.report(work, step["player"], scoring.score(work, once))

    def how_to_write(self, key: str = "special") -> str:
        own = tr("Your own region goes on a line `secret-scoring: REGION`.")
        return joined([super().how_to_write(key), own])


class SecretRemoval(Card, Disk):
    about = ("remove",)
    implied = True
    asks = "to-lose"

    def losses(self, held: Counts) -> Counts:
        """The regions that can be named by one who holds these, and how many each would cost."""
        full = {
            region: self.loses or there for region, there in held.items() if there >= self.loses
        }
        return full or held

    def options(self, position: Position, step: StepData, player: str) -> Sequence[str]:
        return [] if player == step["player"] else [*self.losses(board.holdings(position, player))]

    def why_not_disk(self, position: Position, player: str, disk: str) -> str:
        there = board.count(position, player, disk)
        too_few = later("You have only {there} {where}, and {due} or more elsewhere.")
        too_few = tr(too_few, there=there, where=linked("in", disk), due=self.loses)
        return super().why_not_disk(position, player, disk) or too_few

    def settle(self, work: WorkingCopy, step: StepData, given: dict[str, str]) -> None:
        for seat in work.rules.opponents(step["player"]):
            losses = self.losses(board.holdings(work.position, seat))
            chosen = [given[seat]] if seat in given else list(losses)[:1]
            board.lose(work, seat, {region: losses[region] for region in chosen})


class Leaving(Disk):
    """Disks that say where Caballeros go from an area that they must leave."""

    asks = "destination"

    def source(self, step: StepData) -> str:
        return step.get("region", CASTILLO)

    def means_court(self, position: Position, disk: str) -> bool:
        """Whether this disk sends Caballeros to court, as far as is known."""
        return disk in (COURT, position["king"])

    def options(self, position: Position, step: StepData, player: str) -> Sequence[str]:
        leaves = player != step.get("player") and board.count(position, player, self.source(step))
        return (*REGIONS, COURT) if leaves else ()

    def check_answer(
        self, position: Position, player: str, answer: str, kept: Kept | None
    ) -> list[str]:
        super().check_answer(position, player, answer, kept)
        if answer != COURT and self.means_court(position, answer):
            return [
                tr("A disk on {region} sends your Caballeros to your court.", region=named(answer))
            ]
        return []

    def send_out(self, work: WorkingCopy, step: StepData, disks: dict[str, str]) -> None:
        source = self.source(step)
        for seat in work.rules.seats:
            if seat in disks:
                disk, number = disks[seat], board.count(work.position, seat, source)
                target = COURT if disk in (work.position["king"], source) else disk
                work.move(seat, number, source, target)
                work.note("leave", seat, source=source, count=number, disk=disk, to=target)


class GeneralScoring(Leaving):
    """G35 to G38."""

    def settle(self, work: WorkingCopy, step: StepData, given: dict[str, str]) -> None:
        work.note("general-scoring", None, round=work.position["round"])
        account = scoring.score(work, [CASTILLO])
        self.send_out(work, step, given)
        scoring.report(work, None, account + scoring.score(work, REGIONS))


class Eviction(Leaving, OneArea):
    about = ("evict",)

    def perform(self, work: WorkingCopy, player: str, steps: Sequence[str]) -> None:
        work.note("eviction", player, region=steps[0])
        work.do_next({"do": self.name, "player": player, "region": steps[0]})

    def means_court(self, position: Position, disk: str) -> bool:
        step = position["steps"][0]
        announced = step["do"] == "veto" and board.card_of(position, step["player"]) == self.name
        evicted = step["special"] if announced else step.get("region")
        return disk == evicted or super().means_court(position, disk)

    def settle(self, work: WorkingCopy, step: StepData, given: dict[str, str]) -> None:
        if not given:
            work.note("no-effect", step["player"], card=self.name)
        self.send_out(work, step, given)
