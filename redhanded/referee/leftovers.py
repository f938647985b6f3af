"""The last game's cards, still lying there when a rematch begins. Nothing is play until they have gone."""

from dataclasses import dataclass, field

from vision.observations import Observation

# Shuffling and dealing take far longer, while a gathered card may drop out of sight for a moment.
CLEAR_FOR_S = 1.5
# Time enough for the camera to report what lay there from the first.
FOUND_WITHIN_S = 3.0


@dataclass
class Leftovers:
    ids: set[int] = field(default_factory=set)
    began_t: float = float("inf")
    last_card_t: float = float("-inf")

    def see(self, observation: Observation) -> bool:
        """Show it good pictures only. Returns whether there is still reason to look."""
        self.began_t = min(self.began_t, observation.t)
        cards = [card for card in observation.cards if card.card]
        self.ids.update(card.id for card in cards if card.landed.start_t <= self.began_t)
        if not self.ids:
            return observation.t - self.began_t < FOUND_WITHIN_S
        if cards:
            self.last_card_t = observation.t
        return observation.t - self.last_card_t < CLEAR_FOR_S
