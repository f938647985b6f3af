"""The cover network: from the table as last seen and as it is now, where something has come or gone."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.recipes.fitting import RATE, convolutions, fit, half_precision
from models.recipes.unfolding import unfold
from tablesim.stills import photos
from tablesim.stills.changes import change_scene
from vision.scene.change import PLANES, evidence
from vision.scene.denoise import ColourDenoiser, smooth_colours
from vision.scene.steadied import CLOSE_UP_ZOOM
from vision.scene.tones import tones_of
from vision.types import Array

_SIDE_PX, _BATCH = 128, 12
# A die is a few pixels and an arm is hundreds, and both matter as much. So a pixel counts more among unlike ones.
_EDGE_WEIGHT = 3.0


class CoverNet(nn.Module):
    """A small U-Net. It answers at half the size, with the log-odds of a change, and of its being a place left bare."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(PLANES, 16, 2, 2, bias=False), nn.BatchNorm2d(16), nn.ReLU(True))
        self.down = nn.ModuleList(
            [convolutions([16, 16], [2]), convolutions([16, 32, 32], [2, 1]), convolutions([32, 32, 32, 32], [2, 1, 1])]
        )
        self.up = nn.ModuleList(
            [
                nn.Sequential(convolutions([32, 16], [1]), nn.Conv2d(16, 16, 1)),
                nn.Sequential(convolutions([16, 16], [1]), nn.Conv2d(16, 16, 1)),
            ]
        )
        self.head = nn.Sequential(nn.ReLU(), nn.Conv2d(16, 2, 1))

    def forward(self, planes: Tensor) -> Tensor:
        levels = [self.stem(planes)]
        for layers in self.down:
            levels.append(layers(levels[-1]))
        features = levels.pop()
        for layers in self.up:
            features = layers(levels.pop() + functional.interpolate(features, scale_factor=2.0))
        answers: Tensor = self.head(levels.pop() + functional.interpolate(features, scale_factor=2.0, mode="bilinear"))
        return answers


def write_changes(path: Path, count: int, seed: int) -> None:
    # A forked worker would inherit OpenCV's locks without the threads that hold them.
    with ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        scenes = pool.map(partial(_packed_scene, seed), range(count), chunksize=50)
        np.save(path, np.fromiter(scenes, np.dtype((np.uint8, (_SIDE_PX, _SIDE_PX, 8))), count))


def train_cover(
    changes: Path, work: Path, out: Path, *, steps: int, seed: int, device: str, start: Path | None = None
) -> None:
    """From scratch, or from the export `start`."""
    torch.manual_seed(seed)
    model, scenes = CoverNet(), np.load(changes, mmap_mode="r")
    if start:
        unfold(start, model, _batch(np.random.default_rng(seed), scenes, 400)[:, :PLANES])
    model.to(device)

    def losses(rng: np.random.Generator, _: int) -> Tensor:
        planes, truth = _batch(rng, scenes, _BATCH).to(device).split([PLANES, 2], 1)
        came, went = functional.avg_pool2d(truth, 2).unbind(1)
        with half_precision():
            changed_odds, bared_odds = model(planes.contiguous(memory_format=torch.channels_last)).float().unbind(1)
        changed = (came + went).clamp(max=1)
        weight = 1 + _EDGE_WEIGHT * (changed - functional.avg_pool2d(changed, 9, 1, 4, count_include_pad=False)).abs()
        entropy = functional.binary_cross_entropy_with_logits
        bared = went / changed.clamp(min=1e-3)
        return torch.stack([entropy(changed_odds, changed, weight), entropy(bared_odds, bared, weight * changed) * 1.5])

    fit(model, losses, steps=steps, seed=seed, checkpoint=work / "cover.pt", rate=RATE / 5 if start else RATE)
    free = {2: "rows", 3: "columns"}
    torch.onnx.export(
        model.cpu().eval(),
        (torch.zeros(1, PLANES, _SIDE_PX, _SIDE_PX),),
        str(out),
        input_names=["planes"],
        output_names=["answers"],
        dynamic_axes={"planes": free, "answers": {axis: f"half_{name}" for axis, name in free.items()}},
        opset_version=17,
        dynamo=False,
    )


def _packed_scene(seed: int, index: int) -> Array:
    """Both pictures and both masks, as the channels of one. Noisy colours are smoothed, as they are in a game."""
    scene = change_scene(np.random.default_rng([seed, index]), _SIDE_PX, photos.installed())
    radius_px = ColourDenoiser(scene.now).radius_px * (1 + index % CLOSE_UP_ZOOM)
    pictures = [smooth_colours(picture, radius_px) for picture in (scene.now, scene.before)]
    return np.dstack([*pictures, np.rint(255 * np.dstack([scene.came, scene.went])).astype(np.uint8)])


def _batch(rng: np.random.Generator, scenes: Array, size: int) -> Tensor:
    return torch.from_numpy(np.stack([_varied(rng, scenes[at]) for at in rng.integers(len(scenes), size=size)]))


def _varied(rng: np.random.Generator, packed: Array) -> Array:
    """Flipped any way, and now and then in false colours."""
    colours = rng.permutation(3) if rng.random() < 0.25 else np.arange(3)
    planes = cv2.split(cv2.flip(packed, int(rng.integers(-1, 2))))
    planes = [cv2.transpose(plane) for plane in planes] if rng.random() < 0.5 else planes
    now, before = (tones_of(cv2.merge([planes[first + at] for at in colours])) for first in (0, 3))
    return np.concatenate([evidence(now, before), np.stack(planes[6:]) / np.float32(255)])
