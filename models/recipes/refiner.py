"""Train the network that checks a proposed box, and traces the edge of the card in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.recipes.dataset import MIN_CLEAR, read_scenes
from models.recipes.fitting import as_planes, convolutions, export, fit, half_precision, local_contrast
from tablesim.stills.paint import turned
from tablesim.stills.scenes import StillScene
from tablesim.stills.table import LaidCard, polygon
from vision.cards import crop
from vision.cards.detector import Detector
from vision.cards.outline import stretch_of
from vision.cards.refiner import ANGLES, BINS, CROSSINGS, RADII, SHAPES, SQUARE
from vision.types import Array, Image

_HITS, _MISSES = 40, 24  # to a batch
# Cutting out costs more than learning does, so each cut is kept for a while and used this often, turned anew.
_USES, _BATCHES_KEPT = 3, 120
# How far a box is from a card, as `_misfit` has it. Half a card is a miss, and between the two teaches nothing.
_HIT, _MISS = 0.33, 0.46
_SMALLEST_PX = 24  # in play it sees full-size crops, so blurred small ones would mislead


class RefinerNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = convolutions([6, 16, 16], [2, 1])
        self.middle = convolutions([16, 32, 32], [2, 1])
        self.coarse = convolutions([32, 64, 64], [2, 1])
        self.ring = nn.Sequential(_round_the_card(64 * crop.RAY_STEPS // 8, 128, 1), _round_the_card(128, 96, 3))
        self.whole = nn.Sequential(nn.Linear(3 * 96, 96, bias=False), nn.BatchNorm1d(96), nn.ReLU())
        self.verdict = nn.Linear(96, 2 + len(SHAPES))
        self.context = nn.Sequential(_round_the_card(2 * 96, 96, 3), nn.Conv1d(96, 8 * 2 * BINS // 2, 1))
        self.guide = convolutions([32 + 8, 16], [1])
        self.edge = nn.Sequential(convolutions([16, 16], [1]), nn.Conv2d(16, 1, 1))

    def raw(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        """Log-odds of a card, of its share in view and of each shape; and of each place on each ray."""
        planes = as_planes(pictures)
        fine = self.fine(torch.cat([planes * 2 - 1, local_contrast(planes)], 1))
        middle = self.middle(fine)
        ring = self.ring(self.coarse(middle).transpose(2, 3).flatten(1, 2))
        whole = self.whole(torch.cat([ring.mean(2), ring.amax(2), ring.amin(2)], 1))
        context = self.context(torch.cat([ring, whole[..., None].expand_as(ring)], 1))
        context = context.reshape(-1, 8, 2, BINS // 2, CROSSINGS // 4).permute(0, 1, 4, 2, 3).flatten(2, 3)
        guide = functional.interpolate(self.guide(torch.cat([middle, context], 1)), scale_factor=2.0)
        return self.verdict(whole), self.edge(fine + guide)[:, 0]

    def forward(self, pictures: Tensor) -> Tensor:
        verdict, edge = self.raw(pictures)
        return torch.cat([verdict[:, :2].sigmoid(), verdict[:, 2:].softmax(1), edge.softmax(2).flatten(1)], 1)


def _round_the_card(before: int, after: int, width: int) -> nn.Sequential:
    layer = nn.Conv1d(before, after, width, padding=width // 2, padding_mode="circular", bias=False)
    return nn.Sequential(layer, nn.BatchNorm1d(after), nn.ReLU())


@dataclass(frozen=True)
class _Box:
    scene: StillScene
    corners: Array
    card: LaidCard | None


def train_refiner(
    datasets: Sequence[Path], detector: Path, work: Path, out: Path, *, steps: int, seed: int, device: str
) -> None:
    """It learns from the detector's proposals. A third of the misses are from scenes that hold no card at all."""
    torch.manual_seed(seed)
    model, proposer, boxes_rng = RefinerNet().to(device), Detector(detector), np.random.default_rng(seed)
    scenes = (scene for dataset in datasets for scene in read_scenes(dataset, "train"))
    boxes = [box for scene in scenes for box in _boxes(boxes_rng, scene, proposer)]
    hits, misses = [box for box in boxes if box.card], [box for box in boxes if not box.card]
    traps = [box for box in misses if not box.scene.cards] or misses

    @lru_cache(2 * _BATCHES_KEPT)
    def drawn(number: int) -> list[tuple[Image, Array]]:
        rng = np.random.default_rng([seed, 1, number])
        pools = [hits] * _HITS + [misses, misses, traps] * (_MISSES // 3)
        return [_sample(rng, pool[rng.integers(len(pool))]) for pool in pools]

    def losses(rng: np.random.Generator, step: int) -> Tensor:
        numbers = step // _USES + rng.integers(_BATCHES_KEPT, size=_HITS + _MISSES)
        samples = [_turned(rng, *drawn(number)[at]) for at, number in enumerate(numbers.tolist())]
        pictures, wanted = (torch.from_numpy(np.stack(column)).to(device) for column in zip(*samples, strict=True))
        with half_precision():
            verdict, edge = (answer.float() for answer in model.raw(pictures))
        clear, shape, radii = wanted[:_HITS, 1], wanted[:_HITS, 2].long(), wanted[:_HITS, 3:, None]
        between = (1 - (radii - torch.tensor(RADII, dtype=radii.dtype, device=device)).abs() * BINS / crop.REACH).relu()
        return torch.stack(
            [
                -(between * edge[:_HITS].log_softmax(2)).sum(2).mean(),
                3 * functional.binary_cross_entropy_with_logits(verdict[:, 0], wanted[:, 0]),
                2 * functional.l1_loss(verdict[:_HITS, 1].sigmoid(), clear),
                0.5 * functional.cross_entropy(verdict[:_HITS, 2:], shape),
            ]
        )

    fit(model, losses, steps=steps, seed=seed, checkpoint=work / "refiner.pt")
    export(model, (crop.RAY_STEPS, crop.RAYS), out)


def _boxes(rng: np.random.Generator, scene: StillScene, proposer: Detector) -> list[_Box]:
    proposals = [corners for corners, _ in proposer.boxes(scene.image, rng.uniform(0.6, 0.9), 0.08)] + scene.things
    if scene.cards and rng.random() < 0.4:  # a place that a card has left, its picture, half of it, and it and more
        corners = scene.cards[rng.integers(len(scene.cards))].corners
        middle = corners.mean(0)
        proposals += [corners - middle + rng.uniform(0, len(scene.image), 2), middle + (corners - middle) * 0.58]
        length = (corners[2:] - corners[[1, 0]]) * rng.choice([0.52, 2])
        proposals.append(np.vstack([corners[:2], corners[[1, 0]] + length]))
    if rng.random() < 0.1:  # the whole picture, which has straight edges too
        proposals.append(crop.frame(*scene.image.shape[1::-1]))
    proposals += [card.corners for card in scene.cards if card.clear < MIN_CLEAR / 2]
    return [box for corners in proposals if (box := _labelled(scene, crop.upright(corners)))]


def _labelled(scene: StillScene, corners: Array) -> _Box | None:
    if cv2.contourArea(corners) < _SMALLEST_PX**2:
        return None
    cards = [card for card in scene.cards if card.clear >= MIN_CLEAR / 2]
    misfits = _misfit(corners, np.reshape([card.corners for card in cards], (-1, 4, 2)))
    if misfits.min(initial=np.inf) > _MISS:
        return _Box(scene, corners, None)
    card = cards[int(misfits.argmin())]
    return _Box(scene, corners, card) if misfits.min() < _HIT and card.clear >= 0.8 * MIN_CLEAR else None


def _misfit(box: Array, cards: Array) -> Array:
    """For each card, the box's worst error of size in e-folds, or else of place. The angle does not count."""
    undo = np.linalg.inv(stretch_of(box))
    sizes = np.abs(np.log(np.linalg.svd(undo @ stretch_of(cards), compute_uv=False))).max(1)
    return np.asarray(np.maximum(sizes, 0.75 * np.linalg.norm((cards.mean(1) - box.mean(0)) @ undo.T, axis=1)))


def _sample(rng: np.random.Generator, box: _Box) -> tuple[Image, Array]:
    """Half of the cards start from nearly exact corners, as in the refiner's second pass."""
    start = box.card.corners if box.card and rng.random() < 0.5 else box.corners
    turn = rng.uniform(0, 7) if rng.random() < 0.4 else rng.integers(4) * np.pi / 2
    error = min(0.01 + rng.exponential(0.035), 0.11)
    moved = turned(SQUARE, turn) @ (np.eye(2) + rng.normal(0, error, (2, 2))) + rng.normal(0, error, 2)
    moved = moved[:: rng.choice([-1, 1])].astype(np.float32)
    corners = cv2.perspectiveTransform(moved[None], cv2.getPerspectiveTransform(SQUARE, start))[0]
    mixing = np.eye(3)[rng.permutation(3) if rng.random() < 0.3 else [0, 1, 2]] + rng.normal(0, 0.04, (3, 3))
    picture = cv2.transform(crop.unrolled(box.scene.image, corners), mixing * rng.uniform(0.8, 1.35))
    wanted = np.zeros(3 + CROSSINGS, np.float32)
    if card := box.card:
        to_rays = cv2.getPerspectiveTransform(corners, SQUARE)
        edge = polygon(cv2.perspectiveTransform(card.corners[None], to_rays)[0], card.shape)
        wanted[:3], wanted[3:] = (1, card.clear, SHAPES.index(card.shape)), _crossings(edge)
    return picture, wanted


def _turned(rng: np.random.Generator, picture: Image, wanted: Array) -> tuple[Image, Array]:
    """Starting from another ray turns the card, and taking the rays in reverse mirrors it."""
    rays = (np.arange(crop.RAYS) * (1 - 2 * rng.integers(2)) + 2 * rng.integers(CROSSINGS)) % crop.RAYS
    return picture[rays], np.concatenate([wanted[:3], wanted[3:][rays[::2] // 2]])


def _crossings(edge: Array) -> Array:
    """How far each ray goes before it leaves this convex polygon."""
    sides = np.diff(edge, axis=0, append=edge[:1])
    normals = sides[:, ::-1] * (1, -1)
    nearness = (normals / (normals * edge).sum(1, keepdims=True)) @ np.stack([np.cos(ANGLES), np.sin(ANGLES)])
    return np.asarray((1 / nearness.max(0).clip(1e-3)).clip(RADII[0], RADII[-1]))
