"""Public photographs and typefaces, which teach the finder what real things look like. The model card credits them."""

import string
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tablesim.stills import paint
from tablesim.stills.paint import Bgr, Rng
from tablesim.types import Array

PACKAGES = (
    "fonts-urw-base35",
    "mate-backgrounds",
    "opencv-doc",
    "palapeli-data",
    "plasma-workspace-wallpapers",
    "tuxpaint-stamps-default",
)
"""Debian's names for the packages that hold them."""

_SHARE = Path("/usr/share")
_BACKDROPS = (
    "backgrounds/mate/nature/*.jpg",
    "wallpapers/*/contents/images/2560x1600.jpg",
)
_SAMPLES = (
    "aero1.jpg aloeL.jpg apple.jpg baboon.jpg board.jpg box_in_scene.png building.jpg butterfly.jpg fruits.jpg "
    "graf1.png home.jpg leuvenA.jpg orange.jpg rubberwhale1.png smarties.png stuff.jpg sudoku.png"
)
_SCENERY = (
    *(f"doc/opencv-doc/examples/data/{name}" for name in _SAMPLES.split()),
    "doc/opencv-doc/examples/text/scenetext0?.jpg",
    "doc/opencv-doc/examples/text/scenetext_segmented_word0?.jpg",
    "palapeli/collection/*.jpg",
)
_FONTS = "fonts/opentype/urw-base35/*.otf"
_SUBJECTS = ("animals", "food", "hobbies", "household", "plants", "space/planets", "town/houses", "vehicles")
_LETTERS = string.ascii_letters + string.digits + "OoQDeaBg08   "
_BACKDROP_PX, _CUTOUT_PX = 1024, 200
_SMALLEST_CUTOUT_PX = 110  # the jagged edge of a smaller one would give it away


@dataclass(frozen=True)
class Photos:
    """False when there are none."""

    backdrops: tuple[Array, ...] = ()
    cutouts: tuple[Array, ...] = ()  # BGRA
    sights: tuple[Array, ...] = ()
    fonts: tuple[Path, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.backdrops and self.cutouts and self.sights and self.fonts)

    def backdrop(self, rng: Rng, width: int, height: int) -> Array:
        """A part of a landscape or of a close-up of nature, often in false colours."""
        return _part(rng, paint.pick(rng, self.backdrops), width, height)

    def scenery(self, rng: Rng, width: int, height: int) -> Array:
        """A part of a photograph of buildings, signs, fruit or gadgets, which are full of shapes like a card's."""
        return _part(rng, paint.pick(rng, self.sights), width, height)

    def lettering(self, rng: Rng, width: int, height: int) -> Array:
        """Packaging, with words of all sizes in real type. A bold O is much like a round card."""
        image = Image.fromarray(paint.flat(width, height, paint.pick(rng, [paint.WHITE, paint.colour(rng)])))
        pen, top = ImageDraw.Draw(image), -rng.uniform(0, height / 10)
        while top < height:
            size_px, tones = height * paint.log_uniform(rng, 0.06, 0.5), [paint.WHITE, paint.BLACK, paint.colour(rng)]
            ink, ground = (tuple(map(int, tones[at])) for at in rng.permutation(3)[:2])
            if rng.random() < 0.4:
                pen.rectangle((0, top, width, height), ground)
            font = ImageFont.truetype(paint.pick(rng, self.fonts), size_px)
            words = "".join(rng.choice(list(_LETTERS), 2 + int(2 * width / size_px)))
            pen.text((-rng.uniform(0, size_px), top), words, ink, font, stroke_width=int(size_px * rng.random() / 40))
            top += size_px * rng.uniform(0.85, 1.4)
        return np.array(image)

    def write(self, rng: Rng, image: Array, corner: Array, size_px: float, tone: Bgr, letters: int) -> None:
        """As `paint.write`, in real type, from the top left corner."""
        page, font = Image.fromarray(image), ImageFont.truetype(paint.pick(rng, self.fonts), size_px)
        words = "".join(rng.choice(list(_LETTERS if letters > 1 else _LETTERS[26:62]), letters))
        ImageDraw.Draw(page).text(corner.tolist(), words, tuple(map(int, tone)), font)
        image[:] = np.asarray(page)

    def cutout(self, rng: Rng) -> Array:
        return paint.pick(rng, self.cutouts)


NO_PHOTOS = Photos()


@cache
def installed() -> Photos:
    stamps = sorted(path for subject in _SUBJECTS for path in (_SHARE / "tuxpaint/stamps" / subject).rglob("*.png"))
    cutouts = (_small(path, _CUTOUT_PX) for path in stamps if "cartoon" not in path.parts)
    return Photos(
        _photographs(_BACKDROPS),
        tuple(cutout for cutout in cutouts if max(cutout.shape) >= _SMALLEST_CUTOUT_PX),
        _photographs(_SCENERY),
        tuple(sorted(_SHARE.glob(_FONTS))),
    )


def _photographs(patterns: tuple[str, ...]) -> tuple[Array, ...]:
    paths = sorted(path for pattern in patterns for path in _SHARE.glob(pattern))
    return tuple(np.ascontiguousarray(_small(path, _BACKDROP_PX)[..., :3]) for path in paths)


def _part(rng: Rng, photo: Array, width: int, height: int) -> Array:
    side = int(min(photo.shape[:2]) * rng.uniform(0.2, 1))
    top, left = (rng.integers(length - side + 1) for length in photo.shape[:2])
    part = cv2.resize(photo[top : top + side, left : left + side], (width, height), interpolation=cv2.INTER_AREA)
    return np.ascontiguousarray(part[..., rng.permutation(3)]) if rng.random() < 0.5 else part


def _small(path: Path, side_px: int) -> Array:
    with Image.open(path) as photo:
        photo.thumbnail((side_px, side_px), reducing_gap=1)
        return cv2.cvtColor(np.asarray(photo.convert("RGBA")), cv2.COLOR_RGBA2BGRA)
