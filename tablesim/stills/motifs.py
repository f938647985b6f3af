"""Invented symbols and drawings, from a plain star to a busy figure of twenty parts."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from tablesim.stills import paint
from tablesim.stills.paint import Bgr, Rng
from tablesim.types import Array

_ROUND = np.linspace(0, 2 * np.pi, 48, endpoint=False)
SHAPE_FAMILIES = 9


def shape(rng: Rng, family: int | None = None) -> Array:
    """A closed outline that fills the square from -1 to 1."""
    angles, radii = _ROUND, np.ones_like(_ROUND)
    match rng.integers(SHAPE_FAMILIES) if family is None else family:
        case 0:  # a regular polygon
            angles = np.linspace(0, 2 * np.pi, rng.integers(3, 8), endpoint=False) - np.pi / 2
            radii = np.ones_like(angles)
        case 1:  # a star
            tips = rng.integers(4, 9)
            angles = np.linspace(0, 2 * np.pi, 2 * tips, endpoint=False) - np.pi / 2
            radii = np.tile([1, rng.uniform(0.35, 0.7)], tips)
        case 2:  # a blob
            radii = radii + sum(
                rng.uniform(0, 0.5 / n**0.6) * np.cos(n * angles + rng.uniform(0, 7)) for n in (2, 3, 5)
            )
        case 3:  # a flower
            radii = radii + rng.uniform(0.15, 0.5) * np.abs(np.cos(rng.integers(3, 8) * angles / 2))
        case 4:  # a rhombus, straight or a little pinched
            return _boxy(rng.uniform(0.8, 1.1))
        case 5:  # an ellipse or a pill
            return _boxy(rng.uniform(2, 3.6))
        case 6:  # a wave
            x, y = _boxy(rng.uniform(2.2, 4)).T
            bend = rng.uniform(0.25, 0.8) * np.sin(x * rng.uniform(2.5, 5) + paint.pick(rng, [0, np.pi, 1.5]))
            return _fitted(np.stack([x, y + bend], 1))
        case 7:  # a heart or a drop
            x, y = _circle().T
            return _fitted(np.stack([x, y + rng.uniform(0.4, 1) * paint.pick(rng, [-1, 1]) * np.abs(x)], 1))
        case _:  # a mirrored silhouette
            heights, widths = np.sort(rng.uniform(-1, 1, 7)), rng.uniform(0.1, 1, 7)
            return _fitted(np.stack([np.r_[widths, -widths[::-1]], np.r_[heights, heights[::-1]]], 1))
    return _fitted(np.stack([radii * np.cos(angles), radii * np.sin(angles)], 1))


@cache
def _stock() -> list[Array]:
    """Shapes for small details, where inventing each anew would cost more than it adds."""
    rng = np.random.default_rng(0)
    return [shape(rng) for _ in range(300)]


@cache
def _circle() -> Array:
    return np.stack([np.cos(_ROUND), np.sin(_ROUND)], 1)


def _boxy(power: float) -> Array:
    return np.asarray(np.sign(_circle()) * np.abs(_circle()) ** (2 / power))


def _fitted(points: Array) -> Array:
    low, high = points.min(0), points.max(0)
    return np.asarray(2 * (points - low) / (high - low) - 1)


@dataclass(frozen=True)
class Part:
    points: Array
    tone: Bgr | None  # None takes the card's own colour
    filled: bool
    closed: bool = True
    line: float = 0  # the width of a filled part's black outline, or of a stroke, in halves of the motif's size


@dataclass(frozen=True)
class Pen:
    """How a motif's body is inked."""

    ink: Bgr
    shading: str = "solid"  # or "outline", "hatched"
    line_px: float = 2
    edge: Bgr | None = None


