"""One card that is followed, and the evidence that the tracker is given."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from rules import BACK
from vision.cards.belief import Belief
from vision.observations import CardState, Point, Span
from vision.tracking.settings import TrackingSettings
from vision.types import Array


class Visibility(Enum):
    """What a known card's place shows."""

    SHOWN = auto()
    HIDDEN = auto()
    EMPTY = auto()
    DISTURBED = auto()
    """Empty, with a hand moving close by."""


@dataclass(frozen=True, eq=False)
class Sighting:
    """A card that was outlined and read, in pixels of the map. `clear` is the share of it that was in view.

    `landed` and `seat` are what holds if it turns out to be a new card.
    """

    corners: tuple[Point, ...]
    outline: tuple[Point, ...]
    belief: Belief
    clear: float
    landed: Span
    seat: int
    glaring: bool = False

    @property
    def plausible(self) -> tuple[str | None, ...]:
        return self.belief.plausible

    @cached_property
    def centre(self) -> Array:
        return np.asarray(np.mean(self.corners, axis=0))


class Track:
    """A card, a pile or a stranger. `id` is None until it is first reported, and `clutter` never is."""

    def __init__(self, t: float, sighting: Sighting, settings: TrackingSettings, *, clutter: bool = False) -> None:
        self.id: int | None = None
        self.state = CardState.LYING
        self.clutter = clutter
        self.landed, self.seat = sighting.landed, sighting.seat
        self.sighting = sighting
        """The one that says where it lies."""
        self.readings = [sighting]
        self.belief = sighting.belief
        self.seen_t = t
        self.empty_t: float | None = None
        """Since when its place has been empty."""
        self.twin: Track | None = None
        """While it is landing: a covered card that it may be, pushed along."""
        self.judged = False
        """Whether it lay there at a lift, and so is about to be gathered."""
        self.displaced = False
        """Whether its corners are those on an earlier map."""
        self._settings = settings

    @property
    def corners(self) -> tuple[Point, ...]:
        return self.sighting.corners

    @property
    def plausible(self) -> tuple[str | None, ...]:
        return self.belief.plausible

    @property
    def clearest(self) -> Sighting:
        return max(self.readings, key=lambda reading: reading.clear)

    @property
    def certain(self) -> bool:
        """Whether it has been seen whole, and can be only one thing."""
        return self.belief.sure and self.clearest.clear >= self._settings.whole

    @property
    def face_up(self) -> bool:
        """Whether it is, or may well be, a face of the deck. A pile's top is taken for a back unless it is no back."""
        if self.belief.card is None:
            # Under glare its rival readings are no likelier than any other face, so it counts as unread.
            return BACK not in self.plausible and not self.belief.sure and not self.sighting.glaring
        return self.belief.card != BACK

    @property
    def unread(self) -> bool:
        """Whether it may be a face of which nothing is known: it was seen to land, or lay under glare in a round."""
        suspect = self.landed.start_t < self.landed.end_t or (self.sighting.glaring and not self.clutter)
        return suspect and self.belief.card is None and not self.face_up

    @property
    def may_be_gathered(self) -> bool:
        """Whether it is of the last round, and out of sight."""
        return self.judged and self.state is CardState.COVERED

    def read(self, sighting: Sighting) -> None:
        """Pool another reading with those that saw about as much of the card."""
        readings = [*self.readings, sighting]
        # A poor outline makes a card look like a stranger, but a stranger seldom looks like a card.
        readings = [reading for reading in readings if reading.belief.card is not None] or readings
        clearest = max(reading.clear for reading in readings)
        readings = [reading for reading in readings if reading.clear > clearest - self._settings.clearer]
        self.readings = readings[-self._settings.pooled_readings :]
        self.belief = Belief.pooled(reading.belief for reading in self.readings)
