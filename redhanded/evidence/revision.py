"""Weigh a call against a thorough replay of its clip. Observations in, a revised call out; no pixels here.

The replay sees every frame and knows what came next, but only for a few seconds. The live referee saw the whole round.
So neither simply outvotes the other: the replay adds what it is sure of, and leaves alone what it could not see.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from statistics import median

from redhanded.referee.calls import Call
from redhanded.referee.events import Grab, Reach
from redhanded.referee.grab_signs import GrabSigns
from redhanded.referee.table import TableCard
from vision.observations import DiamondState, Lift, Observation, Picture, Point, SeenCard

# A lift this near the time of a call is that call's. A key may be pressed a little before or after the touch.
SAME_LIFT_S = 0.8
# The camera agrees with itself better, even when it skipped frames. A lift further off is some other hand's doing.
SAME_TOUCH_S = 0.4
# Two outlines are one card if their middles are within this share of its short side.
SAME_PLACE_SHARE = 0.5
# A referee that skips frames may misplace a landing by this much.
SAME_LANDING_S = 0.5
# A card that the referee missed must have been in plain view for this long before it is believed.
LEAST_SEEN_S = 0.3
# Under a tilted camera the farthest card is still this long, as a share of the usual one.
LEAST_LENGTH_SHARE = 0.7
# A diamond that was lifted is not back this soon after the touch.
STILL_THERE_AFTER_S = 1.0


@dataclass(frozen=True)
class Replay:
    """What a thorough watcher made of some seconds of video: an observation for each frame."""

    observations: Sequence[Observation]

    @property
    def lifts(self) -> list[Lift]:
        return [seen.lift for seen in self.observations if seen.lift]

    def lift_of(self, grab: Grab) -> Lift | None:
        within_s = SAME_TOUCH_S if "camera" in grab.via else SAME_LIFT_S
        near = [lift for lift in self.lifts if abs(lift.t - grab.t) <= within_s]
        return min(near, key=lambda lift: abs(lift.t - grab.t), default=None)

    def shows(self, t: float) -> bool:
        """Whether the picture could be trusted round this moment."""
        near = [seen for seen in self.observations if abs(seen.t - t) <= 0.2]
        return bool(near) and all(seen.picture is Picture.GOOD for seen in near)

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
                cards[card.id] = replace(card, corners=cards.get(card.id, card).corners)
        return list(cards.values())

    def in_view_s(self, card: SeenCard) -> float:
        times = [seen.t for seen in self.observations for c in seen.cards if c.id == card.id and not c.hidden]
        return times[-1] - times[0] if times else 0.0


@dataclass(frozen=True)
class Revision:
    """`lift` is the grab as the replay saw it. `void` means that the diamond was seen to stay where it was."""

    touch_t: float
    cards: tuple[TableCard, ...]
    player: str | None
    arrivals: tuple[Reach, ...]
    lift: Lift | None
    void: bool = False


def revise(call: Call, replay: Replay, lift: Lift | None, named_ids: Collection[int] = ()) -> Revision:
    """The call with hindsight. Presses stand, and so do the cards that people have named: `named_ids`."""
    grab = call.original if isinstance(call.original, Grab) else None
    by_camera = grab is not None and grab.via == ("camera",)
    # A press or the switch has a clock of its own. The camera's time is better taken from every frame.
    clocked = grab is not None and not by_camera and "told" not in grab.via
    touch_t = lift.t if lift and not clocked else call.t
    cards = _revised_cards(call.cards, replay, touch_t, named_ids)
    player, arrivals = call.player, grab.arrivals if grab else ()
    if lift and all(reach.via == "camera" for reach in arrivals):
        seen = GrabSigns(call.start.players, lift=lift)
        player, arrivals = seen.player or player, seen.arrivals if seen.player or not player else arrivals
    # Players who gathered the cards took it for a grab, which outweighs a poor picture of the diamond's place.
    void = by_camera and not lift and not call.settled and replay.diamond_stayed(call.t)
    return Revision(round(touch_t, 3), cards, player, arrivals, lift, void)


def _revised_cards(
    called: Sequence[TableCard], replay: Replay, touch_t: float, named_ids: Collection[int]
) -> tuple[TableCard, ...]:
    seen = replay.cards_from(touch_t)
    pairs, began_t = _paired(called, seen), replay.observations[0].t
    cards = [
        card if card.id in named_ids and card.sure else _revised(card, pairs.get(card.id), began_t, touch_t)
        for card in called
    ]
    for extra in seen:
        missed = extra not in pairs.values() and extra.card and extra.since_t <= touch_t
        if missed and replay.in_view_s(extra) >= LEAST_SEEN_S and _has_a_place_of_its_own(extra, cards):
            # The camera's own ids are never negative.
            cards.append(replace(TableCard.seen(extra), id=min([0, *(card.id for card in cards)]) - 1))
    return tuple(cards)


def _has_a_place_of_its_own(extra: SeenCard, cards: Sequence[TableCard]) -> bool:
    """A part of a known card, or one under an arm, can be outlined too. It is smaller, or on top of that card."""
    others = [card for card in cards if card.card and card.corners]
    lengths_px = [max(_sides_px(card.corners)) for card in others]
    whole = not others or max(_sides_px(extra.corners)) >= LEAST_LENGTH_SHARE * median(lengths_px)
    return whole and all(_apart(card, extra) > SAME_PLACE_SHARE for card in others)


def _revised(card: TableCard, seen: SeenCard | None, began_t: float, touch_t: float) -> TableCard:
    if seen is None:
        # Hidden all through the clip, it stays as remembered. In plain view and not found, it may be no card at all.
        imagined = not card.hidden and not card.late and None in card.plausible
        return replace(card, card=None, others=()) if imagined else replace(card, late=card.since_t > touch_t)
    best, *others = _agreed(card.plausible, seen.plausible)
    # The replay times a landing better. But a card that it first sees much later may only have been hidden from it.
    same_landing = card.since_t > began_t and seen.since_t - card.since_t <= SAME_LANDING_S
    since_t = round(seen.since_t, 3) if same_landing else min(card.since_t, round(seen.since_t, 3))
    return replace(card, card=best, others=tuple(others), since_t=since_t, late=since_t > touch_t)


def _agreed(called: tuple[str | None, ...], seen: tuple[str | None, ...]) -> tuple[str | None, ...]:
    """The readings that both allow, if either is sure or both lean the same way. Otherwise nothing is ruled out.

    Two doubts do not make a certainty: both looked at the same poor picture, and may share only its error.
    """
    shared = tuple(reading for reading in called if reading in seen)
    if shared and (len(called) == 1 or len(seen) == 1 or called[0] == seen[0]):
        return shared
    return tuple(dict.fromkeys((*called, *seen)))


def _paired(called: Sequence[TableCard], seen: Sequence[SeenCard]) -> dict[int, SeenCard]:
    """The replay's card for each called id: by place, or else by name, for one that was nudged or put in by hand."""
    by_place = sorted(
        ((_apart(card, other), card.id, other) for card in called for other in seen), key=lambda pair: pair[0]
    )
    candidates = [(card_id, other) for apart, card_id, other in by_place if apart <= SAME_PLACE_SHARE]
    candidates += [(card.id, other) for card in called for other in seen if card.card and card.card == other.card]
    pairs: dict[int, SeenCard] = {}
    for card_id, other in candidates:
        if card_id not in pairs and other not in pairs.values():
            pairs[card_id] = other
    return pairs


def _apart(card: TableCard, other: SeenCard) -> float:
    """The distance between two cards' middles, in short sides."""
    if len(card.corners) != 4 or len(other.corners) != 4:
        return math.inf
    first, second = ([sum(axis) / 4 for axis in zip(*each.corners, strict=True)] for each in (card, other))
    return math.dist(first, second) / max(min(_sides_px(other.corners)), 1.0)


def _sides_px(corners: Sequence[Point]) -> tuple[float, float]:
    return math.dist(corners[0], corners[1]), math.dist(corners[1], corners[2])
