"""Whole still scenes with their truth: wild ones for training, and tables of a given deck for measuring."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

import cv2
import numpy as np

from rules import BACK, FACES
from rules.shapes import Shape
from tablesim.stills import clutter, hands, optics, paint, strangers, surfaces
from tablesim.stills.invented import InventedDeck
from tablesim.stills.paint import Rng
from tablesim.stills.photos import NO_PHOTOS, Photos
from tablesim.stills.stock import Stock
from tablesim.stills.table import LaidCard, Table, polygon, shape_of
from tablesim.types import Array

_Maker = Callable[[Rng], clutter.Thing]

MAX_TILT_DEG = 62


@dataclass(frozen=True, eq=False)
class StillScene:
    image: Array
    cards: list[LaidCard]
    things: list[Array]  # outlines of whatever is not a card


def training_scene(rng: Rng, side_px: int, photos: Photos = NO_PHOTOS, *, borderless: bool = False) -> StillScene:
    """Any cards on any table, among clutter, under any light. `borderless` cards may differ from it in hue alone."""
    stock = Stock.invent(rng)
    deck, printer = InventedDeck(rng, stock), strangers.another_game(rng, stock, photos)
    if borderless:
        deck.strip_down(rng)
    foreign = 0.05 if borderless else paint.pick(rng, [0.03, 1], [1.1, 1])
    tilt_deg = paint.pick(rng, [0, rng.uniform(10, 45), rng.uniform(45, MAX_TILT_DEG)], [3, 3, 1.3])
    card_px = side_px * paint.log_uniform(rng, 0.11, 0.46) / (stock.aspect * np.cos(np.radians(tilt_deg))) ** 0.5
    top = _top(rng, side_px * 5 // 4, photos, pale=(deck.style == "paper" or foreign == 1) and rng.random() < 0.27)
    if borderless and rng.random() < 0.45:
        top = _toned_like(rng, top, deck.face(paint.pick(rng, FACES).name, rng))
    table = Table(rng, (side_px, side_px), card_px, tilt_deg, top, roll_deg=25)
    if rng.random() < 0.2:  # a mat, or the table's edge
        mat = surfaces.surface(rng, 128, 128)
        corners = table.outline(rng.normal(0, 0.3, 2) * side_px / card_px, rng.uniform(0, 7), 1.2, side_px / card_px)
        table.lay_thing(clutter.Thing(mat, np.full((128, 128), 255, np.uint8), 1, 1, 0), corners)
    anything = partial(_anything, photos=photos)
    things = _strew(rng, table, paint.pick(rng, [0, 1, 2, 4, 7], [3, 3, 2.5, 1.5, 0.5]), anything)

    # Where borderless cards of one colour meet, nothing shows the seam, and the truth would teach only guessing.
    in_rows, overlap = rng.random() < 0.33 and not borderless, rng.uniform(0, 0.25 if borderless else 0.5)
    places = _grid(rng, table, stock) if in_rows else _scatter(rng, table, stock, overlap)
    wanted, sleeved = paint.pick(rng, [1, 3, 6, 12, 22], [1.5, 2, 3, 3, 2]), rng.random() < 0.1
    for corners in islice(places, wanted):
        label = None if rng.random() < foreign else BACK if rng.random() < 0.08 else paint.pick(rng, FACES).name
        face = deck.face(label, rng) if label else printer(rng, stock)
        pile_cards = rng.uniform(0, 0.12) if label == BACK else 0
        table.lay_card(label, face, corners, sleeved, stock.shape, pile_cards)

    if rng.random() < 0.12:
        things += _strew(rng, table, 1, anything)
    for _ in range(paint.pick(rng, [0, 1, 2], [9, 2, 0.3])):
        table.cover(*hands.arm(rng, side_px, side_px, rng.uniform(0, side_px, 2), min(card_px, side_px / 4)))
    for _ in range(paint.pick(rng, [0, 1, 3], [12, 1, 0.5])):
        table.cover(*hands.cable(rng, side_px, side_px, card_px))
    return StillScene(optics.filmed(rng, optics.lit(rng, table.image)), table.cards(), things)


def decoy_scene(rng: Rng, side_px: int, photos: Photos = NO_PHOTOS) -> StillScene:
    """What detectors take for small cards: rough ground, lettering, heaps of things, the details of a huge card."""
    close_up, stock = rng.random() < 0.4, Stock.invent(rng)
    card_px = side_px * (paint.log_uniform(rng, 0.6, 2.2) if close_up else paint.log_uniform(rng, 0.12, 0.4))
    top = paint.pick(rng, [surfaces.rough, surfaces.jumble, None], [2, 2, 5])
    side = side_px * 5 // 4
    image = top(rng, side, side) if top else _top(rng, side, photos, pale=rng.random() < 0.2)
    table, things = Table(rng, (side_px, side_px), card_px, rng.uniform(0, 35), image), []
    if close_up:
        middles = rng.normal(0, 0.25, (rng.integers(1, 3), 2))
        places = [table.outline(middle, rng.uniform(0, 7), stock.aspect) for middle in middles]
    else:
        makers: list[_Maker] = [clutter.pebble, clutter.token, clutter.circuit, clutter.workings, clutter.gem]
        makers.append(partial(_anything, photos=photos))
        make = paint.pick(rng, makers, [1, 0.5, 1, 2, 1, 5])
        things = _strew(rng, table, int(rng.integers(1, 9)), make)
        places = list(_scatter(rng, table, stock, 0.4, tries=int(rng.integers(0, 5))))
    printer = paint.pick(rng, [strangers.another_game(rng, stock, photos), None], [3, 1])
    for corners in places:
        face = printer(rng, stock) if printer else InventedDeck(rng, stock).face(paint.pick(rng, FACES).name, rng)
        if close_up:  # as crisp as the real thing would be
            face = cv2.resize(face, None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
            face = cv2.addWeighted(face, 2, cv2.blur(face, (7, 7)), -1, 0)
        table.lay_card(None, face, corners, shape=stock.shape)
    return StillScene(optics.filmed(rng, optics.lit(rng, table.image), 0.6), table.cards(), things)


def look_alike_scene(rng: Rng, side_px: int, photos: Photos = NO_PHOTOS) -> StillScene:
    """No card, but much that is like one: signs, letters, keys, chips, packets and fruit."""
    tops: list[Callable[..., Array]] = [partial(_top, photos=photos, pale=rng.random() < 0.2)]
    tops.append(lambda rng, _: clutter.workings(rng).image)
    makers = [clutter.pebble, clutter.token, clutter.circuit, clutter.keys, clutter.thing]
    if photos:
        tops += [
            lambda rng, px, real=real: real(rng, px, px) for real in (photos.scenery, photos.scenery, photos.lettering)
        ]
        makers += [partial(real, photos=photos) for real in (clutter.photographed, clutter.package)] * 2
    bare = rng.random() < 0.6
    top = paint.pick(rng, tops[1:] if bare else tops[:1])(rng, side_px)
    table = Table(rng, (side_px, side_px), side_px * paint.log_uniform(rng, 0.14, 0.36), rng.uniform(0, 55), top)
    things = [] if bare else _strew(rng, table, int(rng.integers(3, 10)), paint.pick(rng, makers))
    return StillScene(optics.filmed(rng, optics.lit(rng, table.image), 0.6), [], things)


def fine_print_scene(rng: Rng, side_px: int, photos: Photos) -> StillScene:
    """Cards as crisp and detailed as the things that look like them, so that detail alone tells nothing."""
    stock = Stock.invent(rng)
    top = _top(rng, side_px, photos, pale=rng.random() < 0.15)
    table = Table(rng, (side_px, side_px), side_px * rng.uniform(0.18, 0.3), rng.uniform(0, 55), top)
    detailed = [strangers.fine_print_card, strangers.medley_card, strangers.painted_card]
    printer = paint.pick(rng, detailed, [6, 5 if stock.shape is Shape.ROUND else 0.5, 1])
    for corners in islice(_scatter(rng, table, stock, rng.uniform(0, 0.55)), int(rng.integers(3, 9))):
        table.lay_card(None, printer(rng, stock, photos), corners, shape=stock.shape)
    return StillScene(optics.filmed(rng, optics.lit(rng, table.image), 0.6), table.cards(), [])


def close_rows_scene(rng: Rng, side_px: int, photos: Photos = NO_PHOTOS) -> StillScene:
    """White cards side by side on white or on black, where a neighbour's edge is easily taken for a card's own."""
    stock = Stock.invent(rng)
    deck = InventedDeck(rng, stock)
    while deck.style != "paper":
        deck = InventedDeck(rng, stock)
    top = paint.pick(rng, [surfaces.pale, surfaces.plain], [2, 1])(rng, side_px, side_px)
    table = Table(rng, (side_px, side_px), side_px * rng.uniform(0.19, 0.27), rng.uniform(0, 35), top)
    other = strangers.another_game(rng, stock, photos) if rng.random() < 0.3 else None
    faces = [other(rng, stock) if other else deck.face(paint.pick(rng, FACES).name, rng) for _ in range(5)]
    for corners in _grid(rng, table, stock):
        table.lay_card(None, paint.pick(rng, faces), corners, shape=stock.shape)
    return StillScene(optics.filmed(rng, optics.lit(rng, table.image, 0.6), 0.5), table.cards(), [])


def distant_scene(rng: Rng, side_px: int, photos: Photos = NO_PHOTOS) -> StillScene:
    """A whole table or mat with little cards on it, which is much like one card with little symbols on it."""
    stock, table_px = Stock.invent(rng), side_px * paint.log_uniform(rng, 0.2, 0.6)
    top = paint.pick(rng, [surfaces.wood, surfaces.plain, surfaces.surface])(rng, 192, 128)
    near, deck = Table(rng, (192, 128), paint.log_uniform(rng, 9, 22), 0, top), InventedDeck(rng, stock)
    faces = [deck.face(paint.pick(rng, FACES).name, rng) for _ in range(3)]
    places = _grid(rng, near, stock) if rng.random() < 0.35 else _scatter(rng, near, stock, 0.1, outside=0)
    for corners in islice(places, int(rng.integers(6, 20))):  # more than any face has symbols
        near.lay_card(None, paint.pick(rng, faces), corners, shape=stock.shape)
    floor = surfaces.plain(rng, 64, 64) if rng.random() < 0.6 else _top(rng, side_px, photos, pale=False)
    room = Table(rng, (side_px, side_px), table_px, rng.uniform(0, 50), floor)
    edge = np.zeros((128, 192), np.uint8)
    paint.fill(edge, paint.rim(paint.pick(rng, [Shape.RECTANGLE, Shape.ROUND], [4, 1]), 192, 128), (255, 255, 255))
    corners = room.outline(rng.normal(0, 0.15, 2), rng.normal(0, 0.2), rng.uniform(0.55, 0.9), 1.3)
    room.lay_thing(clutter.Thing(near.image, edge, 1, 1, 0.01), corners)
    return StillScene(optics.filmed(rng, optics.lit(rng, room.image), 0.6), [], [corners])


def dealt_scene(
    rng: Rng, faces: Mapping[str, Array], labels: Sequence[str], size_px: tuple[int, int] = (1280, 720)
) -> StillScene:
    """These cards, all readable, as a webcam above a family's table sees them. Those that find no room are left out."""
    height, width = faces[labels[0]].shape[:2]
    stock = Stock(shape_of(faces[labels[0]]), height / width)
    card_px = min(size_px) * rng.uniform(0.07, 0.125 if len(labels) <= 16 else 0.075) * (1.5 / stock.aspect) ** 0.5
    top = paint.pick(rng, [surfaces.pale, surfaces.surface], [1, 9])(rng, 640, 640)
    table = Table(rng, size_px, card_px, paint.pick(rng, [rng.uniform(0, 15), rng.uniform(15, 45)], [2, 1]), top)
    places = _scatter(rng, table, stock, paint.pick(rng, [0, 0.1]), outside=0, tries=600)
    sleeved = rng.random() < 0.15
    for label, corners in zip(labels, places, strict=False):
        table.lay_card(label, faces[label], corners, sleeved)
    return StillScene(optics.filmed(rng, optics.lit(rng, table.image, 0.8), 0.8), table.cards(), [])


