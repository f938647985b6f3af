"""What keeps the camera from refereeing, told once it lasts and taken back once it is over."""

import math
from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from vision.cards.legibility import Exposure
from vision.grab.diamond import DiamondReport
from vision.observations import Advice, CardState, DiamondState
from vision.scene import Scene, masks
from vision.scene.steadied import CLOSE_UP_ZOOM, SteadiedFrame
from vision.scene.strays import Stray
from vision.scene.tones import burnt_share
from vision.tracking.track import Track
from vision.types import Array
from vision.watch.settings import AdviceSettings

# Of the map: about a tenth of a card, so that one pile's white border is enough.
_BRIGHTEST_SHARE = 0.0005
# Grey levels. A weaker edge may be the soft pattern of a table in perfect focus.
_CLEAR_EDGE = 50
# In pixels of a close-up. The sharpest edge measures about two, so this much can be told from it.
_MEASURABLE_PX = 3.6


class Adviser:
    """`advice` holds what has lasted."""

    def __init__(self, settings: AdviceSettings) -> None:
        self.advice: tuple[Advice, ...] = ()
        self._settings = settings
        self._judged_t = self._lifted_t = -math.inf
        self._seeing = False
        self._changing_t: dict[Advice, float] = {}
        self._landed: deque[Track] = deque(maxlen=settings.recent_cards)
        self._glared_t, self._glared = -math.inf, list[Array]()
        """When cards were last seen under glare, and their middles on the map."""

    @property
    def illegible(self) -> bool:
        """Dark and grainy at once. Every speck would be searched for a card, and none could be read."""
        return Advice.TOO_DARK in self.advice and Advice.GRAINY in self.advice

    def see(
        self, scene: Scene, diamond: DiamondReport, tracks: Sequence[Track], strays: Sequence[Stray], frame_s: float
    ) -> tuple[Advice, ...]:
        self._lifted_t, self._seeing = scene.t if diamond.lift else self._lifted_t, True
        if self._due(scene.t):
            self._debounce(
                scene.t,
                self._picture_faults(scene.frame, scene)
                | self._view_faults(scene, diamond, frame_s)
                | self._table_faults(diamond, tracks)
                | {Advice.GLARE: self._glares(scene, tracks, strays)},
            )
        return self.advice

    def see_nothing(self, t: float, frame: SteadiedFrame) -> tuple[Advice, ...]:
        """The frame does not show the table, so only its light can be judged. The first such is judged at once."""
        if self._due(t) or self._seeing:
            self._judged_t, self._seeing = t, False
            self._debounce(t, self._picture_faults(frame, None))
        return self.advice

    def _due(self, t: float) -> bool:
        if 0 <= t - self._judged_t < self._settings.every_s[bool(self._changing_t)]:
            return False
        self._judged_t = t
        return True

    def _debounce(self, t: float, faults: dict[Advice, bool]) -> None:
        told = set(self.advice)
        for fault, holds in faults.items():
            if holds == (fault in told):
                self._changing_t.pop(fault, None)
            elif abs(t - self._changing_t.setdefault(fault, t)) >= self._settings.lasting_s:
                told ^= {fault}
                del self._changing_t[fault]
        self.advice = tuple(fault for fault in Advice if fault in told)

    def _picture_faults(self, frame: SteadiedFrame, scene: Scene | None) -> dict[Advice, bool]:
        settings = self._settings
        brightest = np.maximum.reduce(cv2.split(frame.small))
        levels = np.cumsum(cv2.calcHist([brightest], [0], None, [256], [0, 256])) / brightest.size
        white = int(np.searchsorted(levels, 1 - _BRIGHTEST_SHARE))
        burnt = burnt_share(frame.small)
        faults = {Advice.TOO_DARK: white < settings.dimmest_white, Advice.TOO_BRIGHT: burnt > settings.burnt_share}
        if scene:
            noise = scene.background.noise * math.exp(scene.light[0, ::16, ::16].mean())
            card_px = scene.plane.card_px(np.array(scene.shape[::-1]) / 2) * CLOSE_UP_ZOOM
            faults[Advice.GRAINY] = noise > settings.grain * max(white, 1)
            faults[Advice.BLURRED] = _edge_width_px(frame) > max(_MEASURABLE_PX, settings.widest_edge * card_px)
        return faults

    def _view_faults(self, scene: Scene, diamond: DiamondReport, frame_s: float) -> dict[Advice, bool]:
        settings, plane, middle = self._settings, scene.plane, diamond.spot.centre
        return {
            Advice.TOO_FAR: plane.measured and plane.card_px(middle) * scene.frame.scale < settings.narrowest_card_px,
            Advice.TOO_FLAT: plane.slant_deg(middle) > settings.flattest_deg,
            Advice.FEW_FRAMES: frame_s > settings.longest_frame_s,
        }

    def _table_faults(self, diamond: DiamondReport, tracks: Sequence[Track]) -> dict[Advice, bool]:
        latest_t = self._landed[-1].landed.end_t if self._landed else -math.inf
        new = [track for track in tracks if track.landed.start_t < track.landed.end_t > latest_t]
        self._landed.extend(sorted(new, key=lambda track: track.landed.end_t))
        strangers = sum(None in track.plausible for track in self._landed)
        playing_on = any(
            track.id and track.landed.start_t > self._lifted_t + self._settings.sweep_s for track in tracks
        )
        return {
            # One stranger may be a phone or a card under glare.
            Advice.WRONG_DECK: strangers >= 2 and 3 * strangers >= 2 * len(self._landed),
            Advice.NO_DIAMOND: diamond.state is DiamondState.UNKNOWN
            or (diamond.state is DiamondState.AWAY and playing_on),
        }

    def _glares(self, scene: Scene, tracks: Sequence[Track], strays: Sequence[Stray]) -> bool:
        landed = [each for each in tracks if each.state is CardState.LYING and each.landed.start_t < each.landed.end_t]
        unread = [track.sighting.centre for track in landed if None in track.plausible]
        unread += [stray.centre for stray in strays if stray.likely and not stray.cut_off]
        if glared := [place for place in unread if _exposure_at(scene, place).glaring]:
            self._glared_t, self._glared = scene.t, glared
            return True
        read = [track.sighting.centre for track in landed if track.face_up and track.certain]
        self._glared = [
            place for place in self._glared if all(2 * math.dist(place, at) > scene.plane.card_px(place) for at in read)
        ]
        return Advice.GLARE in self.advice and bool(self._glared) and scene.t - self._glared_t < self._settings.glare_s


def _exposure_at(scene: Scene, place: Array) -> Exposure:
    side_px = max(8, round(scene.plane.card_px(place)))
    return Exposure.of(cv2.getRectSubPix(scene.frame.on_map(), (side_px, side_px), place.tolist()))


def _edge_width_px(frame: SteadiedFrame) -> float:
    """How wide the sharpest of the picture's strong edges are, as their height over their slope. 0 if it has none."""
    grey = cv2.cvtColor(frame.fine, cv2.COLOR_BGR2GRAY)
    height, rise = masks.local_range(grey, 4), masks.local_range(grey, 1)
    strong = height >= max(_CLEAR_EDGE, int(height.max()) // 2)
    return float(2 / np.quantile((rise[strong] + 1.0) / height[strong], 0.9)) if strong.any() else 0.0
