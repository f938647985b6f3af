"""A picture keeps its colours on the way from a file's packets to a painted clip."""

import av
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
def test_the_room_is_painted_in_the_tables_colour_and_the_frame_is_left_as_it_was(size):
    image = np.full((*size, 3), GREEN, np.uint8)
    image[:, 90:] = RED
    planes = Planes.of_image(0, image)
    assert np.abs(Blanker(LEFT_HALF, image)(planes).image.astype(int) - GREEN).max() <= 2
    assert planes.image[40, 120].tolist() == pytest.approx(RED, abs=2)
