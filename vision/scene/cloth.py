"""A tablecloth or a mat that is dragged a little, with all that lies on it. No motion of the camera explains that."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.scene import masks
from vision.scene.masks import Region
from vision.scene.scene import Scene
from vision.scene.settings import SceneSettings
from vision.scene.slide import TILE_PX, Slide, tiles_of
from vision.scene.slide_fit import LEAST_MISFIT, SlideFit
from vision.scene.tones import detail_of, median
from vision.types import Array

# In tones: how much the light on a plain tile may change while it is taken to be uncovered.
_LIGHT_STEP = 0.05


@dataclass(frozen=True)
class _Trial:
    """When the cloth last seemed to slide, the tiles that showed it, and the slide from before it began to."""

    t: float
    witnesses: Array
    before: Slide | None


class Cloth:
    """`slide` is how far it has moved since the map was drawn. It is None until it has."""

    def __init__(self, shape: tuple[int, ...], settings: SceneSettings) -> None:
        self.slide: Slide | None = None
        self._settings = settings
        self._trial: _Trial | None = None
        self._unexplained = np.zeros([side // TILE_PX for side in shape], bool)

    def follow(self, t: float, brightness: Array, last: Scene) -> bool:
        """Whether the slide has changed. `brightness` is a frame's on the map, with the slide so far undone."""
        settings, tiles = self._settings, _Comparison(brightness, last, self._settings)
        trial = self._trial_at(t)
        # Just after a slide, whatever comes out from under the hand is put right too.
        fewest = settings.fewest_slid // 2 if trial else settings.fewest_slid
        self._unexplained &= tiles.amiss
        # A fit costs as much as the rest of a look, and most tiles that are amiss hold an arm or a new card.
        if (fresh := tiles.amiss & ~self._unexplained).sum() >= fewest and (fresh & tiles.kept()).sum() >= fewest:
            fit = SlideFit(brightness, last.background.tones[0], tiles.table)
            mended, spoilt = tiles.after(rough := fit.rough())
            wide = TILE_PX * max(cv2.boundingRect(mended.view(np.uint8))[2:]) >= settings.slid_spread * settings.map_px
            if mended.sum() - 2 * spoilt.sum() >= fewest and (wide or trial):
                self._trial = _Trial(t, mended, trial.before if trial else self.slide) if wide else trial
                return self._take(fit.fine(rough).after(self.slide))
            self._unexplained = tiles.amiss
        # An arm that lay there from the first frame begins by sliding too, but then it leaves.
        if trial and masks.share(tiles.lost(), trial.witnesses) > settings.lost_witnesses:
            self._trial = None
            return self._take(trial.before)
        return False

    def settled_px(self, t: float) -> float:
        """How far it has surely slid. A slide counts only when it can no longer prove to have been an arm."""
        slide = trial.before if (trial := self._trial_at(t)) else self.slide
        return slide.farthest_px if slide else 0.0

    def _trial_at(self, t: float) -> _Trial | None:
        return self._trial if self._trial and t - self._trial.t < self._settings.slide_trial_s else None

    def _take(self, slide: Slide | None) -> bool:
        self.slide, self._unexplained = slide, np.zeros_like(self._unexplained)
        return True


class _Comparison:
    """A frame against the remembered table, in tiles. Those of the `table` are `amiss` where the patterns differ."""

    def __init__(self, brightness: Array, last: Scene, settings: SceneSettings) -> None:
        self._now, self._before, self._settings = brightness, last.background.tones[0], settings
        self._detail, self._old_detail = detail_of(self._now), detail_of(self._before)
        self._misfit, self._pattern = _strength(self._detail - self._old_detail), _strength(self._old_detail)
        self._noise = LEAST_MISFIT + 2 * last.background.noise * np.exp(-self._middles(self._before))
        self.table = self._middles(last.inside)
        if last.area is not None:  # Behind it people sway, and no cloth lies.
            shape = self.table.shape
            self.table = self.table & masks.union([Region.inside(last.area / TILE_PX, shape)], shape)
        self.amiss = self.table & (self._misfit > self._noise + settings.misalignment * self._pattern)

    def kept(self) -> Array:
        """Those that are as bright and as patterned as they were, as a slide leaves them."""
        light, pattern = tiles_of(self._now - self._before), self._pattern
        covered = np.abs(light - median(light.ravel())) > 2 * pattern + _LIGHT_STEP
        as_patterned = np.abs(_strength(self._detail) - pattern) < self._settings.kept_pattern * pattern
        return np.asarray(as_patterned & ~masks.grown(covered, 1))

    def lost(self) -> Array:
        """Those in which little of the pattern shows."""
        return np.asarray(2 * self._misfit > self._pattern)

    def after(self, slide: Slide) -> tuple[Array, Array]:
        """Those that a further slide mends, and those that it spoils."""
        left = _strength(slide.undone(self._detail) - self._old_detail)
        return self.amiss & (2 * left < self._misfit), self.table & (left > 2 * self._misfit + self._noise)

    def _middles(self, plane: Array) -> Array:
        rows, columns = self._misfit.shape
        return np.asarray(plane[TILE_PX // 2 :: TILE_PX, TILE_PX // 2 :: TILE_PX][:rows, :columns])


def _strength(detail: Array) -> Array:
    return tiles_of(np.abs(detail))
