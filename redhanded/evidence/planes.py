"""Pictures as video holds them. A clip that is only painted over need never be turned into colours and back."""

from dataclasses import dataclass

import av
import cv2
import numpy as np
from av.video.reformatter import Colorspace, VideoReformatter

from vision.sources.jpeg import decode_jpeg
from vision.types import Array, Image

_UNSTATED = 2  # FFmpeg's number for a video that names no colour matrix


@dataclass(frozen=True, eq=False)
class Planes:
    """The picture at `t` as I420 in BT.601: its rows of brightness, and half as many again for the two colours."""

    t: float
    data: Array

    @classmethod
    def of_image(cls, t: float, image: Image, size_px: tuple[int, int] | None = None) -> "Planes":
        """At that size, or else at its own."""
        width, height = size_px = even(size_px or size_of(image))
        if even(size_of(image)) != size_px:
            image = cv2.resize(image, size_px, interpolation=cv2.INTER_AREA)
        return cls(t, cv2.cvtColor(image[:height, :width], cv2.COLOR_BGR2YUV_I420))

    @classmethod
    def of_jpeg(cls, t: float, jpeg: bytes | memoryview) -> "Planes | None":
        """None if it is broken."""
        return None if (image := decode_jpeg(jpeg)) is None else cls.of_image(t, image)

    @classmethod
    def of_video(cls, t: float, picture: av.VideoFrame, scaler: VideoReformatter) -> "Planes":
        if picture.colorspace != _UNSTATED:
            picture = scaler.reformat(picture, dst_colorspace=Colorspace.ITU601, threads=1)
        return cls(t, np.asarray(picture.to_ndarray(), np.uint8))

    def at_size(self, size_px: tuple[int, int]) -> "Planes":
        return self if self.size_px == size_px else self.of_image(self.t, self.image, size_px)

    @property
    def size_px(self) -> tuple[int, int]:
        return self.data.shape[1], self.data.shape[0] * 2 // 3

    @property
    def each(self) -> tuple[Array, Array, Array]:
        """Views of the brightness and of the two colours."""
        width, height = self.size_px
        blue, red = self.data[height:].reshape(2, height // 2, width // 2)
        return self.data[:height], blue, red

    @property
    def image(self) -> Image:
        return cv2.cvtColor(self.data, cv2.COLOR_YUV2BGR_I420)


def size_of(image: Image) -> tuple[int, int]:
    return image.shape[1], image.shape[0]


def even(size_px: tuple[int, int]) -> tuple[int, int]:
    """The size less an odd row or column, which the planes cannot hold."""
    return size_px[0] & ~1, size_px[1] & ~1
