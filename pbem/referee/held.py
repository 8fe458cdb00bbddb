"""Held orders: those that the game file keeps until they are played, blind ones too."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, cast

from pbem.engine import Choice, Json, Secret
from pbem.engine.needs import QuestionId
from pbem.orders.notes import NOTES
from pbem.record.blind import OPEN, has_stand_in
from pbem.record.entries import Answer, CommitEntry, choice_in
from pbem.record.game import HeldOrder
from pbem.record.index import Index
from pbem.record.replay import Replay
from pbem.seals.envelopes import BlindQuestion, Envelope, Sealed
from pbem.seals.keys import Key


class HeldChoice(NamedTuple):
    envelope: Envelope
    sealed: Sealed
    commitment: str

    @property
    def choice(self) -> Choice:
        return choice_in(self.sealed)

    @property
    def player(self) -> str:
        return self.envelope.header["player"]

    def answer(self, *, keep: bool) -> Answer:
        """The choice as the record has it: revealed, or with `keep` its commitment alone."""
        round, key, value, part, salt = self.sealed
        shown = {"commitment": self.commitment} if keep else {"value": value, "salt": salt}
        asked = {"player": self.player, "round": round, "key": key}
        asked |= {"part": part} if part else {}
        return cast(Answer, {**asked, **shown, "order": self.envelope.id})


class Held:
    """A held choice is live until it is played, voided by a newer one, or its round has gone."""

    def __init__(self, stored: list[HeldOrder], key: Key, index: Index) -> None:
        self._index = index
        self._orders: list[list[HeldChoice]] = []
        self._void: set[str] = set()
        self._blind: dict[str, Envelope] = {}
        for order in stored:
            envelope = Envelope(order["header"], order["box"], order["signature"])
            if "question" in envelope.header:
                self.add_blind(envelope)
                continue
            self.add(envelope, envelope.open(key))
            self._void |= {envelope.header["commitments"][place] for place in order.get("void", ())}

    def add(self, envelope: Envelope, choices: list[Sealed]) -> list[HeldChoice]:
        game, player = envelope.header["game"], envelope.header["player"]
        order = [HeldChoice(envelope, item, item.commitment(game, player)) for item in choices]
        self._orders.append(order)
        return order

    def add_blind(self, envelope: Envelope) -> None:
        """Hold a blind order, unread, in place of its player's last."""
        self._blind[envelope.header["player"]] = envelope

    def is_current(self, blind_order: Envelope) -> bool:
        """Whether it was made for the question that is open, as that was last asked."""
        index, header = self._index, blind_order.header
        asked = QuestionId(header["player"], header["question"]["round"], header["question"]["key"])
        return index.heads[header["head"]] >= max(index.since, index.reopened(asked))

    def blind_orders(self) -> dict[str, Envelope]:
        return {player: order for player, order in self._blind.items() if self.is_current(order)}

    def with_commitment(self, player: str, commitment: str) -> HeldChoice | None:
        return next((held for held in self._of(player) if held.commitment == commitment), None)

    def opening(self, player: str, commit_hash: str) -> HeldChoice | None:
        """The choice that the player has opened under this `commit` entry."""
        opened = (held for held in self._of(player) if "opens" in held.envelope.header)
        return next((held for held in opened if held.envelope.header["head"] == commit_hash), None)

    def void(self, held: HeldChoice) -> None:
        self._void.add(held.commitment)

    def has(self, envelope: Envelope) -> bool:
        return any(order[0].envelope == envelope for order in self._orders if order)

    def live(self, player: str, from_round: int) -> list[HeldChoice]:
        return [held for held in self._of(player) if self._is_live(held, from_round)]

    def live_for(self, question: QuestionId) -> list[HeldChoice]:
        live = self.live(question.player, question.round)
        return [held for held in live if held.choice.question_id(held.player) == question]

    def secret(self, secret: Secret) -> Sealed | None:
        """A kept answer, unless it was lost with a moderator's key."""
        commitment = self._index.kept.get(secret, "")
        held = self.with_commitment(secret.player, commitment)
        return held.sealed if held else self._index.exposed.get(commitment)

    def kept(self, player: str) -> dict[Secret, Json]:
        own = (secret for secret in self._index.kept if secret.player == player)
        return {secret: sealed.value for secret in own if (sealed := self.secret(secret))}

    def still_kept(self, player: str) -> list[HeldChoice]:
        return [held for held in self._of(player) if held.commitment in self._index.kept.values()]

    def stored(self, from_round: int) -> list[HeldOrder]:
        """For the game file: each order that may still have a live, kept or fixed choice."""
        kept = set(self._index.kept.values())
        if commit := self._index.commit:
            kept.update(commit["commitments"].values(), commit["fallbacks"].values())
        stored = [_stored(order) for order in self.blind_orders().values()]
        for order in self._orders:
            if any(h.commitment in kept or self._keeps_order_stored(h, from_round) for h in order):
                item, header = _stored(order[0].envelope), order[0].envelope.header
                if void := [n for n, one in enumerate(header["commitments"]) if one in self._void]:
                    item["void"] = void
                stored.append(item)
        return stored

    def _of(self, player: str) -> Iterator[HeldChoice]:
        for order in self._orders:
            if order and order[0].player == player:
                yield from order

    def _keeps_order_stored(self, held: HeldChoice, from_round: int) -> bool:
        # If an order left with its last part, its staying would show that there is another.
        played_part = bool(held.sealed.part) and held.commitment in self._index.spent
        return self._is_live(held, from_round) or (played_part and held.sealed.round >= from_round)

    def _is_live(self, held: HeldChoice, from_round: int) -> bool:
        return (
            held.sealed.round >= from_round
            and held.sealed.key not in NOTES
            and held.envelope.header.get("by") != "fallback"
            and held.commitment not in self._void
            and held.commitment not in self._index.spent
        )


def _stored(envelope: Envelope) -> HeldOrder:
    header, box, signature = envelope
    return HeldOrder(player=header["player"], header=header, box=box, signature=signature)


def commit_entry(
    question: BlindQuestion,
    held: Held,
    readable: Mapping[str, HeldChoice],
    fallbacks: Mapping[str, HeldChoice],
) -> CommitEntry:
    """`readable` has the choices that the referee sealed, and `fallbacks` one for each other."""
    commitments = {player: choice.commitment for player, choice in readable.items()}
    commitments |= {p: order.header["commitments"][0] for p, order in held.blind_orders().items()}
    return {
        "type": "commit",
        "round": question["round"],
        "key": question["key"],
        "commitments": {player: commitments[player] for player in question["seats"]},
        "fallbacks": {player: choice.commitment for player, choice in fallbacks.items()},
        "signature": "",
    }


def to_reveal(replay: Replay, held: Held, commit: CommitEntry, player: str) -> HeldChoice | None:
    """The seat's fixed choice, or its fallback once that is announced; None while it is awaited."""
    if player not in commit["fallbacks"]:
        return held.with_commitment(player, commit["commitments"][player])
    opened = held.opening(player, commit["hash"])
    if opened is None and has_stand_in(replay, player, OPEN, commit["step"]):
        return held.with_commitment(player, commit["fallbacks"][player])
    return opened
