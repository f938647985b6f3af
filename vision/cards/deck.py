"""A deck, and its one portable file: a ZIP of `deck.json`, the example pictures and the fitted head."""

import hashlib
import io
import json
import re
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from rules import Colour
from rules.errors import UserError, why
from rules.shapes import Shape
from vision.cards.belief import LABELS
from vision.cards.crop import shape_of
from vision.cards.embedding import embedding_fingerprint
from vision.cards.fitting import Examples, fit_head
from vision.cards.head import Head
from vision.cards.packed import PackedExamples
from vision.sources.pictures import PictureError
from vision.types import Image

FORMAT, VERSION = "redhanded-deck", 2
MAX_EXAMPLES = 1000  # thirty pictures of every face
MAX_NAME_LENGTH = 60
MAX_UNPACKED_MB = 150  # MAX_EXAMPLES photos take about 90
_MAX_MANIFEST_BYTES = 100_000
_EXAMPLE = re.compile(r"examples/([a-z0-9-]+)/\d+\.png")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    KeyError,
    ValueError,
    TypeError,
    EOFError,
    RuntimeError,
    MemoryError,
    PictureError,
)


class DeckError(UserError):
    """A deck that cannot be learned, opened or saved."""


@dataclass(frozen=True, eq=False)
class Deck:
    name: str
    colour_names: Mapping[str, str]  # by slot; a slot that is absent goes by its own name
    swatches: Mapping[str, str]  # by slot, as #rrggbb
    examples: Examples
    head: Head
    path: Path | None = None  # where it was loaded from
    refitted: bool = False  # its stored head was for another model, so saving it spares the next wait

    @property
    def shape(self) -> Shape:
        """That of most of its examples. It may hold a second printing of another shape, as the built-in one does."""
        return max(self._aspects, key=lambda shape: len(self._aspects[shape]))

    def aspect(self, shape: Shape) -> float:
        """The length over the width of its cards of that shape."""
        return median(self._aspects.get(shape, [1.0]))

    def shape_in(self, picture: Image) -> Shape:
        """Of one of its cards in a picture that is cut to it but has lost its transparency, as a JPEG has."""
        aspect = max(picture.shape[:2]) / min(picture.shape[:2])
        return min(self._aspects, key=lambda shape: abs(self.aspect(shape) - aspect))

    @cached_property
    def _aspects(self) -> dict[Shape, list[float]]:
        return _aspects_of(self.examples)

    @cached_property
    def fingerprint(self) -> str:
        return _digest(self.examples)

    def save(self, path: Path) -> None:
        """Whatever was at `path` is replaced only by a complete file."""
        manifest = {
            "format": FORMAT,
            "version": VERSION,
            "name": self.name,
            "colour_names": dict(self.colour_names),
            "swatches": dict(self.swatches),
            "fitted_to": [embedding_fingerprint(), self.fingerprint],
        }
        entries = {"deck.json": json.dumps(manifest, indent=2).encode()}
        for label, images in self.examples.items():
            for number, image in enumerate(images):
                entries[f"examples/{label}/{number:04}.png"] = cv2.imencode(".png", image)[1].tobytes()
        for field in fields(Head):
            np.save(packed := io.BytesIO(), getattr(self.head, field.name))
            entries[f"head/{field.name}.npy"] = packed.getvalue()
        partial = path.with_name(f"{path.name}.partial")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with zipfile.ZipFile(partial, "w") as archive:
                    for name, content in entries.items():
                        archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
        except OSError as problem:
            raise DeckError(
                "The deck cannot be written to {path}: {cause}.", path=path, cause=why(problem)
            ) from problem

    @classmethod
    def load(cls, path: Path) -> "Deck":
        """A deck that was fitted by another model, or whose pictures were changed, is fitted again."""
        try:
            with zipfile.ZipFile(path) as archive:
                return _unpack(archive, path)
        except OSError as problem:
            raise DeckError("The deck {path} cannot be opened: {cause}.", path=path, cause=why(problem)) from problem
        except _DAMAGE as problem:
            raise DeckError("{path} is not a deck, or is damaged; `redhanded learn` makes one.", path=path) from problem


def is_deck_file(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return "deck.json" in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return False


def _unpack(archive: zipfile.ZipFile, path: Path) -> Deck:
    pictures = sorted((match[1], name) for name in archive.namelist() if (match := _EXAMPLE.fullmatch(name)))
    if (
        len(pictures) > MAX_EXAMPLES
        or sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_MB * 1e6
        or archive.getinfo("deck.json").file_size > _MAX_MANIFEST_BYTES
    ):
        raise DeckError(
            "{path} is over the limit for a deck: {count} pictures and {mb} MB.",
            path=path,
            count=MAX_EXAMPLES,
            mb=MAX_UNPACKED_MB,
        )
    manifest = json.loads(archive.read("deck.json"))
    if manifest["format"] != FORMAT:
        raise ValueError("another format")
    if manifest["version"] > VERSION:
        raise DeckError(
            "{path} was made by a newer Red-Handed (deck format {version}); please upgrade.",
            path=path,
            version=manifest["version"],
        )
    if not pictures or any(label not in LABELS for label, _ in pictures):
        raise ValueError("no pictures, or pictures of no card")
    packed = {
        label: PackedExamples([archive.read(name) for owner, name in pictures if owner == label])
        for label in dict(pictures)
    }
    examples = {label: list(images) for label, images in packed.items()}
    names, swatches = (
        {slot.value: str(manifest[key][slot])[:MAX_NAME_LENGTH] for slot in Colour if slot in manifest[key]}
        for key in ("colour_names", "swatches")
    )
    if not all(re.fullmatch(r"#[0-9a-fA-F]{6}", swatch) for swatch in swatches.values()):
        raise ValueError("a swatch that is no colour")
    fingerprint = _digest(examples)
    fresh = manifest.get("fitted_to") == [embedding_fingerprint(), fingerprint]
    head = _stored_head(archive) if fresh else fit_head(examples)
    deck = Deck(str(manifest["name"])[:MAX_NAME_LENGTH], names, swatches, packed, head, path, refitted=not fresh)
    vars(deck).update(fingerprint=fingerprint, _aspects=_aspects_of(examples))  # Or each would unpack them all again.
    return deck


def _stored_head(archive: zipfile.ZipFile) -> Head:
    return Head(*(np.load(io.BytesIO(archive.read(f"head/{field.name}.npy"))) for field in fields(Head)))


def _aspects_of(examples: Examples) -> dict[Shape, list[float]]:
    aspects: dict[Shape, list[float]] = {}
    for image in (image for images in examples.values() for image in images):
        aspects.setdefault(shape_of(image), []).append(image.shape[0] / image.shape[1])
    return aspects


def _digest(examples: Examples) -> str:
    digest = hashlib.sha256()
    for label in sorted(examples):
        for image in examples[label]:
            digest.update(label.encode() + image.tobytes())
    return digest.hexdigest()[:12]
