"""The one estimator of the camera's motion: sway, a bump, or a hand that holds it."""

from collections.abc import Callable

import cv2
import numpy as np

from vision.perspective import carried
from vision.scene.settings import SceneSettings
from vision.scene.slide import Slide
from vision.scene.steadied import UNMOVED, laid_on_map
from vision.scene.tones import BLACK, median
from vision.types import Array, Image

_LOG_GREY = np.rint(90 * np.log1p(np.arange(256) / BLACK)).astype(np.uint8)
_WINDOW_PX = 11
# Landmarks are chosen at most once in so many frames: about as often as cards are turned.
_KEY_FRAMES = 15
# Of the smaller eigenvalue, in OpenCV's units. A fainter corner is noise, and is not found again.
_FAINTEST_CORNER = 1e-4
# In tones. Noise beyond this makes stronger corners, by its square.
_LEAST_NOISE = 0.007
# A small motion also fits most landmarks that seem unmoved. One that fits clearly fewer is of something else.
_UNMOVED_SHARE = 0.8
# One landmark in this many may seem to stay by mistake, as on a straight grain.
_LEFT_BEHIND = 4
# The levels of detail that a cloth's grain spans. An arm fills too little of the picture to cut its misfit to this.
_GRAIN, _BETTER = 12, 0.8
# The correlation of two pictures' detail. Other views have next to none, or less than this on a checked cloth.
_SAME_VIEW = 0.5
_AROUND = np.mgrid[-2:3, -2:3].reshape(2, -1).T
# Perspective has four more unknowns, and is believed only if that many landmarks, and clearly more, agree on it.
_FEWEST_FOR_PERSPECTIVE, _PERSPECTIVE_GAIN = 16, 1.2


