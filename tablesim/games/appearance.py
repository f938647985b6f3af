"""What a table and its players look like."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal, Self

import cv2
import numpy as np

from tablesim.games.glare import Glare
from tablesim.games.layout import HEIGHT, WIDTH
from tablesim.games.track import TablePose
from tablesim.types import Array, Image

Bgr = tuple[float, float, float]
Surface = Literal["wood", "felt", "checks"]

_SKINS: tuple[Bgr, ...] = (
    (160, 190, 236),
    (62, 92, 140),
    (112, 152, 205),
    (42, 56, 86),
    (190, 208, 244),
    (86, 124, 176),
)
_SLEEVES: tuple[Bgr, ...] = (
    (120, 96, 30),
    (60, 180, 232),
    (150, 70, 120),
    (214, 220, 224),
    (52, 46, 44),
    (70, 70, 190),
)
_TABLES: tuple[tuple[Surface, Bgr], ...] = (
    ("wood", (70, 116, 166)),
    ("wood", (150, 184, 208)),
    ("wood", (38, 54, 86)),
    ("felt", (62, 104, 36)),
    ("felt", (96, 58, 40)),
    ("felt", (204, 208, 210)),
    ("checks", (150, 130, 96)),
)
_DARK_CLOTHS: tuple[Bgr, ...] = ((40, 38, 38), (66, 42, 30), (36, 52, 28), (36, 30, 62))


@dataclass(frozen=True)
class Coaster:
    """A plain sticker or mat in the middle of the table. Its `width` is in diamonds, from corner to corner."""

    bgr: Bgr
    width: float
    sides: int = 40

    @classmethod
    def random(cls, seed: int) -> Self:
        rng = Random(f"coaster {seed}")
        grey, colour = rng.choice((20, 90, 235)), (rng.uniform(10, 245), rng.uniform(10, 245), rng.uniform(10, 245))
        return cls(rng.choice([(grey, grey, grey), colour]), rng.uniform(0.5, 2.6), rng.choice((4, 40)))


@dataclass(frozen=True)
class Appearance:
    surface: Surface = "wood"
    surface_bgr: Bgr = _TABLES[0][1]
    lamp_bgr: Bgr = (0.94, 0.96, 0.98)
    """How much of each colour the room's light leaves, at its brightest spot."""
    skins: tuple[Bgr, ...] = _SKINS
    sleeves: tuple[Bgr | None, ...] = _SLEEVES
    """By seat; None is a bare arm."""
    diamond_bgr: Bgr = (250, 215, 150)
    clear_diamond: bool = False
    seed: int = 0
    """For the grain of the table and where the lamp hangs."""
    elbows_rad: tuple[float, ...] = (0.1,) * len(_SKINS)
    """By seat: how far a forearm points away from the line to its shoulder. Negative for the left-handed."""
    coaster: Coaster | None = None
    glare: Glare | None = None

    @classmethod
    def random(cls, seed: int) -> Self:
        rng = Random(f"look {seed}")

        def any_colour() -> Bgr:
            return rng.uniform(20, 235), rng.uniform(20, 235), rng.uniform(20, 235)

        surface, surface_bgr = rng.choice(_TABLES)
        level, warmth = rng.uniform(0.72, 0.95), rng.uniform(-0.05, 0.14)
        return cls(
            surface=surface,
            surface_bgr=surface_bgr,
            lamp_bgr=(level * (1 - warmth), level, level * (1 + warmth / 3)),
            skins=tuple(rng.choices(_SKINS, k=len(_SKINS))),
            sleeves=tuple(any_colour() if rng.random() < 0.75 else None for _ in _SKINS),
            diamond_bgr=any_colour(),
            clear_diamond=rng.random() < 0.35,
            elbows_rad=tuple(rng.uniform(0.05, 0.35) * rng.choice([1, 1, 1, -1]) for _ in _SKINS),
            seed=seed,
        )

    def in_dark_clothes(self) -> Self:
        """On a dark cloth, with every sleeve within a few levels of it."""
        rng = Random(f"dark {self.seed}")
        blue, green, red = rng.choice(_DARK_CLOTHS)
        shades = [rng.uniform(0.85, 1.3) for _ in _SKINS]
        sleeves = tuple((blue * shade, green * shade, red * shade) for shade in shades)
        return replace(self, surface="felt", surface_bgr=(blue, green, red), sleeves=sleeves)

    def light_at(self, across: Array | float, down: Array | float) -> Array:
        """The light's blue, green and red strength at fractions of the table's width and height."""
        lamp_across = 0.5 + 0.25 * np.sin(self.seed + 5.5)
        falloff = 1 - 0.3 * (np.asarray(across) - lamp_across) ** 2 - 0.18 * (np.asarray(down) - 0.35) ** 2
        return np.asarray(falloff[..., None] * self.lamp_bgr, np.float32)

    def light_on(self, pose: TablePose) -> Array:
        return self.light_at(min(1, max(0, pose.x / WIDTH)), min(1, max(0, pose.y / HEIGHT)))

    def table_top(self, width_px: int, height_px: int) -> Image:
        """The bare table under its lamp."""
        rng = np.random.default_rng(self.seed)

        def blotches(across: int, down: int) -> Array:
            coarse = rng.standard_normal((down, across), np.float32)
            return cv2.resize(coarse, (width_px, height_px), interpolation=cv2.INTER_CUBIC)

        rows = np.linspace(0, 1, height_px, dtype=np.float32)[:, None]
        if self.surface == "wood":
            planks = rng.uniform(-0.06, 0.06, 6).astype(np.float32)[(rows * 4.6 + 0.2).astype(int)]
            seams = (rows * 4.6 + 0.2) % 1 < 0.012
            rings = np.sin(rows * 170 + 5 * blotches(4, 9))
            shade = 1 + planks - np.float32(0.22) * seams + 0.03 * rings + 0.035 * blotches(22, 330)
        else:
            shade = 1 + 0.015 * blotches(7, 5) + 0.02 * blotches(520, 300)
        if self.surface == "checks":
            columns = np.linspace(0, 1, width_px, dtype=np.float32)
            shade += np.float32(0.2) * (rows * 9 % 1 < 0.5) + np.float32(0.2) * (columns * 16 % 1 < 0.5)
        light = self.light_at(*np.meshgrid(np.linspace(0, 1, 64), np.linspace(0, 1, 36)))
        lit = cv2.resize(light * np.array(self.surface_bgr, np.float32), (width_px, height_px))
        return np.asarray(cv2.convertScaleAbs(lit * shade[..., None]))
