"""Train the network that checks a proposed box and moves it onto the card's corners."""

from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.recipes.dataset import MIN_CLEAR, read_scenes
from models.recipes.fitting import as_planes, convolutions, export, fit, half_precision, relative
from tablesim.stills.scenes import Scene
from tablesim.stills.table import LaidCard
from vision.cards import crop
from vision.cards.detector import Detector
from vision.types import Array, Image

_BATCH = 96
_HIT, _MISS = 0.64, 0.57  # overlaps with the nearest card; half a card is a miss, and between them teaches nothing
_INNER = crop.frame(crop.SURROUND_PX, crop.SURROUND_PX, crop.SURROUND_MARGIN_PX)
_UNIT_PX = 4  # about the usual correction, so that the last layer works near 1


class Refiner(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = convolutions([6, 16, 32, 32, 48, 48, 64], [2, 2, 1, 2, 1, 2])
        self.head = nn.Sequential(
            nn.Linear(64 * 16, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU(), nn.Linear(128, 10)
        )

    def forward(self, pictures: Tensor) -> Tensor:
        """Four corner shifts in pixels, the chance of a card, and its share in view."""
        planes = as_planes(pictures)
        with half_precision(pictures.device.type) if self.training else nullcontext():
            features = self.body(torch.cat([planes * 2 - 1, relative(planes)], 1))
        raw = self.head(features.float().flatten(1))
        return torch.cat([raw[:, :8] * _UNIT_PX, raw[:, 8:].sigmoid()], 1)


@dataclass(frozen=True)
class _Box:
    image: Image
    corners: Array
    card: LaidCard | None


def train_refiner(dataset: Path, detector: Path, work: Path, out: Path, *, steps: int, seed: int, device: str) -> None:
    """It learns from the detector's own proposals, so the detector is trained first."""
    torch.manual_seed(seed)
    model, proposer, boxes_rng = Refiner().to(device), Detector(detector), np.random.default_rng(seed)
    boxes = [box for scene in read_scenes(dataset, "train") for box in _boxes(boxes_rng, scene, proposer)]
    hits, misses = [box for box in boxes if box.card], [box for box in boxes if not box.card]

    def losses(rng: np.random.Generator) -> Tensor:
        pools = [hits] * (_BATCH * 2 // 3) + [misses] * (_BATCH // 3)
        samples = [_sample(rng, pool[rng.integers(len(pool))]) for pool in pools]
        pictures, wanted = (torch.from_numpy(np.stack(column)).to(device) for column in zip(*samples, strict=True))
        got, card = model(pictures), wanted[:, 8] > 0
        return torch.stack(
            [
                functional.smooth_l1_loss(got[card, :8], wanted[card, :8], beta=0.3),
                2 * functional.binary_cross_entropy(got[:, 8], wanted[:, 8]),
                3 * functional.l1_loss(got[card, 9], wanted[card, 9]),
            ]
        )

    fit(model, losses, steps=steps, seed=seed, checkpoint=work / "refiner.pt")
    export(model, (crop.SURROUND_PX, crop.SURROUND_PX), out)


def _boxes(rng: np.random.Generator, scene: Scene, proposer: Detector) -> list[_Box]:
    cards = [card for card in scene.cards if card.clear >= MIN_CLEAR / 2]
    proposals = [corners for corners, _ in proposer.boxes(scene.image, 1, 0.06)] + scene.things
    if cards:  # a place that a card has left, the picture on a card, half a card, and a card that is hidden
        corners = cards[rng.integers(len(cards))].corners
        middle = corners.mean(0)
        proposals += [corners - middle + rng.uniform(0, len(scene.image), 2), middle + (corners - middle) * 0.58]
        proposals.append(np.vstack([corners[:2], corners[[1, 0]] + (corners[2:] - corners[[1, 0]]) * 0.52]))
        proposals += [card.corners for card in scene.cards if card.clear < MIN_CLEAR / 2]
    boxes = []
    for corners in (crop.upright(proposal) for proposal in proposals):
        if min(crop.sides(corners)) < 17:  # in play it sees full-size crops, so blurred small ones would mislead
            continue
        overlaps = [crop.overlap(corners, card.corners) for card in cards]
        if max(overlaps, default=0) < _MISS:
            boxes.append(_Box(scene.image, corners, None))
        elif max(overlaps) > _HIT:
            boxes.append(_Box(scene.image, corners, cards[int(np.argmax(overlaps))]))
    return boxes


def _sample(rng: np.random.Generator, box: _Box) -> tuple[Image, Array]:
    """Half of the cards start from nearly exact corners, as in the refiner's second pass."""
    start = crop.upright(box.card.corners) if box.card and rng.random() < 0.5 else box.corners
    corners = (start + rng.normal(0, rng.uniform(0.01, 0.06) * crop.sides(start)[0], (4, 2))).astype(np.float32)
    corners = corners[[[0, 1, 2, 3], [2, 3, 0, 1], [1, 0, 3, 2], [3, 2, 1, 0]][rng.integers(4)]]
    picture = cv2.transform(crop.surround(box.image, corners), np.diag(rng.normal(1, 0.08, 3)))
    wanted = np.zeros(10, np.float32)
    if box.card:
        truth = crop.upright(
            cv2.perspectiveTransform(box.card.corners[None], cv2.getPerspectiveTransform(corners, _INNER))[0]
        )
        shifts = min((np.roll(truth, turn, 0) - _INNER for turn in range(4)), key=lambda shift: np.abs(shift).sum())
        wanted[:] = *shifts.ravel(), 1, box.card.clear
    return picture, wanted
