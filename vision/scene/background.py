"""The table as last seen, what covers it now, and when a thing that lies still becomes a part of it."""

import cv2
import numpy as np

from vision.scene import masks
from vision.scene.change import Change, ChangeMap
from vision.scene.denoise import smooth_colours
from vision.scene.masks import Box, Region
from vision.scene.settings import SceneSettings
from vision.scene.tones import darkest, distance, edges, image_of, largest, median, tones_of, without_shade
from vision.types import Array

# Three standard deviations of noise are exceeded by one pixel in 400, and such specks are removed.
_NOISE_SIGMAS = 3
# Grey levels. Compression rounds by this much, and holds its error still from frame to frame. It matters in black.
_ROUNDING = 1.5
# Grey levels. Rounding and resampling make the colours of a clean picture flicker by less than this.
_CLEAN_COLOURS = 1.0
# On the map: a shadow is about even over this distance.
_SEAM_PX = 5
# Adapting hardly changes the table's edges, so they are not measured anew each time.
_ADAPTATIONS_A_SLACK = 6


class Background:
    """`tones` are the table's, in the light of the first frame, with their colours smoothed over `smoothed_px`.

    For each pixel, `seen_t` is when it was last in plain view, `moved_t` when it last changed from one frame to the
    next, and `replaced_t` when it last became something else. `noise` is in grey levels on the map.
    """

    def __init__(self, t: float, tones: Array, settings: SceneSettings, smoothed_px: int = 0) -> None:
        self.tones, self.smoothed_px = tones.copy(), smoothed_px
        self.seen_t, self.moved_t, self.replaced_t = (np.full(tones.shape[1:], t) for _ in range(3))
        self.noise, self._noise_known, self._adaptations = 0.0, False, 0
        self._colour_noise = 0.0
        self._settings, self._in_view = settings, np.zeros(tones.shape[1:], bool)
        self._last, self._adapted_t, self._changes = tones, t, ChangeMap(tones)
        self.moved_t -= settings.adapt_s
        self._allow_for_edges_and_noise()

    @property
    def colours_are_noisy(self) -> bool:
        return self._colour_slack is not None

    def compare(self, tones: Array, inside: Array) -> Change:
        """Where the table is not as it was last seen. A shadow leaves it in view."""
        if not self._noise_known:
            self.noise, self._noise_known = self._flicker(tones), True
            self._colour_noise = self._colour_flicker(tones)
            self._allow_for_edges_and_noise()
        return self._changes.follow(tones, self.tones, inside, self._slack, self._colour_slack)

    def note(self, t: float, tones: Array, in_view: Array) -> None:
        """Take in a frame that shows the table."""
        change = distance(tones, self._last)
        change -= self._noise_tones
        stirred = change > self._settings.motion_step
        if stirred.any():
            # Edges shimmer, since steadying is never exact.
            box = masks.padded(masks.box_of(stirred), 1, stirred.shape)
            shimmer = self._settings.misalignment * masks.local_range(tones[0][box])
            change = change[box]
            # A dark or saturated thing flickers far more than the table under it did.
            if (colour_slack := self._colour_slack_of(tones[:, *box])) is not None:
                change = distance(tones[:, *box], self._last[:, *box], colour_slack) - self._noise_tones[box]
            np.copyto(self.moved_t[box], t, where=change > shimmer + self._settings.motion_step)
        np.copyto(self.seen_t, t, where=in_view)
        if t - self._adapted_t >= self._settings.adapt_s / 2:
            self._adapt(t, tones, in_view)
        self._last, self._in_view = tones, in_view

    def accept(self, t: float, tones: Array, region: Region) -> None:
        """What shows in this region is the table from now on, less any shadow that lies over it."""
        box, mask = region.box, region.mask
        unshaded = without_shade(tones[:, *box], self.shade(tones, box, region))
        np.copyto(self.tones[:, *box], unshaded, where=mask)
        self.seen_t[box][mask] = self.replaced_t[box][mask] = t
        self._changes.forget(region)
        around = masks.padded(box, 2, self.seen_t.shape)
        self._slack[around] = self._slack_in(around)

    def smooth(self, radius_px: int) -> None:
        """As the frames are from now on. Its sharper edges would otherwise pass for a change."""
        if radius_px > self.smoothed_px:
            self.tones, self.smoothed_px = tones_of(smooth_colours(image_of(self.tones), radius_px)), radius_px

    def shade(self, tones: Array, box: Box, without: Region | None = None) -> Array:
        """The change of light in a box. Under cover it is carried in from the table round it, and so has no seam."""
        wider = masks.padded(box, _SEAM_PX, self._in_view.shape)
        table = self._in_view[wider] & ~masks.union([without] if without else [], self._in_view.shape)[wider]
        change, weight = tones[0][wider] - self.tones[0][wider], table.astype(np.float32)
        shade = np.zeros_like(change)
        for reach_px in (9 * _SEAM_PX, 3 * _SEAM_PX, _SEAM_PX):  # each mends the last, where it has table to go by
            side = (reach_px | 1,) * 2
            missed, seen = (cv2.blur(cv2.blur(each, side), side) for each in ((change - shade) * weight, weight))
            shade += missed / (seen + 0.02)
        return np.asarray(shade[masks.within(box, wider)])

    def _adapt(self, t: float, tones: Array, in_view: Array) -> None:
        calm = masks.shrunk(in_view & (self.moved_t <= t - self._settings.adapt_s), self._settings.apart_px)
        change = tones - self.tones
        # A shadow that was learned only in part would leave a seam, which is as sharp as any thing's edge. So the
        # light is followed slowly and everywhere, and the detail only where no shadow lies.
        light, drift = _smooth(change, calm), self._settings.drift_step
        change -= light
        unshaded = (np.abs(light[0]) < self._settings.stir_step) & (np.abs(change[0]) < self._settings.faint_step)
        change *= np.float32(0.4) * (calm & unshaded)
        change += light.clip(-drift, drift, light)
        self.tones += change
        self.noise += (self._flicker(tones) - self.noise) / 3
        self._colour_noise += (self._colour_flicker(tones) - self._colour_noise) / 3
        self._adapted_t, self._adaptations = t, self._adaptations + 1
        if self._adaptations % _ADAPTATIONS_A_SLACK == 0 or abs(self.noise - self._allowed_noise) > _ROUNDING / 10:
            self._allow_for_edges_and_noise()

    def _flicker(self, tones: Array) -> float:
        """The median difference of two noisy values is about one standard deviation."""
        sparse = np.s_[0, ::4, ::4]
        return float(median((np.abs(tones[sparse] - self._last[sparse]) * np.exp(tones[sparse])).ravel()))

    def _colour_flicker(self, tones: Array) -> float:
        """The same for the colours, in grey levels of the darkest."""
        now, last = tones[:, ::8, ::8], self._last[:, ::8, ::8]
        return float(median((largest(now[1:] - last[1:]) * darkest(now)).ravel()))

    def _allow_for_edges_and_noise(self) -> None:
        self._noise_tones = (_NOISE_SIGMAS * self.noise + _ROUNDING) * np.exp(-self.tones[0])
        self._slack, self._allowed_noise = self._slack_in(np.s_[:, :]), self.noise
        self._colour_slack = self._colour_slack_of(self.tones)

    def _colour_slack_of(self, tones: Array) -> Array | None:
        """How far noise takes the colours of these tones, beyond what any picture is allowed. None in a clean one."""
        if self._colour_noise < _CLEAN_COLOURS:
            return None
        return (_NOISE_SIGMAS * self._colour_noise - _ROUNDING) / darkest(tones)

    def _slack_in(self, box: Box) -> Array:
        """How far the tones there may differ from one frame to another with nothing having stirred."""
        at_edges = self._settings.misalignment * edges(self.tones[:, *box])
        return np.asarray(at_edges + self._noise_tones[box] + self._settings.stir_step)


def _smooth(planes: Array, known: Array) -> Array:
    """The broad shape of each plane, from where it is known. It falls to nothing far from there."""
    height, width = known.shape

    def coarse(plane: Array) -> Array:
        size = width // _SEAM_PX, height // _SEAM_PX
        return cv2.GaussianBlur(cv2.resize(plane, size, interpolation=cv2.INTER_AREA), (5, 5), 0)

    weight = known.astype(np.float32)
    total = coarse(weight) + 0.02
    return np.stack([cv2.resize(coarse(plane * weight) / total, (width, height)) for plane in planes])
