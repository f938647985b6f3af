"""What our cost is compared with: decoding alone, and Ultralytics' stock `yolov8n-obb` on every frame."""

import time
from importlib.util import find_spec
from pathlib import Path

import av
from av.video.reformatter import VideoReformatter

from vision.sources import VideoFile

# Its cost does not depend on what a frame shows, so frames spread over the video stand for all of them.
_SAMPLES = 40


def decoding_cpu_s(path: Path) -> float:
    """To decode every frame to BGR with PyAV alone, so that the measure stays put when our own reader changes."""
    reformatter, began = VideoReformatter(), time.process_time()
    with av.open(str(path)) as container:
        for frame in container.decode(video=0):
            reformatter.reformat(frame, format="bgr24").to_ndarray()
    return time.process_time() - began


def is_installed() -> bool:
    return find_spec("ultralytics") is not None


def predict_ms(path: Path, frames: int) -> tuple[float, float]:
    """CPU and elapsed milliseconds a frame, for `predict` alone.

    The model is built from its yaml, so nothing is downloaded. Untrained, it finds nothing and so spends nothing on
    suppressing boxes; nor is it charged for decoding. Both favour the baseline.
    """
    import models.recipes  # noqa: F401  (keeps Ultralytics offline)

    # isort: split
    from ultralytics import YOLO

    model = YOLO("yolov8n-obb.yaml")
    costs_s = []
    with VideoFile(path) as video:
        for number, frame in enumerate(video):
            if number % max(1, frames // _SAMPLES) == 0:
                image, began_cpu, began = frame.image, time.process_time(), time.monotonic()
                model.predict(image, imgsz=640, device="cpu", verbose=False)
                costs_s.append((time.process_time() - began_cpu, time.monotonic() - began))
    warm = costs_s[2:]
    return 1000 * sum(cpu_s for cpu_s, _ in warm) / len(warm), 1000 * sum(wall_s for _, wall_s in warm) / len(warm)
