"""After a grab: which cards still landed or came into view, and when the table counts as collected."""

from collections.abc import Iterable
from enum import Enum, auto

from redhanded.referee.calls import Call
from redhanded.referee.events import Grab, LateCards
from redhanded.referee.round import REAPPEAR_S
from redhanded.referee.sight import CLEARING_S, REPORT_S, ROUND_S, length_s, too_poor
from redhanded.referee.table import TableCard, still_unseen
from rules.doubt import UnseenCard
from vision.observations import DiamondState, Observation, SeenCard, Span
from vision.tracking import apart, may_be_alike, same_cards

# A card that was already on its way lands within this time of the touch, whatever else happens.
ON_ITS_WAY_S = 1.0
# One may also come into view later, from under an arm, as long as nobody has begun to gather.
LATE_S = 3.0
# From the start of a push until the card is reported in its new place.
PUSH_S = 1.0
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


class Collection:
    """Show it good pictures only. If people `insist` on a call that seemed ignored, all that lands belongs to it."""

    def __init__(self, call: Call, *, insist: bool = False) -> None:
        assert isinstance(call.original, Grab)  # A sweep has no cards left to collect.
        self.call, self._grab, self._insist = call, call.original, insist
        self._late = {card.id: card for card in call.late}
        self._late_seen_t = {card.id: card.since_t for card in call.late}
        self._moved: set[int] = set()
        """Cards of this grab that were pushed somewhere else, and reported there as new."""
        self._fresh: set[int] = set()
        """Cards of the next round."""
        self._lying: dict[int, SeenCard] = {}
        self._whole_t, self._gathering_t = call.t, float("inf")
        """When all its cards last lay there, and when the first was then missed. A gap may lie between the two."""
        self._pushed_t = float("inf")
        """When people began to slide its cards away, to show them or to heap them up."""
        self._busy_t = float("-inf")
        self._shown_t = call.t
        """When a card of this grab was last seen."""
        self._replay_t = call.t + ON_ITS_WAY_S
        """A card that lands after this was turned by someone who thinks that play goes on."""
        self._away = "camera" in self._grab.via
        self._in_view_since: dict[int, float] = {}
        self._seen_whole: set[int] = set()
        """Seats that came into plain view before anything was gathered."""
        self._gaps: set[Span] = set()
        self._told = call.late, call.unseen if call.late else self._grab.unseen

    def see(self, observation: Observation, cards: Iterable[SeenCard]) -> Outcome:
        """`cards` are those of the observation that are in play."""
        self._lying = {card.id: card for card in cards if card.card}
        self._gaps.update(gap for gap in observation.gaps if length_s(gap) >= CLEARING_S and gap.end_t > self.call.t)
        self._follow_gathering(observation.t)
        self._follow_diamond(observation)
        self._follow_cards(observation.t)
        self._follow_hidden_places(observation)
        if observation.hands or self._busy_t == float("-inf"):
            self._busy_t = observation.t

        remaining = [card for card in self._lying.values() if card.id not in self._fresh]
        if not remaining:
            return Outcome.COLLECTED
        mostly_gone = self._mostly_gone
        if mostly_gone and all(card.hidden for card in remaining) and observation.t - self._busy_t >= GHOST_S:
            return Outcome.COLLECTED
        if sum(card.sure and card.id in self._fresh for card in self._lying.values()) < PLAYING_AGAIN_CARDS:
            return Outcome.UNDER_WAY
        if mostly_gone or all(card.hidden for card in remaining):
            return Outcome.COLLECTED
        return Outcome.UNDER_WAY if observation.diamond is DiamondState.AWAY else Outcome.IGNORED

    def news(self, t: float) -> LateCards | None:
        """The late and the unseen cards, if either has changed since this was last asked."""
        told, self._told = self._told, (self.late_cards, self.unseen)
        return (
            None
            if told == self._told
            else LateCards(grab=self.call.number, t=t, cards=self._told[0], unseen=self._told[1])
        )

    def played_on(self, by_t: float) -> bool:
        """Whether by then, with nothing gathered and the diamond in its place, people had turned more cards."""
        turned = [card for card in self._lying.values() if card.sure and self._replay_t <= card.since_t <= by_t]
        untouched = by_t < self._gathering_t and not self._away and not self._insist
        return untouched and len(turned) >= PLAYING_AGAIN_CARDS

    @property
    def late_cards(self) -> tuple[TableCard, ...]:
        return tuple(self._late.values())

    @property
    def unseen(self) -> tuple[UnseenCard, ...]:
        hidden = (card for card in self._grab.unseen if card.seat not in self._seen_whole)
        return still_unseen(hidden, self.late_cards, self._grab.cards)

    @property
    def uncounted(self) -> bool:
        """Whether a late card could have landed and been gathered, all in one gap, or one that is left be its twin."""
        return bool(self._gaps and self.left) or any(
            gap.start_t < self.call.t + ON_ITS_WAY_S + REPORT_S and self._gathering_t <= gap.end_t + REAPPEAR_S
            for gap in self._gaps
        )

    @property
    def left(self) -> tuple[int, ...]:
        """The cards of this grab that still lie in plain view."""
        ours = self._judged | self._late.keys()
        return tuple(card.id for card in self._lying.values() if card.id in ours and not card.hidden)

    @property
    def ids(self) -> frozenset[int]:
        """Every id that the camera has given to a card of this grab."""
        return frozenset((*(card.id for card in self._grab.cards), *self._late, *self._moved))

    @property
    def ghosts(self) -> frozenset[int]:
        return frozenset(card.id for card in self._lying.values() if card.hidden and card.id not in self._fresh)

    @property
    def faces(self) -> frozenset[str]:
        return frozenset(card.card for card in (*self.call.cards, *self.late_cards) if card.card)

    @property
    def _judged(self) -> set[int]:
        """The ids of the grab's cards as the camera knows them: without any that people added."""
        named = {card.id for card in self.call.cards if card.card}
        return {card.id for card in self._grab.cards if card.card or card.id in named}

    @property
    def _disturbed_t(self) -> float:
        """Until then, the table lay as it did at the touch."""
        return min(self._gathering_t, self._pushed_t)

    @property
    def _mostly_gone(self) -> bool:
        return len(self._judged & self._lying.keys()) * 2 <= len(self._judged)

    def _follow_gathering(self, now: float) -> None:
        """A card that comes back was only shown, or hidden by a sleeve. What landed meanwhile is placed again."""
        places = ((card, self._lying[card.id]) for card in self._grab.cards if card.id in self._lying)
        if any(1 < apart(*place) < float("inf") for place in places):
            self._pushed_t = min(self._pushed_t, max(self.call.t + ON_ITS_WAY_S, now - PUSH_S))
        if self._judged - self._lying.keys():
            self._gathering_t = min(self._gathering_t, now)
            return
        if self._gathering_t < now:
            self._fresh.clear()
        self._whole_t, self._gathering_t = now, float("inf")

    def _follow_diamond(self, observation: Observation) -> None:
        if observation.diamond is DiamondState.AWAY:
            self._away = True
        elif self._away:
            self._away, self._replay_t = False, observation.t

    def _follow_cards(self, now: float) -> None:
        known = self.ids | self._fresh
        shown = (card.since_t if card.hidden else now for card in self._lying.values() if card.id in self.ids)
        self._shown_t = max(self._shown_t, max(shown, default=self._shown_t))
        for card in self._lying.values():
            if card.id not in known:
                self._place(card, now)
        for card_id, late in list(self._late.items()):
            if seen := self._lying.get(card_id):
                self._late_seen_t[card_id] = now
                if seen.plausible != late.plausible:
                    self._late[card_id] = self._timed(seen)
            elif self._whole_t - self._late_seen_t.get(card_id, now) > TAKEN_BACK_S:
                del self._late[card_id]

    def _follow_hidden_places(self, observation: Observation) -> None:
        """Until a card has been gathered, a place that proves empty was empty at the touch.

        While none of them shows, they may all have been gathered already.
        """
        if observation.t >= self._disturbed_t or not self._judged.intersection(self.left) or too_poor(observation):
            return
        hidden = observation.unseen_seats(self._grab.touched.end_t)
        back_t = max((gap.end_t for gap in observation.gaps), default=float("-inf"))
        for seat in {card.seat for card in self._grab.unseen}:
            if seat in hidden:
                self._in_view_since.pop(seat, None)
            elif observation.t - max(self._in_view_since.setdefault(seat, observation.t), back_t) >= REPORT_S:
                self._seen_whole.add(seat)

    def _place(self, card: SeenCard, now: float) -> None:
        ours = (*self._grab.cards, *self.late_cards)
        out_of_sight = [old for old in ours if old.id not in self._lying or self._lying[old.id].hidden]
        # Once all have been gathered but those under a resting hand, the same face is its twin in the next round.
        swept = self._mostly_gone and card.landed.start_t > self._shown_t + REPORT_S
        moved = not swept and bool(same_cards(out_of_sight, [card]))
        # On a heap, a card seems to have lain there since the like one beneath it came.
        slid = now >= self._disturbed_t and any(may_be_alike(old, card) for old in out_of_sight)
        if not slid and self._came_with_the_grab(card, distinct=card.sure and not moved):
            self._late[card.id] = self._timed(card)
        else:
            (self._moved if moved else self._fresh).add(card.id)

    def _came_with_the_grab(self, card: SeenCard, *, distinct: bool) -> bool:
        """A `distinct` card is read for sure, and is none of the grab's own cards in a new place."""
        first_s, after_s = card.landed.start_t - self.call.t, card.since_t - self.call.t
        if self._may_be_of_a_later_round(card):
            return False
        if card.since_t >= self._disturbed_t:
            owed = any(unseen.seat == card.seat for unseen in self.unseen)
            return distinct and owed and first_s <= 0 and not self._gaps
        first_of_seat = all(late.seat != card.seat for late in self._late.values())
        uncovered = first_s <= ON_ITS_WAY_S or (after_s <= LATE_S and first_of_seat)
        return after_s <= ON_ITS_WAY_S or (distinct and (uncovered or self._insist))

    def _may_be_of_a_later_round(self, card: SeenCard) -> bool:
        """It was first seen after a long gap, and no card of this grab has been."""
        back_t = max((gap.end_t for gap in self._gaps if length_s(gap) >= ROUND_S), default=float("inf"))
        witnesses = (self._lying[card_id] for card_id in self._judged & self._lying.keys())
        return card.since_t >= back_t and all(witness.last_seen_t < back_t for witness in witnesses)

    def _timed(self, card: SeenCard) -> TableCard:
        return TableCard.seen(card).timed(self._grab.touched)
