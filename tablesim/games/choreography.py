"""How hands, cards and the diamond move for each thing that a player does. It knows nothing of the rules."""

import math
from dataclasses import replace
from random import Random
from typing import Literal

from tablesim.games.gem import HEIGHT_IN_RADII
from tablesim.games.layout import CENTRE, Layout, distance, towards
from tablesim.games.script import BodyPart, CardPath, Gesture
from tablesim.games.track import Key, Keyframes, TablePose

_FINGERTIPS = 78
"""From the point under the knuckles to the card that the fingers hold."""
_OUT_OF_SIGHT = 110
"""A hand this far from its shoulder is still outside the picture, even from a tilted camera."""
_PUT_BACK_ASIDE = 14
_HAND_THICKNESS = 16
_HOVER_HEIGHT = 70
"""Hands travel about 6 cm above whatever they pass over."""
_LEANING_S = 0.7

Pace = Literal["usual", "slow", "fast"]
_LIFTS: dict[Pace, tuple[tuple[float, float], ...]] = {
    "usual": ((0.36, 0.5), (0.07, 0.14), (0.36, 0.48)),
    "slow": ((0.7, 0.9), (0.3, 0.7), (1.0, 1.6)),
    "fast": ((0.2, 0.28), (0.02, 0.05), (0.18, 0.26)),
}
"""The least and most seconds that a hand takes to dive, to close on the diamond, and to carry it off."""
Keeping = Literal["carried", "held", "stood"]
"""The diamond is carried off at once, held up over the table first, or stood in front of the grabber."""


