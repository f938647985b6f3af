"""The table as last seen, what covers it now, and when a thing that lies still becomes a part of it."""

from itertools import compress

import cv2
import numpy as np

from vision.scene import masks
from vision.scene.masks import Region
from vision.scene.settings import SceneSettings
from vision.scene.tones import EdgeVote, edges, fading, largest
from vision.types import Array

_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
# Three standard deviations of noise are exceeded by one pixel in 400, and such specks are removed.
_NOISE_SIGMAS = 3
# Grey levels. Compression rounds by this much, and holds its error still from frame to frame. It matters in black.
_ROUNDING = 1.5


class Background:
    """`tones` are the table's, in the light of the first frame.

    For each pixel, `seen_t` is when it was last in plain view, `moved_t` when it last changed from one frame to the
    next, and `replaced_t` when it last became something else. `noise` is in grey levels on the map.
    """

    def __init__(self, t: float, tones: Array, settings: SceneSettings) -> None:
        self.tones = tones.copy()
        self.seen_t, self.moved_t, self.replaced_t = (np.full(tones.shape[1:], t) for _ in range(3))
        self.noise, self._noise_known = 0.0, False
        self._settings, self._in_view = settings, np.zeros(tones.shape[1:], bool)
        self._last, self._adapted_t = tones, t
        self.moved_t -= settings.adapt_s
        self._allow_for_edges_and_noise()

    def cover(self, tones: Array, before: Array) -> Array:
        """Where the table does not show, given where it did not `before`. A shadow leaves it in view."""
        settings = self._settings
        if not self._noise_known:
            self.noise, self._noise_known = self._flicker(tones), True
            self._allow_for_edges_and_noise()
        change = tones - self.tones
        brighter, colour = np.abs(change[0]), change[1:] - self._fading * change[0]
        tint = cv2.scaleAdd(brighter, -settings.shade_tint, cv2.magnitude(*colour)) - self._slack
        step = cv2.scaleAdd(self._slack, -2, cv2.morphologyEx(change[0], cv2.MORPH_GRADIENT, _CROSS))
        brighter -= self._slack
        plain = (tint > settings.colour_tolerance) | (step > settings.sharp_step) | (brighter > settings.deepest_shade)
        plain = cv2.medianBlur(plain.view(np.uint8), 3).view(bool)
        # A sleeve or a hand of the table's own colour shows by its edges and folds, and the rest passes for shade.
        faint = (tint > settings.colour_tolerance / 2) | (step > settings.sharp_step / 2)
        faint &= masks.grown(plain, 4) | before
        changed = brighter > settings.faint_step
        cover = plain | faint | (masks.grown(plain, 2) & changed)
        shade = changed & ~cover
        return masks.closed(cover | self._limbs(shade, cover) | self._enclosed(shade, cover), 1)

    def _enclosed(self, shade: Array, cover: Array) -> Array:
        """The shade that has a sharp edge all round, as brown hair over wood has. A shadow fades out somewhere."""
        settings = self._settings
        parts = masks.regions(shade, settings.hand_px**2 / 2, margin_px=1) if cover.any() else []
        walled = (masks.share(cover[part.box], masks.grown(part.mask, 1) & ~part.mask) for part in parts)
        return masks.union(compress(parts, (share > settings.walled_share for share in walled)), cover.shape) & shade

    def _limbs(self, shade: Array, cover: Array) -> Array:
        """The shade that is no thicker than a hand and hangs on to cover. Skin on wood differs only in brightness."""
        hand_px = self._settings.hand_px
        if np.count_nonzero(shade) < hand_px or not cover.any():
            return cover
        # Such wide filters are slow, and half the size will do for them.
        half = cv2.copyMakeBorder(shade[2:-2:2, 2:-2:2].view(np.uint8), 1, 1, 1, 1, cv2.BORDER_CONSTANT).view(bool)
        broad = masks.grown(masks.shrunk(half, hand_px / 4), hand_px / 2)
        near = masks.grown(cover[::2, ::2].copy(), 0.75 * hand_px) & ~broad
        thin = shade & cv2.resize(near.view(np.uint8), cover.shape[::-1], interpolation=cv2.INTER_NEAREST).view(bool)
        beside = masks.grown(cover, 1)
        thin &= masks.union((part for part in masks.regions(thin, hand_px) if part.of(beside).any()), cover.shape)
        return np.asarray(thin)

    def note(self, t: float, tones: Array, in_view: Array) -> None:
        """Take in a frame that shows the table."""
        change = largest(tones - self._last)
        # Edges shimmer, since steadying is never exact.
        shimmer = self._settings.misalignment * masks.local_range(tones[0]) + self._noise_tones
        self.moved_t[change > shimmer + self._settings.motion_step] = t
        np.copyto(self.seen_t, t, where=in_view)
        if t - self._adapted_t >= self._settings.adapt_s / 2:
            self._adapt(t, tones, in_view)
        self._last, self._in_view = tones, in_view

    def accept(self, t: float, tones: Array, region: Region) -> None:
        """What shows in this region is the table from now on, less any shadow that lies over it."""
        box, mask = region.box, region.mask
        unshaded, shade = tones[:, *box].copy(), self._shade_round(tones, region)
        unshaded[1:] -= shade * fading(unshaded)
        unshaded[0] -= shade
        np.copyto(self.tones[:, *box], unshaded, where=mask)
        self.seen_t[box][mask] = self.replaced_t[box][mask] = t
        self._fading[:, *box] = fading(self.tones[:, *box])
        around = masks.padded(box, 2, self.seen_t.shape)
        self._slack[around] = self._settings.misalignment * edges(self.tones[:, *around]) + self._noise_tones[around]

    def was_vacated(self, tones: Array, region: Region, cover: Array) -> bool:
        """Whether a patch differs from the background because something has left it, or only by its light."""
        border = masks.grown(region.mask, 1) & ~region.mask
        free = border & ~cover[region.box]
        if 2 * np.count_nonzero(free) <= np.count_nonzero(border):
            return False
        vote = EdgeVote.along(masks.grown(free, 1) & region.mask, tones[:, *region.box], self.tones[:, *region.box])
        return vote.departure or (vote.arrived < self._settings.arrived_share and np.array_equal(free, border))

    def _shade_round(self, tones: Array, region: Region) -> float:
        box = masks.padded(region.box, 2, self._in_view.shape)
        around = (tones[0][box] - self.tones[0][box])[
            self._in_view[box] & ~masks.union([region], self._in_view.shape)[box]
        ]
        return float(np.median(around)) if len(around) else 0.0

    def _adapt(self, t: float, tones: Array, in_view: Array) -> None:
        calm = masks.shrunk(in_view & (self.moved_t <= t - self._settings.adapt_s), self._settings.apart_px)
        change = tones - self.tones
        # A shadow that was learned only in part would leave a seam, which is as sharp as any thing's edge.
        self.tones += change * (np.float32(0.4) * (calm & (np.abs(change[0]) < self._settings.faint_step)))
        self.noise += (self._flicker(tones) - self.noise) / 3
        self._adapted_t = t
        self._allow_for_edges_and_noise()

    def _flicker(self, tones: Array) -> float:
        """The median difference of two noisy values is about one standard deviation."""
        sparse = np.s_[0, ::4, ::4]
        return float(np.median(np.abs(tones[sparse] - self._last[sparse]) * np.exp(tones[sparse])))

    def _allow_for_edges_and_noise(self) -> None:
        self._fading = fading(self.tones)
        self._noise_tones = (_NOISE_SIGMAS * self.noise + _ROUNDING) * np.exp(-self.tones[0])
        self._slack = self._settings.misalignment * edges(self.tones) + self._noise_tones
