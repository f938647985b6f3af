"""The memory of the cards: when a card counts as new, as the same, as hidden, and as gone."""

import itertools
import math
from collections import deque

from rules import BACK
from vision.cards import crop
from vision.cards.belief import Belief
from vision.cards.reader import DeckReader
from vision.observations import SeenCard
from vision.types import Array, Image
from vision.watch import masks
from vision.watch.card import RememberedCard
from vision.watch.history import History
from vision.watch.look import Look
from vision.watch.search import LEAST_CHANGED, CardSearch, Place
from vision.watch.seats import Seating
from vision.watch.shot import Shot
from vision.watch.table import Changes, Table

# Outlines that overlap this much are one place; and this much, one card pushed along (neighbours overlap less).
SAME_PLACE = 0.6
PUSHED = 0.25
# Neighbours overlap by a quarter at most. An outline that lies this much on known cards shows one of those; and
# where no arm confuses the picture, this much.
MOSTLY, WHOLLY = 0.45, 0.75
# A card whose place is empty is kept this long, and longer while an arm is at it: it may be sliding under a finger.
GONE_AFTER_S = 0.5
GONE_UNDER_ARM_AFTER_S = 3.0
# A card like a hidden one, within this many widths of it, waits this long for the hidden one to show.
TWIN_WIDTHS = 4.0
TWIN_WAIT_S = 2.0
# A card that was picked up to be shown is the same card if it is back within this time.
RETURNS_WITHIN_S = 4.0
# A card that something has settled on is checked this often, and given up after so long; sooner in a sweep.
CHECK_EVERY_S = 1.5
BURIED_AFTER_S = 60.0
SWEPT_AFTER_S = 2.0
KEPT_VIEWS = 120


