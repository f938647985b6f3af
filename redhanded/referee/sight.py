"""How much of the table the camera really saw: its gaps, its hidden places and the quality of its picture.

This turns them into the doubts of `rules/doubt.py`. It never doubts what is in plain view.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from redhanded.referee.table import TableCard, still_unseen
from rules.doubt import TURN_S, UnseenCard, arrival_error_s, turns_within, unseen_cards
from vision.observations import Advice, Arrival, Lift, Observation, Picture, SeenCard, Span
from vision.tracking import same_cards

# A shorter gap is a few dropped frames: less than a reach for the diamond.
BLINK_S = 0.15
# Once a place is in view, a card that lies there is reported within this time.
REPORT_S = 0.5
# The quickest that a grab is made and the first cards are gathered.
CLEARING_S = 1.0
# The quickest that a whole round is turned, grabbed and gathered.
ROUND_S = 3.0
# People are told when the picture has been gone for this long. A camera takes a second or two to wake or settle.
NO_PICTURE_S = 3.0
# One card could be its twin, laid in the same place in a later round. Two could hardly be.
_WITNESSES = 2
# With these, the cards that are named are named rightly.
_READABLE = (Advice.NO_DIAMOND, Advice.FEW_FRAMES, Advice.GLARE)


def length_s(span: Span) -> float:
    return span.end_t - span.start_t


def too_poor(observation: Observation) -> bool:
    return any(advice not in _READABLE for advice in observation.advice)


def believed(lift: Lift, observation: Observation) -> Lift:
    """The lift without its grabber, unless the frames round the touch were good and close enough to tell."""
    arrivals = [replace(hand, error_s=arrival_error_s(hand.error_s, observation.frame_s)) for hand in lift.arrivals]
    first = next((hand for hand in arrivals if hand.seat == lift.seat), Arrival(lift.seat, lift.t))
    rivals = [hand for hand in arrivals if hand.seat != lift.seat and hand not in lift.arrivals]
    tied = any(abs(rival.t - first.t) <= rival.error_s + first.error_s for rival in rivals)
    touched = lift.touched
    unseen = any(
        length_s(gap) >= BLINK_S and gap.start_t < touched.end_t and gap.end_t > touched.start_t
        for gap in observation.gaps
    )
    if lift.seat is not None and (tied or unseen or too_poor(observation)):
        return replace(lift, seat=None, arrivals=tuple(arrivals or [first]))
    return replace(lift, arrivals=tuple(arrivals))


def hidden_cards(
    cards: Sequence[TableCard], piles: Sequence[int], touched: Span, observation: Observation
) -> tuple[UnseenCard, ...]:
    """The cards that may have lain there at the touch besides these, in a hidden place or in a gap."""
    # One that first shows at the touch, after a long time out of sight, had been turned like any other.
    landing = [card for card in cards if card.doubt == "timing" and (card.late or length_s(card.landed) <= TURN_S)]
    in_time = [card for card in cards if card.card and not card.late and card not in landing]
    unseen = list(in_unseen_places(in_time, piles, touched.end_t, observation))
    # After a short gap the eyes can be trusted again, once they have had time to look. In a long one, cards can go.
    unseen_s = sum(
        length_s(gap)
        for gap in observation.gaps
        if (length_s(gap) >= CLEARING_S and gap.end_t >= touched.start_t) or _is_fresh(gap, touched, observation.t)
    )
    if unseen_s or too_poor(observation) or observation.picture is not Picture.GOOD:
        for seat, pile in enumerate(piles):
            room = pile - sum(card.seat == seat for card in in_time) - sum(card.seat == seat for card in unseen)
            unseen += [UnseenCard(seat)] * min(turns_within(unseen_s), room)
    return still_unseen(unseen, landing, in_time)


def in_unseen_places(
    cards: Sequence[TableCard | SeenCard], piles: Sequence[int], t: float, observation: Observation
) -> tuple[UnseenCard, ...]:
    """The cards that may by then lie where this observation could not see, beside these faces."""
    landings = [[card.since_t for card in cards if card.seat == seat] for seat in range(len(piles))]
    hidden_since = {place.seat: place.since_t for place in observation.hidden_places}
    return unseen_cards(landings, piles, hidden_since, t, observation.cropped_seats, observation.unread_seats)


def _is_fresh(gap: Span, touched: Span, now: float) -> bool:
    """Whether a card may have landed in this gap in time for the touch, and not have been reported yet."""
    return length_s(gap) >= BLINK_S and gap.start_t < touched.end_t and now - gap.end_t < REPORT_S


@dataclass
class Interruption:
    """A gap in which the table may have been cleared. The `witnesses` lay there before it, and can tell."""

    gap: Span
    witnesses: dict[int, SeenCard]
    seen_again: set[int] = field(default_factory=set)
    gone: set[int] = field(default_factory=set)

    def see(self, observation: Observation) -> None:
        lying = {old.id: new for old, new in same_cards(self.witnesses.values(), observation.cards, moved=False)}
        for card in observation.cards:
            if card.id in self.witnesses and card.card in self.witnesses[card.id].plausible:
                lying[card.id] = card
        self.seen_again.update(card_id for card_id, card in lying.items() if card.last_seen_t >= self.gap.end_t)
        self.gone = self.witnesses.keys() - lying.keys() - self.seen_again

    @property
    def intact(self) -> bool:
        # Each face has a twin, which may lie in its place a round later. Then the others are gone.
        if self.gone and self.holds_a_round:
            return False
        return len(self.seen_again) > len(self.gone) and len(self.seen_again) >= min(_WITNESSES, len(self.witnesses))

    @property
    def cleared(self) -> bool:
        """Or empty from the first. While the witnesses are hidden, it is neither intact nor cleared."""
        return not self.witnesses or len(self.gone) >= max(1, len(self.seen_again))

    @property
    def missing(self) -> set[int]:
        return self.witnesses.keys() - self.seen_again

    @property
    def holds_a_round(self) -> bool:
        return length_s(self.gap) >= ROUND_S


class Sight:
    """Show it every observation. `interruption` stays until the table proves intact, or it is dealt with."""

    def __init__(self) -> None:
        self.latest = Observation(0.0, picture=Picture.UNSETTLED)
        self.interruption: Interruption | None = None
        self.lost = False
        """Whether the picture has been gone for long enough to say so."""
        self._began_t = float("inf")  # The time before the first good picture is no gap in the game.
        self._good_t: float | None = None

    @property
    def trusted(self) -> bool:
        return self.latest.picture is Picture.GOOD

    @property
    def blind(self) -> bool:
        return not self.trusted or too_poor(self.latest)

    def see(self, observation: Observation, known: Iterable[SeenCard]) -> None:
        """`known` are the cards of the round before this observation."""
        good_t = observation.t if self._good_t is None else self._good_t
        self.latest, self.lost = observation, observation.t - good_t >= NO_PICTURE_S
        self._good_t = observation.t if self.trusted else good_t
        if self.trusted:
            self._began_t = min(self._began_t, observation.t)
        gaps = tuple(gap for gap in observation.gaps if gap.end_t > self._began_t)
        if gaps != observation.gaps:
            self.latest = replace(observation, gaps=gaps)
        if not self.trusted:
            return
        if ended := [gap for gap in gaps if gap.end_t > good_t and length_s(gap) >= CLEARING_S]:
            start_t = (self.interruption.gap if self.interruption else ended[0]).start_t
            witnesses = {card.id: card for card in known if card.card and card.since_t <= ended[0].start_t}
            earlier = self.interruption.witnesses if self.interruption else {}
            self.interruption = Interruption(Span(round(start_t, 3), round(ended[-1].end_t, 3)), witnesses | earlier)
        if self.interruption:
            self.interruption.see(observation)
            if self.interruption.intact:
                self.interruption = None

    def is_catching_up(self, touched: Span) -> bool:
        """Whether a moment's wait would show more of the table as it was at this touch."""
        return not self.trusted or any(_is_fresh(gap, touched, self.latest.t) for gap in self.latest.gaps)

    def missed(self, t: float) -> bool:
        """Whether cards may have lain there at this time, though none was seen."""
        in_a_gap = any(gap.start_t <= t <= gap.end_t + REPORT_S for gap in self.latest.gaps)
        return in_a_gap or (self.blind and self._began_t <= t)