class Choreography:
    """Collects tracks. Each method takes the time at which something starts or must happen."""

    def __init__(self, players: int, clutter: int, layout: Layout, rng: Random) -> None:
        self._rng = rng
        self.layout = layout
        self._grip_height = HEIGHT_IN_RADII * layout.diamond_radius
        self._resting_hands: dict[int, tuple[float, TablePose]] = {}
        """By seat: until when its other hand lies on the table, and where."""
        self.seats = layout.seat_players(players, rng)
        self._places = [layout.places_for(seat, self.seats) for seat in self.seats]
        self.clutter: list[TablePose] = []
        self.gestures: list[Gesture] = []
        self.swept: list[CardPath] = []
        self.face_up: list[CardPath] = []
        self.diamond = Keyframes.through((0.0, CENTRE))
        for _ in range(clutter):
            self.clutter.append(layout.first_free(layout.clutter_places(self.seats, rng), self._taken(), rng))

    def turn(self, seat: int, card: str, lands_t: float) -> float:
        """Turn a card through the air so that it lands at ``lands_t``. Returns when it left the pile."""
        pile = self.seats[seat].pile
        hands = [palm for until_t, palm in self._resting_hands.values() if lands_t < until_t]
        place = self.layout.first_free(self._places[seat], self._taken() + hands, self._rng)
        taken_t = lands_t - self._rng.uniform(0.26, 0.34) - distance(pile, place) / 2500
        self.face_up.append(CardPath(card, seat, Keyframes.through((taken_t, pile._replace(flip=1)), (lands_t, place))))
        holding = [(t, self._holding(seat, at, 0.5)) for t, at in ((taken_t, pile), (lands_t, place))]
        self._gesture(seat, 0.2, *holding, leave_s=self._rng.uniform(0.24, 0.36))
        return taken_t

    def reach(self, seat: int, arrives_t: float, stay_s: float, short_by: float = 0.0, grip: float = 0.0) -> None:
        """Dive for the diamond, or for a point ``short_by`` before it, and come back with nothing."""
        goal = towards(self._on(self.diamond.last), self.seats[seat].shoulder, short_by)
        keys = (arrives_t, goal), (arrives_t + stay_s, goal._replace(grip=grip))
        self._gesture(seat, self._dive_s(), *keys, leave_s=self._rng.uniform(0.32, 0.45))

    def lift(
        self, seat: int, touched_t: float, rival: int | None, gap_s: float, pace: Pace, keeping: Keeping = "carried"
    ) -> tuple[float, float]:
        """Close a hand on the diamond and take it. Returns when it rose, and when the hand was gone."""
        # A rival dives for as long, so that the gap holds for the fingertips as well as for the palms.
        stand = self.diamond.last
        dive_s, close_s, leave_s = (self._rng.uniform(*seconds) for seconds in _LIFTS[pace])
        lifted_t = touched_t + close_s
        way = [(lifted_t, stand), *self._way_from(stand, seat, lifted_t, keeping)]
        grips = ((t, self._on(place, 1)._replace(height=self._grip_height + place.height)) for t, place in way)
        hand = self._gesture(seat, dive_s, (touched_t, self._on(stand)), *grips, leave_s=leave_s)
        if rival is not None:
            keys = (touched_t + gap_s, self._on(stand)), (touched_t + gap_s + 0.05, self._on(stand, 0.5))
            self._gesture(rival, dive_s, *keys, leave_s=0.36)
        off = [] if keeping == "stood" else [(hand.times[-1], self._held_in(hand.last))]
        self.diamond = self.diamond.then(*way, *off)
        return lifted_t, hand.times[-1]

    def pass_over(self, seat: int, arrives_t: float, stay_s: float) -> None:
        """Hover over the diamond, or reach so far beyond it that the forearm hides it."""
        beyond = towards(self._on(self.diamond.last), self.seats[seat].shoulder, -self._rng.uniform(0, 220))
        hover = beyond._replace(height=beyond.height + self._rng.uniform(20, _HOVER_HEIGHT))
        self._gesture(seat, 0.5, *self._wandering(hover, arrives_t, arrives_t + stay_s, 12, 0.3), leave_s=0.45)

    def shove(self, seat: int, t: float, *, tip: bool) -> None:
        """Push the diamond to another place near the middle with the fingertips, or knock it on to its side."""
        before = self.diamond.last
        away_rad = math.atan2(CENTRE.y - before.y, CENTRE.x - before.x) if distance(before, CENTRE) > 20 else None
        way_rad = self._rng.uniform(0, math.tau) if away_rad is None else away_rad + self._rng.uniform(-0.5, 0.5)
        length = self._rng.uniform(0.6, 1.0) * (self.layout.diamond_radius if tip else 50)
        after = before.moved(length * math.cos(way_rad), length * math.sin(way_rad))
        after = after._replace(turn_rad=before.turn_rad + self._rng.uniform(-0.8, 0.8), flip=1 if tip else before.flip)
        keys = (t, before), (t + (0.18 if tip else 0.35), after)
        self.diamond = self.diamond.then(*keys)
        fingers = ((key_t, self._holding(seat, at, 0.2)._replace(height=self._grip_height / 2)) for key_t, at in keys)
        self._gesture(seat, self._dive_s(), *fingers, leave_s=0.4)

    def rest(self, seat: int, from_t: float, until_t: float, *, fidget: bool) -> None:
        """Lay the seat's other hand on the table beside its cards, unless it lies there already."""
        if seat in self._resting_hands and from_t < self._resting_hands[seat][0] + 1:
            return
        free = self.layout.first_free(self._places[seat], self._taken(), self._rng)
        self._resting_hands[seat] = until_t, free
        keys = self._wandering(free, from_t, until_t, *((22, 0.3) if fidget else (1.5, 1.5)))
        self._gesture(seat, 0.5, *keys, leave_s=0.5, part=BodyPart.OTHER_HAND)

    def linger(self, seat: int, until_t: float) -> None:
        """Have an arm on the table since before the film began, as far in as the diamond or short of it."""
        hand = towards(self._on(self.diamond.last), self.seats[seat].shoulder, self._rng.uniform(0, 220))
        self._gesture(seat, 0.5, *self._wandering(hand, -1, until_t, 2, 1.0), leave_s=0.5)

    def lean(self, seat: int, t: float, seconds: float, part: BodyPart, *, over_diamond: bool) -> None:
        """Bring a head, or a body's shadow, over the diamond or over where the seat's next card will land."""
        if over_diamond:
            place = self.diamond.last
        else:
            place = self.layout.first_free(self._places[seat], self._taken(), self._rng)
        keys = self._wandering(place, t + _LEANING_S, t + max(2 * _LEANING_S + 0.1, seconds) - _LEANING_S, 16, 0.8)
        self._gesture(seat, _LEANING_S, *keys, leave_s=_LEANING_S, part=part)

    def cast_shadow(self, seat: int, t: float) -> None:
        """Wave an arm high over the diamond."""
        beyond = towards(self.diamond.last, self.seats[seat].shoulder, -60)
        self._gesture(seat, 0.5, (t, beyond), (t + 0.2, beyond), leave_s=0.5, part=BodyPart.ARM_SHADOW)

    def cover(self, seat: int, from_t: float, until_t: float) -> None:
        """Rest a hand on one of the seat's own cards."""
        card = self._rng.choice([path for path in self.face_up if path.seat == seat]).track.last
        palm = towards(card, self.seats[seat].shoulder, -20)
        self._gesture(seat, 0.3, (from_t, palm), (until_t, palm), leave_s=0.35)

    def nudge(self, seat: int, t: float) -> None:
        """Push one of the seat's own cards by up to a third of its width, if it has room."""
        index = self._rng.choice([i for i, path in enumerate(self.face_up) if path.seat == seat])
        before = self.face_up[index].track.last
        pushes = [TablePose(*(self._rng.uniform(-most, most) for most in (22, 22, 0.25))) for _ in range(20)]
        tries = (before.moved(push.x, push.y)._replace(turn_rad=before.turn_rad + push.turn_rad) for push in pushes)
        others = [pose for pose in self._taken() if pose != before]
        after = next((pose for pose in tries if self.layout.is_free(pose, others)), before)
        self._slide(seat, index, (t, before), (t + 0.25, after))

    def show(self, seat: int, t: float) -> float:
        """Slide up to three cards into a row where the diamond stood. Returns when the hand has gone."""
        for column, index in enumerate(self._rng.sample(range(len(self.face_up)), min(3, len(self.face_up))), -1):
            before = self.face_up[index].track.last
            after = before._replace(x=CENTRE.x + 90 * column, y=CENTRE.y + self._rng.uniform(-15, 15))
            t = self._slide(seat, index, (t + 0.4, before), (t + 0.85, after))
        return t

    def heap(self, seat: int, t: float) -> float:
        """Slide every card on to one heap in front of a seat. Returns when the hand has gone."""
        place = towards(CENTRE, self.seats[seat].shoulder, 150)
        for index, path in enumerate(self.face_up):
            before, aside = path.track.last, place.moved(self._rng.uniform(-25, 25), self._rng.uniform(-25, 25))
            t = self._slide(seat, index, (t + 0.1, before), (t + 0.45, before._replace(x=aside.x, y=aside.y)))
        return t

    def sweep(self, sweeper: int, owner: int, t: float) -> float:
        """Gather the cards in front of ``owner`` under one hand and drag them away. Returns when they are gone."""
        paths = [path for path in self.face_up if path.seat == owner]
        self.face_up = [path for path in self.face_up if path.seat != owner]
        shoulder = self.seats[sweeper].shoulder
        paths.sort(key=lambda path: -distance(path.track.last, shoulder))
        stops = [path.track.last for path in paths]
        keys = [(t + 0.35 + 0.11 * i, TablePose(stop.x, stop.y, grip=0.3)) for i, stop in enumerate(stops)]
        hand = self._gesture(sweeper, 0.35, *keys, leave_s=0.45)
        for first, path in enumerate(paths):
            lying = path.track.last
            dragged = zip(hand.times[first + 1 :], hand.poses[first + 1 :], strict=True)
            track = path.track.then(*((key_t, lying._replace(x=at.x, y=at.y)) for key_t, at in dragged))
            self.swept.append(replace(path, track=track, gone_t=hand.times[-1]))
        return hand.times[-1]

    def put_back(self, seat: int, t: float) -> float:
        """Stand the diamond near the middle again. Returns when the hand has gone."""
        aside = (self._rng.uniform(-_PUT_BACK_ASIDE, _PUT_BACK_ASIDE) for _ in "xy")
        stand = CENTRE.moved(*aside)._replace(turn_rad=self._rng.uniform(-0.4, 0.4))
        fetched = [] if self.diamond.last.height else [(t + 0.45, self._on(self.diamond.last, grip=1))]
        down_t = t + (0.95 if fetched else 0.45)
        keys = (down_t, self._on(stand, grip=1)), (t + (1.1 if fetched else 0.6), self._on(stand))
        hand = self._gesture(seat, 0.45, *fetched, *keys, leave_s=0.35)
        start = (t + 0.45, self.diamond.last) if fetched else (t, self._held_in(hand.poses[0]))
        self.diamond = self.diamond.then(start, (down_t, stand))
        return hand.times[-1]

    def _way_from(self, stand: TablePose, seat: int, lifted_t: float, keeping: Keeping) -> list[Key]:
        """Where the diamond goes before the hand leaves."""
        if keeping == "carried":
            return []
        aside = towards(stand, self.seats[seat].shoulder, self._rng.uniform(170, 230))
        up = aside._replace(height=self._rng.uniform(60, 160))
        last = (lifted_t + self._rng.uniform(0.8, 2), up) if keeping == "held" else (lifted_t + 0.55, aside)
        return [(lifted_t + 0.3, up), last]

    def _slide(self, seat: int, index: int, *keys: Key) -> float:
        """Push a face-up card with the fingertips. Returns when the hand has gone."""
        self.face_up[index] = replace(self.face_up[index], track=self.face_up[index].track.then(*keys))
        return self._gesture(seat, 0.3, *((t, self._holding(seat, at, 0)) for t, at in keys), leave_s=0.3).times[-1]

    def _gesture(
        self, seat: int, enter_s: float, *keys: Key, leave_s: float, part: BodyPart = BodyPart.HAND
    ) -> Keyframes:
        shoulder = self.seats[seat].shoulder
        (first_t, first), (last_t, last) = keys[0], keys[-1]
        out = -_OUT_OF_SIGHT if part in (BodyPart.HEAD, BodyPart.BODY_SHADOW) else _OUT_OF_SIGHT
        entry, way_out = (
            towards(shoulder, near, out)._replace(turn_rad=0, grip=near.grip, height=near.height + _HOVER_HEIGHT)
            for near in (first, last)
        )
        knuckles = ((t, pose._replace(height=pose.height + _HAND_THICKNESS)) for t, pose in keys)
        track = Keyframes.through((first_t - enter_s, entry), *knuckles, (last_t + leave_s, way_out))
        self.gestures.append(Gesture(seat, track, part))
        return track

    def _wandering(self, place: TablePose, from_t: float, until_t: float, by: float, step_s: float) -> list[Key]:
        """Keys that stay within ``by`` of a place, with fingers that open and close as much."""
        steps, uniform = max(1, round((until_t - from_t) / step_s)), self._rng.uniform
        return [
            (
                from_t + (until_t - from_t) * step / steps,
                place.moved(uniform(-by, by), uniform(-by, by))._replace(grip=uniform(0, min(1, by / 20))),
            )
            for step in range(steps + 1)
        ]

    def _on(self, diamond: TablePose, grip: float = 0.0) -> TablePose:
        """A hand on top of the diamond."""
        return TablePose(diamond.x, diamond.y, grip=grip, height=self._grip_height)

    def _held_in(self, hand: TablePose) -> TablePose:
        return TablePose(hand.x, hand.y, height=hand.height - self._grip_height - _HAND_THICKNESS)

    def _holding(self, seat: int, card: TablePose, grip: float) -> TablePose:
        return towards(TablePose(card.x, card.y, grip=grip), self.seats[seat].shoulder, _FINGERTIPS)

    def _dive_s(self) -> float:
        return self._rng.uniform(*_LIFTS["usual"][0])

    def _taken(self) -> list[TablePose]:
        return [*(seat.pile for seat in self.seats), *self.clutter, *(path.track.last for path in self.face_up)]
