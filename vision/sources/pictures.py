"""The one picture loader: whatever a phone, scanner or editor saved becomes an upright sRGB picture.

Limits: MAX_MEGAPIXELS and MAX_FILE_MB, both checked before any pixel is decoded.
"""

import io
import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import PIL.Image
import pillow_heif
from PIL import ExifTags, ImageCms
from PIL.JpegImagePlugin import JpegImageFile

from rules.errors import Sentence, UserError, why
from vision.sources.files import open_media_file
from vision.sources.png_rows import PngRows
from vision.types import Array, Image

# Phones save 12 to 50 megapixels, and 108 when asked to.
MAX_MEGAPIXELS = 120
# Room for 48 megapixels as a 16-bit PNG.
MAX_FILE_MB = 300
# A larger photo is halved until it is not. Any card that the finder can see is still over 60 px wide.
WORKING_MEGAPIXELS = 25
PICTURE_SUFFIXES = frozenset(
    {".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
)

# Pillow knows dozens more, and hands some to outside programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "BMP", "GIF")
# Converting a strip at a time spares several whole copies of a large photo.
_STRIP_ROWS = 128
_ON_ITS_SIDE = (5, 6, 7, 8)  # EXIF orientations

_Rows = Callable[[int, int], PIL.Image.Image]

pillow_heif.register_heif_opener()
PIL.Image.init()
PIL.Image.MAX_IMAGE_PIXELS = None  # Our own limit applies instead, with a sentence in place of a warning.


class PictureError(UserError):
    """A picture that cannot be read or written."""


@dataclass(frozen=True)
class Photo:
    """`size_px` is the upright width and height in the file. `image` may be smaller, to spare memory."""

    image: Image
    size_px: tuple[int, int]

    def at_full_size(self, points: Array) -> Array:
        """Points of `image`, in pixels of the file."""
        return np.asarray((points + 0.5) * np.divide(self.size_px, self.image.shape[1::-1]) - 0.5)


def load_photo(
    picture: Path | str | bytes, most_megapixels: float = WORKING_MEGAPIXELS, *, keep_alpha: bool = False
) -> Photo:
    """Read a file, or its bytes, by content and not by extension.

    Transparent parts come out white. With `keep_alpha`, a picture that has any is BGRA instead; others are still BGR.
    """
    if isinstance(picture, bytes):
        return _load(io.BytesIO(picture), Sentence("That file"), most_megapixels, keep_alpha)
    with open_media_file(Path(picture), PictureError) as file:
        return _load(file, str(picture), most_megapixels, keep_alpha)


def load_picture(picture: Path | str | bytes, *, keep_alpha: bool = False) -> Image:
    """As `load_photo`, with every pixel."""
    return load_photo(picture, MAX_MEGAPIXELS, keep_alpha=keep_alpha).image


def save_picture(path: Path, image: Image) -> None:
    """Write a picture in the format that the extension names, making its folder if need be."""
    try:
        _, encoded = cv2.imencode(path.suffix.lower(), image)
    except cv2.error:
        raise PictureError("{path} cannot be written: end its name in .png or .jpg.", path=path) from None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encoded.tobytes())
    except FileExistsError:
        raise PictureError(
            "{path} cannot be written: {parent} is a file, not a folder.", path=path, parent=path.parent
        ) from None
    except OSError as problem:
        raise PictureError("{path} cannot be written: {cause}.", path=path, cause=why(problem)) from None


def encode_jpeg(image: Image, quality: int = 90) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _load(file: BinaryIO, name: str, most_megapixels: float, keep_alpha: bool) -> Photo:
    if file.seek(0, os.SEEK_END) > MAX_FILE_MB * 1e6:
        raise PictureError("{name} is larger than {limit} MB, the limit for a picture.", name=name, limit=MAX_FILE_MB)
    file.seek(0)
    try:
        with PIL.Image.open(file, formats=[known for known in _FORMATS if known in PIL.Image.OPEN]) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 1e6:
                size = f"{picture.width} × {picture.height}"
                raise PictureError(
                    "{name} is {size} pixels, over the limit of {limit} megapixels.",
                    name=name,
                    size=size,
                    limit=MAX_MEGAPIXELS,
                )
            return _decoded(picture, file, most_megapixels, keep_alpha)
    except PictureError:
        raise
    except PIL.UnidentifiedImageError:
        raise PictureError(
            "{name} is not a picture (JPEG, PNG, HEIC, WebP, AVIF, TIFF, BMP or GIF).", name=name
        ) from None
    except Exception as problem:  # Each decoder has its own ways of choking on a damaged file.
        raise PictureError("{name} is damaged or cut short.", name=name) from problem


