"""Generated tables on disk, in Ultralytics' oriented-box format."""

import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np

from rules.shapes import Shape
from tablesim.stills import photos
from tablesim.stills.footage import poorly_filmed
from tablesim.stills.paint import Rng
from tablesim.stills.scenes import (
    StillScene,
    close_rows_scene,
    decoy_scene,
    distant_scene,
    fine_print_scene,
    look_alike_scene,
    training_scene,
)
from tablesim.stills.table import LaidCard

SIDE_PX = 256
MIN_CLEAR = 0.4  # with less of it in view, a card's outline is guesswork
_POORLY_FILMED = 0.3  # of the scenes
Mixture = Sequence[Callable[[Rng, int, photos.Photos], StillScene]]
TABLES: Mixture = [
    *[training_scene] * 10,
    *[decoy_scene] * 2,
    *[partial(training_scene, borderless=True)] * 2,
    close_rows_scene,
]
TRAPS: Mixture = [*[look_alike_scene] * 7, *[fine_print_scene] * 5, *[close_rows_scene] * 2, distant_scene]
"""What the detector is allowed to fall for, and the refiner is not."""


def write_dataset(folder: Path, count: int, seed: int, side_px: int = SIDE_PX, mixture: Mixture = TABLES) -> Path:
    """Write `count` scenes and a few more for validation, and return the data set's YAML file.

    Beside the boxes, `truth/` holds what that format cannot: exact corners, shape, cover and clutter.
    """
    for split, size in {"train": count, "val": max(8, count // 100)}.items():
        for part in ("images", "labels", "truth"):
            (folder / part / split).mkdir(parents=True, exist_ok=True)
        # A forked worker would inherit OpenCV's locks without the threads that hold them.
        with ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=cv2.setNumThreads, initargs=(1,)) as pool:
            list(pool.map(partial(_write_scene, folder, split, seed, side_px, mixture), range(size), chunksize=50))
    description = folder / "cards.yaml"
    description.write_text("train: images/train\nval: images/val\nnames:\n  0: card\n", encoding="utf-8")
    return description


def _write_scene(folder: Path, split: str, seed: int, side_px: int, mixture: Mixture, index: int) -> None:
    make, rng = mixture[index % len(mixture)], np.random.default_rng([seed, split == "val", index])
    scene, stem = make(rng, side_px, photos.installed()), f"{index:06}"
    image = poorly_filmed(rng, scene.image) if rng.random() < _POORLY_FILMED else scene.image
    _, jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 96])
    (folder / "images" / split / f"{stem}.jpg").write_bytes(jpeg.tobytes())
    boxes = [(card.corners / side_px).clip(0, 1).ravel() for card in scene.cards if card.clear >= MIN_CLEAR]
    lines = "".join("0 " + " ".join(f"{value:.4f}" for value in box) + "\n" for box in boxes)
    (folder / "labels" / split / f"{stem}.txt").write_text(lines, encoding="utf-8")
    cards = [[card.label, card.corners.tolist(), card.clear, card.shape] for card in scene.cards]
    truth = {"cards": cards, "things": [thing.tolist() for thing in scene.things]}
    (folder / "truth" / split / f"{stem}.json").write_text(json.dumps(truth), encoding="utf-8")


def read_scenes(folder: Path, split: str) -> Iterator[StillScene]:
    for path in sorted((folder / "truth" / split).glob("*.json")):
        truth = json.loads(path.read_text(encoding="utf-8"))
        jpeg = np.fromfile(folder / "images" / split / f"{path.stem}.jpg", np.uint8)
        cards = [
            LaidCard(label, np.array(corners, np.float32), clear, Shape(shape))
            for label, corners, clear, shape in truth["cards"]
        ]
        things = [np.array(thing, np.float32) for thing in truth["things"]]
        yield StillScene(np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)), cards, things)
