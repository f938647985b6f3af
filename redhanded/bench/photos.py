"""The memory that `redhanded read` needs for the largest photos, in the forms that cost most to decode."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from PIL import Image

from redhanded.bench.commands import COMMAND
from redhanded.bench.errors import BenchError
from redhanded.bench.figure import Figure
from redhanded.bench.probes import in_fresh_process
from redhanded.bench.trial_game import MEMORY_TARGET_MB
from tablesim.games import Film, theft_scene
from vision.sources.pictures import MAX_MEGAPIXELS

# Filling a buffer large enough to matter takes far longer than this.
_SAMPLE_S = 0.005


class PhotoForm(NamedTuple):
    label: str
    suffix: str
    mode: str
    options: dict[str, Any]


_FORMS = {
    "jpeg": PhotoForm("JPEG", ".jpg", "RGB", {}),
    "png": PhotoForm("PNG", ".png", "RGB", {"compress_level": 1}),
    "progressive": PhotoForm("progressive JPEG", ".jpg", "RGB", {"progressive": True}),
    "cmyk": PhotoForm("progressive CMYK JPEG", ".jpg", "CMYK", {"progressive": True}),
    "heic": PhotoForm("HEIC in tiles", ".heic", "RGB", {"tile_size": 512, "enc_params": {"preset": "ultrafast"}}),
    "tiff": PhotoForm("TIFF", ".tif", "RGB", {"compression": "tiff_lzw"}),
    "avif": PhotoForm("AVIF", ".avif", "RGB", {"speed": 10}),
    "webp": PhotoForm("WebP with alpha", ".webp", "RGBA", {"method": 0}),
}


def measure_photos(folder: Path, megapixels: float = MAX_MEGAPIXELS) -> Iterator[Figure]:
    """A form that is refused at this size is outside the limits, and is tried again with half the pixels."""
    peaks_mb = []
    for key, form in _FORMS.items():
        path, size = folder / f"{key}{form.suffix}", megapixels
        while True:
            in_fresh_process(_write_photo, path, form, size)
            if (peak_mb := _peak_mb_of_reading(path)) is not None:
                break
            if (size := size / 2) < megapixels / 8:
                raise BenchError("A photo as {form} could not be read at any size.", form=form.label)
        peaks_mb.append(peak_mb)
        yield Figure(f"photo.{key}_mb", f"{size:g} megapixels as {form.label}", peak_mb, "MB")
    yield Figure(
        "photo.memory_mb", "memory at its peak, for any of them", max(peaks_mb), "MB", at_most=MEMORY_TARGET_MB
    )


def _write_photo(path: Path, form: PhotoForm, megapixels: float) -> None:
    script = theft_scene()
    table = Image.fromarray(Film(script).frame_at(script.grabs[0].t - 0.5)[..., ::-1]).convert(form.mode)
    if form.mode == "RGBA":
        table.putpixel((0, 0), (0, 0, 0, 0))  # An encoder drops an alpha channel that is wholly opaque.
    scale = (megapixels * 1e6 / (table.width * table.height)) ** 0.5
    table.resize((int(table.width * scale), int(table.height * scale)), Image.Resampling.NEAREST).save(
        path, **form.options
    )


def _peak_mb_of_reading(path: Path) -> float | None:
    """None if the photo is refused."""
    peak = 0
    with psutil.Popen([*COMMAND, "read", str(path)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as reading:
        while reading.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, reading.memory_info().rss)
            time.sleep(_SAMPLE_S)
    return None if reading.returncode else peak / 1e6
