"""The times that people argue about: how quick a grab was, who was first, and what lay there unnoticed."""

from dataclasses import dataclass

from redhanded.referee.calls import Call
from redhanded.referee.events import Grab, Reach
from redhanded.referee.table import combination_t

# Cards first seen this soon after the picture began were already lying there, for nobody knows how long.
ALREADY_THERE_S = 0.3
# The cards of one turn land within this of each other. A later one means that play went on.
_SAME_TURN_S = 1.0


@dataclass(frozen=True)
class Lead:
    """`first` reached the diamond `by_ms` before `second`, give or take `error_ms`."""

    first: str | None
    second: str | None
    by_ms: int
    error_ms: int

    @property
    def clear(self) -> bool:
        return self.by_ms > self.error_ms


def lead(arrivals: tuple[Reach, ...]) -> Lead | None:
    """The closest race among these arrivals; None if only one player went for the diamond.

    A button and the camera time different things, so only like is compared with like, the most exact first.
    """
    races = []
    for via in dict.fromkeys(reach.via for reach in arrivals):
        first, *rest = sorted((reach for reach in arrivals if reach.via == via), key=lambda reach: reach.t)
        if second := next((reach for reach in rest if reach.player != first.player), None):
            by_ms, error_ms = round((second.t - first.t) * 1000), round((first.error_s + second.error_s) * 1000)
            races.append(Lead(first.player, second.player, by_ms, error_ms))
    return min(races, key=lambda race: race.error_ms, default=None)


def race_of(call: Call) -> Lead | None:
    """The race that was measured, unless the grab has since been given to someone whom it plainly did not favour."""
    race = lead(call.original.arrivals) if isinstance(call.original, Grab) else None
    overruled = race and race.clear and call.corrected and call.player not in (None, race.first)
    return None if overruled else race


def reaction_s(call: Call) -> float | None:
    """From the card that completed the first valid combination to the touch. None unless both were seen."""
    grab, complete_t = call.original, combination_t(call.cards)
    if not isinstance(grab, Grab) or grab.blind or "told" in grab.via or call.void or not call.verdict.good:
        return None
    seen_ids = {card.id for card in grab.cards}
    if any(card.id not in seen_ids and not card.since_t for card in call.cards):
        return None  # A card that people put in has no time.
    if complete_t is None or call.interrupted or not ALREADY_THERE_S < complete_t <= call.t:
        return None
    return round(call.t - complete_t, 3)


def overlooked(call: Call) -> bool:
    """Whether everyone missed a theft or an arrest in this round: it lay there, and they turned more cards."""
    complete_t = combination_t(call.cards)
    if call.void or complete_t is None:
        return False
    return any(card.card and not card.late and card.since_t > complete_t + _SAME_TURN_S for card in call.cards)
