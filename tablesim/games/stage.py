"""How hands, cards and the diamond move for each thing that a player does. It knows nothing of the rules."""

from dataclasses import replace
from random import Random

from tablesim.games import layout
from tablesim.games.layout import CENTRE, distance, towards
from tablesim.games.script import CardPath, Gesture
from tablesim.games.track import Pose, Track

_FINGERTIPS = 78
"""From the point under the knuckles to the card that the fingers hold."""
_OUT_OF_SIGHT = 110
"""A hand this far from its shoulder is still outside the picture, even from a tilted camera."""
_PUT_BACK_ASIDE = 14


class Stage:
    """Collects tracks. Each method takes the time at which something starts or must happen."""

    def __init__(self, players: int, clutter: int, rng: Random) -> None:
        self._rng = rng
        self.seats = layout.seat_players(players, rng)
        self._places = [layout.places_for(seat, self.seats) for seat in self.seats]
        self.clutter: list[Pose] = []
        self.gestures: list[Gesture] = []
        self.swept: list[CardPath] = []
        self.face_up: list[CardPath] = []
        self.diamond = Track.through((0.0, CENTRE))
        for _ in range(clutter):
            self.clutter.append(layout.first_free(layout.clutter_places(self.seats, rng), self._taken(), rng))

    def turn(self, seat: int, card: str, lands_t: float) -> float:
        """Turn a card through the air so that it lands at ``lands_t``. Returns when it left the pile."""
        pile = self.seats[seat].pile
        place = layout.first_free(self._places[seat], self._taken(), self._rng)
        taken_t = lands_t - self._rng.uniform(0.26, 0.34) - distance(pile, place) / 2500
        self.face_up.append(CardPath(card, seat, Track.through((taken_t, pile._replace(flip=1)), (lands_t, place))))
        holding = [(t, self._holding(seat, at, 0.5)) for t, at in ((taken_t, pile), (lands_t, place))]
        self._gesture(seat, 0.2, *holding, leave_s=self._rng.uniform(0.24, 0.36))
        return taken_t

    def reach(self, seat: int, arrives_t: float, stay_s: float, short_by: float = 0.0, grip: float = 0.0) -> None:
        """Dive for the diamond, or for a point ``short_by`` before it, and come back with nothing."""
        goal = towards(self.diamond.last, self.seats[seat].shoulder, short_by)
        keys = (arrives_t, goal), (arrives_t + stay_s, goal._replace(grip=grip))
        self._gesture(seat, self._dive_s(), *keys, leave_s=self._rng.uniform(0.32, 0.45))

    def lift(self, seat: int, touched_t: float, rival: int | None, gap_s: float) -> float:
        """Close a hand on the diamond and carry it out of the picture. Returns when it left the table."""
        # A rival dives for as long, so that the gap holds for the fingertips as well as for the palms.
        stand, dive_s = self.diamond.last, self._dive_s()
        lifted_t = touched_t + self._rng.uniform(0.07, 0.14)
        keys = (touched_t, stand), (lifted_t, stand._replace(grip=1))
        hand = self._gesture(seat, dive_s, *keys, leave_s=self._rng.uniform(0.36, 0.48))
        if rival is not None:
            keys = (touched_t + gap_s, stand), (touched_t + gap_s + 0.05, stand._replace(grip=0.5))
            self._gesture(rival, dive_s, *keys, leave_s=0.36)
        self.diamond = self.diamond.then((lifted_t, stand), (hand.times[-1], hand.last._replace(grip=0)))
        return lifted_t

    def cast_shadow(self, seat: int, t: float) -> None:
        """Wave an arm high over the diamond."""
        beyond = towards(self.diamond.last, self.seats[seat].shoulder, -60)
        self._gesture(seat, 0.5, (t, beyond), (t + 0.2, beyond), leave_s=0.5, shadow_only=True)

    def cover(self, seat: int, from_t: float, until_t: float) -> None:
        """Rest a hand on one of the seat's own cards."""
        card = self._rng.choice([path for path in self.face_up if path.seat == seat]).track.last
        palm = towards(card, self.seats[seat].shoulder, -20)
        self._gesture(seat, 0.3, (from_t, palm), (until_t, palm), leave_s=0.35)

    def nudge(self, seat: int, t: float) -> None:
        """Push one of the seat's own cards by up to a third of its width, if it has room."""
        index = self._rng.choice([i for i, path in enumerate(self.face_up) if path.seat == seat])
        path = self.face_up[index]
        before = path.track.last
        pushes = [Pose(*(self._rng.uniform(-most, most) for most in (22, 22, 0.25))) for _ in range(20)]
        tries = (before.moved(push.x, push.y)._replace(turn_rad=before.turn_rad + push.turn_rad) for push in pushes)
        others = [pose for pose in self._taken() if pose != before]
        after = next((pose for pose in tries if layout.is_free(pose, others)), before)
        keys = (t, before), (t + 0.25, after)
        self.face_up[index] = replace(path, track=path.track.then(*keys))
        self._gesture(seat, 0.3, *((key_t, self._holding(seat, at, 0)) for key_t, at in keys), leave_s=0.3)

    def sweep(self, sweeper: int, owner: int, t: float) -> float:
        """Gather the cards in front of ``owner`` under one hand and drag them away. Returns when they are gone."""
        paths = [path for path in self.face_up if path.seat == owner]
        self.face_up = [path for path in self.face_up if path.seat != owner]
        shoulder = self.seats[sweeper].shoulder
        paths.sort(key=lambda path: -distance(path.track.last, shoulder))
        stops = [path.track.last for path in paths]
        keys = [(t + 0.35 + 0.11 * i, Pose(stop.x, stop.y, grip=0.3)) for i, stop in enumerate(stops)]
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
        hand = self._gesture(seat, 0.45, (t + 0.45, stand._replace(grip=1)), (t + 0.6, stand), leave_s=0.35)
        self.diamond = self.diamond.then((t, hand.poses[0]._replace(grip=0)), (t + 0.45, stand))
        return hand.times[-1]

    def _gesture(
        self, seat: int, enter_s: float, *keys: tuple[float, Pose], leave_s: float, shadow_only: bool = False
    ) -> Track:
        shoulder = self.seats[seat].shoulder
        (first_t, first), (last_t, last) = keys[0], keys[-1]
        entry = towards(shoulder, first, _OUT_OF_SIGHT)._replace(turn_rad=0, grip=first.grip)
        way_out = towards(shoulder, last, _OUT_OF_SIGHT)._replace(turn_rad=0, grip=last.grip)
        track = Track.through((first_t - enter_s, entry), *keys, (last_t + leave_s, way_out))
        self.gestures.append(Gesture(seat, track, shadow_only))
        return track

    def _holding(self, seat: int, card: Pose, grip: float) -> Pose:
        return towards(Pose(card.x, card.y, grip=grip), self.seats[seat].shoulder, _FINGERTIPS)

    def _dive_s(self) -> float:
        return self._rng.uniform(0.36, 0.5)

    def _taken(self) -> list[Pose]:
        return [*(seat.pile for seat in self.seats), *self.clutter, *(path.track.last for path in self.face_up)]