@dataclass(frozen=True)
class Motif:
    body: Array
    parts: tuple[Part, ...] = ()
    drawn_body: bool = True

    @classmethod
    def cartoon(cls, rng: Rng) -> "Motif":
        """A creature or a thing of outlined parts, only some of which take the card's colour."""
        line, skin = paint.pick(rng, [0, 0.04, 0.07]), paint.mix((170, 200, 245), paint.colour(rng), rng.random() ** 2)
        tones = [None, None, paint.BLACK, paint.WHITE, skin, paint.colour(rng)]

        def part(centre: Array, size: Array, tone: Bgr | None, turn: float = 0) -> Part:
            return Part(paint.turned(paint.pick(rng, _stock()) * size, turn) + centre, tone, True, line=line)

        trunk = part(np.array([0, rng.uniform(0.1, 0.4)]), rng.uniform(0.4, 0.7, 2), None)
        limbs = [
            part(rng.uniform(-0.7, 0.7, 2), rng.uniform((0.08, 0.2), (0.2, 0.45)), paint.pick(rng, tones), turn)
            for turn in rng.uniform(0, 7, rng.integers(1, 5))
        ]
        parts = [*limbs, *(replace(limb, points=limb.points * (-1, 1)) for limb in limbs[: rng.integers(3)]), trunk]
        for y in np.linspace(0, 0.6, paint.pick(rng, [0, 0, 3])):
            parts.append(Part(np.array([[-0.4, y], [0.4, y]]), tones[2 + len(limbs) % 2], False, False, 0.09))
        head, radius = rng.uniform((-0.2, -0.55), (0.2, -0.1)), rng.uniform(0.3, 0.55)
        if rng.random() < 0.75:
            parts.append(Part(_circle() * radius + head, paint.pick(rng, [skin, skin, None]), True, line=line))
            parts.append(part(head - (0, radius * 0.8), radius * rng.uniform((0.6, 0.25), (1.3, 0.5)), tones[0]))
            for eye in head + radius * np.array([[-0.4, 0], [0.4, 0]]):
                parts.append(Part(_circle() * radius * 0.26 + eye, paint.WHITE, True, line=line / 2))
                parts.append(Part(_circle() * radius * 0.12 + eye, paint.BLACK, True))
            parts.append(Part(_circle()[5:20] * radius * 0.6 + head, paint.BLACK, False, False, 0.05))
        return cls(trunk.points, tuple(parts), drawn_body=False)

    @classmethod
    def lines(cls, rng: Rng) -> "Motif":
        """A line drawing: nested arcs, rays or waves."""
        body, count, line = shape(rng, paint.pick(rng, [2, 5, 5])), rng.integers(3, 8), rng.uniform(0.04, 0.12)
        sizes, along = np.linspace(1, 0.15, count), np.linspace(-1, 1, 12)
        strokes = paint.pick(
            rng,
            [
                [np.roll(body, rng.integers(48), 0)[: rng.integers(26, 49)] * size for size in sizes],
                [np.stack([tip * 0.2, tip]) for tip in body[:: 24 // count]],
                [np.stack([along, y + 0.2 * np.sin(along * count)], 1) for y in 1.8 * sizes - 1],
            ],
            [3, 1, 1],
        )
        return cls(body, tuple(Part(points, None, False, False, line) for points in strokes), drawn_body=False)

    @classmethod
    def of_any_kind(cls, rng: Rng) -> "Motif":
        makers: list[Callable[[Rng], Motif]] = [
            cls.cartoon,
            cls.lines,
            lambda _: cls.invent(rng, int(rng.integers(12))),
        ]
        return paint.pick(rng, makers, [3, 1, 3])(rng)

    @classmethod
    def invent(cls, rng: Rng, details: int, family: int | None = None) -> "Motif":
        body = shape(rng, family)
        if details and rng.random() < 0.2:
            tone = paint.pick(rng, [paint.WHITE, paint.BLACK])
            return cls(
                body, tuple(Part(body * size, tone, False) for size in np.linspace(0.15, 0.8, rng.integers(2, 6)))
            )
        parts = []
        for _ in range(details):
            points = paint.turned(
                paint.pick(rng, _stock()) * rng.uniform(0.06, 0.5, 2), rng.uniform(0, 7)
            ) + rng.uniform(-0.6, 0.6, 2)
            shade = paint.pick(rng, [None, paint.WHITE, paint.BLACK, paint.colour(rng)])
            parts.append(Part(points, shade, rng.random() < 0.75))
            if rng.random() < 0.4:
                parts.append(Part(points * (-1, 1), shade, parts[-1].filled))
        return cls(body, tuple(parts))

    def draw(self, image: Array, centre: Array, half_size: Array, pen: Pen, turn_rad: float = 0) -> None:
        placing, scale_px = paint.turned(np.diag(half_size), turn_rad), float(min(half_size))
        if self.drawn_body:
            _draw_body(image, self.body @ placing + centre, pen)
        for part in self.parts:
            points, line_px = part.points @ placing + centre, part.line * scale_px
            if part.filled:
                paint.fill(image, points, part.tone or pen.ink)
            if line_px > 0.5 or not part.filled:
                paint.stroke(image, points, paint.BLACK if part.filled else part.tone or pen.ink, line_px, part.closed)


def _draw_body(image: Array, body: Array, pen: Pen) -> None:
    if pen.shading == "solid":
        paint.fill(image, body, pen.ink)
    elif pen.shading == "hatched":
        inked = image.copy()
        paint.fill(inked, body, pen.ink)
        image[:, ::3] = cv2.addWeighted(inked, 0.8, image, 0.2, 0)[:, ::3]
    if pen.edge or pen.shading != "solid":
        paint.stroke(image, body, pen.edge or pen.ink, pen.line_px)


def artwork(rng: Rng, width: int, height: int, tones: list[Bgr] | None = None) -> Array:
    """A busy picture with no meaning: a painting on a card, a cover, a magazine page."""
    tones = tones or [paint.colour(rng) for _ in range(6)]
    clouds = 0.5 + 0.4 * paint.noise(rng, width, height, rng.uniform(1, 8))
    image = paint.blend(tones[0], tones[1], clouds)
    for _ in range(rng.integers(8, 28)):
        size = paint.log_uniform(rng, 0.04, 0.35) * min(width, height) * rng.uniform(0.4, 1.4, 2)
        points = paint.turned(paint.pick(rng, _stock()) * size, rng.uniform(0, 7)) + rng.uniform(0, (width, height))
        paint.fill(image, points, paint.pick(rng, tones))
        if rng.random() < 0.4:
            paint.stroke(image, points, paint.pick(rng, [paint.BLACK, paint.WHITE]), 1)
    return image
