"""Train the YOLO card detector, and export it as Ultralytics exports an oriented-box model.

An octagon's box has no stable angle, so the head does not give one. It gives the logarithm of the symmetric matrix
that stretches a square into the box. That is zero for any card seen as wide as it is long, and has no jump anywhere.
"""

from copy import deepcopy
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional
from ultralytics.nn.tasks import BaseModel, parse_model
from ultralytics.utils import YAML

from models.recipes.dataset import MIN_CLEAR, read_scenes
from models.recipes.fitting import as_planes, fit, half_precision, local_contrast
from models.recipes.unfolding import unfold
from tablesim.stills.scenes import StillScene
from vision.cards.detector import SIZES_PX
from vision.cards.outline import stretch_of
from vision.types import Array, Image

ARCHITECTURE = Path(__file__).with_name("cards-obb.yaml")
SIDE_PX = 160
_BATCH, _STRIDE_PX = 16, 8
_USUAL_PX = 32  # the size that an output of zero stands for
# Distances from a card's centre, where its edge is at 1. Anchors within the first must see it and those beyond the
# second must not. All within the third learn its box, which teaches the layers more than the centre alone would.
_CORE, _FRINGE, _BODY = 0.3, 0.55, 0.8
_CARD_WEIGHT = 3  # against one anchor on bare table; the refiner weeds out what is proposed wrongly
_ANCHORS = (np.indices((SIDE_PX // _STRIDE_PX,) * 2)[::-1].reshape(2, -1).T + 0.5) * _STRIDE_PX


class CardYolo(BaseModel):
    def __init__(self) -> None:
        super().__init__()
        self.model, self.save = parse_model(YAML.load(ARCHITECTURE), ch=6, verbose=False)
        self.head = nn.Conv2d(self.model[-1].conv.out_channels, 6, 1)
        nn.init.normal_(self.head.weight, std=0.01)
        self.head.bias.data = torch.tensor([0, 0, 0, 0, 0, -3.0])

    def raw(self, planes: Tensor) -> Tensor:
        """At each anchor: the shift to the centre, the matrix's three numbers, and the log-odds of a card."""
        return self.head(self.predict(torch.cat([planes * 2 - 1, local_contrast(planes)], 1)))

    def forward(self, planes: Tensor) -> Tensor:
        """Centre, size, score and angle for each anchor."""
        right, down, size, along, across, score = self.raw(planes).unbind(1)
        ones, elongation = torch.ones_like(size), (along**2 + across**2).sqrt()
        x, y = ((ones.cumsum(axis) - 0.5 + shift) * _STRIDE_PX for axis, shift in ((2, right), (1, down)))
        width, height = (_USUAL_PX * (size + sign * elongation).exp() for sign in (1, -1))
        angle = torch.atan(across / (elongation + along + 1e-9))
        return torch.stack([x, y, width, height, score.sigmoid(), angle], 1).flatten(2)


def train_detector(
    dataset: Path, work: Path, out: Path, *, steps: int, seed: int, device: str, start: Path | None = None
) -> None:
    """From scratch, or from the export `start`."""
    torch.manual_seed(seed)
    model, scenes = CardYolo(), list(read_scenes(dataset, "train"))
    if start:
        rng = np.random.default_rng(seed)
        unfold(start, model, as_planes(torch.from_numpy(np.stack([_sample(rng, each)[0] for each in scenes[:200]]))))
    model.to(device)

    def losses(rng: np.random.Generator, _: int) -> Tensor:
        samples = [_sample(rng, scenes[at]) for at in rng.integers(len(scenes), size=_BATCH)]
        pictures, wanted = (torch.from_numpy(np.stack(column)).to(device) for column in zip(*samples, strict=True))
        with half_precision():
            got = model.raw(as_planes(pictures)).float().flatten(2).transpose(1, 2)
        box, card, card_weight, box_weight, size_px = wanted.split([5, 1, 1, 1, 1], 2)
        errors = (got[..., :5] - box).abs() * box_weight
        seen = functional.binary_cross_entropy_with_logits(got[..., 5:], card, card_weight, reduction="sum")
        parts = [seen / 2, (errors[..., :2] * 4 * _STRIDE_PX / size_px).sum(), 3 * errors[..., 2:].sum()]
        return torch.stack(parts) / (6 * _BATCH)

    fit(model, losses, steps=steps, seed=seed, checkpoint=work / "detector.pt")
    export_detector(model, out)


def export_detector(model: CardYolo, out: Path) -> None:
    torch.onnx.export(
        deepcopy(model).cpu().eval().fuse(verbose=False),
        (torch.zeros(1, 3, SIDE_PX, SIDE_PX),),
        str(out),
        input_names=["images"],
        output_names=["output0"],
        dynamic_axes={"images": {0: "batch", 2: "height", 3: "width"}, "output0": {0: "batch", 2: "anchors"}},
        opset_version=17,
        dynamo=False,
    )
    exported = onnx.load(out)
    facts = {"task": "obb", "stride": 32, "batch": 1, "imgsz": [SIDE_PX, SIDE_PX], "names": {0: "card"}}
    onnx.helper.set_model_props(exported, {key: str(value) for key, value in facts.items()})
    onnx.save(exported, out)


def _sample(rng: np.random.Generator, scene: StillScene) -> tuple[Image, Array]:
    """A part of the scene, flipped and recoloured, with what each anchor should answer."""
    side_px = round(len(scene.image) * min(1, rng.uniform(0.78, 1.1)))
    left, top = rng.integers(len(scene.image) - side_px + 1, size=2)
    picture = cv2.resize(scene.image[top : top + side_px, left : left + side_px], (SIDE_PX, SIDE_PX))
    corners = np.reshape([card.corners for card in scene.cards], (-1, 4, 2))
    corners = (corners + 0.5 - (left, top)) * SIDE_PX / side_px
    for axis in (0, 1):
        if rng.random() < 0.5:
            picture, corners[..., axis] = cv2.flip(picture, 1 - axis), SIDE_PX - corners[..., axis]
    if rng.random() < 0.5:
        picture, corners = cv2.transpose(picture), corners[..., ::-1]
    mixing = np.eye(3)[rng.permutation(3) if rng.random() < 0.35 else [2, 1, 0]] + rng.normal(0, 0.04, (3, 3))
    picture = cv2.transform(picture, mixing * rng.uniform(0.8, max(1.2, min(2, 120 / picture[::8, ::8].mean()))))
    return picture, _targets(corners, np.array([card.clear for card in scene.cards]))


def _targets(corners: Array, clear: Array) -> Array:
    """For each anchor: the box, whether it is a card's core, a weight for each of those, and the card's size."""
    wanted = np.zeros((len(_ANCHORS), 9), np.float32)
    wanted[:, 6] = wanted[:, 8] = 1
    corners, clear = corners[clear > MIN_CLEAR / 2], clear[clear > MIN_CLEAR / 2]
    if not len(corners):
        return wanted
    stretch, centres = stretch_of(corners), corners.mean(1)
    axes, halves, _ = np.linalg.svd(stretch)
    logs = axes * np.log(2 * halves / _USUAL_PX)[:, None] @ axes.transpose(0, 2, 1)
    sizes_px, shifts = 2 * np.sqrt(halves.prod(1)), centres[:, None] - _ANCHORS
    distances = np.linalg.norm(shifts @ np.linalg.inv(stretch).transpose(0, 2, 1), axis=2)
    inside = (np.abs(centres - SIDE_PX / 2) < SIDE_PX / 2 - sizes_px[:, None] / 12).all(1)
    taught = inside & (clear >= MIN_CLEAR) & (sizes_px > 0.8 * SIZES_PX[0]) & (sizes_px < 1.3 * SIZES_PX[1])
    distances[taught, distances[taught].argmin(1)] = 0  # a small card may have no anchor in its core
    owner, distance = distances.argmin(0), distances.min(0)
    core, body = (taught[owner] & (distance < reach) for reach in (_CORE, _BODY))
    pull = body * np.where(core, 1, 0.25)
    wanted[:, :2] = shifts[owner, np.arange(len(_ANCHORS))] / _STRIDE_PX
    wanted[:, 2:5] = (
        np.stack([logs[:, 0, 0] + logs[:, 1, 1], logs[:, 0, 0] - logs[:, 1, 1], 2 * logs[:, 0, 1]], 1)[owner] / 2
    )
    wanted[:, 5] = core
    wanted[:, 6] = np.where(core, _CARD_WEIGHT / np.bincount(owner, core)[owner].clip(1), distance > _FRINGE)
    wanted[:, 7] = pull / np.bincount(owner, pull)[owner].clip(1)
    wanted[:, 8] = sizes_px[owner]
    return wanted
