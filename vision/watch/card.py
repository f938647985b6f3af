"""One remembered card: how it looks where it lies, and all that has been read of it."""

import math

import numpy as np

from rules import BACK
from vision.cards import crop
from vision.cards.belief import Belief
from vision.types import Array, Image
from vision.watch import masks
from vision.watch.look import Look
from vision.watch.search import Place
from vision.watch.table import Changes

# Shares of a card's telling pixels: as they were when it is in view, and bare table when its place is empty.
IN_VIEW_SHARE = 0.7
EMPTY_SHARE = 0.8
# With less of its place free of other cards, nothing can be said.
EXPOSED_SHARE = 0.2
# A card is read again after this long. A doubtful one is then read after twice as long, and so on, this many times.
REREAD_S = 0.1
MOST_READINGS = 6
# A finger can hide one of three symbols, so a reading gives way to any that saw this much more of the card.
CLEARER = 0.12
# Outlines that overlap less than this have shown the reader different pictures.
SAME_OUTLINE = 0.8


class RememberedCard:
    """`id` is None until the card is first reported. `clutter` lay there before the game, and never is."""

    belief: Belief
    """All its readings, pooled. Like its place, it is known from the first `lay` and `add_reading` on."""

    def __init__(self, seat: int, since_t: float, *, clutter: bool = False) -> None:
        self.id: int | None = None
        self.seat = seat
        self.since_t = since_t
        self.clutter = clutter
        self.twin: RememberedCard | None = None  # A hidden card that this one may be, pushed along.
        self.on_pile = False
        self.in_view = True
        self.seen_t = since_t
        self.empty_since_t: float | None = None
        self.checked_t = -math.inf
        self.view: Image | None = None
        self._readings: list[tuple[float, Belief]] = []
        self._read_at: Array = np.zeros((4, 2), np.float32)
        self.rereads = 0

    def lay(self, place: Place, changes: Changes, bare: Array) -> None:
        """Remember where the card lies, by the pixels that tell it from the `bare` table."""
        self.corners, self.centre, self.mask = place.corners, place.centre, place.mask
        self._look = Look(place, changes.tones, bare, changes.alike)
        self.in_view, self.seen_t, self.empty_since_t = True, changes.t, None

    def take_over(self, other: "RememberedCard") -> None:
        """The two turn out to be one card, which goes on as the one that was reported first."""
        if other.id is not None and (self.id is None or other.id < self.id):
            self.id, self.seat, self.since_t = other.id, other.seat, other.since_t
        self.clutter, self.twin = self.clutter or other.clutter, None

    def add_reading(self, belief: Belief, place: Place, changes: Changes) -> None:
        clear = place.outline.clear - (2 * CLEARER if place.held else 0)
        # A poor outline makes a card look like a stranger, or like another card; a stranger rarely looks like a card.
        if self._readings and not place.held:
            corrected = crop.overlap(self._read_at, place.corners) < SAME_OUTLINE and not self.may_be(belief)
            if belief.card is not None and (self.belief.card is None or corrected):
                self._readings.clear()
        self._read_at = place.corners
        if all(clear > earlier for earlier, _ in self._readings):
            self.view = crop.cut_out(changes.shot.image, place.outline.corners)
        self._readings.append((clear, belief))
        clearest = max(clear for clear, _ in self._readings)
        self._seen_whole = clearest > 1 - 2 * CLEARER
        kept = [reading for reading in self._readings if reading[0] > clearest - CLEARER]
        self._readings = kept[-MOST_READINGS:]
        self.belief = Belief.pooled([belief for _, belief in self._readings])
        self.checked_t = changes.t

    def watch(self, changes: Changes, other_cards: Array) -> None:
        """Note whether the card is in view, hidden, or no longer there."""
        matching = self._look.matches(changes.tones)
        exposed = ~other_cards.ravel()[self._look.pixels]
        bare = (changes.from_bare.ravel()[self._look.pixels] < changes.alike) & ~matching
        empty = not len(exposed) or (exposed.mean() >= EXPOSED_SHARE and masks.share(bare, exposed) >= EMPTY_SHARE)
        self.in_view = not empty and bool(matching.mean() >= IN_VIEW_SHARE)
        if self.in_view:
            self.seen_t, self.empty_since_t = changes.t, None
        elif empty and self.empty_since_t is None:
            self.empty_since_t = changes.t

    def take_reading_turn(self, t: float, *, thorough: bool) -> bool:
        """Whether another reading is worth its cost now. Asking uses the turn up."""
        settled = self.belief.sure and self.belief.card and len(self._readings) > 1 and self._seen_whole
        due = self.rereads < MOST_READINGS and t - self.checked_t >= REREAD_S * 2**self.rereads
        if not due or (settled and not thorough):
            return False
        self.rereads += 1
        self.checked_t = t
        return True

    def may_be(self, belief: Belief) -> bool:
        """Whether a reading could be of this card."""
        shared = set(self.belief.plausible) & set(belief.plausible)
        return self.belief.card == belief.card or bool(shared - {None, BACK})

    @property
    def face_up(self) -> bool:
        """Whether the referee should hear of it. Where a pile stood, it must be some face beyond doubt."""
        if self.on_pile:
            return not {None, BACK} & set(self.belief.plausible)
        if self.belief.card is None:
            return self._seen_whole and bool(set(self.belief.plausible) - {None, BACK})
        return self.belief.card != BACK

    @property
    def plausible(self) -> tuple[str | None, ...]:
        return tuple(dict.fromkeys(None if label == BACK else label for label in self.belief.plausible))
