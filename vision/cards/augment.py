"""One picture of a card, as a camera might see it another day. Training and learning a deck share this."""

from collections.abc import Sequence

import cv2
import numpy as np

from rules.shapes import Shape
from vision.cards.crop import INPUT_PX, blanked, frame, stencil
from vision.types import Array, Image

_SIZE_PX = (INPUT_PX, INPUT_PX)
_CORNERS = frame(*_SIZE_PX)
_MIDDLE_PX = (INPUT_PX - 1) / 2
_ACROSS, _DOWN = np.meshgrid(*[np.linspace(-1, 1, 16, dtype=np.float32)] * 2)
_GRAIN = np.random.default_rng(0).standard_normal((2 * INPUT_PX, 2 * INPUT_PX, 3), dtype=np.float32)
_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)


def augmented(rng: np.random.Generator, card: Image, shape: Shape, neighbours: Sequence[Image] = ()) -> Image:
    """Any way round, out of line, perhaps mirrored or partly under a neighbour, in other light, through a poor lens.

    The card and its neighbours come from `crop.as_input`.
    """
    card = _misaligned(rng, card, shape)
    if len(neighbours) and rng.random() < 0.22:
        _cover(rng, card, neighbours[int(rng.integers(len(neighbours)))], shape)
    return blanked(_filmed(rng, _relit(rng, card)), shape)


def either_edge(rng: np.random.Generator, card: Image, shape: Shape) -> Image:
    """The card with a border more or less, since an outline leaves out a border that has the table's tone."""
    width, choice = rng.uniform(0.03, 0.11), rng.random()
    if choice < 0.4:
        return card
    if choice < 0.7:
        return cv2.warpAffine(card, cv2.getRotationMatrix2D((_MIDDLE_PX,) * 2, 0, 1 + width), _SIZE_PX)
    shrink = cv2.getRotationMatrix2D((_MIDDLE_PX,) * 2, 0, 1 - width)
    border = np.full_like(card, (rng.uniform(0, 230) * rng.uniform(0.85, 1.1, 3)).astype(np.uint8))
    inner = cv2.warpAffine(stencil(shape, *_SIZE_PX), shrink, _SIZE_PX, flags=cv2.INTER_NEAREST)
    return cv2.copyTo(cv2.warpAffine(card, shrink, _SIZE_PX), inner, border)


def perhaps_smeared(rng: np.random.Generator, view: Image, shape: Shape) -> Image:
    """Video turns the fine lines of a far card into blots. A head must know that these are still no solid symbols."""
    if rng.random() > 0.2:
        return view
    small = cv2.resize(view, rng.integers(22, 48, 2).tolist(), interpolation=cv2.INTER_AREA)
    return blanked(cv2.resize(_as_jpeg(small, rng.uniform(35, 85)), _SIZE_PX), shape)


def _misaligned(rng: np.random.Generator, card: Image, shape: Shape) -> Image:
    # A blurred octagon can pass for a disc, and then its sides say nothing of its angle.
    astray = shape is Shape.OCTAGON and rng.random() < 0.15
    turn = 2 * np.pi * (rng.random() if astray else rng.integers(shape.sides) / shape.sides)
    cos, sin, mirror = np.cos(turn), np.sin(turn), 1 - 2 * rng.integers(2)
    turned = (_CORNERS - _MIDDLE_PX) @ np.array([[cos * mirror, sin * mirror], [-sin, cos]])
    error_px = min(0.4 + rng.exponential(0.8), 2.8)
    corners = turned * rng.normal(1, 0.035, 2) + _MIDDLE_PX + rng.normal(0, error_px, (4, 2))
    table = np.full_like(card, (rng.uniform(0, 230) * rng.uniform(0.5, 1.1, 3)).astype(np.uint8))
    laid = cv2.copyTo(card, stencil(shape, *_SIZE_PX), table.copy())
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), _CORNERS)
    return cv2.warpPerspective(laid, warp, _SIZE_PX, borderValue=table[0, 0].tolist())


