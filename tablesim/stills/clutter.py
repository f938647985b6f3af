"""Things on a table that are not cards, above all those that look like one."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from tablesim.stills import paint, surfaces
from tablesim.stills.motifs import shape
from tablesim.stills.paint import Rng
from tablesim.stills.photos import Photos
from tablesim.types import Array

_SIDE_PX = 128


@dataclass(frozen=True)
class Thing:
    image: Array
    mask: Array
    width_cards: float  # its width, where a card's is 1
    aspect: float
    thickness_cards: float


def thing(rng: Rng) -> Thing:
    return paint.pick(
        rng, [box, phone, circuit, keys, pebble, token, blank, gem, dish], [4, 1.5, 3, 1, 3, 1.5, 1.5, 4, 1.5]
    )(rng)


def photographed(rng: Rng, photos: Photos) -> Thing:
    cutout = photos.cutout(rng)
    image, mask = np.ascontiguousarray(cutout[..., :3]), np.ascontiguousarray(cutout[..., 3])
    aspect = len(mask) / len(mask[0])
    return Thing(image, mask, paint.log_uniform(rng, 0.6, 2.4) / aspect**0.5, aspect, 0.04)


def package(rng: Rng, photos: Photos) -> Thing:
    """A gadget, a packet or a lump with a real thing's detail. Parts stick out of it, as none does of a card."""
    image, mask = photos.scenery(rng, _SIDE_PX, _SIDE_PX), _slab(rng.uniform(0, 8), inset=9)
    if rng.random() < 0.35:
        lump = pebble(rng)
        return replace(lump, image=cv2.addWeighted(lump.image, 0.55, image, 0.45, 0))
    for _ in range(rng.integers(2, 7)):
        corner = rng.permutation([paint.pick(rng, [0, _SIDE_PX - 26]), rng.uniform(8, _SIDE_PX - 34)])
        part = paint.rectangle(*corner, *(corner + rng.uniform(14, 28, 2)))
        paint.fill(image, part, paint.colour(rng, saturation=(0, 0.15)))
        paint.fill(mask, part, (255, 255, 255))
    return Thing(image, mask, rng.uniform(0.6, 2), rng.uniform(1, 2.4), rng.uniform(0.05, 0.2))


def gem(rng: Rng) -> Thing:
    """A cut stone, clear or coloured: a flat top in a ring of facets, each with its own glint."""
    sides, half = paint.pick(rng, [6, 8, 12, 16], [1, 6, 1, 1]), _SIDE_PX / 2
    angles = np.arange(sides + 1) * 2 * np.pi / sides
    outer = np.stack([np.cos(angles), np.sin(angles)], 1) * half * 0.98
    inner = paint.turned(outer, paint.pick(rng, [0, np.pi / sides])) * paint.pick(
        rng, [0, rng.uniform(0.3, 0.7)], [1, 3]
    )
    inner += rng.normal(0, 5, 2)
    tone = paint.colour(rng, saturation=paint.pick(rng, [(0, 0.3), (0.3, 1)]), value=(0.5, 1))
    fire, contrast, opacity = rng.uniform(0, 0.5), rng.uniform(0.15, 0.8), paint.pick(rng, [1, rng.uniform(0.3, 0.9)])
    image, mask = paint.flat(_SIDE_PX, _SIDE_PX, tone), np.zeros((_SIDE_PX, _SIDE_PX), np.uint8)
    facets = [np.array([outer[at], outer[at + 1], inner[at + 1], inner[at]]) for at in range(sides)]
    if rng.random() < 0.6:
        facets = [facet[part] for facet in facets for part in ([0, 1, 3], [1, 2, 3])]
    edge = paint.pick(rng, [None, paint.WHITE, paint.mix(tone, paint.BLACK, 0.4)], [2, 2, 1])
    for facet in (*facets, inner):
        glint = paint.mix(tone, paint.pick(rng, [paint.WHITE, paint.BLACK], [3, 2]), rng.random() * contrast)
        paint.fill(image, facet + half, paint.mix(glint, paint.colour(rng, value=(0.8, 1)), fire))
        paint.fill(mask, facet + half, (255 * min(1, opacity * rng.uniform(1, 1.3)),) * 3)
        if edge:
            paint.stroke(image, facet + half, edge, 1)
    return Thing(image, mask, rng.uniform(0.5, 1.6), 1, rng.uniform(0.01, 0.1))


