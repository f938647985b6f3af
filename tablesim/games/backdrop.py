"""What never moves: the bare table, and from its edge the room behind it."""

import cv2
import numpy as np

from tablesim.games.appearance import Appearance
from tablesim.games.camera import SimulatedCamera
from tablesim.games.layout import CENTRE, HEIGHT, WIDTH, Layout
from tablesim.games.projection import Projection
from tablesim.games.sprite import placed
from tablesim.games.track import TablePose
from tablesim.types import Array, Image

_TABLE_MARGIN = 130
"""From the part that is played on to the table's edge."""
_FURNISHINGS = 40


def bare_table(
    appearance: Appearance, camera: SimulatedCamera, layout: Layout, projection: Projection
) -> tuple[Image, Array | None]:
    """The picture, and the mask of the table in it; None where the table fills the picture."""
    size = camera.size
    if not camera.edge_deg:
        from_top = projection.table @ placed(TablePose(0, 0), WIDTH / size[0], HEIGHT / size[1])
        return cv2.warpPerspective(appearance.table_top(*size), from_top, size, borderMode=cv2.BORDER_REFLECT), None
    far_left, _, near_right, _ = layout.bounds(_TABLE_MARGIN)
    across, down = (near_right - far_left) / size
    from_top = projection.table @ placed(TablePose(*far_left), across, down)
    top = appearance.table_top(*size)
    mask = cv2.warpPerspective(np.full(top.shape[:2], 255, np.uint8), from_top, size, flags=cv2.INTER_NEAREST)
    table = cv2.warpPerspective(top, from_top, size, borderMode=cv2.BORDER_REPLICATE)
    return cv2.copyTo(table, mask, _room(size, appearance.seed)), mask


def lay_coaster(picture: Image, appearance: Appearance, layout: Layout, projection: Projection) -> None:
    if coaster := appearance.coaster:
        turns = appearance.seed + np.linspace(0, 2 * np.pi, coaster.sides, endpoint=False)
        rim = coaster.width * layout.diamond_radius * np.column_stack([np.cos(turns), np.sin(turns)])
        in_picture = cv2.perspectiveTransform(rim[None], projection.table @ placed(CENTRE)).round().astype(np.int32)
        cv2.fillPoly(picture, [in_picture], (appearance.light_on(CENTRE) * coaster.bgr).tolist(), cv2.LINE_AA)


def _room(size: tuple[int, int], seed: int) -> Image:
    """A floor with furniture, books and pictures, out of focus. Some are framed oblongs, as cards are."""
    rng = np.random.default_rng(seed)
    width, height = WIDTH // 2, HEIGHT // 2
    room: Image = np.full((height, width, 3), rng.uniform(70, 170) * rng.uniform(0.8, 1.1, 3), np.uint8)
    for index in range(_FURNISHINGS):
        largest = 170 if index < _FURNISHINGS // 3 else 40
        corner = rng.integers((-40, -40), (width, height // 2))
        box = [*corner.tolist(), *rng.integers(largest // 3, largest, 2).tolist()]
        cv2.rectangle(room, box, (rng.uniform(30, 200) * rng.uniform(0.6, 1.2, 3)).tolist(), cv2.FILLED)
        if index % 4 == 0:
            cv2.rectangle(room, box, (205, 210, 214), 2)
    return cv2.resize(cv2.blur(room, (3, 3)), size)
