"""Pairs of pictures of one table, between which things, people, shadows and the light have come and gone."""

from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from rules import FACES
from tablesim.stills import clutter, paint, people, strangers, surfaces
from tablesim.stills.footage import filmed_pair
from tablesim.stills.invented import InventedDeck
from tablesim.stills.paint import Bgr, Rng
from tablesim.stills.photos import NO_PHOTOS, Photos
from tablesim.stills.stock import Stock
from tablesim.stills.table import Table
from tablesim.types import Array

_Role = Literal["stays", "comes", "goes", "moves"]
_ROLES: tuple[_Role, ...] = ("stays", "comes", "goes", "moves")


@dataclass(frozen=True, eq=False)
class ChangeScene:
    """`came` marks what hides the table only `now`, and `went` the places that something has left bare."""

    before: Array
    now: Array
    came: Array
    went: Array


@dataclass(frozen=True, eq=False)
class _Layer:
    """It is `height` card widths above the table. The table shows through it where `opacity` is less than `shape`.

    Glass shows the table turned and enlarged, by its `lens` of degrees and times.
    """

    image: Array
    shape: Array
    opacity: Array
    height: float
    lens: tuple[float, float] | None = None

    def moved(self, warp: Array) -> "_Layer":
        size = self.shape.shape[::-1]
        image = cv2.warpAffine(self.image, warp, size, borderMode=cv2.BORDER_REPLICATE)
        shape, opacity = (cv2.warpAffine(each, warp, size) for each in (self.shape, self.opacity))
        return replace(self, image=image, shape=shape, opacity=opacity)

    @property
    def middle(self) -> tuple[float, float]:
        x, y, width, height = cv2.boundingRect((self.shape > 0).view(np.uint8))
        return x + width / 2, y + height / 2


class _Room:
    """One table under one or two lamps, before and now. Both pictures are kept as floats until they are filmed."""

    def __init__(self, rng: Rng, top: Array, card_px: float) -> None:
        self._rng, self._card_px = rng, card_px
        self.before, self.now = top.astype(np.float32), top.astype(np.float32)
        self.came, self.went = np.zeros((2, *top.shape[:2]), np.float32)
        self._lamps = [rng.normal(0, 0.7, 2) for _ in range(paint.pick(rng, [1, 2], [3, 1]))]
        self._softness = paint.log_uniform(rng, 0.06, 0.7)
        # A shadow is lit by the rest of the room, so it has a colour of its own.
        self._tint = np.exp(rng.normal(0, 0.07) * np.array([-1, 0, 1]) + rng.normal(0, 0.015, 3))
        self._depth = rng.uniform(0.05, 0.55) / len(self._lamps) ** 0.5

    def add(self, layer: _Layer, role: _Role, later: _Layer) -> None:
        """What `moves` is the `later` layer by now."""
        if role != "comes":
            self.before = self._laid(self.before, layer)
        if role != "goes":
            self.now = self._laid(self.now, later if role == "moves" else layer)
        if role in ("goes", "moves"):
            self.went = np.maximum(self.went, layer.shape)
        if role in ("comes", "moves"):
            self.came = np.maximum(self.came, (later if role == "moves" else layer).shape)

    def shaded(self, picture: Array, shape: Array, blur_px: float, depth: float) -> Array:
        side = 2 * round(blur_px) + 1
        shade = cv2.blur(cv2.blur(shape, (side, side)), (side, side))
        return cv2.multiply(picture, cv2.merge([1 - shade * min(0.8, float(depth * tint)) for tint in self._tint]))

    def _laid(self, picture: Array, layer: _Layer) -> Array:
        rise_px = layer.height * self._card_px
        for x, y in np.multiply(self._lamps, rise_px):
            cast = cv2.warpAffine(layer.opacity, np.array([[1, 0, x], [0, 1, y]]), layer.shape.shape[::-1])
            picture = self.shaded(picture, cast, 0.7 + self._softness * rise_px, self._depth)
        if layer.lens:
            warp = cv2.getRotationMatrix2D(layer.middle, *layer.lens)
            through = cv2.warpAffine(picture, warp, layer.shape.shape[::-1], borderMode=cv2.BORDER_REFLECT)
            picture = cv2.blendLinear(cv2.blur(through, (3, 3)), picture, layer.shape, 1 - layer.shape)
        return cv2.blendLinear(layer.image, picture, layer.opacity, 1 - layer.opacity)


