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
LOST_SHARE = 0.65
# With more of the map than this out of view, cards could land where it does not reach.
OUT_OF_VIEW_SHARE = 0.12
# The shadow of a waving arm has moved on within this time. Shade that stays longer is part of the light.
SHADOW_PASSES_S = 0.6
# An outline this much fainter than it was belongs to something that has been taken away.
FADED = 0.6
# An edge that takes four pixels to show a difference is that of a shadow.
SOFT = 0.25
# This share of the least change, averaged over a symbol, is still well above the noise.
FAINT = 0.2
# The scene follows the picture this slowly wherever the two agree, which averages the noise out of it.
FOLLOW_EVERY_S = 0.2
FOLLOW_SHARE = 0.12


@dataclass(frozen=True)
class Changes:
    """One frame, compared with the table. Every array has the size of the map."""

    shot: Shot
    tones: Array
    gain: Array
    alike: float  # The distance in tones, squared, below which two pixels match.
    things: Array  # Neither scene, nor bare table, nor shade: arms, and whatever has not come to rest yet.
    from_scene: Array  # Squared distances in tones.
    from_bare: Array
    moving: Array
    still_s: Array
    rim: Array  # The edge of what the camera sees, where arms come in.
    lost: bool

    @property
    def t(self) -> float:
        return self.shot.t

    def faint(self) -> Array:
        """Where small changes lie thick: the symbols of a card whose paper has the colour of the table."""
        change = np.minimum(np.minimum(self.from_scene, self.from_bare), self.alike)
        return cv2.blur(change, (7, 7)) > FAINT * self.alike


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
        self._still_s = np.zeros(self._shape, np.float32)
        self._t = self._followed_t = shot.t

    def compare(self, shot: Shot) -> Changes:
        """What has changed in this shot. Also sets the shot's pose."""
        tones = self._corrected(shot)
        alike = max(ALIKE, ALIKE_NOISES * self._light.noise) ** 2

        # Comparing with the last tone that counted as a move, not with the last frame, also catches slow moves.
        moving = squared(tones - self._before) > alike
        masks.paint(self._before, tones, moving)
        still_s = self._still_s = (self._still_s + np.float32(shot.t - self._t)) * ~moving
        self._t = shot.t

        difference = tones - self.scene
        distance = squared(difference)
        from_bare = squared(tones - self.bare)
        changed = (distance >= alike) & (from_bare >= alike)
        things = _without_shade(changed, difference[..., 0], distance, alike)
        lost = masks.share(changed, self._in_view) > LOST_SHARE or not self._light.believable
        lost |= len(self._out_of_view) > OUT_OF_VIEW_SHARE * changed.size
        changes = Changes(
            shot, tones, self._light.gain, alike, things, distance, from_bare, moving, still_s, self._rim, lost
        )
        if not lost and abs(shot.t - self._followed_t) > FOLLOW_EVERY_S:
            self._follow(changes)
        return changes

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

    def is_nothing(self, changes: Changes, outline: Array) -> bool:
        """Whether a changed patch is no new thing: the hole that something left, or only a change of light."""
        x, y, width, height = cv2.boundingRect(outline)
        left, top = max(0, x - 3), max(0, y - 3)
        box = np.s_[top : y + height + 3, left : x + width + 3]

        def edge(tones: Array) -> Array:
            steepest = cv2.dilate(steepness(tones), np.ones((SOLID_REACH_PX + 3,) * 2, np.uint8))
            return np.asarray(steepest[outline[:, 1] - top, outline[:, 0] - left])

        then, now = self.scene[box], changes.tones[box]
        inland = ~changes.rim[outline[:, 1], outline[:, 0]]
        faded = masks.share(edge(now) < FADED * edge(then), inland) > 0.5
        return faded or bool(edge(now - then).mean() < SOFT * changes.alike**0.5)

    def _corrected(self, shot: Shot) -> Array:
        """The shot's tones, lined up with the map and lit as the scene is."""
        shot.pose = self.pose
        picture = shot.on_map()
        tones = to_tones(picture, self._light.gain)
        if self._landmarks.disturbed(shot.t, tones, self.scene):
            shot.pose = self._landmarks.find_pose(shot, self.scene, self._light.gain)
        if bumped := shot.pose is not self.pose:
            self._set_pose(shot.pose)
            picture = shot.on_map()
        if bumped or not self._light.believable or self._light.jumped(tones, self.scene):
            self._light.refit(picture, self.scene)
            tones = to_tones(picture, self._light.gain)
        if self.pose is not UNMOVED:
            tones.reshape(-1, 3)[self._out_of_view] = self.scene.reshape(-1, 3)[self._out_of_view]
        return tones

    def _follow(self, changes: Changes) -> None:
        """Keep the scene, the bare table and the light up to date wherever nothing is in the way."""
        usual, bare = changes.from_scene < changes.alike, changes.from_bare < changes.alike
        rested = (changes.still_s > SHADOW_PASSES_S) | ((usual | bare) & (changes.still_s > FOLLOW_EVERY_S / 2))
        calm = self._in_view & ~masks.grown(changes.things, 3) & rested
        masks.paint(self.scene, changes.tones, bare & ~usual & calm)
        self._light.follow(changes.tones, self.scene, calm, abs(changes.t - self._followed_t))
        self._followed_t = changes.t
        # Under a faint card the two differ by little, and must not be averaged into one.
        uncovered = usual & bare & calm & (changes.from_bare < changes.from_scene + FAINT * changes.alike)
        cv2.accumulateWeighted(changes.tones, self.scene, FOLLOW_SHARE, (usual & calm).view(np.uint8))
        cv2.accumulateWeighted(changes.tones, self.bare, FOLLOW_SHARE, uncovered.view(np.uint8))

    def _set_pose(self, pose: Array) -> None:
        self.pose = pose
        whole = np.ones(self._shape, np.uint8)
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        self._in_view = cv2.warpPerspective(whole, pose, self._shape[::-1], flags=flags).view(bool)
        self._out_of_view = np.flatnonzero(~self._in_view)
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
