"""Draws a script's table at any moment. What lies still is drawn once and kept; only what moves is drawn again."""

import math
from bisect import bisect_right
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from rules import BACK
from tablesim.games import arms, props
from tablesim.games.camera import Camera
from tablesim.games.layout import CENTRE, HEIGHT, WIDTH
from tablesim.games.look import Look
from tablesim.games.script import Gesture, Script
from tablesim.games.sprite import Sprite, placed
from tablesim.games.track import Pose, Track
from tablesim.types import Array, Faces, Image

_SHUTTER_S = 1 / 110
_CARDS_A_LAYER = 8
"""A pile is drawn as one card for each so many that it holds."""
_DIAMOND = "the diamond"


class _Resting(NamedTuple):
    since_t: float
    thing: str
    pose: Pose


class Painter:
    def __init__(self, script: Script, faces: Faces, look: Look, camera: Camera) -> None:
        self._script, self._faces, self._look, self._camera = script, faces, look, camera
        self._px_per_unit = camera.height / HEIGHT
        self._views = {bumped: camera.view(bumped) for bumped in (False, True)}
        self._bumped = False
        self._sprite = cache(self._new_sprite)
        self._arm = cache(self._new_arm)
        self._bare_table = cache(self._new_bare_table)
        self._still = self._bare_table(False).copy()
        self._on_still: list[_Resting] = []
        self._scratch = np.empty_like(self._still)
        self._card_spans = np.array([(path.track.times[0], path.gone_t) for path in script.card_paths]).reshape(-1, 2)
        self._arm_spans = np.array([(g.track.times[0], g.track.times[-1]) for g in script.gestures]).reshape(-1, 2)

    def paint(self, t: float) -> Image:
        """The clean picture, valid until the next call."""
        script = self._script
        cards = [script.card_paths[i] for i in _during(self._card_spans, t)]
        things = [*((path.card, path.track) for path in cards), (_DIAMOND, script.diamond_track)]
        resting, moving = [], []
        for thing, track in things:
            since_t = track.resting_since(t)
            if since_t is None:
                moving.append((thing, track))
            else:
                resting.append(_Resting(since_t, thing, track.at(t)))
        self._update_still([*self._piles(t), *sorted(resting)], self._camera.bumped(t))
        gestures = [script.gestures[i] for i in _during(self._arm_spans, t)]
        if not moving and not gestures:
            return self._still
        np.copyto(self._scratch, self._still)
        for thing, track in moving:
            self._draw(self._scratch, thing, track.at(t), self._smear_px(track, t))
        for gesture in gestures:
            self._draw_arm(gesture, t)
        return self._scratch

    def _piles(self, t: float) -> list[_Resting]:
        layers = []
        for seat, sizes in zip(self._script.seats, self._script.pile_sizes, strict=True):
            _, size = sizes[bisect_right(sizes, (t, math.inf)) - 1]
            depth = min(3, math.ceil(size / _CARDS_A_LAYER))
            layers += [_Resting(0, BACK, seat.pile.moved(1.2 * i, 1.6 * i)) for i in reversed(range(depth))]
        return layers

    def _update_still(self, resting: list[_Resting], bumped: bool) -> None:
        if bumped != self._bumped or resting[: len(self._on_still)] != self._on_still:
            self._bumped, self._on_still = bumped, []
            np.copyto(self._still, self._bare_table(bumped))
        for _, thing, pose in resting[len(self._on_still) :]:
            self._draw(self._still, thing, pose)
        self._on_still = resting

    def _draw(self, picture: Image, thing: str, pose: Pose, smear_px: tuple[int, int] = (1, 1)) -> None:
        # A card turns over about its long axis, and looks larger while it is up in the air.
        nearer = 1 + 0.18 * math.sin(math.pi * pose.flip)
        edge_on = max(0.04, abs(math.cos(math.pi * pose.flip)))
        sprite = self._sprite(BACK if pose.flip > 0.5 else thing)
        to_frame = self._views[self._bumped] @ placed(pose, nearer * edge_on, nearer)
        sprite.paste(picture, to_frame, self._light(pose), smear_px)

    def _draw_arm(self, gesture: Gesture, t: float) -> None:
        hand = gesture.track.at(t)
        pose = Pose(hand.x, hand.y, _pointing(self._script.seats[gesture.seat].shoulder, hand))
        grip = None if gesture.shadow_only else round(hand.grip * (arms.GRIPS - 1))
        to_frame = self._views[self._bumped] @ placed(pose)
        coarseness = round(self._px_per_unit / arms.ARM_PX_PER_UNIT)
        smear_px = self._smear_px(gesture.track, t)
        self._arm(gesture.seat, grip).paste(self._scratch, to_frame, self._light(pose), smear_px, coarseness)

    def _smear_px(self, track: Track, t: float) -> tuple[int, int]:
        now, before = track.at(t), track.at(t - _SHUTTER_S)
        return round(abs(now.x - before.x) * self._px_per_unit), round(abs(now.y - before.y) * self._px_per_unit)

    def _light(self, pose: Pose) -> Array:
        return self._look.light_at(min(1, max(0, pose.x / WIDTH)), min(1, max(0, pose.y / HEIGHT)))

    def _new_sprite(self, thing: str) -> Sprite:
        if thing == _DIAMOND:
            return props.diamond_sprite(self._look.diamond_bgr, self._look.clear_diamond, self._px_per_unit)
        return props.card_sprite(self._faces[thing], self._px_per_unit)

    def _new_arm(self, seat: int, grip: int | None) -> Sprite:
        if grip is None:
            return arms.shadow_sprite()
        usual_rad = _pointing(self._script.seats[seat].shoulder, CENTRE)
        return arms.arm_sprite(self._look.skins[seat], self._look.sleeves[seat], grip / (arms.GRIPS - 1), usual_rad)

    def _new_bare_table(self, bumped: bool) -> Image:
        size, view = self._camera.size, self._views[bumped]
        from_top = view @ placed(Pose(0, 0), 1 / self._px_per_unit, 1 / self._px_per_unit)
        table = cv2.warpPerspective(self._look.table_top(*size), from_top, size, borderMode=cv2.BORDER_REFLECT)
        for index, pose in enumerate(self._script.clutter):
            props.clutter_sprite(index, self._px_per_unit).paste(table, view @ placed(pose), self._light(pose))
        return table


def _during(spans: Array, t: float) -> list[int]:
    return [int(index) for index in np.flatnonzero((spans[:, 0] <= t) & (t < spans[:, 1]))]


def _pointing(shoulder: Pose, hand: Pose) -> float:
    return math.atan2(hand.x - shoulder.x, shoulder.y - hand.y)
