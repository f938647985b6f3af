"""Weigh a call against a thorough replay of its clip. Observations in, a revised call out; no pixels here.

The replay sees every frame and knows what came next, but only for a few seconds. The live referee saw the whole round.
So neither simply outvotes the other: the replay adds what it is sure of, and leaves alone what it could not see.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from redhanded.referee.calls import Call
from redhanded.referee.events import Grab, Reach
from redhanded.referee.grab_signs import GrabSigns
from redhanded.referee.sight import CLEARING_S, REPORT_S, believed, hidden_cards, length_s, too_poor
from redhanded.referee.table import TableCard, still_unseen
from rules.doubt import UnseenCard
from vision.observations import DiamondState, Lift, Observation, Picture, SeenCard, Span
from vision.tracking import SAME_PLACE, apart, same_cards

# A lift this near the time of a call is that call's. A key may be pressed a little before or after the touch.
SAME_LIFT_S = 0.8
# The camera agrees with itself better, even when it skipped frames. A lift further off is some other hand's doing.
SAME_TOUCH_S = 0.4
# A referee that skips frames may misplace a landing by this much.
SAME_LANDING_S = 0.5
# A card that the referee missed must have been in plain view for this long before it is believed.
LEAST_SEEN_S = 0.3
# A diamond that was lifted is not back this soon after the touch.
STILL_THERE_AFTER_S = 1.0
# A touch is shown if there are good frames this near it on both sides, with no longer wait between two of them.
SHOWN_WITHIN_S = 0.5


@dataclass(frozen=True)
class Replay:
    """What a thorough watcher made of some seconds of video: an observation for each frame."""

    observations: Sequence[Observation]

    @property
    def lifts(self) -> list[Lift]:
        return [believed(seen.lift, seen) for seen in self.observations if seen.lift]

    @cached_property
    def holes(self) -> list[Span]:
        """The stretches between good frames, and those before the first and after the last."""
        good = [seen.t for seen in self.observations if seen.picture is Picture.GOOD and not too_poor(seen)]
        times = [self.observations[0].t, *good, self.observations[-1].t]
        return [Span(before, after) for before, after in pairwise(times) if after - before > SHOWN_WITHIN_S]

    def lift_of(self, grab: Grab) -> Lift | None:
        within_s = SAME_TOUCH_S if "camera" in grab.via else SAME_LIFT_S
        near = [
            lift for lift in self.lifts if grab.touched.start_t - within_s <= lift.t <= grab.touched.end_t + within_s
        ]
        return min(near, key=lambda lift: abs(lift.t - grab.t), default=None)

    def shows(self, touched: Span) -> bool:
        """Whether the picture could be trusted all through this touch."""
        within = self.observations[0].t <= touched.start_t and touched.end_t <= self.observations[-1].t
        return within and not any(
            hole.start_t <= touched.end_t and touched.start_t <= hole.end_t for hole in self.holes
        )

    def just_after(self, touched: Span) -> Observation:
        """When all that was in view at the touch has been reported."""
        return next((seen for seen in self.observations if seen.t >= touched.end_t + REPORT_S), self.observations[-1])

    def diamond_stayed(self, t: float) -> bool:
        """Whether the diamond is seen standing both before and after a touch, and never away."""
        standing = [seen.t for seen in self.observations if seen.diamond is DiamondState.PRESENT]
        away = any(seen.diamond is DiamondState.AWAY for seen in self.observations if seen.t > t - SAME_LIFT_S)
        after = [at for at in standing if at > t + STILL_THERE_AFTER_S]
        return not away and bool(after) and after[-1] - after[0] >= LEAST_SEEN_S and standing[0] < t

    def cards_from(self, t: float) -> list[SeenCard]:
        """The cards that lay there at `t` or came later: each where it first lay, but as it was last read."""
        cards: dict[int, SeenCard] = {}
        for seen in self.observations:
            for card in seen.cards if seen.t >= t else ():
                first = cards.get(card.id, card)
                cards[card.id] = replace(card, corners=first.corners, outline=first.outline)
        return list(cards.values())

    def in_view_s(self, card: SeenCard) -> float:
        times = [seen.t for seen in self.observations for c in seen.cards if c.id == card.id and not c.hidden]
        return times[-1] - times[0] if times else 0.0


@dataclass(frozen=True)
class Revision:
    """`lift` is the grab as the replay saw it. `void` means that the diamond was seen to stay where it was.

    It is `blind` if the clip does not show the touch either.
    """

    touch_t: float
    cards: tuple[TableCard, ...]
    player: str | None
    arrivals: tuple[Reach, ...]
    lift: Lift | None
    void: bool = False
    unseen: tuple[UnseenCard, ...] = ()
    blind: bool = False


def revise(
    call: Call, replay: Replay, lift: Lift | None, named_ids: Collection[int] = (), piles: Sequence[int] = ()
) -> Revision:
    """The call with hindsight. Presses stand, and so do the cards that people have named: `named_ids`.

    `piles` are those that the round began with. They tell who was still turning cards, where the referee saw no grab.
    """
    grab = call.original if isinstance(call.original, Grab) else None
    by_camera = grab is not None and grab.via == ("camera",)
    witnessed = grab is not None and "told" not in grab.via
    # A press or the switch has a clock of its own. The camera's time is better taken from every frame.
    if lift and (by_camera or not witnessed):
        touch_t, touched = lift.t, lift.touched
    else:
        touch_t, touched = call.t, grab.touched if grab else Span(call.t, call.t)
    cards = _revised_cards(call, replay, touched, named_ids)
    player, arrivals = call.player, grab.arrivals if grab else ()
    if lift and all(reach.via == "camera" for reach in arrivals):
        seen = GrabSigns(call.start.players, lift=lift)
        player, arrivals = seen.player or player, seen.arrivals if seen.player or not player else arrivals
    blind, after = not replay.shows(touched), replay.just_after(touched)
    if witnessed:
        hidden = after.unseen_seats(touched.end_t)
        found = (card for card in cards if card.id not in {old.id for old in call.cards})
        unseen = still_unseen((card for card in call.unseen if blind or card.seat in hidden), found, call.cards)
    else:
        unseen = hidden_cards(cards, piles, touched, after)
    # Players who gathered the cards took it for a grab, which outweighs a poor picture of the diamond's place.
    void = by_camera and not lift and not blind and not call.settled and replay.diamond_stayed(call.t)
    return Revision(round(touch_t, 3), cards, player, arrivals, lift, void, unseen, blind)


def _revised_cards(call: Call, replay: Replay, touched: Span, named_ids: Collection[int]) -> tuple[TableCard, ...]:
    seen, began_t = replay.cards_from(touched.start_t), replay.observations[0].t
    pairs = {card.id: other for card, other in same_cards(call.cards, seen, same_moment=True)}
    # Whatever is remembered from before a hole in the clip may have been gathered in it.
    holes = [hole for hole in replay.holes if length_s(hole) >= CLEARING_S and hole.end_t <= touched.end_t]
    back_t = holes[-1].end_t if holes else float("-inf")
    cards = []
    for card in call.cards:
        other = pairs.get(card.id)
        if card.id in named_ids and card.sure and not card.doubt:
            cards.append(card)
        elif other and other.last_seen_t >= back_t:
            cards.append(_confirmed(card, other, began_t).timed(touched))
        else:
            cards.append(_unconfirmed(card, back_t).timed(touched))
    for extra in seen:
        owed = any(card.seat == extra.seat for card in call.unseen) and extra.landed.start_t <= touched.end_t
        missed = extra not in pairs.values() and extra.card and (owed or extra.since_t <= touched.end_t)
        its_own_place = all(apart(card, extra) > SAME_PLACE for card in cards if card.card)
        if missed and its_own_place and replay.in_view_s(extra) >= LEAST_SEEN_S:
            # The camera's own ids are never negative.
            added_id = min([0, *(card.id for card in cards)]) - 1
            cards.append(replace(TableCard.seen(extra), id=added_id).timed(touched))
    return tuple(cards)


def _unconfirmed(card: TableCard, back_t: float) -> TableCard:
    """Hidden all through the clip, it stays as remembered. In plain view and not found, it may be no card at all."""
    if not card.hidden and not card.late and None in card.plausible:
        return replace(card, card=None, others=())
    return replace(card, doubt="gone") if card.since_t < back_t else card


def _confirmed(card: TableCard, seen: SeenCard, began_t: float) -> TableCard:
    best, *others = _agreed(card.plausible, seen.plausible)
    # The replay times a landing better. But a card that it first sees much later may only have been hidden from it.
    same_landing = card.since_t > began_t and seen.since_t - card.since_t <= SAME_LANDING_S
    timed = TableCard.seen(seen) if same_landing else card
    return replace(
        card, card=best, others=tuple(others), since_t=timed.since_t, earliest_t=timed.earliest_t, doubt=None
    )


def _agreed(called: tuple[str | None, ...], seen: tuple[str | None, ...]) -> tuple[str | None, ...]:
    """The readings that both allow, if either is sure or both lean the same way. Otherwise nothing is ruled out.

    Two doubts do not make a certainty: both looked at the same poor picture, and may share only its error.
    """
    shared = tuple(reading for reading in called if reading in seen)
    if shared and (len(called) == 1 or len(seen) == 1 or called[0] == seen[0]):
        return shared
    return tuple(dict.fromkeys((*called, *seen)))
