"""Holds a hand-held video still.

The watcher gets over a bump, but it tells a card that has landed by its lying still, which in a shaking picture no card
ever does. So each frame is first warped onto the first one.
"""

from functools import partial

import cv2
import numpy as np

from vision.sources import Frame
from vision.types import Array, Image

_WORK_SIDE_PX = 640
_LANDMARKS = 200
# Fewer than this many that agree, or all in one corner, are more likely a hand or a swept card than the table.
_LEAST_AGREEING = 12
_LEAST_SPREAD = 0.15
# With fewer than this, the four more unknowns of a change of perspective would only add jitter.
_ENOUGH_FOR_PERSPECTIVE = 40
# Cards come and go, so the landmarks are chosen anew when only this share of them is still found.
_RENEW_AT_SHARE = 0.7
# A picture that is off by less is left alone: warping would only blur it.
_STEADY_PX = 0.3
# Some motion always fits a few more landmarks than none does. It is believed only if it fits twice as many.
_UNMOVED_SHARE = 0.5


class Stabiliser:
    """Show it a video's frames in order. A frame that it has seen before is warped just as it was then."""

    def __init__(self) -> None:
        self._poses: dict[float, Array | None] = {}
        self._pose: Array = np.eye(3)  # From the small picture now to the small first picture.
        self._reference: Array | None = None
        self._landmarks: Array = np.zeros((0, 2), np.float32)

    def stabilise(self, frame: Frame) -> Frame:
        if frame.t not in self._poses:
            self._poses[frame.t] = self._follow(frame.image)
        pose = self._poses[frame.t]
        return frame if pose is None else Frame(frame.t, partial(_warped, frame.image, pose))

    def _follow(self, image: Image) -> Array | None:
        scale = min(1.0, _WORK_SIDE_PX / max(image.shape))
        grey = cv2.resize(
            cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA
        )
        agreeing = 0 if self._reference is None else self._adjust(self._reference, _warped(grey, self._pose))
        if agreeing <= _RENEW_AT_SHARE * len(self._landmarks):
            self._choose_landmarks(grey)
        height, width = grey.shape
        corners = np.array([[[0, 0], [width, 0], [width, height], [0, height]]], np.float32)
        if np.abs(cv2.perspectiveTransform(corners, self._pose) - corners).max() < _STEADY_PX:
            return None
        shrink = np.diag([scale, scale, 1])
        return np.asarray(np.linalg.inv(shrink) @ self._pose @ shrink)

    def _choose_landmarks(self, grey: Array) -> None:
        self._reference = _warped(grey, self._pose)
        # Beyond the frame's edge the warp only smears.
        inside = cv2.erode(cv2.warpPerspective(np.ones_like(grey), self._pose, grey.shape[::-1]), np.ones((25, 25)))
        corners = cv2.goodFeaturesToTrack(self._reference, _LANDMARKS, 0.005, 12, mask=inside)
        self._landmarks = np.zeros((0, 2), np.float32) if corners is None else corners.reshape(-1, 2)

    def _adjust(self, reference: Array, nearly: Array) -> int:
        """Mend the pose by what is left of the motion. Returns how many landmarks agree on that."""
        if len(self._landmarks) < _LEAST_AGREEING:
            return 0
        seen, found, _ = cv2.calcOpticalFlowPyrLK(reference, nearly, self._landmarks, self._landmarks.copy())
        then, now = self._landmarks[found.ravel() > 0], seen[found.ravel() > 0]
        if len(then) < _LEAST_AGREEING:
            return 0
        if len(then) >= _ENOUGH_FOR_PERSPECTIVE:
            motion, agree = cv2.findHomography(now, then, cv2.RANSAC, 0.5)
        else:
            rigid, agree = cv2.estimateAffinePartial2D(now, then, ransacReprojThreshold=0.5)
            motion = None if rigid is None else np.vstack([rigid, (0, 0, 1)])
        agreed = then[agree.ravel() > 0] if motion is not None else then[:0]
        unmoved = int(np.sum(np.linalg.norm(now - then, axis=1) < _STEADY_PX))
        if unmoved >= _UNMOVED_SHARE * len(agreed):
            return unmoved
        if len(agreed) < _LEAST_AGREEING or np.ptp(agreed, axis=0).prod() < _LEAST_SPREAD * reference.size:
            return 0
        self._pose = motion @ self._pose
        return len(agreed)


def _warped(image: Image, pose: Array) -> Image:
    return cv2.warpPerspective(image, pose, image.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
