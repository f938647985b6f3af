"""After a grab: which cards still landed, and when the table counts as collected."""

from dataclasses import dataclass, field
from enum import Enum, auto

from redhanded.referee.calls import Call
from redhanded.referee.table import TableCard
from vision.observations import DiamondState, Observation, SeenCard

# A card that was already on its way lands within this time of the touch, whatever else happens.
ON_ITS_WAY_S = 1.0
# One may also come into view later, from under an arm, as long as nobody has begun to gather.
LATE_S = 3.0
# A late card that left this long before any other was taken back, not gathered with them.
TAKEN_BACK_S = 1.5
# With no hand over the table for this long, a place that still seems hidden holds no card.
GHOST_S = 2.0
# One new card may be a misreading. Two mean that people are turning cards again.
PLAYING_AGAIN_CARDS = 2


class Outcome(Enum):
    UNDER_WAY = auto()
    COLLECTED = auto()
    IGNORED = auto()
    """Nobody gathered the cards and play went on, so the players did not take it for a grab."""


@dataclass
class Collection:
    call: Call
    late: dict[int, SeenCard] = field(default_factory=dict)
    late_seen_t: dict[int, float] = field(default_factory=dict)
    moved: set[int] = field(default_factory=set)
    """Cards of this grab that were pushed somewhere else, and reported there as new."""
    fresh: set[int] = field(default_factory=set)
    """Cards of the next round."""
    lying: dict[int, SeenCard] = field(default_factory=dict)
    gathering_t: float = float("inf")
    """When the first card left."""
    busy_t: float = float("-inf")

    def see(self, observation: Observation) -> Outcome:
        self.lying = {card.id: card for card in observation.cards if card.card}
        judged = self._judged
        if judged - self.lying.keys():
            self.gathering_t = min(self.gathering_t, observation.t)
        known = {card.id for card in self.call.cards} | self.late.keys() | self.moved | self.fresh
        for card in self.lying.values():
            if card.id not in known:
                self._place(card)
        for card_id in list(self.late):
            if card_id in self.lying:
                self.late[card_id], self.late_seen_t[card_id] = self.lying[card_id], observation.t
            elif min(observation.t, self.gathering_t) - self.late_seen_t[card_id] > TAKEN_BACK_S:
                del self.late[card_id]
        if observation.hands or self.busy_t == float("-inf"):
            self.busy_t = observation.t

        remaining = [card for card in self.lying.values() if card.id not in self.fresh]
        if not remaining:
            return Outcome.COLLECTED
        mostly_gone = len(judged & self.lying.keys()) * 2 <= len(judged)
        if mostly_gone and all(card.hidden for card in remaining) and observation.t - self.busy_t >= GHOST_S:
            return Outcome.COLLECTED
        if len(self.fresh & self.lying.keys()) < PLAYING_AGAIN_CARDS:
            return Outcome.UNDER_WAY
        if mostly_gone or all(card.hidden for card in remaining):
            return Outcome.COLLECTED
        return Outcome.UNDER_WAY if observation.diamond is DiamondState.AWAY else Outcome.IGNORED

    @property
    def late_cards(self) -> tuple[TableCard, ...]:
        return tuple(TableCard.seen(card, late=True) for card in self.late.values())

    @property
    def left(self) -> tuple[int, ...]:
        """The cards of this grab that still lie in plain view."""
        ours = self._judged | self.late.keys()
        return tuple(card.id for card in self.lying.values() if card.id in ours and not card.hidden)

    @property
    def ghosts(self) -> frozenset[int]:
        return frozenset(card.id for card in self.lying.values() if card.hidden and card.id not in self.fresh)

    @property
    def faces(self) -> frozenset[str]:
        return frozenset(card.card for card in (*self.call.cards, *self.late_cards) if card.card)

    @property
    def _judged(self) -> set[int]:
        """The ids of the grab's cards as the camera knows them: without any that people added."""
        named = {card.id for card in self.call.cards if card.card}
        return {card.id for card in self.call.original.cards if card.card or card.id in named}

    def _place(self, card: SeenCard) -> None:
        after_s = card.since_t - self.call.t
        out_of_sight = {
            old.card
            for old in (*self.call.original.cards, *self.late_cards)
            if old.id not in self.lying or self.lying[old.id].hidden
        }
        first_of_seat = all(late.seat != card.seat for late in self.late.values())
        uncovered = after_s <= LATE_S and card.sure and first_of_seat and card.card not in out_of_sight
        if card.since_t < self.gathering_t and (after_s <= ON_ITS_WAY_S or uncovered):
            self.late[card.id] = card
        elif card.card in out_of_sight:
            self.moved.add(card.id)
        else:
            self.fresh.add(card.id)
