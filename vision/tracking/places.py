"""Where each seat lays its cards, and where among those places one may lie that nobody has been able to see."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from rules import BACK
from vision.observations import CardState
from vision.scene import masks
from vision.scene.plane import Plane
from vision.scene.seats import Seating
from vision.scene.strays import Stray
from vision.tracking.settings import TrackingSettings
from vision.tracking.track import Track
from vision.types import Array

# Every fourth pixel of the map is about four places to a card's width.
_GRID = np.s_[::4, ::4]
_SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2
_NEVER_T = -1e9


@dataclass(frozen=True, eq=False)
class Room:
    """Room for a card of this seat, unseen since then. The outline is on the map."""

    seat: int
    since_t: float
    outline: Array


def side_of(corners: Array, tracks: Sequence[Track], seating: Seating, settings: TrackingSettings) -> tuple[int, bool]:
    """Whose side of the table a card is on, and whether that is plain.

    It is that of the nearest pile, or of the card's direction where that seat shows no pile and none is plainly near.
    """
    place = complex(seating.plane.top_down(corners.mean(0)))
    by_direction = seating.nearest(place - seating.middle)
    piles = sorted(
        (abs(complex(seating.plane.top_down(track.sighting.centre)) - place), track.seat)
        for track in tracks
        if track.belief.card == BACK and track.empty_t is None
    )
    if not piles:
        return by_direction, False
    distance, nearest = piles[0]
    plain = distance < settings.pile_reach and all(far > 2 * distance for far, seat in piles if seat != nearest)
    return (nearest if plain or any(seat == by_direction for _, seat in piles) else by_direction), plain


class HiddenRooms:
    """Knows where each seat may lay its next card."""

    def __init__(self, settings: TrackingSettings) -> None:
        self._settings = settings
        self._made_for: object = None
        self._unnamed: dict[int, Room] = {}
        self._last_of: dict[int, Track] = {}
        """A card of each seat, though it has gone. With no pile to be seen, the next may be laid near its place."""
        self._cramped: list[Room] = []
        """At the rim, for each seat that lays its cards near there and shows no whole pile."""
        self._too_tight = False
        """Whether that tells anything. Until a pile or a cut card has been seen, people may be holding their piles."""
        self.cropped: tuple[int, ...] = ()
        """The seats that may lay a card beyond the rim: one lies across it, or their pile seems to be beyond it."""
        self.unread: tuple[int, ...] = ()
        """The seats that show something unnamed which is likely to be a card."""

    def longest(
        self,
        t: float,
        seen_t: Array,
        inside: Array,
        tracks: Sequence[Track],
        seating: Seating,
        strays: Sequence[Stray] = (),
    ) -> list[Room]:
        """For each seat that has any, the room that has been hidden longest. `seen_t` is the visibility map."""
        lying = [track for track in tracks if track.empty_t is None]
        if (key := (seating, id(inside), [track.sighting for track in lying])) != self._made_for:
            self._made_for = key
            self._lay_out(inside, lying, seating)
        # Single precision is twice as quick, and ages need no more.
        unseen_s = (t - seen_t[::2, ::2]).astype(np.float32)
        rooms, unseen = [], unseen_s[::2, ::2].ravel() > 0
        for seat, disc in self._discs.items():
            if not unseen[zone := self._zones[seat]].any():
                continue
            hidden_s = _least_within(disc, unseen_s)
            if hidden_s[at := zone[hidden_s[zone].argmax()]] > 0:
                outline = seating.plane.on_map(self._places[at] + _SQUARE)
                rooms.append(Room(seat, t - float(hidden_s[at]), outline))
        # A card that could not be read at all has been seen, but what it is has not.
        unread = [_room_of(track, track.landed.start_t) for track in lying if track.unread]
        # A card of the last round that still seems covered may have been gathered unseen, and another laid there.
        stale = [_room_of(track, track.seen_t) for track in lying if track.may_be_gathered]
        placed = {
            stray: room
            for stray in strays
            if (room := self._of_sliver(stray, lying, seating) if stray.cut_off else self._of_stray(stray, seating))
        }
        unread += [room for stray, room in placed.items() if not stray.cut_off]
        slivers = [room for stray, room in placed.items() if stray.cut_off]
        placed |= self._strangers_turned_with(lying, seating)
        likely = [stray for stray in placed if stray.likely and self._is_in_reach(stray, lying, seating)]
        # One sliver alone may be the edge of somebody's sleeve, unless it lies as still as a card.
        telling = len(_oldest(slivers)) > 1 or any(stray.cut_off for stray in likely)
        beyond = [*slivers, *self._cramped] if self._too_tight or telling else []
        self.cropped = tuple(sorted({room.seat for room in beyond}))
        self.unread = tuple(sorted({placed[stray].seat for stray in likely}))
        # One that is gathered before the others has not proved its place empty.
        gathering = any(track.judged and track.state is CardState.LYING for track in lying)
        self._unnamed = _oldest([*unread, *(self._unnamed.values() if gathering else ())])
        # A sliver shows that a card was turned, and the other players' cards of that turn may be wholly outside.
        oldest = _oldest([*rooms, *self._unnamed.values(), *stale, *(beyond if slivers else ())])
        return [oldest[seat] for seat in sorted(oldest)]

    def _strangers_turned_with(self, tracks: Sequence[Track], seating: Seating) -> dict[Stray, Room]:
        """Nobody turns a card of another game, so one that lands with this round's is likely to have been misread.

        That does not hold in the middle, where the check of a cloth that the diamond has bared can be outlined.
        """
        settings = self._settings
        first_t = min((track.landed.end_t for track in tracks if track.face_up and not track.clutter), default=np.inf)
        return {
            Stray(track.sighting.centre, track.landed.start_t, likely=True): _room_of(track, track.landed.start_t)
            for track in tracks
            if track.unread
            and track.landed.end_t > first_t - settings.turn_s
            and abs(seating.plane.top_down(track.sighting.centre) - seating.middle) > settings.seat_reach[0]
        }

    def _is_in_reach(self, stray: Stray, tracks: Sequence[Track], seating: Seating) -> bool:
        """Whether a card would be laid there. Farther off, the rim may cut through the room and the people in it."""
        settings, plane = self._settings, seating.plane
        place, cards = plane.top_down(stray.centre), [track for track in tracks if track.belief.card]
        nearest = min((abs(plane.top_down(card.sighting.centre) - place) for card in cards), default=np.inf)
        if any(card.belief.card == BACK for card in cards):
            return bool(nearest < settings.next_card_reach)
        # With no pile in view, a sliver may be of a seat's first card.
        first = stray.cut_off and abs(place - seating.middle) < settings.seat_reach[1]
        return bool(first or nearest < settings.pile_reach)

    def _of_stray(self, stray: Stray, seating: Seating) -> Room | None:
        """A thing that was put down where a seat lays its cards may be one that the models missed."""
        place = complex(seating.plane.top_down(stray.centre))
        distances = [np.abs(self._places[zone] - place).min(initial=np.inf) for zone in self._zones]
        # It may be only a part of a card, so its middle can be too close to a neighbour for that of a whole one.
        if min(distances) > self._settings.card_room / 2:
            return None
        return Room(int(np.argmin(distances)), stray.since_t, seating.plane.on_map(place + _SQUARE))

    def _of_sliver(self, stray: Stray, tracks: Sequence[Track], seating: Seating) -> Room:
        """The rest of its place has never been seen."""
        outline = seating.plane.on_map(complex(seating.plane.top_down(stray.centre)) + _SQUARE)
        return Room(side_of(outline, tracks, seating, self._settings)[0], _NEVER_T, outline)

    def _lay_out(self, inside: Array, tracks: Sequence[Track], seating: Seating) -> None:
        settings, plane = self._settings, seating.plane
        middle = plane.on_map(np.array([seating.middle]))[0]
        width_px = settings.card_room * plane.card_px(middle)
        self._places = plane.places[_GRID].ravel()
        from_middle = self._places - seating.middle
        outside = ~masks.shrunk(inside, width_px / 2)[_GRID].ravel()
        free = ~outside & (np.abs(from_middle) > settings.card_room)
        beside = np.zeros((len(seating), len(free)), bool)
        for track in tracks:
            distances = self._distances_to(track, plane)
            free &= distances > settings.card_room
            if track.belief.card is not None and track.seat < len(seating):
                beside[track.seat] |= distances < settings.next_card_reach
                self._last_of[track.seat] = track
        if not beside.any(axis=1).all():
            nearest, farthest = settings.seat_reach
            in_reach, sectors = (
                (nearest < abs(from_middle)) & (abs(from_middle) < farthest),
                seating.sectors(from_middle),
            )
            for seat in np.flatnonzero(~beside.any(axis=1)).tolist():
                last = self._last_of.get(seat)
                as_before = last is not None and self._distances_to(last, plane) < settings.next_card_reach
                beside[seat] = (in_reach | as_before) & (sectors == seat)
        piles = {track.seat for track in tracks if track.belief.card == BACK and track.clearest.clear > settings.whole}
        self._cramped = [
            Room(seat, _NEVER_T, plane.on_map(self._places[(zone & outside).argmax()] + _SQUARE))
            for seat, zone in enumerate(beside)
            if seat not in piles and (zone & outside).any()
        ]
        self._too_tight |= any(track.belief.card == BACK or _is_cut_off(track, inside) for track in tracks)
        self._zones = [np.flatnonzero(zone & free) for zone in beside]
        self._discs = {seat: self._disc_in(zone, plane) for seat, zone in enumerate(self._zones) if len(zone)}

    def _disc_in(self, zone: Array, plane: Plane) -> Array:
        """What fits into a card there however that is turned, on the halved map. Far away it is small and flat."""
        middle = self._places[zone].mean(keepdims=True)
        (point,) = plane.on_map(middle)
        card_px = plane.card_px(point)
        steps = np.arange(-(card_px // 4), card_px // 4 + 1)
        around = point + 2 * np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2)
        inside = np.abs(plane.top_down(around) - middle) <= self._settings.card_room / 2
        return np.asarray(inside.reshape(len(steps), -1), np.uint8)

    def _distances_to(self, track: Track, plane: Plane) -> Array:
        return np.asarray(np.abs(self._places - np.complex64(plane.top_down(track.sighting.centre))))


def _room_of(track: Track, since_t: float) -> Room:
    return Room(track.seat, since_t, np.array(track.corners))


def _is_cut_off(track: Track, inside: Array) -> bool:
    """Its outline may end at the rim, since a card is lengthened only as far as it surely goes on."""
    columns, rows = np.rint(track.sighting.outline).astype(int).clip(0, np.array(inside.shape[::-1]) - 1).T
    return track.belief.card is not None and not inside[rows, columns].all()


def _least_within(disc: Array, halved: Array) -> Array:
    """For each place of the grid, with the disc on it or beside it."""
    return cv2.dilate(cv2.erode(halved, disc), np.ones((2, 2), np.uint8))[::2, ::2].ravel()


def _oldest(rooms: Sequence[Room]) -> dict[int, Room]:
    """Of each seat."""
    return {room.seat: room for room in sorted(rooms, key=lambda room: -room.since_t)}