class CardMemory:
    """Every card that lies on the table."""

    def __init__(self, search: CardSearch, reader: DeckReader, history: History, *, thorough: bool) -> None:
        self._search, self._reader, self._history, self._thorough = search, reader, history, thorough
        self._cards: list[RememberedCard] = []
        self._departed: deque[tuple[float, RememberedCard]] = deque(maxlen=KEPT_VIEWS)
        self._piles: list[Array] = []
        self._ids = itertools.count(1)
        self._views: dict[int, Image | None] = {}

    def start(self, changes: Changes, table: Table, seating: Seating, *, in_play: bool) -> None:
        """Take stock of a table seen for the first time. Face-up cards are clutter unless they are `in_play`."""
        # On a map that is drawn anew, the cards that we knew can only be found again by their faces.
        self._departed.extend((changes.t, card) for card in self._cards)
        self._cards.clear()
        places = self._search.everything(changes.shot)
        read = list(zip(places, self._read(changes, places), strict=True))
        self._piles = [place.corners for place, belief in read if belief.card in (None, BACK)]
        faces = [(place, belief) for place, belief in read if belief.card not in (None, BACK)]
        if faces:
            table.guess_beneath(masks.grown(masks.filled(table.bare.shape, [place.corners for place, _ in faces]), 3))
        for place, belief in faces:
            new = RememberedCard(seating.nearest(place.centre), changes.t, clutter=not in_play)
            self._lay(self._same_card(place, belief, changes.t) or new, place, belief, changes, table)

    def mask(self, shape: tuple[int, ...]) -> Array:
        """Where face-up cards lie, hidden or not."""
        lying = [card for card in self._cards if card.face_up and card.empty_since_t is None]
        return masks.filled(shape, [card.corners for card in lying])

    def in_view(self, shape: tuple[int, ...]) -> Array:
        return masks.filled(shape, [card.corners for card in self._cards if card.in_view and card.face_up])

    def admit(self, places: list[Place], changes: Changes, table: Table, seating: Seating) -> None:
        """Take in cards that were found at rest."""
        places = [place for place in places if self._is_news(place, changes)]
        for place, belief in zip(places, self._read(changes, places), strict=True):
            if belief.card == BACK and belief.sure:
                self._bury(place, changes, table)
            elif place.held and belief.card in (None, BACK):
                continue  # Fingers can pass for a card. If it is one, it will be there when they have gone.
            elif card := self._same_card(place, belief, changes.t):
                self._lay(card, place, belief, changes, table)
            else:
                self._lay(self._new_card(place, belief, changes, table, seating), place, belief, changes, table)

    def follow(self, changes: Changes, table: Table, arms: Array, seating: Seating) -> None:
        """Check on every card, read the doubtful ones again, and forget those that have gone."""
        in_view = self.in_view(arms.shape)
        for card in list(self._cards):
            if card not in self._cards:
                continue  # It has been merged with another in this very loop.
            card.watch(changes, in_view & ~card.mask if card.in_view and card.face_up else in_view)
            if card.empty_since_t is not None:
                under_arm = (card.mask & masks.grown(arms, 3)).any()
                if changes.t - card.empty_since_t > (GONE_UNDER_ARM_AFTER_S if under_arm else GONE_AFTER_S):
                    self._drop(card, changes.t)
            elif not card.in_view:
                self._check_hidden(card, changes, table, arms)
            elif not (card.mask & arms).any() and card.take_reading_turn(changes.t, thorough=self._thorough):
                if card.belief.card is None and card.rereads == 1:
                    self.admit(self._search.last_look(changes, card.mask, arms), changes, table, seating)
                else:
                    self._reread(card, changes, table, arms)
        self._resolve_twins(changes)

    def report(self, shot: Shot) -> tuple[SeenCard, ...]:
        seen = []
        for card in self._cards:
            if card.clutter or card.twin or not card.face_up:
                continue
            if card.id is None:
                card.id = next(self._ids)
            self._keep_view(card.id, card.view)
            corners = shot.reported(card.corners)
            seen.append(
                SeenCard(card.id, card.plausible, card.seat, card.since_t, corners, not card.in_view, card.seen_t)
            )
        return tuple(sorted(seen, key=lambda card: card.since_t))

    def best_view(self, card_id: int) -> Image | None:
        return self._views.get(card_id)

    def forget(self) -> None:
        self._cards.clear()
        self._departed.clear()

    def _is_news(self, place: Place, changes: Changes) -> bool:
        """Whether a place is worth reading: not the old clutter, nor a part of a known card."""
        if place.held:
            if masks.share(self.mask(place.mask.shape), place.mask) > MOSTLY:
                return False
        elif self._cards_at(place):
            return True
        elif masks.share(self.in_view(place.mask.shape), place.mask) > WHOLLY:
            return False
        return masks.share(changes.from_bare > changes.alike / 2, place.mask) >= LEAST_CHANGED

    def _cards_at(self, place: Place) -> list[RememberedCard]:
        lying = [card for card in self._cards if card.empty_since_t is None]
        return [card for card in lying if crop.overlap(card.corners, place.corners) > SAME_PLACE]

    def _same_card(self, place: Place, belief: Belief, t: float) -> RememberedCard | None:
        """The remembered card that this is: seen again, pushed along, or put back."""
        for card in self._cards:
            overlap = crop.overlap(card.corners, place.corners)
            doubt = not (belief.sure and card.belief.sure and card.face_up)
            if (overlap > PUSHED and card.may_be(belief)) or (overlap > SAME_PLACE and doubt and card.in_view):
                return card
        missing = [card for card in self._cards if card.empty_since_t is not None]
        missing += [card for gone_t, card in self._departed if t - gone_t < RETURNS_WITHIN_S]
        alike = [card for card in missing if card.may_be(belief) and card.face_up]
        return min(alike, key=lambda card: math.dist(card.centre, place.centre), default=None)

    def _new_card(
        self, place: Place, belief: Belief, changes: Changes, table: Table, seating: Seating
    ) -> RememberedCard:
        since_t = self._history.landing_t(changes, place, Look(place, changes.tones, table.bare, changes.alike))
        card = RememberedCard(self._history.bringer(place, since_t, seating), since_t)
        card.on_pile = any(crop.overlap(pile, place.corners) > SAME_PLACE for pile in self._piles)
        reach_px = TWIN_WIDTHS * min(crop.sides(place.corners))
        for other in self._cards:
            near = math.dist(other.centre, place.centre) < reach_px
            if near and not other.in_view and other.seen_t < since_t and other.may_be(belief) and other.face_up:
                card.twin = other
        return card

    def _lay(self, card: RememberedCard, place: Place, belief: Belief, changes: Changes, table: Table) -> None:
        card.lay(place, changes, table.bare)
        card.add_reading(belief, place, changes)
        table.put_down(changes, masks.grown(place.mask, 1 if place.held else 3))
        # Two poor outlines of one card may have been mended into the same place.
        for double in [other for other in self._cards_at(place) if other is not card and other.may_be(belief)]:
            card.take_over(double)
            self._cards.remove(double)
        if card not in self._cards:
            self._cards.append(card)
            self._departed = deque((entry for entry in self._departed if entry[1] is not card), KEPT_VIEWS)

    def _reread(self, card: RememberedCard, changes: Changes, table: Table, arms: Array) -> None:
        place = self._search.recheck(changes, card.corners, arms)
        if place is None or crop.overlap(place.corners, card.corners) < PUSHED:
            return
        (belief,) = self._read(changes, [place])
        if belief.card == BACK and belief.sure:
            self._bury(place, changes, table)
        elif card.in_view or card.may_be(belief):
            self._lay(card, place, belief, changes, table)

    def _check_hidden(self, card: RememberedCard, changes: Changes, table: Table, arms: Array) -> None:
        """A hidden card stays, unless the rest have been swept up without its showing again."""
        hidden_s = changes.t - card.seen_t
        others_left = any(gone_t > card.seen_t and other.id for gone_t, other in self._departed)
        others_stay = any(other.id and other.in_view and other.since_t < card.seen_t for other in self._cards)
        swept = others_left and not others_stay
        if hidden_s > (SWEPT_AFTER_S if swept or card.id is None else BURIED_AFTER_S):
            self._drop(card, changes.t)
        elif changes.t - max(card.seen_t, card.checked_t) > CHECK_EVERY_S and not (card.mask & arms).any():
            card.checked_t = changes.t
            self._reread(card, changes, table, arms)

    def _resolve_twins(self, changes: Changes) -> None:
        for card in list(self._cards):
            if (twin := card.twin) is None:
                continue
            if twin.empty_since_t is not None:
                card.take_over(twin)
                self._cards = [other for other in self._cards if other is not twin]
            elif twin.in_view or changes.t - card.since_t > TWIN_WAIT_S:
                card.twin = None

    def _bury(self, back: Place, changes: Changes, table: Table) -> None:
        """A back lies here: whatever was face up in its place has been turned over or stacked."""
        if back.held:
            return
        table.put_down(changes, masks.grown(back.mask, 2))
        for card in self._cards_at(back):
            self._drop(card, changes.t)

    def _drop(self, card: RememberedCard, t: float) -> None:
        self._cards.remove(card)
        self._departed.append((t, card))
        # Once the table is clear, a card with the same face is the other copy, in a new round.
        if not any(other.id for other in self._cards):
            self._departed.clear()

    def _read(self, changes: Changes, places: list[Place]) -> list[Belief]:
        beliefs = self._reader.read(changes.shot.image, [place.outline for place in places]) if places else []
        for place, belief in zip(places, beliefs, strict=True):
            if belief.card and belief.sure:
                self._search.measure(place)
        return beliefs

    def _keep_view(self, card_id: int, view: Image | None) -> None:
        self._views[card_id] = view
        if len(self._views) > KEPT_VIEWS:
            del self._views[next(iter(self._views))]
