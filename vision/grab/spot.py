"""Finds the small thing that stands out from the table: the diamond, whatever it looks like."""

import math
from dataclasses import dataclass, replace
from functools import reduce

import cv2
import numpy as np

from vision.grab.settings import GrabSettings
from vision.scene import Scene, masks
from vision.scene.masks import Box, Region
from vision.scene.steadied import CLOSE_UP_ZOOM
from vision.scene.tones import edges, largest, without_shade
from vision.types import Array

# A cloth with checks or a printed mat has about this many colours.
_COLOURS = 6
# In tones. Beyond this a thing is plainly there, and a glint should not outweigh the rest of it.
_PLAINLY_ODD = 0.5
# In tones: what one square of a checked cloth differs from its neighbours by, beyond their own unevenness.
_PATTERN = 0.15
# In tones: the step at a clear facet's edge. A harder edge is of a thing that shows by its colour.
_FACET = 0.1
_RADIUS_STEP = 1.25
# A thing gains this much of its contrast within three pixels, even out of focus. A shadow does not.
_SHARP = 0.4


@dataclass(frozen=True, eq=False)
class Spot:
    """A disc on the map, with its mean tones and how much they differ from the table's."""

    centre: Array
    radius_px: float
    colour: Array
    contrast: float = 0.0

    def region(self, shape: tuple[int, ...]) -> Region:
        turns = np.linspace(0, math.tau, 12, endpoint=False)
        return Region.inside(self.centre + self.radius_px * np.column_stack([np.cos(turns), np.sin(turns)]), shape)

    def still_s(self, scene: Scene) -> float:
        """For how long nothing has moved there."""
        return scene.t - float(self.region(scene.shape).of(scene.background.moved_t).max(initial=-math.inf))

    def is_faint(self, settings: GrabSettings) -> bool:
        """Whether it is so clear that it can be put down without a change being seen, but for the hand's movement."""
        return 0 < self.contrast < settings.faint

    def is_dim(self, settings: GrabSettings) -> bool:
        """Whether it stands out no more than a cloth's checks do, so that its pattern is mostly the cloth's."""
        return self.contrast < 2 * settings.faint

    def overlaps(self, other: "Spot") -> bool:
        return math.dist(self.centre, other.centre) < self.radius_px + other.radius_px

    def is_a_part_of(self, other: "Spot", settings: GrabSettings) -> bool:
        """Whether it lies within the other, which is wider by more than a shadow makes."""
        within = math.dist(self.centre, other.centre) < other.radius_px
        return within and settings.shadowed * self.radius_px < other.radius_px

    def stands_in_for(self, other: "Spot") -> bool:
        """Whether it lies on the other's place and is about as plain, as a diamond is that has tipped over."""
        return self.overlaps(other) and self.contrast > other.contrast / 2 > 0

    def may_be(self, other: "Spot", settings: GrabSettings) -> bool:
        """Whether it is the other, nudged or tipped. A shadow on a clear diamond stands out far more than it does."""
        alike = self.resembles(other, settings) or self.stands_in_for(other)
        speck = self.radius_px * settings.like_size < other.radius_px and not other.is_dim(settings)
        return alike and not speck and self.contrast < settings.like_contrast * other.contrast

    def resembles(self, other: "Spot", settings: GrabSettings) -> bool:
        sized = abs(math.log(self.radius_px / other.radius_px)) < math.log(settings.like_size)
        plain = self.contrast > other.contrast / settings.like_contrast
        return sized and plain and self.unlike(other.colour) < settings.like_colour + other.contrast / 2

    def matches(self, other: "Spot", settings: GrabSettings) -> bool:
        """Whether it is as alike as the same thing in the same pose."""
        sized = abs(math.log(self.radius_px / other.radius_px)) < math.log(settings.shadowed)
        as_plain = max(self.contrast, other.contrast) < settings.like_contrast * min(self.contrast, other.contrast)
        return sized and as_plain and self.unlike(other.colour) < settings.like_colour

    def apart(self, other: "Spot", settings: GrabSettings) -> float:
        """How far it is from the other in place, size, contrast and colour. Each adds 1 where it ceases to be alike."""
        ratios = (
            self.radius_px / other.radius_px,
            (self.contrast + settings.faintest) / (other.contrast + settings.faintest),
        )
        return (
            min(1.0, math.dist(self.centre, other.centre) / (self.radius_px + other.radius_px))
            + float(np.abs(np.log(ratios) / np.log((settings.like_size, settings.like_contrast))).sum())
            + self.unlike(other.colour) / settings.like_colour
        )

    def unlike(self, colour: Array) -> float:
        """In tones. Brightness counts for less than colour, since shade changes it more."""
        return float(np.abs((self.colour - colour) * (0.5, 1, 1)).max())


