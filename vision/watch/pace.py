"""Which frames are looked at. Most can be passed over, since the last few are kept in case they turn out to matter."""

import math

import cv2
import numpy as np

from vision.grab.diamond import DiamondReport
from vision.observations import DiamondState
from vision.perspective import carried
from vision.scene import Scene, masks
from vision.scene.change import change_between
from vision.scene.steadied import UNMOVED, SteadiedFrame
from vision.scene.tones import tones_of
from vision.sources.frame import Frame
from vision.types import Array, Image
from vision.watch.settings import PaceSettings

# Pixels of the map: the table that the cover network needs round a change, and the specks that noise makes.
_CONTEXT_PX, _SPECK_PX2 = 4, 3


class Pace:
    """Tell it of every look. If it is `thorough`, no frame is passed over."""

    def __init__(self, settings: PaceSettings, *, thorough: bool) -> None:
        self._settings, self._thorough = settings, thorough
        self._looked: SteadiedFrame | None = None
        self._passed: list[Frame] = []
        self._step_s, self._swinging, self._noisy = 0.0, False, False
        self._clear_t: float | None = None
        """Since when nothing has been over the table, and the camera has stood still."""
        self._pose = UNMOVED
        self._guarded: tuple[Array, float] | None = None
        """Round the diamond, unless that is away: a middle and a radius in the small picture."""

    def hurry(self) -> None:
        """The next frame is looked at."""
        self._step_s, self._clear_t = 0.0, None

    def forget(self) -> None:
        self._looked = None

    def since_s(self, frame: Frame) -> float:
        """From the last look."""
        return frame.t - self._looked.source.t if self._looked else math.inf

    def passes_over(self, frame: Frame, frame_s: float) -> bool:
        """Whether the next look is not due yet, and the next frame will not be too late for it either."""
        since_s = self.since_s(frame)
        if since_s >= self._step_s or since_s + frame_s >= self._step_s + self._settings.overdue_s:
            return False
        if self._guarded and since_s > 0:
            self._passed.append(frame)
        return True

    def finds_quiet(self, frame: Frame) -> bool:
        """Whether nothing was over the table at the last look, and nothing has changed since."""
        if not self._looked or self._clear_t is None:
            return False
        looked, (shortest_s, longest_s) = self._looked.source, self._settings.quiet_step_s
        if self.since_s(frame) > min(max(shortest_s, looked.t - self._clear_t), longest_s):
            return False
        now, before = (_grey(each.glance) if self._noisy else each.glance for each in (frame, looked))
        if frame.size_px != looked.size_px or not self._are_alike(now, before):
            return False
        self._step_s, self._passed = self.since_s(frame) + max(self._settings.step_s), []
        return True

    def missed_before(self, frame: SteadiedFrame) -> list[Frame]:
        """Those that were passed over since the last look, if something has come to the diamond meanwhile."""
        passed, self._passed = self._passed, []
        if not (passed and self._guarded and self._looked and self._looked.size_px == frame.size_px):
            return []
        return passed if self._differ_within(frame.small, self._looked.small, *self._guarded) else []

    def is_a_repeat(self, frame: SteadiedFrame) -> bool:
        """No arm stops dead in full swing: the camera has sent a frame again, and a card may be in mid-air."""
        if not self._looked or not self._swinging or self.since_s(frame.source) > self._settings.longest_stall_s:
            return False
        return np.array_equal(frame.small, self._looked.small)

    def note_look(self, frame: SteadiedFrame) -> None:
        self._looked = frame

    def follow(self, scene: Scene, diamond: DiamondReport) -> None:
        """Take in what a look has shown."""
        settings, spot = self._settings, diamond.spot
        moving_px2 = int(np.count_nonzero(scene.background.moved_t > scene.t - settings.swing_s))
        self._swinging = moving_px2 > scene.plane.card_px2(spot.centre) and any(arm.large for arm in diamond.arms)
        self._noisy = scene.background.colours_are_noisy
        every_frame, away = self._thorough or diamond.urgent, diamond.state is DiamondState.AWAY
        moved, self._pose = scene.frame.pose is not self._pose, scene.frame.pose
        if scene.things or every_frame or moved:
            self._clear_t = None
        elif self._clear_t is None or scene.first:
            self._clear_t = scene.t
        # What lies at its place and is no arm may be the diamond, put back.
        sweeping = away and not any(arm.reach < settings.guarded and not arm.large for arm in diamond.arms)
        above_s, edge_s = settings.sweep_step_s if sweeping else settings.step_s
        self._step_s = 0.0 if every_frame else above_s if scene.plane.overhead else edge_s
        radius_px = spot.radius_px + settings.guarded * scene.plane.card_px(spot.centre)
        self._guarded = None if away else (carried(spot.centre, scene.frame.pose)[0], radius_px)

    def _differ_within(self, now: Image, before: Image, middle: Array, radius_px: float) -> bool:
        """By more than light and noise."""
        x, y = np.rint(middle).astype(int).tolist()
        box = masks.padded((slice(y, y + 1), slice(x, x + 1)), int(radius_px) + _CONTEXT_PX, now.shape)
        if self._are_alike(now[box], before[box]):
            return False
        rows, columns = np.nonzero(change_between(tones_of(now[box]), tones_of(before[box])).changed > 0)
        within = np.hypot(rows + box[0].start - y, columns + box[1].start - x) < radius_px
        return int(np.count_nonzero(within)) > _SPECK_PX2

    def _are_alike(self, now: Image, before: Image) -> bool:
        return now.shape == before.shape and cv2.norm(now, before, cv2.NORM_INF) < self._settings.stir_levels


def _grey(glance: Image) -> Image:
    return cv2.cvtColor(glance, cv2.COLOR_BGR2GRAY) if glance.ndim == 3 else glance