def _cover(rng: np.random.Generator, card: Image, neighbour: Image, shape: Shape) -> None:
    """Lay another card or a finger over an edge, hiding no more than a third."""
    if rng.random() < 0.3:
        neighbour = np.full_like(card, np.multiply((0.62, 0.75, 1), rng.uniform(60, 240)).astype(np.uint8))
    heading, placing = rng.uniform(0, 2 * np.pi), cv2.getRotationMatrix2D((_MIDDLE_PX,) * 2, rng.uniform(0, 360), 1)
    placing[:, 2] += np.array([np.cos(heading), np.sin(heading)]) * INPUT_PX * rng.uniform(0.72, 1.02) * shape.area**0.5
    covered = cv2.warpAffine(stencil(shape, *_SIZE_PX), placing, _SIZE_PX, flags=cv2.INTER_NEAREST)
    if cv2.countNonZero(covered) < covered.size / 3:
        cv2.copyTo(cv2.warpAffine(neighbour, placing, _SIZE_PX), covered, card)


def _slope(rng: np.random.Generator) -> Array:
    across, down, offset = rng.normal(size=3).tolist()
    return np.asarray(_ACROSS * across + _DOWN * down + offset * 0.6)[..., None]


def _relit(rng: np.random.Generator, card: Image) -> Image:
    warmth, tint, shade_tint, exposure = rng.normal((0.02, 0, 0, -0.15), (0.13, 0.055, 0.2, 0.27)).tolist()
    light = np.exp(0.07 * _slope(rng) + np.array([-warmth, tint, warmth], np.float32) + min(exposure, 0.25))
    if rng.random() < 0.25:
        depth = rng.uniform(0.1, 0.55) * np.exp(shade_tint * np.array([-1, 0, 1], np.float32))
        light = light * (1 - (_slope(rng) * rng.uniform(1, 8)).clip(0, 1) * depth.clip(0, 0.7))
    if rng.random() < 0.15:  # A camera that exposes for a dark table burns the paper out, and shifts pale inks' hues.
        light = light * (rng.uniform(260, 400) / (light.mean() * (card[::4, ::4].max() + 1.0))).clip(1, 3)
    veil = np.zeros_like(light)
    if rng.random() < 0.35:
        glare = np.exp(-((_slope(rng) * rng.uniform(0.2, 2.5)) ** 2)) * rng.uniform(0.1, 0.6)
        light, veil = light * (1 - glare), veil + glare * rng.uniform(200, 270)
    light, veil = (cv2.resize(layer.astype(np.float32), _SIZE_PX) for layer in (light, veil))
    return cv2.convertScaleAbs(card * light + veil)


def _filmed(rng: np.random.Generator, card: Image) -> Image:
    gamma, vividness = np.exp(rng.normal((0, -0.08), (0.22, 0.25))).tolist()
    mixing = np.eye(3) * vividness + (1 - vividness) * np.array([0.114, 0.587, 0.299])
    crosstalk = rng.normal(0, 0.04, (3, 3))  # sensors disagree about hues, but not about grey
    card = cv2.transform(card, mixing + crosstalk - crosstalk.mean(1, keepdims=True))
    card = cv2.LUT(card, (255 * _LEVELS**gamma).astype(np.uint8))
    detail = rng.uniform(0.45, 1.35)
    if detail < 1:  # A slanting view loses more of it one way than the other.
        card = cv2.GaussianBlur(card, (5, 5), 0.25 + rng.uniform(0.1, 0.45) / detail)
        width, height = rng.permutation([detail, detail * rng.uniform(0.55, 1)]) * INPUT_PX
        card = cv2.resize(card, (int(width), int(height)))
    grain = _grain(rng, *card.shape[:2]) * rng.exponential(2)
    if rng.random() < 0.15:  # A dim room gives blotches of colour.
        blotches = _grain(rng, card.shape[0] // 2, card.shape[1] // 2)
        grain = grain + cv2.resize(blotches, card.shape[1::-1]) * rng.uniform(3, 16)
        grain = grain + _grain(rng, *card.shape[:2])[..., :1] * rng.uniform(0, 9)
    card = cv2.add(card, grain, dtype=cv2.CV_8U)
    return cv2.resize(_as_jpeg(card, rng.uniform(55, 98)) if detail < 1.1 else card, _SIZE_PX)


def _as_jpeg(card: Image, quality: float) -> Image:
    _, packed = cv2.imencode(".jpg", card, [cv2.IMWRITE_JPEG_QUALITY, int(quality)])
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))


def _grain(rng: np.random.Generator, height: int, width: int) -> Array:
    top, left = rng.integers(INPUT_PX, size=2)
    return _GRAIN[top : top + height, left : left + width]