def dish(rng: Rng) -> Thing:
    """A plate, a lid or a mug from above: round, shaded, and not printed."""
    y, x = np.mgrid[-1 : 1 : _SIDE_PX * 1j, -1 : 1 : _SIDE_PX * 1j]
    radius, well = np.hypot(x, y), rng.uniform(0.5, 0.9)
    tone = paint.pick(rng, [paint.WHITE, paint.colour(rng)])
    image = paint.blend(tone, paint.mix(tone, paint.BLACK, rng.uniform(0.2, 0.7)), 0.3 + x * 0.5 * (radius > well))
    if rng.random() < 0.4:
        image[radius < well * 0.9] = paint.colour(rng, value=(0.05, 0.6))
    return Thing(image, _slab(_SIDE_PX / 2), rng.uniform(0.8, 3), 1, rng.uniform(0.05, 0.3))


def box(rng: Rng) -> Thing:
    """A book, or a game's box."""
    image = surfaces.printed(rng, _SIDE_PX, _SIDE_PX)
    for line in range(rng.integers(1, 4)):
        paint.write(rng, image, 6, 24 + 22 * line, rng.uniform(8, 18), paint.pick(rng, [paint.WHITE, paint.BLACK]), 9)
    return Thing(image, _slab(rng.uniform(0, 2)), rng.uniform(1.3, 3.2), rng.uniform(1, 1.6), rng.uniform(0.08, 0.4))


def phone(rng: Rng) -> Thing:
    body = paint.pick(rng, [paint.BLACK, paint.colour(rng)], [2, 1])
    sheen = 0.3 * paint.noise(rng, _SIDE_PX, _SIDE_PX, 1)
    image = paint.blend(body, paint.mix(body, paint.WHITE, rng.uniform(0, 0.5)), sheen)
    paint.fill(image, paint.rounded(14, 6, 44, 20, 6), paint.colour(rng, saturation=(0, 0.1), value=(0, 0.4)))
    paint.stroke(image, paint.rounded(1, 1, _SIDE_PX - 1, _SIDE_PX - 1, 12), paint.colour(rng, saturation=(0, 0.1)), 3)
    return Thing(image, _slab(12), rng.uniform(1, 1.4), rng.uniform(1.9, 2.2), 0.08)


def circuit(rng: Rng) -> Thing:
    """A gadget with chips, pins and sockets that stick out."""
    board = paint.pick(rng, [paint.colour(rng, (0.3, 0.65), (0.6, 1), (0.2, 0.6)), paint.BLACK, paint.WHITE], [3, 2, 1])
    image, mask = paint.flat(_SIDE_PX, _SIDE_PX, board), _slab(4, inset=6)
    metal = paint.colour(rng, (0.08, 0.15), (0, 0.4), (0.55, 0.95))
    for _ in range(rng.integers(20, 70)):
        corner, size = rng.uniform(0, _SIDE_PX - 10, 2), paint.log_uniform(rng, 2, 34) * rng.uniform(0.5, 1.2, 2)
        part = paint.rectangle(*corner, *(corner + size))
        paint.fill(image, part, paint.pick(rng, [metal, paint.BLACK, paint.mix(board, metal, 0.4)]))
        paint.fill(mask, part, (255, 255, 255))
    pitch = int(rng.integers(4, 8))
    for x in range(10, _SIDE_PX - 8, pitch) if rng.random() < 0.25 else (10, _SIDE_PX - 12):
        image[10:-10:pitch, x : x + 3] = image[11:-9:pitch, x : x + 3] = metal
    return Thing(image, mask, rng.uniform(0.5, 1.8), rng.uniform(1.2, 2.3), rng.uniform(0.03, 0.12))


def keys(rng: Rng) -> Thing:
    """A keyboard or a remote control."""
    body = paint.colour(rng, saturation=(0, 0.15))
    image, cap = paint.flat(_SIDE_PX, _SIDE_PX, body), paint.colour(rng, saturation=(0, 0.15))
    across, down = _SIDE_PX / rng.integers(3, 7), _SIDE_PX / rng.integers(7, 14)
    for x in np.arange(2, _SIDE_PX - 4, across):
        for y in np.arange(2, _SIDE_PX - 4, down):
            paint.fill(image, paint.rectangle(x + 1, y + 1, x + across - 4, y + down - 3), cap)
    return Thing(image, _slab(5), rng.uniform(0.8, 3), rng.uniform(1.8, 3), 0.1)


