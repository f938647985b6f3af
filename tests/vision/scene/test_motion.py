"""Whether the camera has lost the table, on pictures of the map's size."""

import cv2
import numpy as np
import pytest

from vision.scene.motion import CameraMotion
from vision.scene.settings import SceneSettings


@pytest.mark.parametrize(("moved_px", "lost"), [(0, False), (70, True)])
def test_a_sweep_that_takes_every_landmark_is_told_from_a_camera_that_has_moved(moved_px, lost):
    rng = np.random.default_rng(1)
    bare = cv2.blur(rng.normal(70, 12, (180, 320, 1)).repeat(3, 2), (25, 1)).astype(np.uint8)
    dealt, no_cover = bare.copy(), np.zeros(bare.shape[:2], bool)
    for x, y in [(30, 20), (150, 20), (250, 20), (30, 110), (150, 110), (250, 110)]:
        dealt[y : y + 48, x : x + 32] = rng.integers(0, 256, (12, 8, 1)).repeat(4, 0).repeat(4, 1)
    motion = CameraMotion(lambda: dealt, SceneSettings())
    motion.follow(dealt, no_cover)
    motion.follow(np.roll(bare, moved_px, 0), no_cover)
    assert motion.lost is lost


def test_the_noise_of_a_plain_cloth_gives_no_landmarks_to_lose():
    rng, no_cover = np.random.default_rng(1), np.zeros((180, 320), bool)
    first, later = (cv2.blur(rng.normal(40, 3, (180, 320, 1)).repeat(3, 2), (3, 3)).astype(np.uint8) for _ in "ab")
    motion = CameraMotion(lambda: first, SceneSettings(), noise=lambda: 1.0)
    for picture in (first, later):
        motion.follow(picture, no_cover)
    assert not motion.lost