class Window:
    """A square of the map round a point, seen in close-up."""

    def __init__(self, centre: Array, reach_px: float, shape: tuple[int, ...]) -> None:
        x, y = np.rint(centre).astype(int).tolist()
        self.box: Box = masks.padded((slice(y, y + 1), slice(x, x + 1)), math.ceil(reach_px), shape)
        self._origin = np.array([self.box[1].start, self.box[0].start]) - (1 - 1 / CLOSE_UP_ZOOM) / 2
        rows, columns = (np.arange((side.stop - side.start) * CLOSE_UP_ZOOM, dtype=np.float32) for side in self.box)
        self._rows, self._columns = rows[:, None] / CLOSE_UP_ZOOM, columns / CLOSE_UP_ZOOM

    def enlarged(self, mask: Array) -> Array:
        """Its part of a mask of the map."""
        return masks.enlarged(mask[self.box], CLOSE_UP_ZOOM)

    def distances_px(self, point: Array) -> Array:
        """Of each of its pixels from a point, both on the map."""
        x, y = (point - self._origin).tolist()
        return np.asarray(np.sqrt((self._columns - x) ** 2 + (self._rows - y) ** 2))

    def on_map(self, point: Array) -> Array:
        return np.asarray(self._origin + point / CLOSE_UP_ZOOM)

    def paste(self, onto: Array, planes: Array, of: "Window") -> None:
        """Copy the planes of another window's close-up onto those of its own, where the two overlap."""
        rows, columns = (
            slice(max(a.start, b.start), min(a.stop, b.stop)) for a, b in zip(self.box, of.box, strict=True)
        )
        if rows.start < rows.stop and columns.start < columns.stop:
            onto[:, *self._part((rows, columns))] = planes[:, *of._part((rows, columns))]

    def within(self, other: "Window") -> Box:
        """Where its close-up lies in that of a larger window."""
        return other._part(self.box)

    def _part(self, box: Box) -> Box:
        rows, columns = (
            slice(side.start * CLOSE_UP_ZOOM, side.stop * CLOSE_UP_ZOOM) for side in masks.within(box, self.box)
        )
        return rows, columns


def survey(scene: Scene, place: Array, error: float, barred: Array, settings: GrabSettings) -> Spot | None:
    """The free-standing thing that stands out most within about `error` card widths of a place, unless it is barred."""
    card_px = scene.plane.card_px(place)
    reach_px = (1.5 * error + 2 * settings.radii[1]) * card_px
    window = Window(place, reach_px, scene.shape)
    tones, usable = scene.close_up(window.box), ~window.enlarged(barred | ~scene.inside)
    off_px, best, best_merit = window.distances_px(place), None, 0.0
    table = usable & (off_px > settings.radii[1] * card_px)
    # A thing at the far side of a tilted table is close to its middle in the picture. A finger aims at the picture.
    far_px = off_px
    if error > settings.hand_by:
        far_px = card_px * np.abs(scene.plane.places[window.box] - np.complex64(scene.plane.top_down(place)))
        far_px = cv2.resize(far_px, off_px.shape[::-1])
    oddness = np.minimum(_oddness(tones, table, settings), _PLAINLY_ODD) * usable
    radius_px, sharpness, unusable = max(1.0, settings.radii[0] * card_px), edges(tones), (~usable).astype(np.float32)
    looks = cv2.merge([oddness, tones[0], tones[0] ** 2, np.minimum(sharpness, _FACET)])
    while radius_px <= settings.radii[1] * card_px:
        farthest_px = 1.5 * error * card_px + radius_px / 2
        box = Window(place, min(reach_px, farthest_px + 2 * radius_px + 2), scene.shape).within(window)
        # What a disc takes in of a card or a hand could make it differ by as much as a whole tone.
        taken = cv2.blur(unusable[box], (2 * round(0.8 * radius_px * CLOSE_UP_ZOOM) + 1,) * 2)
        contrast = _standing_out(looks[box], radius_px * CLOSE_UP_ZOOM) - taken
        # Grain evens out over a disc in proportion to its width.
        plain = usable[box] & (contrast > settings.faintest * max(1, card_px / 3 / radius_px))
        # A whole thing is likelier than one of its facets.
        merit = contrast * math.sqrt(radius_px) * np.exp(-((far_px[box] / (error * card_px + radius_px / 3)) ** 2))
        _, highest, _, (x, y) = cv2.minMaxLoc(merit * plain)
        if highest > best_merit and off_px[box][y, x] < farthest_px:
            centre = window.on_map(np.array([x + box[1].start, y + box[0].start]))
            radii = window.distances_px(centre)[box] / radius_px
            sharp = np.quantile(sharpness[box][radii <= 1.2], 0.9) > _SHARP * contrast[y, x]
            if sharp and _is_centred(oddness[box], radii <= 1.2, (x, y), radius_px * CLOSE_UP_ZOOM):
                colour = tones[:, *box][:, radii <= 1].mean(1)
                best, best_merit = Spot(centre, radius_px, colour, float(contrast[y, x])), highest
        radius_px *= _RADIUS_STEP
    if best is None:
        return None
    shade = scene.background.shade(scene.tones, best.region(scene.shape).box)
    return replace(best, colour=without_shade(best.colour, float(shade.mean())))