def workings(rng: Rng) -> Thing:
    """A gadget from close by: chips, sockets and key caps, each a small rectangle with something printed on it."""
    side_px = 2 * _SIDE_PX
    image = cv2.resize(paint.pick(rng, [circuit, blank], [3, 1])(rng).image, (side_px, side_px))
    for _ in range(rng.integers(2, 8)):
        size = paint.log_uniform(rng, 14, 60) * rng.uniform(0.8, 1.3, 2)
        tone = paint.colour(rng, saturation=(0, 0.15), value=paint.pick(rng, [(0.03, 0.25), (0.5, 0.95)]))
        corner, ink = rng.uniform(0, side_px - size), paint.colour(rng, saturation=(0, 0.3))
        for x in corner[0] + np.arange(paint.pick(rng, [1, 1, 2, 6])) * size[0] * 1.25:
            part = paint.rounded(x, corner[1], x + size[0], corner[1] + size[1], rng.uniform(0, 4))
            paint.fill(image, part + rng.uniform(1, 4), paint.BLACK)
            paint.fill(image, part, tone)
            for line in range(lines := int(rng.integers(0, 4))):
                baseline = corner[1] + size[1] * (line + 1.2) / (lines + 1)
                paint.write(rng, image, x + size[0] / 6, baseline, size.min() / (3 * lines), ink, 2 * lines - 1)
    sheen = 1 + 0.2 * paint.noise(rng, side_px, side_px, rng.uniform(3, 25))[..., None]
    mask = cv2.resize(_slab(4), (side_px, side_px))
    return Thing(cv2.convertScaleAbs(image * sheen), mask, rng.uniform(1.5, 5), rng.uniform(1, 1.8), 0.1)


def pebble(rng: Rng) -> Thing:
    """Fruit, a nut, a mouse, a toy."""
    image = surfaces.speckled(rng, _SIDE_PX, _SIDE_PX)
    y, x = np.mgrid[-1 : 1 : _SIDE_PX * 1j, -1 : 1 : _SIDE_PX * 1j]
    bulge = 1.25 - rng.uniform(0.2, 0.6) * ((x + 0.3) ** 2 + (y + 0.3) ** 2)
    mask = np.zeros((_SIDE_PX, _SIDE_PX), np.uint8)
    paint.fill(mask, (shape(rng, paint.pick(rng, [2, 5, 5, None])) * 0.49 + 0.5) * _SIDE_PX, (255, 255, 255))
    shaded = (image * bulge[..., None] * rng.uniform(0.5, 1.1, 3)).clip(0, 255).astype(np.uint8)
    return Thing(shaded, mask, paint.log_uniform(rng, 0.4, 1.8), rng.uniform(1, 1.8), 0.06)


def token(rng: Rng) -> Thing:
    """A gaming chip or a counter, with marks round its rim."""
    half, tone = _SIDE_PX / 2, paint.colour(rng)
    image, mark = paint.flat(_SIDE_PX, _SIDE_PX, tone), paint.pick(rng, [paint.WHITE, paint.colour(rng)], [3, 1])
    for turn in np.linspace(0, 2 * np.pi, paint.pick(rng, [0, 6, 8]), endpoint=False):
        paint.fill(image, paint.turned(paint.rectangle(0.75, -0.14, 1, 0.14), turn) * half + half, mark)
    paint.fill(image, shape(rng, 5) * half * rng.uniform(0.3, 0.6) + half, paint.pick(rng, [mark, tone]))
    paint.write(rng, image, half * 0.7, half * 1.15, 18, paint.BLACK, 2)
    return Thing(image, _slab(half), rng.uniform(0.35, 0.8), 1, 0.05)


def blank(rng: Rng) -> Thing:
    """A napkin, a mat, a lid: the shape of a card with nothing printed on it."""
    image = paint.pick(rng, [surfaces.pale, surfaces.plain, surfaces.speckled])(rng, _SIDE_PX, _SIDE_PX)
    return Thing(image, _slab(rng.uniform(0, 12)), rng.uniform(0.7, 3), rng.uniform(1, 2.6), rng.uniform(0, 0.15))


def _slab(radius: float, inset: float = 0) -> Array:
    mask = np.zeros((_SIDE_PX, _SIDE_PX), np.uint8)
    paint.fill(mask, paint.rounded(inset, inset, _SIDE_PX - inset, _SIDE_PX - inset, radius), (255, 255, 255))
    return mask
