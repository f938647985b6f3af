"""How the light has changed since the background was learned: exposure, a lamp, and mains bands."""

import numpy as np

from vision.scene.settings import SceneSettings
from vision.types import Array

# A lamp's pool is a broad hump, which a quadratic each way can follow. A head or an arm is too small for it to.
_TERMS = 3
_STEP_PX = 8
# The misfit, in tones, within which a sample always counts: that of noise and compression.
_LEAST_SPREAD = 0.04
# In samples: how firmly the last light is held where nothing speaks against it.
_INERTIA = 1.0
_WHOLE_ROW = 0.75


class Light:
    """A smooth field in each plane of tones, and a brightness for each row."""

    def __init__(self, shape: tuple[int, ...], settings: SceneSettings) -> None:
        self._settings = settings
        self._down, self._across = (
            np.polynomial.legendre.legvander(np.linspace(-1, 1, side), _TERMS - 1).astype(np.float32) for side in shape
        )
        self._basis = np.kron(self._down[::_STEP_PX], self._across[::_STEP_PX])
        self._terms = np.zeros((3, _TERMS**2), np.float32)
        self._bands = np.zeros(shape[0], np.float32)

    @property
    def level(self) -> float:
        """The change of brightness over the whole picture."""
        return float(self._terms[0, 0])

    def follow(self, tones: Array, background: Array, unseen: Array) -> Array:
        """The light to take away from these tones, judged where the table was not lately `unseen`."""
        columns = np.s_[..., ::_STEP_PX]
        change = tones[columns] - background[columns]
        samples = change[:, ::_STEP_PX].copy()
        samples[0] -= self._bands[::_STEP_PX, None]
        self._fit(samples.reshape(3, -1), ~unseen[::_STEP_PX, ::_STEP_PX].ravel())
        field = self._down @ self._terms.reshape(3, _TERMS, _TERMS) @ self._across.T
        # A rolling shutter exposes each row at its own moment of the mains cycle.
        # No arm hides a whole row, so a row that seems hidden is judged as it is.
        hidden = unseen[columns] & (unseen[columns].mean(1, keepdims=True) < _WHOLE_ROW)
        rest = np.where(hidden, self._bands[:, None], change[0] - field[0][columns])
        self._bands = self._whole_rows(np.sort(rest, axis=1))
        field[0] += self._bands[:, None]
        return np.asarray(field)

    def _whole_rows(self, ranked: Array) -> Array:
        """A band runs right across. A sleeve along a row, or its shadow, covers half of it and is given no say."""
        count, deepest = ranked.shape[1], self._settings.deepest_band
        low, middle, high = ranked[:, count // 4], ranked[:, count // 2], ranked[:, 3 * count // 4]
        bands = np.where(high - low < 2 * _LEAST_SPREAD, middle, np.clip(0, low, high))
        return np.asarray(bands.clip(-deepest, deepest))

    def _fit(self, samples: Array, usable: Array) -> None:
        # With most of the picture hidden it is the light that has changed, or else the table is lost anyway.
        usable = usable if 3 * np.count_nonzero(usable) > len(usable) else np.ones_like(usable)
        samples, basis = samples[:, usable], self._basis[usable]
        for _ in range(4):
            misfit = samples - self._terms @ basis.T
            jump = _median(misfit)
            misfit -= jump[:, None]
            size = np.abs(misfit).max(0)
            spread = max(_LEAST_SPREAD, 2 * float(_median(size)))
            weighted = basis.T / (1 + (size / spread) ** 4)
            step = np.linalg.solve(weighted @ basis + _INERTIA * np.eye(_TERMS**2), weighted @ misfit.T).T
            self._terms += step
            self._terms[:, 0] += jump
            if np.abs(step).max() < _LEAST_SPREAD / 2:
                return


def _median(values: Array) -> Array:
    """Along the last axis. NumPy's own takes five times as long on so few numbers."""
    return np.asarray(np.sort(values)[..., values.shape[-1] // 2])
