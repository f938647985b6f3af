"""Draws a script's table at any moment. What lies still is drawn once and kept; only what moves is drawn again."""

import math
from bisect import bisect_right
from functools import cache, lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from rules import BACK
from tablesim.games import props
from tablesim.games.appearance import Appearance
from tablesim.games.backdrop import bare_table, lay_coaster
from tablesim.games.bodies import HEAD_HEIGHT, PlayerBody, passer_by
from tablesim.games.camera import SimulatedCamera
from tablesim.games.capsules import Body
from tablesim.games.gem import render_gem
from tablesim.games.layout import CENTRE, HEIGHT
from tablesim.games.projection import Projection
from tablesim.games.script import BodyPart, Gesture, Script
from tablesim.games.sprite import Rendering, Sprite, placed
from tablesim.games.track import Keyframes, TablePose
from tablesim.types import Array, Faces, Image

_SHUTTER_S = 1 / 110
_SEATED_FPS = 10
"""People who only sit move by a pixel or two in this time."""
_CARDS_A_LAYER = 8
"""A pile is drawn as one card for each so many that it holds."""


class _Resting(NamedTuple):
    since_t: float
    card: str
    pose: TablePose


class Painter:
    """For one position of the camera."""

    def __init__(
        self, script: Script, faces: Faces, appearance: Appearance, camera: SimulatedCamera, projection: Projection
    ) -> None:
        self._script, self._faces, self._appearance, self._projection = script, faces, appearance, projection
        self._px_per_unit = camera.height / HEIGHT
        self._oversampling = 2 if camera.edge_deg else 1
        self._sprite = cache(self._new_sprite)
        self._gem = lru_cache(1)(self._new_gem)
        self._part = lru_cache(2 * script.players)(self._new_part)
        self._seated = lru_cache(1)(self._new_seated)
        self._room_light = appearance.light_on(CENTRE)
        self._bare, self._table_mask = bare_table(appearance, camera, script.layout, projection)
        lay_coaster(self._bare, appearance, script.layout, projection)
        for index, pose in enumerate(script.clutter):
            self._paste(self._bare, props.clutter_sprite(index, self._px_per_unit), pose)
        self._still, self._scratch = self._bare.copy(), np.empty_like(self._bare)
        self._on_still: list[_Resting] = []
        self._people = [
            PlayerBody(
                index, seat.shoulder, appearance.skins[index], appearance.sleeves[index], appearance.elbows_rad[index]
            )
            for index, seat in enumerate(script.seats)
        ]
        self._card_spans = np.array([(path.track.times[0], path.gone_t) for path in script.card_paths]).reshape(-1, 2)
        self._gesture_spans = np.array([(g.track.times[0], g.track.times[-1]) for g in script.gestures]).reshape(-1, 2)

    def paint(self, t: float) -> Image:
        """The clean picture, valid until the next call."""
        script = self._script
        resting, moving = [], []
        for path in (script.card_paths[i] for i in _during(self._card_spans, t)):
            since_t = path.track.resting_since(t)
            if since_t is None:
                moving.append(path)
            else:
                resting.append(_Resting(since_t, path.card, path.track.at(t)))
        self._update_still([*self._piles(t), *sorted(resting)])
        np.copyto(self._scratch, self._still)
        gestures = [script.gestures[i] for i in _during(self._gesture_spans, t)]
        if self._table_mask is not None:
            self._draw_people_round_the_table(t, self._table_mask)
            gestures += self._idle_hands(t, gestures)
        for path in moving:
            self._draw_card(self._scratch, path.card, path.track.at(t), self._smear_px(path.track, t))
        self._draw_diamond_among(sorted(gestures, key=lambda each: (each.part.value, each.track.at(t).height)), t)
        return self._scratch

    def _piles(self, t: float) -> list[_Resting]:
        layers = []
        for seat, sizes in zip(self._script.seats, self._script.pile_sizes, strict=True):
            _, size = sizes[bisect_right(sizes, (t, math.inf)) - 1]
            depth = min(3, math.ceil(size / _CARDS_A_LAYER))
            layers += [_Resting(0, BACK, seat.pile.moved(1.2 * i, 1.6 * i)) for i in reversed(range(depth))]
        return layers

    def _update_still(self, resting: list[_Resting]) -> None:
        if resting[: len(self._on_still)] != self._on_still:
            self._on_still = []
            np.copyto(self._still, self._bare)
        for _, card, pose in resting[len(self._on_still) :]:
            self._draw_card(self._still, card, pose)
        self._on_still = resting

    def _draw_card(self, picture: Image, card: str, pose: TablePose, smear_px: tuple[int, int] = (1, 1)) -> None:
        # A card turns over about its long axis, and looks larger while it is up in the air.
        nearer = 1 + 0.18 * math.sin(math.pi * pose.flip)
        edge_on = max(0.04, abs(math.cos(math.pi * pose.flip)))
        sprite = self._sprite(BACK if pose.flip > 0.5 else card)
        self._paste(picture, sprite, pose, (nearer * edge_on, nearer), smear_px)
        if (glare := self._appearance.glare) and not pose.flip:
            to_frame = self._projection.table @ placed(pose)
            glare.on(sprite, placed(pose)).paste(picture, to_frame, np.ones(3), smear_px, self._oversampling)

    def _paste(
        self,
        picture: Image,
        sprite: Sprite,
        pose: TablePose,
        stretch: tuple[float, float] = (1, 1),
        smear_px: tuple[int, int] = (1, 1),
    ) -> None:
        to_frame = self._projection.table @ placed(pose, *stretch)
        sprite.paste(picture, to_frame, self._appearance.light_on(pose), smear_px, self._oversampling)

    def _draw_people_round_the_table(self, t: float, table_mask: Array) -> None:
        """The table hides their laps."""
        self._draw(passer_by(t, self._appearance.seed).render(self._projection, self._bare.shape, self._room_light))
        for rendering in self._seated(round(t * _SEATED_FPS) / _SEATED_FPS):
            self._draw(rendering)
        cv2.copyTo(self._still, table_mask, self._scratch)

    def _idle_hands(self, t: float, under_way: list[Gesture]) -> list[Gesture]:
        """From the table's edge a hand is in view between its gestures too, where the last one left it."""
        latest: dict[int, Gesture] = {}
        for gesture in self._script.gestures:
            if gesture.part is BodyPart.HAND and (gesture.seat not in latest or gesture.track.times[-1] <= t):
                latest[gesture.seat] = gesture
        busy = {gesture.seat for gesture in under_way if gesture.part is BodyPart.HAND}
        return [gesture for seat, gesture in latest.items() if seat not in busy]

    def _draw_diamond_among(self, gestures: list[Gesture], t: float) -> None:
        """Seen from the table's edge, it stands in front of the hands that have yet to reach it from the far side."""
        track = self._script.diamond_track
        pose = track.at(t)
        far_y = -math.inf if self._table_mask is None else pose.y - self._script.layout.diamond_radius
        behind = [
            gesture
            for gesture in gestures
            if gesture.part is BodyPart.HAND
            and max(gesture.track.at(t).y, self._people[gesture.seat].shoulder.y) < far_y
        ]
        for gesture in behind:
            self._draw_gesture(gesture, t)
        self._draw(self._gem(pose, self._smear_px(track, t)))
        for gesture in gestures:
            if gesture not in behind:
                self._draw_gesture(gesture, t)

    def _draw_gesture(self, gesture: Gesture, t: float) -> None:
        self._draw(self._part(gesture.seat, gesture.part, gesture.track.at(t), self._smear_px(gesture.track, t)))

    def _draw(self, rendering: Rendering | None) -> None:
        if rendering:
            rendering.draw(self._scratch)

    def _new_part(self, seat: int, part: BodyPart, pose: TablePose, smear_px: tuple[int, int]) -> Rendering | None:
        body = self._body(self._people[seat], part, pose)
        return body.render(self._projection, self._bare.shape, self._appearance.light_on(pose), smear_px)

    def _new_seated(self, t: float) -> list[Rendering | None]:
        """All but those on the camera's side, who sit beside it."""
        beyond = (person.seated(t) for person in self._people if person.shoulder.y < HEIGHT)
        return [body.render(self._projection, self._bare.shape, self._room_light) for body in beyond]

    def _body(self, person: PlayerBody, part: BodyPart, pose: TablePose) -> Body:
        match part:
            case BodyPart.HAND | BodyPart.OTHER_HAND:
                return person.arm(pose, other=part is BodyPart.OTHER_HAND)
            case BodyPart.HEAD:
                x, y, height = self._projection.hiding(pose, HEAD_HEIGHT)
                return person.leaning((x, y, height))
            case BodyPart.ARM_SHADOW:
                return person.arm_shadow(pose)
            case BodyPart.BODY_SHADOW:
                return person.body_shadow(pose)

    def _smear_px(self, track: Keyframes, t: float) -> tuple[int, int]:
        now, before = track.at(t), track.at(t - _SHUTTER_S)
        return round(abs(now.x - before.x) * self._px_per_unit), round(abs(now.y - before.y) * self._px_per_unit)

    def _new_sprite(self, card: str) -> Sprite:
        return props.card_sprite(self._faces[card], self._script.layout.card_size, self._px_per_unit)

    def _new_gem(self, pose: TablePose, smear_px: tuple[int, int]) -> Rendering | None:
        radius = self._script.layout.diamond_radius
        return render_gem(pose, radius, self._appearance, self._projection, self._bare.shape, smear_px)


def _during(spans: Array, t: float) -> list[int]:
    return [int(index) for index in np.flatnonzero((spans[:, 0] <= t) & (t < spans[:, 1]))]
