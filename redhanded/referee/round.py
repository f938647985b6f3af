"""The cards of the round in play, and whether they have been cleared away with no grab seen."""

from collections.abc import Collection
from dataclasses import dataclass, field

from redhanded.referee.table import TableCard
from vision.observations import Observation, SeenCard, Span
from vision.tracking import same_cards

# Gathering a table takes a few seconds. A card that left longer ago than this left for another reason.
SWEEP_S = 8.0
# After a jolt the same cards may be reported afresh. This is their time to come back before anyone is asked.
REAPPEAR_S = 1.5
# Of cards that were read for sure. One may have been taken back, or been a misreading.
FEWEST_SWEPT = 2


@dataclass
class Round:
    collected: frozenset[str] = frozenset()
    """The faces of the last round. They may be seen again while they are being handed out."""
    ghosts: frozenset[int] = frozenset()
    """Collected cards whose places are still hidden, so that the camera remembers them."""
    out_of_play: frozenset[int] = frozenset()
    """Cards that people have said are collected, though the camera may still see them."""
    ready_t: float = float("inf")
    """When play could begin."""
    lying: dict[int, SeenCard] = field(default_factory=dict)
    lost: dict[int, tuple[SeenCard, float]] = field(default_factory=dict)
    """Cards that have lately left the table, and when."""

    def see(self, observation: Observation) -> None:
        now, reported = observation.t, {card.id for card in observation.cards}
        if not self.out_of_play <= reported:  # They are being gathered only now.
            self.out_of_play, self.ready_t = self.out_of_play & reported, max(self.ready_t, now + REAPPEAR_S)
        self.ghosts -= {card.id for card in observation.cards if not card.hidden}
        lying = {card.id: card for card in observation.cards if card.id not in self.ghosts | self.out_of_play}
        lost = self.lost | {card.id: (card, now) for card in self.lying.values() if self._turned(card)}
        self.lost = {key: (card, t) for key, (card, t) in lost.items() if key not in lying and now - t <= SWEEP_S}
        self.lying = lying

    def begun(self, by_t: float = float("inf")) -> bool:
        """Whether anyone may have turned a card by then."""
        return any(self._turned(card) and card.landed.start_t <= by_t for card in self.since(by_t))

    def cards(self) -> tuple[TableCard, ...]:
        return tuple(map(TableCard.seen, self.lying.values()))

    def cards_at(self, touched: Span) -> tuple[TableCard, ...]:
        """What may have lain there at a touch, and what has landed since, marked late."""
        return tuple(TableCard.seen(card).timed(touched) for card in self.since(touched.start_t))

    def since(self, t: float = float("-inf")) -> list[SeenCard]:
        """What lies there now, and what has left after this time."""
        return [*self.lying.values(), *(card for card, lost_t in self.lost.values() if lost_t > t)]

    def give_up(self, ids: Collection[int], unseen_since_t: float) -> tuple[TableCard, ...]:
        """Take these cards for gone, but for any that have been seen after that time. Returns those that it had."""
        gone = [card for card in self.since() if card.id in ids and card.last_seen_t < unseen_since_t]
        for card in gone:
            self.lying.pop(card.id, None)
            self.lost.pop(card.id, None)
        self.ghosts |= {card.id for card in gone}
        return tuple(map(TableCard.seen, gone))

    def swept(self, now: float, *, wait_s: float = REAPPEAR_S) -> tuple[TableCard, ...]:
        """The cards that have been cleared away, once it is plain that they have. They are then forgotten."""
        times = [t for _, t in self.lost.values()]
        if sum(card.sure for card, _ in self.lost.values()) < FEWEST_SWEPT or now - max(times) < wait_s:
            return ()
        stayed = [card for card in self.lying.values() if card.card and card.since_t < min(times)]
        if len(stayed) * 4 > len(times):
            return ()
        gone = [card for card, _ in self.lost.values()]
        self.lost = {}
        return () if len(same_cards(gone, self.lying.values())) * 2 > len(gone) else tuple(map(TableCard.seen, gone))

    def _turned(self, card: SeenCard) -> bool:
        being_handed_out = card.card in self.collected and card.since_t <= self.ready_t
        return card.card is not None and not being_handed_out
