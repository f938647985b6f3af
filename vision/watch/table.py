"""The table as it lies at rest, and what differs from that in each frame.

Two pictures are kept. The *scene* has everything that has come to rest. The *bare* table has what lies beneath the
cards and the diamond, and so includes the piles and any clutter that was there at the start.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.types import Array
from vision.watch import masks
from vision.watch.bumps import Landmarks
from vision.watch.light import Light
from vision.watch.shot import UNMOVED, Shot
from vision.watch.tones import squared, steepness, to_tones

# Tones closer than this are alike: about 9% in lightness, or this many times the noise of a poor camera.
ALIKE = 5.5
ALIKE_NOISES = 3.5
# Shade leaves the tint alone, and takes at most this much lightness (45%). It also has no sharp edge.
DEEPEST_SHADE = 38.0
# The flat inside of a sleeve can pass for shade; this near to something solid, it is taken as part of it.
SOLID_REACH_PX = 4
# With more of the picture changed than this, it is no longer the table that we know.
LOST_SHARE = 0.55
# An outline this much fainter than it was belongs to something that has been taken away.
FADED = 0.6
# The scene follows the picture this slowly wherever the two agree, which averages the noise out of it.
FOLLOW_EVERY_S = 0.2
FOLLOW_SHARE = 0.2


@dataclass(frozen=True)
class Changes:
    """One frame, compared with the table. Every array has the size of the map."""

    shot: Shot
    tones: Array
    gain: Array
    alike: float  # The distance in tones, squared, below which two pixels match.
    things: Array  # Neither scene, nor bare table, nor shade: arms, and whatever has not come to rest yet.
    bare: Array  # Shows the bare table.
    moving: Array
    still_s: Array
    rim: Array  # The edge of what the camera sees, where arms come in.
    lost: bool

    @property
    def t(self) -> float:
        return self.shot.t


class Table:
    """Learns the table from one shot, and keeps up with it."""

    def __init__(self, shot: Shot) -> None:
        self.scene = to_tones(shot.small)
        self.bare = self.scene.copy()
        self._light = Light(shot.small)
        self._landmarks = Landmarks()
        self._shape = self.scene.shape[:2]
        self._set_pose(UNMOVED)
        self._before = self.scene.copy()
        self._moved_t = np.full(self._shape, shot.t)
        self._table_only = np.ones(self._shape, bool)
        self._t = self._followed_t = shot.t

    def compare(self, shot: Shot) -> Changes:
        """Line the shot up with the map, correct its light, and say what has changed."""
        shot.pose = self.pose
        shot.pose = self._landmarks.find_pose(shot, self.scene, self._light.gain)
        if shot.pose is not self.pose:
            self._set_pose(shot.pose)
        picture = shot.on_map()
        self._light.follow(picture, self.scene, self._table_only, shot.t - self._t)
        self._t = shot.t
        tones = to_tones(picture, self._light.gain)
        masks.paint(tones, self.scene, ~self._in_view)
        alike = max(ALIKE, ALIKE_NOISES * self._light.noise) ** 2

        # Comparing with the last tone that counted as a move, not with the last frame, also catches slow moves.
        moving = squared(tones - self._before) > alike
        masks.paint(self._before, tones, moving)
        self._moved_t[moving] = shot.t
        still_s = shot.t - self._moved_t

        difference = tones - self.scene
        distance = squared(difference)
        bare = squared(tones - self.bare) < alike
        usual = distance < alike
        changed = ~(usual | bare)
        things = _without_shade(changed, difference[..., 0], distance, alike)
        near_things = masks.grown(things, 2)
        self._table_only = self._in_view & ~near_things & (usual | (changed & (still_s > 0.1)))
        lost = changed.mean() > LOST_SHARE or self._light.noise > 2 * ALIKE or not self._light.believable
        if not lost and shot.t - self._followed_t > FOLLOW_EVERY_S:
            self._followed_t = shot.t
            self._follow(tones, usual, bare, ~near_things & (still_s > FOLLOW_EVERY_S))
        return Changes(shot, tones, self._light.gain, alike, things, bare, moving, still_s, self._rim, bool(lost))

    def put_down(self, changes: Changes, where: Array) -> None:
        """Take what the frame shows here into the scene."""
        masks.paint(self.scene, changes.tones, where)

    def uncover(self, changes: Changes, where: Array) -> None:
        """Take what the frame shows here as the bare table."""
        masks.paint(self.scene, changes.tones, where)
        masks.paint(self.bare, changes.tones, where)

    def guess_beneath(self, where: Array) -> None:
        """Fill in the bare table under something that has lain there from the start."""
        for channel in range(3):
            # Inpainting is made for 8 bits; tones fit them once they are centred.
            centre = float(np.median(self.bare[..., channel])) - 128
            plane = np.clip(self.bare[..., channel] - centre, 0, 255).round().astype(np.uint8)
            guess = cv2.inpaint(plane, where.view(np.uint8), 3, cv2.INPAINT_TELEA)
            self.bare[..., channel][where] = guess[where] + centre

    def was_vacated(self, changes: Changes, outline: Array) -> bool:
        """Whether a changed patch is the hole left by something, and not a new thing: its edge has gone."""
        x, y, width, height = cv2.boundingRect(outline)
        left, top = max(0, x - 3), max(0, y - 3)
        box = np.s_[top : y + height + 3, left : x + width + 3]
        edge = (outline[:, 1] - top, outline[:, 0] - left)
        then, now = (
            cv2.dilate(steepness(tones[box]), np.ones((3, 3), np.uint8))[edge].mean()
            for tones in (self.scene, changes.tones)
        )
        return bool(now < FADED * then)

    def _follow(self, tones: Array, usual: Array, bare: Array, calm: Array) -> None:
        cv2.accumulateWeighted(tones, self.scene, FOLLOW_SHARE, (usual & calm).view(np.uint8))
        cv2.accumulateWeighted(tones, self.bare, FOLLOW_SHARE, (usual & bare & calm).view(np.uint8))
        masks.paint(self.scene, tones, bare & ~usual & calm)

    def _set_pose(self, pose: Array) -> None:
        self.pose = pose
        whole = np.ones(self._shape, np.uint8)
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        self._in_view = cv2.warpPerspective(whole, pose, self._shape[::-1], flags=flags).view(bool)
        self._rim = self._in_view & ~masks.shrunk(np.pad(self._in_view, 1), 2)[1:-1, 1:-1]


def _without_shade(changed: Array, lighter: Array, distance: Array, alike: float) -> Array:
    """The changed pixels that show a thing, and not just more or less light on the table."""
    if not changed.any():
        return changed
    lighter = np.ascontiguousarray(lighter)
    tinted = distance - np.square(lighter) > alike + np.square(0.25 * lighter)
    sharp = np.square(lighter - cv2.blur(lighter, (5, 5))) > 0.3 * alike
    solid = changed & (tinted | sharp | (np.abs(lighter) > DEEPEST_SHADE))
    # Specks of noise and the slivers along a slightly shifted edge are thinner than any finger.
    body = masks.grown(masks.shrunk(changed, 1), 1)
    return body & masks.grown(solid & masks.grown(body, 1), SOLID_REACH_PX)