def change_scene(rng: Rng, side_px: int, photos: Photos = NO_PHOTOS) -> ChangeScene:
    """It is drawn twice as large and then shrunk, as a frame is. A card is from a 14th to a half of its side."""
    drawn_px = 2 * side_px
    card_px = drawn_px * paint.pick(rng, [paint.log_uniform(rng, 0.07, 0.25), paint.log_uniform(rng, 0.2, 0.5)], [3, 2])
    tops = [surfaces.surface, surfaces.wood, surfaces.plain, surfaces.pale, surfaces.checked]
    tops += [photos.backdrop, photos.scenery] if photos else []
    top = paint.pick(rng, tops, [5, 1.5, 2, 1, 1.5, 1.5, 1][: len(tops)])(rng, drawn_px, drawn_px)
    table = Table(rng, (drawn_px, drawn_px), card_px, paint.pick(rng, [0, rng.uniform(0, 58)]), top)
    room, stock = _Room(rng, table.image, card_px), Stock.invent(rng)
    blue, green, red, _ = cv2.mean(table.image)

    def camouflage(chance: float) -> Bgr | None:
        tone = np.array([blue, green, red]) * np.exp(rng.normal(0, 0.18) + rng.normal(0, 0.05, 3))
        return tuple(tone.clip(0, 255).tolist()) if rng.random() < chance else None

    faces = [_card(rng, stock, photos) for _ in range(2)]
    roles = [paint.pick(rng, _ROLES, [5, 2, 2.4, 1]) for _ in range(rng.integers(1, 3 + int(drawn_px // card_px)))]
    taken_from = None
    for role in sorted(roles, key=lambda role: role != "stays"):
        if rng.random() < 0.2:
            layer = _glass(rng, table)
        else:
            thing = paint.pick(rng, faces) if rng.random() < 0.6 else _thing(rng, photos)
            layer = _placed(rng, table, thing, camouflage(0.15))
        if role in ("goes", "moves"):
            taken_from = np.array(layer.middle)
            if rng.random() < 0.15 and layer.shape.any():
                room.add(mark := _mark_under(rng, layer), "stays", mark)
        room.add(layer, role, _nudged(rng, layer, card_px) if role == "moves" else layer)
    if rng.random() < 0.2:
        room.before = _in_a_shadow(rng, room, room.before, card_px)
    shadow = paint.pick(rng, [None, "under the arms", "over the arms"], [5, 2, 2])
    if shadow == "under the arms":
        room.now = _in_a_shadow(rng, room, room.now, card_px)
    for _ in range(paint.pick(rng, [0, 1, 2, 3], [3, 5, 2, 0.5])):
        # The moment that matters most is when a hand is still beside the place that it has bared.
        at = taken_from + rng.normal(0, card_px, 2) if taken_from is not None and rng.random() < 0.4 else None
        draw = paint.pick(rng, [people.arm, people.head], [7, 1])
        figure = draw(rng, drawn_px, card_px, photos, camouflage(0.35), at)
        layer = _held(rng, *figure, card_px)
        room.add(layer, paint.pick(rng, _ROLES[1:3], [10, 1]), layer)
    if shadow == "over the arms":
        room.now = _in_a_shadow(rng, room, room.now, card_px)
    before, now = filmed_pair(rng, room.before, _relit(rng, room.now))
    came, went = (cv2.resize(mask, (side_px, side_px), interpolation=cv2.INTER_AREA) for mask in (room.came, room.went))
    return ChangeScene(before, now, came, went * (1 - came))


def _card(rng: Rng, stock: Stock, photos: Photos) -> clutter.Thing:
    if rng.random() < 0.7:
        face = InventedDeck(rng, stock).face(paint.pick(rng, FACES).name, rng)
    else:
        face = strangers.another_game(rng, stock, photos)(rng, stock)
    mask = np.zeros(face.shape[:2], np.uint8)
    paint.fill(mask, stock.rim(), (255, 255, 255))
    return clutter.Thing(np.ascontiguousarray(face[..., :3]), mask, 1, stock.aspect, rng.uniform(0.005, 0.04))


def _thing(rng: Rng, photos: Photos) -> clutter.Thing:
    if rng.random() < 0.4:
        return _gem(rng, 1)
    return clutter.photographed(rng, photos) if photos and rng.random() < 0.5 else clutter.thing(rng)


def _gem(rng: Rng, opacity: float) -> clutter.Thing:
    gem, width = clutter.gem(rng), paint.log_uniform(rng, 0.3, 2.2)
    return replace(gem, mask=cv2.convertScaleAbs(gem.mask, alpha=opacity), width_cards=width, thickness_cards=width / 5)


def _glass(rng: Rng, table: Table) -> _Layer:
    gem = _gem(rng, rng.uniform(0.15, 0.6))
    if rng.random() < 0.7:
        gem = replace(gem, image=cv2.cvtColor(cv2.cvtColor(gem.image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR))
    lens = (rng.uniform(0, 360), paint.log_uniform(rng, 0.6, 4)) if rng.random() < 0.8 else None
    return replace(_placed(rng, table, gem, None), lens=lens)


def _placed(rng: Rng, table: Table, thing: clutter.Thing, tone: Bgr | None) -> _Layer:
    """Anywhere on the table, and perhaps shifted most of the way to its `tone`."""
    place = table.place_at(*rng.uniform(0.03, 0.97, 2) * table.size_px)
    corners = table.outline(place, rng.uniform(0, 7), thing.aspect, thing.width_cards)
    size = [max(2, round(table.card_px * thing.width_cards * share)) for share in (1, thing.aspect)]
    image, mask = (cv2.resize(each, size, interpolation=cv2.INTER_AREA) for each in (thing.image, thing.mask))
    if tone:
        image = cv2.add(image, np.append((tone - np.median(image, axis=(0, 1))) * rng.uniform(0.7, 1), 0))
    warp = cv2.getPerspectiveTransform(paint.rectangle(0, 0, *size), corners)
    opacity = cv2.warpPerspective(mask, warp, table.size_px).astype(np.float32) / 255
    image = cv2.warpPerspective(image, warp, table.size_px, borderMode=cv2.BORDER_REPLICATE).astype(np.float32)
    return _Layer(image, np.minimum(opacity * (1.3 * 255 / max(1, int(mask.max()))), 1), opacity, thing.thickness_cards)


def _mark_under(rng: Rng, layer: _Layer) -> _Layer:
    """A coaster, a sticker or a knot in the wood, which that thing hides."""
    warp = cv2.getRotationMatrix2D(layer.middle, rng.uniform(0, 360), rng.uniform(0.3, 0.8))
    shape = layer.moved(warp).shape
    return _Layer(np.full_like(layer.image, paint.colour(rng, value=(0.05, 1))), shape, shape, 0)


def _nudged(rng: Rng, layer: _Layer, card_px: float) -> _Layer:
    warp = cv2.getRotationMatrix2D(layer.middle, rng.normal(0, 20), 1)
    warp[:, 2] += paint.turned(np.array([card_px * rng.uniform(0.2, 1), 0]), rng.uniform(0, 7))
    return layer.moved(warp)


def _held(rng: Rng, image: Array, mask: Array, card_px: float) -> _Layer:
    """Above the table, and blurred by its own speed."""
    smear = [1 + int(card_px * rng.exponential(0.06)) for _ in "xy"]
    opacity = cv2.blur(mask.astype(np.float32) / 255, smear)
    weight = cv2.blur((mask > 0).astype(np.float32), smear)
    colours = cv2.blur(image.astype(np.float32), smear) / (weight[..., None] + 1e-4)
    return _Layer(colours, opacity, opacity, paint.log_uniform(rng, 0.15, 1.5))


def _in_a_shadow(rng: Rng, room: _Room, picture: Array, card_px: float) -> Array:
    """Of someone who is not in the picture."""
    cast_by = paint.pick(rng, [people.arm, people.head])
    _, mask = cast_by(rng, len(picture) // 4, card_px * rng.uniform(1, 1.8) / 4, NO_PHOTOS, paint.BLACK)
    shape = cv2.resize(mask.astype(np.float32) / 255, picture.shape[:2])
    return room.shaded(picture, shape, card_px * paint.log_uniform(rng, 0.08, 1), rng.uniform(0.1, 0.72))


def _relit(rng: Rng, picture: Array) -> Array:
    """With what an estimate of the light leaves over, a shine on the table, and a camera's tremor."""
    side_px, amount = len(picture), rng.exponential(0.5)
    field = 0.05 * paint.noise(rng, 32, 32, rng.uniform(0, 3))[..., None] + rng.normal(0, 0.05) + rng.normal(0, 0.02, 3)
    gain: Array = cv2.resize(np.exp(amount * field).astype(np.float32), (side_px, side_px))
    if rng.random() < 0.15:  # mains bands
        gain *= 1 + rng.uniform(0, 0.07) * paint.noise(rng, 1, side_px, 0, rng.uniform(3, 40))[..., None].clip(-2, 2)
    picture = picture * gain + np.float32(amount * rng.normal(0, 2))
    if rng.random() < 0.2:
        shine = paint.noise(rng, side_px, side_px, rng.uniform(1, 5)) - rng.uniform(0.3, 1)
        picture += shine.clip(0, 1)[..., None] * (
            np.array(paint.colour(rng, saturation=(0, 0.4))) * rng.normal(0, 0.07)
        )
    x, y = rng.normal(0, paint.pick(rng, [0.1, 0.6]), 2)
    return cv2.warpAffine(
        picture, np.array([[1, 0, x], [0, 1, y]]), (side_px, side_px), borderMode=cv2.BORDER_REPLICATE
    )
