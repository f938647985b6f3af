"""Train the YOLO card detector with Ultralytics, and export it."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np
import torch
from ultralytics import YOLO

from models.recipes.dataset import SIDE_PX, read_scenes
from models.recipes.fitting import as_planes, half_precision
from models.recipes.unfolding import unfold

ARCHITECTURE = Path(__file__).with_name("cards-obb.yaml")


def train_detector(
    dataset: Path, work: Path, *, epochs: int, seed: int, device: str, start: Path | None = None
) -> Path:
    """Train from scratch or from the export `start`, or go on from the checkpoint in `work`. Returns the last one."""
    checkpoint = work / "detector" / "weights" / "last.pt"
    if checkpoint.exists():
        model = YOLO(str(checkpoint), task="obb")
    else:
        model = YOLO(str(_as_checkpoint(start, dataset, work) if start else ARCHITECTURE), task="obb")
    if device == "cpu":
        model.add_callback("on_train_start", _suit_the_cpu)
    model.train(
        data=str(dataset / "cards.yaml"),
        project=str(work.resolve()),
        name="detector",
        exist_ok=True,
        resume=checkpoint.exists(),
        epochs=epochs,
        seed=seed,
        device=device,
        imgsz=SIDE_PX,
        batch=16,
        nbs=16,
        optimizer="AdamW",
        lr0=0.002 if start else 0.003,
        lrf=0.02,
        momentum=0.9,
        weight_decay=0.02,
        warmup_epochs=0.2,
        warmup_bias_lr=0.0,
        cls=1.0,
        amp=False,  # its self-check downloads a model
        plots=False,
        # The scenes already vary in angle and layout, and a mosaic would cut their cards apart.
        mosaic=0.0,
        scale=0.12,
        translate=0.03,
        fliplr=0.5,
        flipud=0.5,
        hsv_h=0.04,
        hsv_s=0.3,
        hsv_v=0.25,
        bgr=0.15,
    )
    return checkpoint


def export_detector(checkpoint: Path, out: Path) -> None:
    exported = YOLO(str(checkpoint)).export(format="onnx", imgsz=SIDE_PX, dynamic=True, simplify=True, opset=17)
    shutil.move(exported, out)


def _as_checkpoint(exported: Path, dataset: Path, work: Path) -> Path:
    model = YOLO(str(ARCHITECTURE), task="obb")
    pictures = np.stack([scene.image[..., ::-1] for scene in read_scenes(dataset, "val")])
    unfold(exported, model.model, as_planes(torch.from_numpy(pictures)))
    model.save(work / "start.pt")
    return work / "start.pt"


def _suit_the_cpu(trainer: Any) -> None:
    """Ultralytics keeps channels-last and bfloat16 for CUDA, but they speed up narrow layers on a CPU too."""
    model = trainer.model.to(memory_format=torch.channels_last)
    exact = model.predict

    def predict(*args: Any, **options: Any) -> Any:
        with half_precision("cpu"):
            answers = exact(*args, **options)
        return {name: part.float() if torch.is_tensor(part) else part for name, part in answers.items()}

    model.predict = predict