def _is_centred(oddness: Array, disc: Array, centre: tuple[int, int], radius_px: float) -> bool:
    """A disc that is too wide can hold a thing at its rim, and so seem nearer to the place than that thing is."""
    # A facet may lie to one side, so what is plainly odd counts for far more.
    moments = cv2.moments((oddness**2 / _PLAINLY_ODD + _FACET / 4) * disc)
    return math.dist((moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]), centre) < radius_px / 4


def _oddness(tones: Array, table: Array, settings: GrabSettings) -> Array:
    """How far each pixel is from the nearest of the colours that much of the table has."""
    samples = np.ascontiguousarray(tones[:, ::4, ::4][:, table[::4, ::4]].T)
    if len(samples) < _COLOURS / settings.table_share:
        return np.zeros(table.shape, np.float32)
    by_brightness = (samples[:, 0].argsort().argsort() * _COLOURS // len(samples)).astype(np.int32)[:, None]
    rounds = (cv2.TERM_CRITERIA_MAX_ITER, 6, 0)
    _, labels, colours = cv2.kmeans(samples, _COLOURS, by_brightness, rounds, 1, cv2.KMEANS_USE_INITIAL_LABELS)
    common = colours[np.bincount(labels.ravel(), minlength=_COLOURS) >= settings.table_share * len(samples)]
    return np.asarray(reduce(np.minimum, (largest(tones - colour[:, None, None]) for colour in common)))


def _standing_out(looks: Array, radius_px: float) -> Array:
    """How a disc differs from the ring round it. A pixel's `looks` are its oddness, brightness, the square of that, and
    its sharpness.

    That is by colours that the table lacks, by brightness on a busy table, or by its facets' edges if it is clear.
    An arm's end or a seam goes on into the ring, so what is odd or uneven there counts against it.
    """
    core, ring = core_and_ring(looks, radius_px)
    (odd, bright, _, sharp), (odd_ring, bright_ring, squared_ring, sharp_ring) = cv2.split(core), cv2.split(ring)
    uneven = np.sqrt(np.maximum(squared_ring - bright_ring**2, 0))
    brighter = np.minimum(np.abs(bright - bright_ring) - 1.5 * uneven - _PATTERN, _PLAINLY_ODD)
    return np.asarray(np.maximum(np.maximum(odd - 2 * odd_ring, brighter), sharp - 2 * sharp_ring))


def core_and_ring(values: Array, radius_px: float) -> tuple[Array, Array]:
    """Means round every pixel. Squares stand for discs, as they cost the same at any size."""
    sides = [2 * round(share * radius_px) + 1 for share in (0.8, 1.15, 1.6)]
    sides[2] = max(sides[2], sides[1] + 2)
    core, inner, outer = (cv2.blur(values, (side, side)) for side in sides)
    area = sides[2] ** 2 - sides[1] ** 2
    return core, cv2.addWeighted(outer, sides[2] ** 2 / area, inner, -(sides[1] ** 2) / area, 0)
