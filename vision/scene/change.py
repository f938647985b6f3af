"""Where something has come or gone between two pictures of the table, as a small network sees it. Shade is neither."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.network import COVER, shipped
from vision.scene import masks
from vision.scene.masks import Region
from vision.scene.tones import distance
from vision.types import Array

PLANES = 8
_STRIDE_PX = 16  # the network takes pictures whose sides are a multiple of this
# They bring a faint change of brightness or colour, and a faint grain, to a size that the network can weigh.
_CHANGE_GAINS, _GRAIN_GAIN = np.array([2, 5, 5], np.float32)[:, None, None], 12
_MIDDLE_TONE = 4.6
_TILE_PX = 8
_IN_DOUBT = -3.0  # in log-odds
_SPECK = 255 * 2.5 / _TILE_PX**2  # noise makes a pixel or two


@dataclass(frozen=True, eq=False)
class Change:
    """Log-odds for each pixel: that it has `changed`, and if so, that it was `bared` and not covered."""

    changed: Array
    bared: Array

    @classmethod
    def none(cls, shape: tuple[int, ...]) -> "Change":
        return cls(np.full(shape, -np.inf, np.float32), np.zeros(shape, np.float32))


class ChangeMap:
    """The change over a whole map. The network is asked again only about things that have stirred since."""

    def __init__(self, tones: Array) -> None:
        self._change, self._judged = Change.none(tones.shape[1:]), tones.copy()

    def forget(self, region: Region) -> None:
        """The table that this region is compared with has been replaced."""
        self._judged[0][region.box][region.mask & (self._change.changed[region.box] > _IN_DOUBT)] = np.inf

    def follow(self, now: Array, before: Array, inside: Array, slack: Array, colour_slack: Array | None) -> Change:
        """Only what is `inside` counts. Tones that are within `slack` of those last judged are the same.

        Noisy colours have some more slack. The answer holds until the next one.
        """
        change, stirred = self._change, _tiles((distance(now, self._judged, colour_slack) > slack) & inside)
        if not stirred.any():
            return change
        # A sleeve of the table's colour shows only when it is seen whole, with some table round it.
        for part in masks.regions(masks.grown(stirred | _tiles(change.changed > 0), 1)):
            if part.of(stirred).any():
                box = tuple(slice(side.start * _TILE_PX, side.stop * _TILE_PX) for side in part.box)
                seen = now[:, *box].copy()
                np.copyto(seen, before[:, *box], where=~inside[box])
                answer = change_between(seen, before[:, *box])
                own = masks.enlarged(part.mask, _TILE_PX)[tuple(map(slice, answer.changed.shape))]
                np.copyto(change.changed[box], answer.changed, where=own)
                np.copyto(change.bared[box], answer.bared, where=own)
                np.copyto(self._judged[:, *box], seen, where=own)
        return change


def _tiles(mask: Array) -> Array:
    """The tiles that hold more than a speck of a mask."""
    height, width = mask.shape
    whole = cv2.copyMakeBorder(mask.view(np.uint8) * np.uint8(255), 0, -height % _TILE_PX, 0, -width % _TILE_PX, 0)
    return np.asarray(cv2.resize(whole, None, fx=1 / _TILE_PX, fy=1 / _TILE_PX, interpolation=cv2.INTER_AREA) > _SPECK)


def change_between(now: Array, before: Array) -> Change:
    """Both are tones of one size."""
    height, width = now.shape[1:]
    answers = shipped(COVER)(evidence(now, before)[None])[0]
    return Change(*(cv2.resize(half, None, fx=2, fy=2)[:height, :width] for half in answers))


def evidence(now: Array, before: Array) -> Array:
    """The network's planes: the change, the grain of both pictures, which a shadow leaves, and the tones now.

    Their last row and column are repeated up to a size that it takes.
    """
    height, width = now.shape[1:]
    padded = np.empty((PLANES, height + -height % _STRIDE_PX, width + -width % _STRIDE_PX), np.float32)
    planes = padded[:, :height, :width]
    np.multiply(np.subtract(now, before, out=planes[:3]), _CHANGE_GAINS, out=planes[:3])
    for plane, brightness in zip(planes[3:5], (now[0], before[0]), strict=True):
        cv2.addWeighted(brightness, _GRAIN_GAIN, cv2.blur(brightness, (5, 5)), -_GRAIN_GAIN, 0, plane)
    np.multiply(now, 0.5, out=planes[5:])
    planes[5] -= _MIDDLE_TONE / 2
    padded[:, :height, width:] = planes[:, :, -1:]
    padded[:, height:] = padded[:, height - 1 : height]
    _tanh_in_place(padded.reshape(PLANES, -1))
    return padded


def _tanh_in_place(rows: Array) -> None:
    """NumPy's own takes four times as long without AVX-512, and then costs more than half as much as the network."""
    rows *= 2
    cv2.exp(rows, rows)
    rows += 1
    np.subtract(1, np.divide(2, rows, out=rows), out=rows)
