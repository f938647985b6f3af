"""A picture keeps its colours on the way from a file's packets to a painted clip."""

import av
import cv2
import numpy as np
import pytest
from av.video.reformatter import Colorspace, VideoReformatter

from redhanded.evidence.blanking import Blanker
from redhanded.evidence.planes import Planes

RED, GREEN = (40, 50, 200), (60, 160, 40)
LEFT_HALF = ((0.0, 0.0), (0.5, 0.0), (0.5, 1.0), (0.0, 1.0))


@pytest.mark.parametrize("matrix", [Colorspace.ITU601, Colorspace.ITU709])
def test_a_video_in_either_colour_matrix_gives_the_same_colours(matrix):
    filmed = av.VideoFrame.from_ndarray(np.full((32, 48, 3), RED, np.uint8), "bgr24")
    picture = filmed.reformat(format="yuv420p", dst_colorspace=matrix)
    picture.colorspace = 1 if matrix is Colorspace.ITU709 else 6
    assert Planes.of_video(0, picture, VideoReformatter()).image[16, 24].tolist() == pytest.approx(RED, abs=7)


@pytest.mark.parametrize("size", [(96, 160), (91, 161)], ids=["even", "odd"])
def test_the_room_is_painted_in_the_tables_colour(size):
    image = np.full((*size, 3), GREEN, np.uint8)
    image[:, 90:] = RED
    planes = Planes.of_image(0, image)
    assert np.abs(Blanker.hiding(LEFT_HALF, image)(planes).image.astype(int) - GREEN).max() <= 2


@pytest.mark.parametrize("seed", range(8))
def test_exactly_what_is_outside_the_area_is_painted_wherever_that_lies(seed):
    area = np.random.default_rng(seed).uniform(-0.2, 1.2, (5, 2)) if seed else [(0.3, 0.3), (0.7, 0.3), (0.5, 0.7)]
    inside = cv2.fillPoly(np.zeros((96, 160), np.uint8), [np.rint(np.multiply(area, (160, 96))).astype(np.int32)], 1)
    blank = Blanker.hiding(list(area), np.full((96, 160, 3), GREEN, np.uint8))
    brightness, blue, red = blank(Planes(0, np.zeros((144, 160), np.uint8))).each
    assert np.array_equal(brightness == 0, inside)
    assert np.array_equal(blue == 0, inside[::2, ::2]) and np.array_equal(red == 0, inside[::2, ::2])


def test_painting_a_decoded_picture_leaves_it_as_it_was_for_the_frames_that_refer_to_it():
    picture = av.VideoFrame.from_ndarray(np.full((32, 48, 3), RED, np.uint8), "bgr24").reformat(format="yuv420p")
    before = picture.to_ndarray().copy()
    Blanker.hiding(LEFT_HALF, np.full((32, 48, 3), GREEN, np.uint8))(Planes.of_video(0, picture, VideoReformatter()))
    assert np.array_equal(picture.to_ndarray(), before)