class CameraMotion:
    """Follows corners of the scene from the remembered table to each new picture.

    `pose` takes pixels of the first picture to those of the latest. It stays as it was while `lost`.
    """

    def __init__(
        self, table: Callable[[], Image], settings: SceneSettings, noise: Callable[[], float] = lambda: 0.0
    ) -> None:
        """`table` gives the table as it now is, with nothing over it and in the first picture's pixels.

        `noise` gives that of the pictures, in grey levels.
        """
        self.pose: Array = UNMOVED
        self.lost = self._found_again = self._stale = False
        self._slide: Slide | None = None
        self._points: Array = np.zeros((0, 2), np.float32)
        self._table, self._noise, self._settings = table, noise, settings
        self._choose_landmarks()
        self._note_patches(self._key)

    def follow(self, image: Image, cover: Array, slide: Slide | None = None) -> Array:
        """`cover` is where, in the first picture's pixels, things move by themselves. The `slide` is the cloth's."""
        detail, self._slide = _detail(image), slide
        self._key_age += 1
        if self._undisturbed(detail, cover):
            self._found_again = True
            return self.pose
        if self._stale and self._key_age >= _KEY_FRAMES:
            self._choose_landmarks()
        found = self._find(detail, cover)
        if not found and self._key_age and not self.lost:
            self._choose_landmarks()  # They may all have been on cards that have been swept up.
            found = self._find(detail, cover)
        # Landmarks that have never been found again are the grain of a dark picture, and prove nothing.
        self.lost = not found and self._found_again and not self._stands(detail)
        self._note_patches(detail)
        return self.pose

    def _find(self, detail: Image, cover: Array) -> bool:
        """Mend the pose. False if there are plenty of landmarks, and next to none is in the picture."""
        settings = self._settings
        free = self._points[self.lost | self._uncovered(cover)]
        # On a bare cloth, the few things that show the camera's motion seem to be cover until it has been followed.
        agreeing = self._adjust(detail, free if len(free) >= 2 * settings.fewest_landmarks else self._points)
        self._found_again |= 2 * agreeing > len(free)
        self._stale = agreeing <= settings.renew_share * max(len(free), settings.landmarks / 2)
        return len(free) < 2 * settings.fewest_landmarks or agreeing >= settings.lost_share * len(free)

    def _stands(self, detail: Image) -> bool:
        """On a bare table nearly all landmarks can be swept up at once. The piles and the grain are still there."""
        return _coincide(self._steadied(detail, self.pose), self._key)

    def _choose_landmarks(self) -> None:
        """From the table and not from a frame, so that errors do not add up and no arm is among them."""
        table = self._table()
        self._key, self._key_age, self._stale = _detail(table), 0, False
        noise = self._noise() / (BLACK + float(median(table[::8, ::8, 1].ravel())))
        faintest = _FAINTEST_CORNER * max(1, noise / _LEAST_NOISE) ** 2
        usable = _inland(self._key.shape, self.pose).view(np.uint8)
        for apart_px in (_WINDOW_PX * 2 // 3, _WINDOW_PX // 3):  # closer together where there is little to follow
            found, strengths = cv2.goodFeaturesToTrackWithQuality(
                self._key, self._settings.landmarks, 0.005, apart_px, usable, blockSize=5
            )
            self._points = self._points[:0] if found is None else found[strengths.ravel() > faintest, 0]
            if len(self._points) >= _FEWEST_FOR_PERSPECTIVE:
                return

    def _note_patches(self, detail: Image) -> None:
        places = carried(self._points, self.pose) if len(self._points) else self._points
        around = np.clip(np.rint(places).astype(int)[:, None] + _AROUND, 0, np.array(detail.shape[::-1]) - 1)
        self._flat = around[..., 1] * detail.shape[1] + around[..., 0]
        self._patches = detail.ravel()[self._flat].astype(np.float32)
        # What a shift of a fifth of a pixel does to each patch, and one grey level of noise.
        self._allowed = 0.15 * self._patches.std(1) + 1

    def _uncovered(self, cover: Array) -> Array:
        columns, rows = self._points.T.astype(int)
        return np.asarray(~cover[rows, columns])

    def _undisturbed(self, detail: Image, cover: Array) -> bool:
        """A camera that moves changes every patch. This spares the optical flow while most are as they were."""
        changed = np.abs(detail.ravel()[self._flat] - self._patches).mean(1) > self._allowed
        free = changed[self._uncovered(cover)]
        changed = free if len(free) >= 2 * self._settings.fewest_landmarks else changed
        return not self.lost and 3 * int(changed.sum()) < len(changed)

    def _adjust(self, detail: Image, points: Array) -> int:
        """Mend the pose by what is left of the motion. Returns how many landmarks agree with the result."""
        settings = self._settings
        if len(points) < settings.fewest_landmarks:
            return len(points)
        steadied = self._steadied(detail, self.pose)
        seen, found, _ = cv2.calcOpticalFlowPyrLK(
            self._key, steadied, points, points.copy(), winSize=(_WINDOW_PX, _WINDOW_PX), maxLevel=2
        )
        before, now = points[found.ravel() > 0], seen[found.ravel() > 0]
        moved_px = np.linalg.norm(now - before, axis=1)
        stayed = moved_px < settings.landmark_error_px
        unmoved = int(np.count_nonzero(stayed))
        still = 2 * int(np.count_nonzero(moved_px <= settings.still_px)) > len(before)
        if not still:
            motion, agreed = self._fitted(before, now)
            if len(agreed) < _UNMOVED_SHARE * unmoved or not self._span_the_picture(agreed):
                return unmoved
            still = self._is_still(motion, agreed)
        if still:
            # The room behind a knocked table may have the most landmarks.
            motion, agreed = self._rigid(before[~stayed], now[~stayed])
            if not self._span_the_picture(agreed):
                return unmoved
        # A camera would move them all. So this is an arm of the first frame, or a knocked table in a still room.
        left_behind = np.linalg.norm(carried(before, motion) - before, axis=1) > 4 * settings.landmark_error_px
        disputed = still or _LEFT_BEHIND * np.count_nonzero(left_behind & stayed) > len(agreed)
        # Shadows drag landmarks along, so the whole picture has the last word.
        misfit = self._misfit(self._steadied(detail, self.pose @ motion))
        if misfit > (_BETTER if disputed else 1) * self._misfit(steadied):
            return unmoved
        self.pose = self.pose @ motion
        return len(agreed)

    def _fitted(self, before: Array, now: Array) -> tuple[Array, Array]:
        """The motion that most landmarks agree on, and those landmarks."""
        (motion, agreed), error_px = self._rigid(before, now), self._settings.landmark_error_px
        if self._span_the_picture(agreed) and self._is_still(motion, agreed):
            return motion, agreed  # No camera changes the perspective alone.
        # Landmarks along one line say nothing of the perspective across it.
        broad = len(before) and min(cv2.minAreaRect(before)[1]) > self._settings.landmark_spread * self._settings.map_px
        if broad and len(before) >= max(_FEWEST_FOR_PERSPECTIVE, _PERSPECTIVE_GAIN * len(agreed)):
            turned, agree = cv2.findHomography(before, now, cv2.RANSAC, error_px, maxIters=50)
            if turned is not None and agree.sum() >= max(_FEWEST_FOR_PERSPECTIVE, _PERSPECTIVE_GAIN * len(agreed)):
                motion, agreed = turned, before[agree.ravel() > 0]
        # No camera comes a fifth nearer between two frames.
        return (motion, agreed) if 0.7 < np.linalg.det(motion) < 1.4 else (UNMOVED, before[:0])

    def _rigid(self, before: Array, now: Array) -> tuple[Array, Array]:
        """As `_fitted`, with no change of perspective."""
        if len(before) < self._settings.fewest_landmarks:
            return UNMOVED, before[:0]
        error_px = self._settings.landmark_error_px
        rigid, agree = cv2.estimateAffinePartial2D(before, now, ransacReprojThreshold=error_px, maxIters=200)
        return (UNMOVED, before[:0]) if rigid is None else (np.vstack([rigid, (0, 0, 1)]), before[agree.ravel() > 0])

    def _is_still(self, motion: Array, landmarks: Array) -> bool:
        moved_px = np.linalg.norm(carried(landmarks, motion) - landmarks, axis=1)
        return bool(np.median(moved_px) <= self._settings.still_px)

    def _span_the_picture(self, landmarks: Array) -> bool:
        """Fewer, or closer together, may all be on one arm or one sliding card."""
        settings = self._settings
        enough = len(landmarks) >= settings.fewest_landmarks
        return enough and bool(np.ptp(landmarks, axis=0).max() >= settings.landmark_spread * settings.map_px)

    def _misfit(self, steadied: Image) -> float:
        """How unlike the table a picture is. An arm counts for no more than a grain that is out of place."""
        return float(cv2.mean(cv2.min(cv2.absdiff(steadied, self._key), _GRAIN))[0])

    def _steadied(self, detail: Image, pose: Array) -> Image:
        return laid_on_map(detail, pose, self._slide)


def have_one_view(image: Image, other: Image) -> bool:
    """Whether the camera stood alike for two pictures, in whatever light."""
    return _coincide(_detail(image), _detail(other))


def _coincide(detail: Image, other: Image) -> bool:
    one, two = (each.clip(128 - _GRAIN, 128 + _GRAIN) for each in (detail, other))
    return bool(cv2.matchTemplate(one, two, cv2.TM_CCOEFF_NORMED).item() > _SAME_VIEW)


def _detail(image: Image) -> Image:
    """What is left of a picture without its lighting."""
    grey = cv2.LUT(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), _LOG_GREY)
    return cv2.addWeighted(grey, 2, cv2.blur(grey, (9, 9)), -2, 128)


def _inland(shape: tuple[int, ...], pose: Array) -> Array:
    """Where a landmark's whole window is in the picture."""
    inner = np.pad(np.ones((shape[0] - _WINDOW_PX + 1, shape[1] - _WINDOW_PX + 1), np.uint8), _WINDOW_PX // 2)
    return cv2.warpPerspective(inner, pose, shape[::-1], flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP).view(bool)
