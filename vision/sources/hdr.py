"""From HDR video, which recent phones record by default, to ordinary colours.

Taken as they are, its colours are dim and washed out, unlike those that a deck was learned from. FFmpeg's own
conversion takes seconds to set up and 60 ms a frame; this one takes two tables, a matrix and a square root.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from av.video.reformatter import ColorTrc

from vision.types import Array, Image

# BT.2087's matrix from BT.2020 to BT.709 primaries, in BGR order.
_TO_BT709 = np.array([[1.1187, -0.1006, -0.0182], [-0.0083, 1.1329, -0.1246], [-0.0728, -0.5876, 1.6605]], np.float32)
_BRIGHTNESS = np.array([0.0593, 0.6780, 0.2627], np.float32)
# BT.2408 puts white paper at this share of an HLG signal, and at this brightness in PQ.
_HLG_WHITE = 0.75
_PQ_WHITE_NITS = 203
# A display's gamma of 2.4 is this times the square that `apply` takes the root of.
_SYSTEM_GAMMA = 1.2
# Phones often expose a table well above that white, so it is raised until this share of the first frame is under it.
_SHARE_UNDER_WHITE = 0.98
# What is brighter still, such as a card that lands on a dark cloth, is squeezed into the levels above this one.
_KNEE = 0.8


@dataclass(frozen=True)
class ToneMap:
    light: Array
    """The light in the scene for each 8-bit level, with white paper at 1."""
    dimming: Array
    """A factor on a pixel's light, by the level of its brightest channel. One for all three keeps the hue."""
    mixing: Array

    def apply(self, image: Image) -> Image:
        brightest = cv2.cvtColor(_brightest(image), cv2.COLOR_GRAY2BGR)
        light = cv2.transform(cv2.multiply(cv2.LUT(image, self.light), cv2.LUT(brightest, self.dimming)), self.mixing)
        return cv2.convertScaleAbs(cv2.sqrt(np.maximum(light, 0, out=light), light), alpha=255)


def is_hdr(transfer: int) -> bool:
    """`transfer` is a video's tag for its brightness curve."""
    return transfer in (ColorTrc.ARIB_STD_B67, ColorTrc.SMPTE2084)


def tone_map_for(transfer: int, first: Image) -> ToneMap:
    levels = np.linspace(0, 1, 256)
    if transfer == ColorTrc.ARIB_STD_B67:
        light = _hlg_light(levels) / _hlg_light(np.array(_HLG_WHITE))
        # An HLG screen applies the system gamma to brightness alone, which leaves colours that much less vivid.
        saturation = 1 / _SYSTEM_GAMMA
        mixing = _TO_BT709 * saturation + _BRIGHTNESS * (1 - saturation)
    else:
        light, mixing = (_pq_nits(levels) / _PQ_WHITE_NITS) ** (1 / _SYSTEM_GAMMA), _TO_BT709
    light /= max(1.0, light[int(np.quantile(_brightest(first)[::4, ::4], _SHARE_UNDER_WHITE))])
    return ToneMap(light.astype(np.float32), _dimming(np.sqrt(light)).astype(np.float32), mixing)


def _brightest(image: Image) -> Image:
    blue, green, red = cv2.split(image)
    return cv2.max(cv2.max(blue, green), red)


def _dimming(shown: Array) -> Array:
    """The factors on light that bend these rising levels smoothly at the knee, so that the last comes out as 1."""
    bend = 1 / (1 - _KNEE) - 1 / (shown[-1] - _KNEE)
    over = np.maximum(shown - _KNEE, 0)
    factors: Array = ((_KNEE + over / (1 + bend * over)) / (_KNEE + over)) ** 2
    return factors


# The two curves, with their constants, are those of BT.2100.
def _hlg_light(signal: Array) -> Array:
    return np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)


def _pq_nits(signal: Array) -> Array:
    root = signal ** (1 / 78.84375)
    nits: Array = 10_000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125)
    return nits
