"""Pairs of pictures of one table, between which things, people, shadows and the light have come and gone."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from rules import FACES
from tablesim.stills import clutter, paint, people, strangers, surfaces
from tablesim.stills.footage import filmed_pair
from tablesim.stills.invented import InventedDeck
from tablesim.stills.paint import Bgr, Rng
from tablesim.stills.photos import NO_PHOTOS, Photos
from tablesim.stills.room import HELD_HEIGHTS, ROLES, Layer, Lens, LitTable, shifted
from tablesim.stills.stock import Stock
from tablesim.stills.table import Table
from tablesim.types import Array


@dataclass(frozen=True, eq=False)
class ChangeScene:
    """`came` marks what hides the table only `now`, and `went` the places that something has left bare."""

    before: Array
    now: Array
    came: Array
    went: Array


def change_scene(rng: Rng, side_px: int, photos: Photos = NO_PHOTOS) -> ChangeScene:
    """It is drawn twice as large and then shrunk, as a frame is. A card is from a 14th to a half of its side."""
    drawn_px = 2 * side_px
    card_px = drawn_px * paint.pick(rng, [paint.log_uniform(rng, 0.07, 0.25), paint.log_uniform(rng, 0.2, 0.5)], [3, 2])
    tops = [surfaces.surface, surfaces.wood, surfaces.plain, surfaces.pale, surfaces.checked]
    tops += [photos.backdrop, photos.scenery] if photos else []
    top = paint.pick(rng, tops, [5, 1.5, 2, 1, 1.5, 1.5, 1][: len(tops)])(rng, drawn_px, drawn_px)
    if rng.random() < 0.1:  # a black cloth
        top = cv2.convertScaleAbs(top, alpha=min(1, rng.uniform(15, 55) / top.mean()))
    table = Table(rng, (drawn_px, drawn_px), card_px, paint.pick(rng, [0, rng.uniform(0, 58)]), top)
    room, stock = LitTable(rng, table.image, card_px), Stock.invent(rng)
    blue, green, red, _ = cv2.mean(table.image)

    def camouflage(chance: float) -> Bgr | None:
        tone = np.array([blue, green, red]) * np.exp(rng.normal(0, 0.18) + rng.normal(0, 0.05, 3))
        return tuple(tone.clip(0, 255).tolist()) if rng.random() < chance else None

    faces = [_card(rng, stock, photos) for _ in range(2)]
    roles = [paint.pick(rng, ROLES, [5, 2, 2.4, 1]) for _ in range(rng.integers(1, 3 + int(drawn_px // card_px)))]
    taken_from = None
    for role in sorted(roles, key=lambda role: role != "stays"):
        if rng.random() < 0.28:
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
        draw = paint.pick(rng, [people.arm, people.head, people.belonging], [7, 1, 0.7])
        figure = draw(rng, drawn_px, card_px, photos, camouflage(0.35), at)
        layer = _held(rng, *figure, card_px)
        room.add(layer, paint.pick(rng, ROLES[1:3], [10, 1]), layer)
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
        return _gem(rng)
    return clutter.photographed(rng, photos) if photos and rng.random() < 0.5 else clutter.thing(rng)


def _gem(rng: Rng) -> clutter.Thing:
    gem, width = clutter.gem(rng), paint.log_uniform(rng, 0.3, 2.2)
    return replace(gem, width_cards=width, thickness_cards=width / 5)


def _glass(rng: Rng, table: Table) -> Layer:
    """A clear gem. Its glints and edges may hide more of the table than its body does."""
    gem = _gem(rng)
    if rng.random() < 0.7:
        gem = replace(gem, image=cv2.cvtColor(cv2.cvtColor(gem.image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR))
    layer = _placed(rng, table, gem, None)
    glints = np.abs(layer.image[..., 1] - float(np.median(gem.image[..., 1][gem.mask > 0]))) / 255
    opacity = layer.opacity * np.minimum(rng.uniform(0.08, 0.5) + rng.uniform(0, 1.5) * glints, 0.9)
    shift_px = paint.pick(rng, [0, rng.uniform(0.05, 0.5)]) * gem.width_cards * table.card_px
    lens = Lens(rng.uniform(0, 360), paint.log_uniform(rng, 0.6, 4), shift_px, paint.pick(rng, [0, rng.random()]))
    return replace(layer, opacity=opacity, lens=lens if rng.random() < 0.85 else None)


def _placed(rng: Rng, table: Table, thing: clutter.Thing, tone: Bgr | None) -> Layer:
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
    return Layer(image, np.minimum(opacity * (1.3 * 255 / max(1, int(mask.max()))), 1), opacity, thing.thickness_cards)


def _mark_under(rng: Rng, layer: Layer) -> Layer:
    """A coaster, a sticker or a knot in the wood, which that thing hides."""
    warp = cv2.getRotationMatrix2D(layer.middle, rng.uniform(0, 360), rng.uniform(0.3, 0.8))
    shape = layer.moved(warp).shape
    return Layer(np.full_like(layer.image, paint.colour(rng, value=(0.05, 1))), shape, shape, 0)


def _nudged(rng: Rng, layer: Layer, card_px: float) -> Layer:
    warp = cv2.getRotationMatrix2D(layer.middle, rng.normal(0, 20), 1)
    warp[:, 2] += paint.turned(np.array([card_px * rng.uniform(0.2, 1), 0]), rng.uniform(0, 7))
    return layer.moved(warp)


def _held(rng: Rng, image: Array, mask: Array, card_px: float) -> Layer:
    """Above the table, and blurred by its own speed."""
    smear = [1 + int(card_px * rng.exponential(0.06)) for _ in "xy"]
    opacity = cv2.blur(mask.astype(np.float32) / 255, smear)
    weight = cv2.blur((mask > 0).astype(np.float32), smear)
    colours = cv2.blur(image.astype(np.float32), smear) / (weight[..., None] + 1e-4)
    return Layer(colours, opacity, opacity, paint.log_uniform(rng, *HELD_HEIGHTS))


def _in_a_shadow(rng: Rng, room: LitTable, picture: Array, card_px: float) -> Array:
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
    return shifted(picture, rng.normal(0, paint.pick(rng, [0.1, 0.6]), 2), cv2.BORDER_REPLICATE)
