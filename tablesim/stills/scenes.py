"""Whole still scenes with their truth: wild ones for training, and tables of a given deck for measuring."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from rules import BACK, FACES
from tablesim.stills import clutter, hands, optics, paint, strangers, surfaces
from tablesim.stills.invented import HEIGHT_PX, WIDTH_PX, InventedDeck
from tablesim.stills.paint import Rng
from tablesim.stills.table import LaidCard, Table
from tablesim.types import Array

MAX_TILT_DEG = 48


@dataclass(frozen=True)
class Scene:
    image: Array
    cards: list[LaidCard]
    things: list[Array]  # outlines of whatever is not a card


def training_scene(rng: Rng, side_px: int, *, borderless: bool = False) -> Scene:
    """Any cards on any table, among clutter, under any light. `borderless` cards may differ from it in hue alone."""
    deck = InventedDeck(rng)
    if borderless:
        deck.strip_down(rng)
    foreign = 0.05 if borderless else paint.pick(rng, [0.05, 1], [2.2, 1])
    maker = paint.pick(rng, [strangers.playing_card, strangers.stranger])
    pale = (deck.style == "paper" or foreign == 1) and rng.random() < 0.25
    card_px = side_px * paint.pick(rng, [paint.log_uniform(rng, 0.06, 0.2), rng.uniform(0.16, 0.45)], [3, 2])
    top = (surfaces.pale if pale else surfaces.surface)(rng, side_px * 5 // 4, side_px * 5 // 4)
    if borderless and rng.random() < 0.4:
        top = _toned_like(rng, top, deck.face(paint.pick(rng, FACES).name, rng))
    table = Table(rng, (side_px, side_px), card_px, paint.pick(rng, [0, rng.uniform(10, MAX_TILT_DEG)]), top)
    if rng.random() < 0.2:  # a mat, or the table's edge
        mat = surfaces.surface(rng, 128, 128)
        corners = table.outline(rng.normal(0, 0.3, 2) * side_px / card_px, rng.uniform(0, 7), 1.2, side_px / card_px)
        table.lay_thing(clutter.Thing(mat, np.full((128, 128), 255, np.uint8), 1, 1, 0), corners)
    things = _strew(rng, table, paint.pick(rng, [0, 1, 2, 4, 7], [4, 3, 2, 1.5, 0.5]))

    aspect = paint.pick(rng, [rng.uniform(1.33, 1.65), rng.uniform(1, 1.3)], [24, 1])
    # Where borderless cards of one colour meet, nothing shows the seam, and the truth would teach only guessing.
    in_rows, overlap = rng.random() < 0.3 and not borderless, rng.uniform(0, 0.15 if borderless else 0.45)
    outlines = _grid(rng, table, aspect) if in_rows else _scatter(rng, table, aspect, overlap)
    wanted, sleeved = paint.pick(rng, [0, 2, 6, 12, 24], [1, 2, 3, 3, 3]), rng.random() < 0.12
    for _, corners in zip(range(wanted), outlines, strict=False):
        if rng.random() < foreign:
            table.lay_card(None, maker(rng, WIDTH_PX, HEIGHT_PX), corners, sleeved)
        else:
            label = BACK if rng.random() < 0.07 else paint.pick(rng, FACES).name
            table.lay_card(label, deck.face(label, rng), corners, sleeved)

    if rng.random() < 0.12:
        things += _strew(rng, table, 1)
    for _ in range(paint.pick(rng, [0, 1, 2], [7, 2, 0.6])):
        table.cover(*hands.arm(rng, side_px, side_px, rng.uniform(0, side_px, 2), card_px))
    for _ in range(paint.pick(rng, [0, 1, 3], [12, 1, 0.5])):
        table.cover(*hands.cable(rng, side_px, side_px, card_px))
    return Scene(optics.filmed(rng, optics.lit(rng, table.image)), table.cards(), things)


def decoy_scene(rng: Rng, side_px: int) -> Scene:
    """What detectors take for small cards: rough ground, lettering, heaps of things, the details of a huge card."""
    close_up = rng.random() < 0.35
    card_px = side_px * (paint.log_uniform(rng, 0.5, 2.2) if close_up else paint.log_uniform(rng, 0.1, 0.35))
    maker = paint.pick(rng, [surfaces.rough, surfaces.jumble, surfaces.surface, surfaces.pale], [3, 3, 3, 1])
    table = Table(rng, (side_px, side_px), card_px, rng.uniform(0, 25), maker(rng, side_px * 5 // 4, side_px * 5 // 4))
    if close_up:
        things, places = [], rng.normal(0, 0.25, (rng.integers(1, 3), 2))
        outlines = [table.outline(place, rng.uniform(0, 7), rng.uniform(1.35, 1.6)) for place in places]
    else:
        things = _strew(
            rng,
            table,
            int(rng.integers(0, 9)),
            paint.pick(
                rng, [clutter.pebble, clutter.token, clutter.circuit, clutter.thing, clutter.workings, clutter.workings]
            ),
        )
        outlines = list(_scatter(rng, table, rng.uniform(1.35, 1.6), 0.4, tries=int(rng.integers(0, 5))))
    for corners in outlines:
        face = paint.pick(rng, [strangers.playing_card, strangers.stranger], [2, 1])(rng, 2 * WIDTH_PX, 2 * HEIGHT_PX)
        table.lay_card(None, face, corners)
    return Scene(optics.filmed(rng, optics.lit(rng, table.image), 0.6), table.cards(), things)


def dealt_scene(
    rng: Rng, faces: Mapping[str, Array], labels: Sequence[str], size_px: tuple[int, int] = (1280, 720)
) -> Scene:
    """These cards, all readable, as a webcam above a family's table sees them. Those that find no room are left out."""
    card_px = min(size_px) * rng.uniform(0.07, 0.125 if len(labels) <= 16 else 0.075)
    top = paint.pick(rng, [surfaces.pale, surfaces.surface], [1, 9])(rng, 640, 640)
    table = Table(rng, size_px, card_px, paint.pick(rng, [rng.uniform(0, 15), rng.uniform(15, 45)], [2, 1]), top)
    height, width = faces[labels[0]].shape[:2]
    outlines = _scatter(rng, table, height / width, paint.pick(rng, [0, 0.1]), outside=0, tries=600)
    sleeved = rng.random() < 0.15
    for label, corners in zip(labels, outlines, strict=False):
        table.lay_card(label, faces[label], corners, sleeved)
    return Scene(optics.filmed(rng, optics.lit(rng, table.image, 0.8), 0.8), table.cards(), [])


