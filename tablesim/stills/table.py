"""A table seen by a tilted camera, on which cards and other things are laid one after another."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from rules.shapes import Shape
from tablesim.stills import paint
from tablesim.stills.clutter import Thing
from tablesim.stills.paint import Rng
from tablesim.types import Array

_NEIGHBOURS = (np.arange(8)[:, None] + (-1, 1)) % 8


@dataclass(frozen=True)
class LaidCard:
    label: str | None  # None for a card of another game
    corners: Array  # of the rectangle that it fills, in the picture, clockwise from the face's top left
    clear: float  # the share of it that is in the picture and not covered
    shape: Shape = Shape.RECTANGLE


def polygon(corners: Array, shape: Shape) -> Array:
    """The edge of a card of this shape that fills these corners."""
    warp = cv2.getPerspectiveTransform(paint.rectangle(0, 0, 1, 1), np.asarray(corners, np.float32))
    return np.asarray(cv2.perspectiveTransform(np.array([shape.polygon], np.float32), warp)[0])


def shape_of(face: Array) -> Shape:
    """A face that is no rectangle is transparent outside its edge."""
    return Shape.filling(face[..., 3].mean() / 255) if face.shape[2] == 4 else Shape.RECTANGLE


class Table:
    """Places are on the table's plane, in card widths from the point under the middle of the picture."""

    def __init__(
        self, rng: Rng, size_px: tuple[int, int], card_px: float, tilt_deg: float, top: Array, roll_deg: float = 5
    ) -> None:
        self.size_px, self.card_px, self._rng = size_px, card_px, rng
        width, height = size_px
        tilt, distance_px = np.radians(tilt_deg), max(size_px) * rng.uniform(1, 2.5) / np.cos(np.radians(tilt_deg)) ** 2
        camera = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / distance_px, 1]])
        roll = np.vstack([cv2.getRotationMatrix2D((0, 0), rng.normal(0, roll_deg), 1), [0, 0, 1]])
        roll[:2, 2] = width / 2, height / 2
        self._to_picture = roll @ camera @ np.diag([card_px, card_px, 1])
        half = max(size_px) / card_px * 0.65
        spread = self.project(paint.turned(paint.rectangle(-half, -half, half, half), rng.uniform(0, 7)))
        warp = cv2.getPerspectiveTransform(paint.rectangle(0, 0, top.shape[1], top.shape[0]), spread)
        self.image: Array = cv2.warpPerspective(top, warp, size_px, borderMode=cv2.BORDER_REFLECT)
        self._owner = np.zeros((height, width), np.uint8)  # the number of the card seen at each pixel
        self._cards: list[tuple[str | None, Array, Shape]] = []
        self._light = paint.turned(np.array([1.0, 0]), rng.uniform(0, 7))
        self._shadow = rng.uniform(0.12, 0.55)
        self._corner_radius = rng.uniform(0.0, 0.12)
        self._thickness_cards = paint.pick(rng, [0, rng.uniform(0.01, 0.04)], [4, 1])

    def project(self, places: Array) -> Array:
        return np.asarray(cv2.perspectiveTransform(np.asarray(places, np.float32)[None], self._to_picture)[0])

    def place_at(self, x_px: float, y_px: float) -> Array:
        point = np.array([[[x_px, y_px]]], np.float32)
        return np.asarray(cv2.perspectiveTransform(point, np.linalg.inv(self._to_picture))[0, 0])

    def outline(self, place: Array, angle_rad: float, aspect: float, width: float = 1) -> Array:
        half_x, half_y = width / 2, width * aspect / 2
        return self.project(paint.turned(paint.rectangle(-half_x, -half_y, half_x, half_y), angle_rad) + place)

    def lay_card(
        self,
        label: str | None,
        face: Array,
        corners: Array,
        sleeved: bool = False,
        shape: Shape | None = None,
        pile_cards: float = 0,
    ) -> None:
        """`pile_cards` is the height, in card widths, of the pile that it tops."""
        shape, face = shape or shape_of(face), _shrunk_for(np.ascontiguousarray(face[..., :3]), corners)
        (height, width), mask = face.shape[:2], np.zeros(face.shape[:2], np.uint8)
        edge = paint.rim(shape, width, height, radius=min(width, height) * self._corner_radius)
        if shape is Shape.OCTAGON:  # rounded corners
            edge = (edge[:, None] + self._corner_radius * 1.5 * (edge[_NEIGHBOURS] - edge[:, None])).reshape(-1, 2)
        paint.fill(mask, edge, (255, 255, 255))
        if sleeved:
            middle = corners.mean(0)
            film = paint.flat(width, height, paint.pick(self._rng, [paint.WHITE, paint.BLACK], [3, 1]))
            self._paste(film, np.full_like(mask, 90), middle + (corners - middle) * 1.07)
            haze = (paint.noise(self._rng, width, height, 1, 3) * 0.15 + 0.08).clip(0, 0.45)[..., None]
            face = (face + haze * (255 - face)).astype(np.uint8)
        side_px = self.card_px * (self._thickness_cards + pile_cards)
        lift_px = self.card_px * paint.log_uniform(self._rng, 0.004, 0.03) + 0.25 + side_px / 2
        shade = cv2.convertScaleAbs(mask, alpha=self._shadow)
        self._paste(np.zeros_like(face), shade, corners + self._light * lift_px, blur_px=lift_px)
        if side_px:
            side = paint.flat(width, height, paint.colour(self._rng, (0.08, 0.14), (0, 0.2), (0.4, 0.85)))
            self._paste(side, mask, corners + paint.turned(self._light, 1) * side_px, owner=0)
        self._cards.append((label, corners, shape))
        self._paste(face, mask, corners, owner=len(self._cards))

    def lay_thing(self, thing: Thing, corners: Array) -> None:
        rise_px = thing.thickness_cards * self.card_px
        shade = cv2.convertScaleAbs(thing.mask, alpha=self._shadow + 0.15)
        self._paste(np.zeros_like(thing.image), shade, corners + self._light * rise_px, blur_px=rise_px / 3 + 0.5)
        side = paint.flat(thing.mask.shape[1], thing.mask.shape[0], paint.colour(self._rng, saturation=(0, 0.6)))
        lean = paint.turned(np.array([rise_px * 0.7, 0]), self._rng.uniform(0, 7))
        for share in (1, 0.5):
            self._paste(side, thing.mask, corners + lean * share, owner=0)
        self._paste(thing.image, thing.mask, corners, owner=0)

    def cover(self, layer: Array, mask: Array) -> None:
        """Hold something above the table, such as an arm. Both arrays are of the picture's size."""
        whole = paint.rectangle(0, 0, *self.size_px)
        shade = cv2.convertScaleAbs(mask, alpha=self._shadow * 0.7)
        self._paste(np.zeros_like(layer), shade, whole + self._light * self.card_px * 0.15, blur_px=self.card_px * 0.08)
        self._paste(layer, mask, whole, owner=0)

    def cards(self) -> list[LaidCard]:
        seen = np.bincount(self._owner.ravel(), minlength=len(self._cards) + 1)[1:]
        return [
            LaidCard(label, corners, min(1.0, float(pixels / cv2.contourArea(corners) / shape.area)), shape)
            for (label, corners, shape), pixels in zip(self._cards, seen, strict=True)
        ]

    def _paste(self, image: Array, mask: Array, corners: Array, owner: int | None = None, blur_px: float = 0) -> None:
        margin = 2 + 2 * blur_px
        left, top = np.maximum(corners.min(0) - margin, 0).astype(int)
        right, bottom = np.minimum(corners.max(0) + margin, self.size_px).astype(int)
        if right <= left or bottom <= top:
            return
        image, mask = _shrunk_for(image, corners), _shrunk_for(mask, corners)
        source = paint.rectangle(-0.5, -0.5, image.shape[1] - 0.5, image.shape[0] - 0.5)
        warp = cv2.getPerspectiveTransform(source, np.asarray(corners - (left, top), np.float32))
        size = (int(right - left), int(bottom - top))
        colours = cv2.warpPerspective(image, warp, size, borderMode=cv2.BORDER_REPLICATE)
        alpha: Array = cv2.warpPerspective(mask, warp, size).astype(np.float32) / 255
        if blur_px:
            alpha = cv2.GaussianBlur(alpha, (0, 0), blur_px)
        area = np.s_[top:bottom, left:right]
        self.image[area] = cv2.blendLinear(colours, self.image[area], alpha, 1 - alpha)
        if owner is not None:
            self._owner[area][alpha > 0.5] = owner


def _shrunk_for(layer: Array, corners: Array) -> Array:
    """Halved each way until warping it to these corners would not alias."""
    first, second, third, _ = corners.tolist()
    while True:
        height, width = layer.shape[:2]
        wanted = (
            width // 2 if width > 4 + 1.9 * math.dist(first, second) else width,
            height // 2 if height > 4 + 1.9 * math.dist(second, third) else height,
        )
        if wanted == (width, height):
            return layer
        layer = cv2.resize(layer, wanted)