def _top(rng: Rng, side_px: int, photos: Photos, *, pale: bool) -> Array:
    make = surfaces.pale if pale else photos.backdrop if photos and rng.random() < 0.2 else surfaces.surface
    return make(rng, side_px, side_px)


def _anything(rng: Rng, photos: Photos) -> clutter.Thing:
    return clutter.photographed(rng, photos) if photos and rng.random() < 0.35 else clutter.thing(rng)


def _toned_like(rng: Rng, top: Array, face: Array) -> Array:
    """The same table top, shifted most of the way to the colour of this card's ground."""
    shift = (np.median(face[::4, ::4], axis=(0, 1)) - cv2.mean(top)[:3]) * rng.uniform(0.5, 0.9)
    return np.asarray(cv2.add(top, np.append(shift, 0)))


def _strew(rng: Rng, table: Table, count: int, make: Callable[[Rng], clutter.Thing]) -> list[Array]:
    outlines = []
    for _ in range(count):
        thing, place = make(rng), table.place_at(*rng.uniform(0, table.size_px))
        outlines.append(table.outline(place, rng.uniform(0, 7), thing.aspect, thing.width_cards))
        table.lay_thing(thing, outlines[-1])
    return outlines


def _scatter(
    rng: Rng, table: Table, stock: Stock, overlap: float, outside: float = 0.22, tries: int = 50
) -> Iterator[Array]:
    """Places at any angle, none covered or cut off by more than the given shares."""
    laid: list[Array] = []
    room: list[float] = []  # the area that each may still lose
    for _ in range(tries):
        corners = table.outline(table.place_at(*rng.uniform(0, table.size_px)), rng.uniform(0, 7), stock.aspect)
        edge = polygon(corners, stock.shape)
        if _share_outside(table, edge) > outside + 1e-3:
            continue
        covered = [cv2.intersectConvexConvex(edge, other)[0] for other in laid]
        if all(np.less_equal(covered, room)):
            room = [*np.subtract(room, covered), overlap * cv2.contourArea(edge)]
            laid.append(edge)
            yield corners


