"""Finds where the map lies in the picture after the camera, or the table, was bumped."""

import cv2
import numpy as np

from vision.types import Array
from vision.watch.shot import Shot
from vision.watch.tones import steepness, to_tones

LANDMARKS = 120
# A landmark that changed by this share of its own steepness has moved by about that share of a pixel.
SHIFTED_PX = 0.6
# Arms and a sweep disturb fewer of the landmarks than this; a bump disturbs most.
SUSPECT_SHARE = 0.35
# Cards sliding together also fit some motion, but only the camera's mends this much of the whole picture.
MENDS_SHARE = 0.3
REFRESH_S = 1.5


class Landmarks:
    """Corners spread over the scene, watched for all moving at once."""

    def __init__(self) -> None:
        self._chosen_t = -np.inf

    def disturbed(self, t: float, tones: Array, scene: Array) -> bool:
        """Whether so many landmarks have changed that the camera may have moved."""
        if t - self._chosen_t > REFRESH_S:
            self._choose(scene, t)
        return len(self._points) >= 4 and self._shifted(tones.reshape(-1, 3)[self._flat, 0], scene) > SUSPECT_SHARE

    def find_pose(self, shot: Shot, scene: Array, gain: Array) -> Array:
        """The shot's own pose, or a better one if the camera has indeed moved."""
        best, least = shot.pose, (1 - MENDS_SHARE) * self._misfit(shot, shot.pose, scene, gain)
        for pose in self._candidates(shot, scene):
            if (misfit := self._misfit(shot, pose, scene, gain)) < least:
                best, least = pose, 0.8 * misfit
        return best

    def _choose(self, scene: Array, t: float) -> None:
        self._chosen_t = t
        corners = cv2.goodFeaturesToTrack(scene[..., 0].copy(), LANDMARKS, 0.0005, 12)
        self._points = np.zeros((0, 2), np.float32) if corners is None else corners[:, 0]
        # Round each corner, the steepest pixels are the ones that show a shift.
        steep = steepness(scene)
        around = self._points[:, None].astype(int) + np.mgrid[-2:3, -2:3].reshape(2, -1).T
        around = np.clip(around, 0, np.array(steep.shape[::-1]) - 1)
        self._around = around.astype(np.float32)
        self._flat = around[..., 1] * steep.shape[1] + around[..., 0]
        self._steep = steep.ravel()[self._flat].mean(axis=1)

    def _misfit(self, shot: Shot, pose: Array, scene: Array, gain: Array) -> float:
        places = cv2.perspectiveTransform(self._around, pose)
        seen = cv2.remap(shot.small, places[..., 0], places[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        return self._shifted(to_tones(seen, gain.reshape(-1, 3)[self._flat])[..., 0], scene)

    def _shifted(self, lightness: Array, scene: Array) -> float:
        """The share of the landmarks that do not have this lightness round them. Faint ones count for less."""
        shifted = (lightness - scene.reshape(-1, 3)[self._flat, 0]).std(axis=1) > SHIFTED_PX * self._steep + 0.5
        weights = np.minimum(self._steep, 4) + 1e-3
        return float(weights[shifted].sum() / weights.sum())

    def _candidates(self, shot: Shot, scene: Array) -> list[Array]:
        """Poses that carry the landmarks to where they are seen now, the simplest first."""
        then, now = scene[..., 0], to_tones(shot.small)[..., 0]
        then, now = (cv2.convertScaleAbs(grey, alpha=2, beta=128 - 2 * float(grey.mean())) for grey in (then, now))
        start = cv2.perspectiveTransform(self._points[None], shot.pose)[0]
        seen, found, _ = cv2.calcOpticalFlowPyrLK(
            then, now, self._points, start, winSize=(15, 15), maxLevel=3, flags=cv2.OPTFLOW_USE_INITIAL_FLOW
        )
        points, seen = self._points[found[:, 0] > 0], seen[found[:, 0] > 0]
        poses = []
        if len(points) >= 4:
            rigid, _ = cv2.estimateAffinePartial2D(points, seen, ransacReprojThreshold=0.7)
            poses.append(None if rigid is None else np.vstack([rigid, (0, 0, 1)]))
        if len(points) >= 16:
            poses.append(cv2.findHomography(points, seen, cv2.RANSAC, 0.7, maxIters=200)[0])
        return [pose for pose in poses if pose is not None and 0.7 < np.linalg.det(pose) < 1.4]
