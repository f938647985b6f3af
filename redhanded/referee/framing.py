"""Whether the picture is too small for the game, so that people have to be told."""

from collections.abc import Iterable

from redhanded.referee.ledger import Ledger, Phase
from redhanded.referee.sight import in_unseen_places
from vision.observations import Observation, SeenCard

# A player who is merely slow has turned the card by then.
OUT_OF_VIEW_S = 2.0


class Framing:
    """A card is `out_of_view` when it has been missed for a while. One missed at a grab stays so until the next."""

    def __init__(self) -> None:
        self.out_of_view = False
        self._whole_t = float("inf")
        self._calls = 0
        self._cropped_at_call: tuple[int, ...] = ()

    def see(self, observation: Observation, lying: Iterable[SeenCard], ledger: Ledger) -> None:
        cropped, missed = observation.cropped_seats, False
        if cropped and ledger.phase is Phase.PLAYING:
            faces = [card for card in lying if card.card]
            unseen = in_unseen_places(faces, ledger.game.piles, observation.t, observation)
            missed = any(card.seat in cropped for card in unseen)
        self._whole_t = min(self._whole_t, observation.t) if missed else observation.t
        if len(ledger.calls) != self._calls:
            self._calls, self._cropped_at_call = len(ledger.calls), cropped
        at_grab = any(card.seat in self._cropped_at_call for call in ledger.calls[-1:] for card in call.unseen)
        self.out_of_view = at_grab or observation.t - self._whole_t >= OUT_OF_VIEW_S