def _grid(rng: Rng, table: Table, stock: Stock) -> Iterator[Array]:
    """Rows and columns, from well spaced to overlapping."""
    gap = paint.pick(rng, [rng.uniform(0, 0.1), rng.uniform(0.1, 0.5), rng.uniform(-0.4, 0)], [3, 2.5, 3])
    angle = paint.pick(rng, [0, np.pi / 2, rng.uniform(0, 7)]) + rng.normal(0, 0.06)
    origin, untidy = rng.uniform(-0.7, 0.7, 2), paint.pick(rng, [0, rng.uniform(0, 0.07)], [1, 3])
    row_gap = paint.pick(rng, [abs(gap), rng.uniform(0.1, 1.5)], [2, 1])
    spin = untidy if stock.shape.sides == 4 else paint.pick(rng, [untidy, 3], [1, 3])
    for row, column in np.ndindex(5, 5):
        place = np.array([(column - 2) * (1 + gap), (row - 2) * (stock.aspect + row_gap)]) + rng.normal(0, untidy, 2)
        corners = table.outline(paint.turned(place, angle) + origin, angle + rng.normal(0, spin), stock.aspect)
        if _share_outside(table, corners) < 0.22:
            yield corners


def _share_outside(table: Table, edge: Array) -> float:
    inside, _ = cv2.intersectConvexConvex(edge, paint.rectangle(0, 0, *table.size_px))
    return 1 - inside / max(cv2.contourArea(edge), 1)
