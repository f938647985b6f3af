"""Small pictures with transparency, and how flat ones and ready-drawn ones reach a frame."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import cv2
import numpy as np

from tablesim.games.track import TablePose
from tablesim.types import Array, Image


class FrameRegion(NamedTuple):
    """A rectangle of a frame. Whatever is drawn works on its own region alone, which is what makes frames cheap."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def round_points(cls, low: Array, high: Array, frame_shape: tuple[int, ...], multiple: int = 1) -> Self | None:
        """The part of the frame between two corners, widened to a ``multiple`` of pixels. None if there is none."""
        left, top = (max(0, int(edge)) // multiple * multiple for edge in low)
        right = min(frame_shape[1], (int(high[0]) // multiple + 1) * multiple)
        bottom = min(frame_shape[0], (int(high[1]) // multiple + 1) * multiple)
        return cls(left, top, right - left, bottom - top) if min(right - left, bottom - top) >= multiple else None

    def of(self, frame: Image) -> Image:
        return frame[self.top : self.top + self.height, self.left : self.left + self.width]

    def overlay(self, frame: Image, layer: Array) -> None:
        """``layer`` is like a sprite's pixels, and is stretched to fill the region."""
        colour, clearness = cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), cv2.bitwise_not(cv2.extractChannel(layer, 3))
        if layer.shape[:2] != (self.height, self.width):
            colour, clearness = (cv2.resize(part, (self.width, self.height)) for part in (colour, clearness))
        under = self.of(frame)
        cv2.add(cv2.multiply(under, cv2.cvtColor(clearness, cv2.COLOR_GRAY2BGR), scale=1 / 255), colour, dst=under)


class Rendering(NamedTuple):
    """A solid thing as one camera sees it in one pose. It can be drawn again for as long as it stays there."""

    region: FrameRegion
    layer: Array
    lens: Array | None = None
    """For a clear thing, the mask within which the table is seen enlarged and upside down."""

    def draw(self, frame: Image) -> None:
        if self.lens is not None:
            under = self.region.of(frame)
            height, width = self.lens.shape
            middle = under[height // 4 : height - height // 4, width // 4 : width - width // 4]
            cv2.copyTo(cv2.resize(cv2.flip(middle, -1), (width, height)), self.lens, under)
        self.region.overlay(frame, self.layer)


@dataclass(frozen=True)
class Sprite:
    pixels: Array
    """Blue, green and red, already multiplied by opacity, and then opacity."""
    to_units: Array
    """3 × 3: from its pixels to table units round its anchor."""

    @classmethod
    def of(
        cls, colour: Array, opacity: Array, shadow: Array | float, anchor_px: tuple[float, float], px_per_unit: float
    ) -> Self:
        """``opacity`` and ``shadow`` run from 0 to 1. The shadow lies under the colour."""
        pixels = np.dstack([colour * opacity[..., None], 255 * (opacity + shadow * (1 - opacity))])
        to_units = np.array([[1, 0, -anchor_px[0]], [0, 1, -anchor_px[1]], [0, 0, px_per_unit]]) / px_per_unit
        return cls(pixels.clip(0, 255).round().astype(np.uint8), to_units)

    def paste(
        self, frame: Image, to_frame: Array, light: Array, smear_px: tuple[int, int] = (1, 1), oversampling: int = 1
    ) -> None:
        """Draw through ``to_frame``, a 3 × 3 matrix from units round the anchor to pixels.

        What is seen at a slant needs ``oversampling``, or its fine lines come and go.
        """
        matrix = to_frame @ self.to_units
        height, width = self.pixels.shape[:2]
        outline = cv2.perspectiveTransform(np.array([[(0.0, 0), (width, 0), (width, height), (0, height)]]), matrix)[0]
        pad_px = max(smear_px) // 2
        box = FrameRegion.round_points(outline.min(0) - pad_px, outline.max(0) + pad_px, frame.shape)
        if box is None:
            return
        shift = (1 - 1 / oversampling) / 2
        to_box = np.array([[1, 0, shift - box.left], [0, 1, shift - box.top], [0, 0, 1 / oversampling]])
        layer = cv2.warpPerspective(self.pixels, to_box @ matrix, (box.width * oversampling, box.height * oversampling))
        if oversampling > 1:
            layer = cv2.resize(layer, (box.width, box.height), interpolation=cv2.INTER_AREA)
        lit = cv2.transform(smeared(layer, smear_px), np.diag([*light, 1]).astype(np.float32))
        box.overlay(frame, lit)


def smeared(layer: Array, smear_px: tuple[int, int]) -> Array:
    """As a thing looks that moves so far across and down while the shutter is open."""
    kernel = (smear_px[0] | 1, smear_px[1] | 1)
    return layer if kernel == (1, 1) else cv2.blur(layer, kernel)


def placed(pose: TablePose, stretch_x: float = 1.0, stretch_y: float = 1.0) -> Array:
    """The 3 × 3 matrix from a thing's own units to the table's."""
    cos, sin = math.cos(pose.turn_rad), math.sin(pose.turn_rad)
    return np.array(
        [[cos * stretch_x, -sin * stretch_y, pose.x], [sin * stretch_x, cos * stretch_y, pose.y], [0, 0, 1]]
    )


def cast_shadow(opacity: Array, offset_px: tuple[float, float], softness_px: float, depth: float) -> Array:
    """The blurred and shifted shadow of a shape."""
    shift = np.array([[1, 0, offset_px[0]], [0, 1, offset_px[1]]], np.float32)
    return depth * cv2.GaussianBlur(cv2.warpAffine(opacity, shift, opacity.shape[::-1]), (0, 0), softness_px)