def _toned_like(rng: Rng, top: Array, face: Array) -> Array:
    """The same table top, shifted most of the way to the colour of this card's ground."""
    shift = (np.median(face, axis=(0, 1)) - top.mean((0, 1))) * rng.uniform(0.5, 0.9)
    return np.asarray((top + shift).clip(0, 255), np.uint8)


def _strew(rng: Rng, table: Table, count: int, make: Callable[[Rng], clutter.Thing] = clutter.thing) -> list[Array]:
    outlines = []
    for _ in range(count):
        thing, place = make(rng), table.place_at(*rng.uniform(0, table.size_px))
        outlines.append(table.outline(place, rng.uniform(0, 7), thing.aspect, thing.width_cards))
        table.lay_thing(thing, outlines[-1])
    return outlines


def _scatter(
    rng: Rng, table: Table, aspect: float, overlap: float, outside: float = 0.22, tries: int = 50
) -> Iterator[Array]:
    """Outlines at any angle, none covered or cut off by more than the given shares."""
    laid: list[Array] = []
    room: list[float] = []  # the area that each may still lose
    for _ in range(tries):
        corners = table.outline(table.place_at(*rng.uniform(0, table.size_px)), rng.uniform(0, 7), aspect)
        covered = [cv2.intersectConvexConvex(corners, other)[0] for other in laid]
        if _share_outside(table, corners) <= outside + 1e-3 and all(np.less_equal(covered, room)):
            room = [*np.subtract(room, covered), overlap * cv2.contourArea(corners)]
            laid.append(corners)
            yield corners


def _grid(rng: Rng, table: Table, aspect: float) -> Iterator[Array]:
    """Rows and columns, from well spaced to overlapping."""
    gap = paint.pick(rng, [rng.uniform(0, 0.1), rng.uniform(0.1, 0.5), rng.uniform(-0.35, 0)], [3, 3, 2.5])
    angle = paint.pick(rng, [0, np.pi / 2, rng.uniform(0, 7)]) + rng.normal(0, 0.06)
    origin, untidy = rng.uniform(-0.7, 0.7, 2), paint.pick(rng, [0, rng.uniform(0, 0.07)], [1, 3])
    row_gap = paint.pick(rng, [abs(gap), rng.uniform(0.1, 1.5)], [2, 1])
    for row, column in np.ndindex(5, 5):
        place = np.array([(column - 2) * (1 + gap), (row - 2) * (aspect + row_gap)]) + rng.normal(0, untidy, 2)
        corners = table.outline(paint.turned(place, angle) + origin, angle + rng.normal(0, untidy), aspect)
        if _share_outside(table, corners) < 0.22:
            yield corners


def _share_outside(table: Table, corners: Array) -> float:
    inside, _ = cv2.intersectConvexConvex(corners, paint.rectangle(0, 0, *table.size_px))
    return 1 - inside / max(cv2.contourArea(corners), 1)