def _decoded(picture: PIL.Image.Image, file: BinaryIO, most_megapixels: float, keep_alpha: bool) -> Photo:
    stored_px, shrink = picture.size, 1
    while picture.width * picture.height > most_megapixels * 1e6 * shrink**2:
        shrink *= 2
    drafted = shrink > 1 and isinstance(picture, JpegImageFile)  # It can be decoded straight to a smaller size.
    if drafted:
        picture.draft(None, (max(1, picture.width // shrink), max(1, picture.height // shrink)))
    rows = _strips(picture, file, large=shrink > 1)
    tagged = rows.tags() if isinstance(rows, PngRows) else picture
    # HEIF and TIFF turn themselves upright as they load, and then drop the tag; so it is read after decoding.
    orientation, (width, height) = _orientation(tagged), stored_px if drafted else picture.size
    with_alpha = keep_alpha and picture.has_transparency_data
    image = _upright(picture, rows, orientation, 1 if drafted else shrink, with_alpha)
    if with_alpha and image[..., 3].min() == 255:  # Editors save an alpha channel whether or not it is used.
        image = cv2.cvtColor(image, cv2.COLOR_BGRA2BGR)
    return Photo(image, (height, width) if orientation in _ON_ITS_SIDE else (width, height))


def _strips(picture: PIL.Image.Image, file: BinaryIO, *, large: bool) -> _Rows:
    """Decode the picture, and return what gives its rows from one to another."""
    # Pillow alone knows how to apply a colour that stands for clear.
    if large and picture.format == "PNG" and "transparency" not in picture.info and (png := PngRows(file)).possible:
        return png
    if picture.format == "WEBP":
        # Pillow decodes WebP as an animation, which holds three whole copies.
        file.seek(0)
        pixels = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_UNCHANGED)
        if pixels is not None:
            to_rgb = cv2.COLOR_BGRA2RGBA if pixels.shape[2] == 4 else cv2.COLOR_BGR2RGB
            return lambda top, bottom: PIL.Image.fromarray(cv2.cvtColor(pixels[top:bottom], to_rgb))
    if picture.format == "HEIF" and picture.mode in ("RGB", "RGBA"):
        # Pillow would copy the decoder's own pixels.
        file.seek(0)
        heif = pillow_heif.open_heif(file)  # It owns them, so each strip must go through it.
        if np.asarray(heif).shape[1::-1] == picture.size:  # A header can be wrong about that.
            return lambda top, bottom: PIL.Image.fromarray(np.asarray(heif)[top:bottom])
    picture.load()
    return lambda top, bottom: picture.crop((0, top, picture.width, bottom))


def _upright(picture: PIL.Image.Image, rows: _Rows, orientation: int, shrink: int, with_alpha: bool) -> Image:
    width, height = (math.ceil(side / shrink) for side in picture.size)
    upright, as_stored = _blank_canvas(width, height, 4 if with_alpha else 3, orientation)
    to_srgb = _profile_transform(picture)
    convert, swap = (_rgba, cv2.COLOR_RGBA2BGRA) if with_alpha else (_rgb, cv2.COLOR_RGB2BGR)
    for top in range(0, picture.height, _STRIP_ROWS):
        strip = convert(rows(top, min(top + _STRIP_ROWS, picture.height)), to_srgb).reduce(shrink)
        as_stored[top // shrink :][: strip.height] = cv2.cvtColor(np.asarray(strip), swap)
    return upright


def _orientation(picture: PIL.Image.Image) -> int:
    try:
        return int(picture.getexif().get(ExifTags.Base.Orientation, 1))
    except (OSError, SyntaxError, TypeError, ValueError):  # Broken EXIF does not spoil the pixels.
        return 1


def _blank_canvas(width: int, height: int, channels: int, orientation: int) -> tuple[Image, Image]:
    """The upright picture-to-be, and a view of it laid out as the file stores its rows."""
    on_its_side = orientation in _ON_ITS_SIDE
    upright = np.empty((width, height, channels) if on_its_side else (height, width, channels), np.uint8)
    view = upright[:: -1 if orientation in (3, 4, 7, 8) else 1, :: -1 if orientation in (2, 3, 6, 7) else 1]
    return upright, view.swapaxes(0, 1) if on_its_side else view


def _profile_transform(picture: PIL.Image.Image) -> ImageCms.ImageCmsTransform | None:
    """From the picture's own colours to sRGB. Phones save Display P3, which looks dull beside a webcam's picture."""
    embedded = picture.info.get("icc_profile")
    if not embedded:
        return None
    try:
        profile = ImageCms.ImageCmsProfile(io.BytesIO(embedded))
        if ImageCms.getProfileDescription(profile).startswith("sRGB"):
            return None
        mode = "CMYK" if picture.mode == "CMYK" else "RGB"
        return ImageCms.ImageCmsTransform(
            profile, ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")), mode, "RGB"
        )
    except (OSError, ValueError, ImageCms.PyCMSError):  # A grey or broken profile: take the colours as they are.
        return None


def _rgb(strip: PIL.Image.Image, to_srgb: ImageCms.ImageCmsTransform | None) -> PIL.Image.Image:
    if strip.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it.
        strip = PIL.Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
    if strip.has_transparency_data:
        strip = PIL.Image.alpha_composite(PIL.Image.new("RGBA", strip.size, "white"), strip.convert("RGBA"))
    mode = to_srgb.input_mode if to_srgb else "RGB"
    if strip.mode != mode:
        strip = strip.convert(mode)
    return to_srgb.apply(strip) if to_srgb else strip


def _rgba(strip: PIL.Image.Image, to_srgb: ImageCms.ImageCmsTransform | None) -> PIL.Image.Image:
    if strip.mode.startswith("I"):  # 16-bit grey has no alpha channel, only a level that stands for clear.
        return _rgb(strip, to_srgb).convert("RGBA")
    strip = strip.convert("RGBA")
    colours = _rgb(strip.convert("RGB"), to_srgb)
    colours.putalpha(strip.getchannel("A"))
    return colours
