"""One picture of a card, as a camera might see it another day. Training and learning a deck share this."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.cards.crop import LOOK_SIZE_PX, frame
from vision.types import Array, Image

_WIDTH, _HEIGHT = LOOK_SIZE_PX
_CORNERS = frame(_WIDTH, _HEIGHT)
_ACROSS, _DOWN = np.meshgrid(np.linspace(-1, 1, 16, dtype=np.float32), np.linspace(-1, 1, 24, dtype=np.float32))
_GRAIN = np.random.default_rng(0).standard_normal((2 * _HEIGHT, 2 * _WIDTH, 3), dtype=np.float32)
_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)


def at_look_size(image: Image) -> Image:
    return cv2.resize(image, LOOK_SIZE_PX, interpolation=cv2.INTER_AREA)


def another_look(rng: np.random.Generator, look: Image, neighbours: Sequence[Image] = ()) -> Image:
    """Out of line, perhaps upside down or partly under one of its neighbours, in other light, through a poor lens."""
    look = _misaligned(rng, look)
    if len(neighbours) and rng.random() < 0.22:
        _cover(rng, look, neighbours[int(rng.integers(len(neighbours)))])
    return _filmed(rng, _relit(rng, look))


def _misaligned(rng: np.random.Generator, look: Image) -> Image:
    middle = _CORNERS.mean(0)
    error_px = 0.5 + rng.exponential(0.9)
    corners = (_CORNERS - middle) * rng.normal(1, 0.035, 2) + middle + rng.normal(0, min(error_px, 3), (4, 2))
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), np.roll(_CORNERS, 2 * rng.integers(2), 0))
    table = (rng.uniform(0, 230) * rng.uniform(0.5, 1.1, 3)).tolist()
    return cv2.warpPerspective(look, warp, LOOK_SIZE_PX, borderValue=table)


def _cover(rng: np.random.Generator, look: Image, neighbour: Image) -> None:
    """Lay another card or a finger over an edge, hiding no more than a third."""
    if rng.random() < 0.3:
        neighbour = np.full_like(look, np.multiply((0.62, 0.75, 1), rng.uniform(60, 240)).astype(np.uint8))
    heading, placing = (
        rng.uniform(0, 2 * np.pi),
        cv2.getRotationMatrix2D((_WIDTH / 2, _HEIGHT / 2), rng.uniform(0, 360), 1),
    )
    placing[:, 2] += np.array([np.cos(heading) * _WIDTH, np.sin(heading) * _HEIGHT]) * rng.uniform(0.75, 1.05)
    covered = cv2.warpAffine(np.ones(look.shape[:2], np.uint8), placing, LOOK_SIZE_PX, flags=cv2.INTER_NEAREST)
    if cv2.countNonZero(covered) < covered.size / 3:
        cv2.copyTo(cv2.warpAffine(neighbour, placing, LOOK_SIZE_PX), covered, look)


def _slope(rng: np.random.Generator) -> Array:
    across, down, offset = rng.normal(size=3).tolist()
    return np.asarray(_ACROSS * across + _DOWN * down + offset * 0.6)[..., None]


def _relit(rng: np.random.Generator, look: Image) -> Image:
    warmth, tint, shade_tint, exposure = rng.normal((0.02, 0, 0, -0.15), (0.13, 0.055, 0.2, 0.25)).tolist()
    light = np.exp(0.07 * _slope(rng) + np.array([-warmth, tint, warmth], np.float32) + min(exposure, 0.25))
    if rng.random() < 0.25:
        depth = rng.uniform(0.1, 0.5) * np.exp(shade_tint * np.array([-1, 0, 1], np.float32))
        light = light * (1 - (_slope(rng) * rng.uniform(1, 8)).clip(0, 1) * depth.clip(0, 0.7))
    picture = look * cv2.resize(light.astype(np.float32), LOOK_SIZE_PX)
    if rng.random() < 0.3:
        glare = np.exp(-((_slope(rng) * rng.uniform(0.2, 2.5)) ** 2)) * rng.uniform(0.1, 0.55)
        picture += cv2.resize(glare.repeat(3, 2), LOOK_SIZE_PX) * (rng.uniform(200, 270) - picture).clip(0, None)
    return cv2.convertScaleAbs(picture)


def _filmed(rng: np.random.Generator, look: Image) -> Image:
    gamma, vividness = np.exp(rng.normal((0, -0.08), (0.22, 0.25))).tolist()
    mixing = np.eye(3) * vividness + (1 - vividness) * np.array([0.114, 0.587, 0.299])
    crosstalk = rng.normal(0, 0.04, (3, 3))  # sensors disagree about hues, but not about grey
    look = cv2.transform(look, mixing + crosstalk - crosstalk.mean(1, keepdims=True))
    look = cv2.LUT(look, (255 * _LEVELS**gamma).astype(np.uint8))
    detail = rng.uniform(0.42, 1.3)
    if detail < 1:
        look = cv2.GaussianBlur(look, (5, 5), 0.25 + rng.uniform(0.1, 0.45) / detail)
        look = cv2.resize(look, (int(_WIDTH * detail), int(_HEIGHT * detail * rng.uniform(0.75, 1))))
    top, left = rng.integers((_HEIGHT, _WIDTH))
    grain = _GRAIN[top : top + look.shape[0], left : left + look.shape[1]] * rng.exponential(2)
    look = cv2.add(look, grain, dtype=cv2.CV_8U)
    if detail < 1.1:
        _, packed = cv2.imencode(".jpg", look, [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(55, 98))])
        look = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return cv2.resize(look, LOOK_SIZE_PX)
