"""How the light has changed since the background was learned: exposure, a lamp, and mains bands."""

import numpy as np

from vision.scene.settings import SceneSettings
from vision.scene.tones import largest, median
from vision.types import Array

# A lamp's pool is a broad hump, which a quadratic each way can follow. A head or an arm is too small for it to.
_TERMS = 3
_STEP_PX = 8
# The misfit, in tones, within which a sample always counts: that of noise and compression.
_LEAST_SPREAD = 0.04
# In samples: how firmly the last light is held where nothing speaks against it.
_INERTIA = 1.0
# In tones, over a row or a column of samples: a quarter of the least change that is looked into.
_UNNOTICED = 0.008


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
        self._light = np.zeros((3, *shape), np.float32)

    @property
    def level(self) -> float:
        """The change of brightness over the whole picture."""
        return float(self._terms[0, 0])

    def follow(self, tones: Array, background: Array, unseen: Array) -> Array:
        """The light to take away from these tones, judged where the table was not lately `unseen`."""
        grid = np.s_[..., ::_STEP_PX, ::_STEP_PX]
        if not _fits(tones[grid] - background[grid] - self._light[grid], ~unseen[grid]):
            self._light = self._measured(tones, background, unseen)
        return self._light

    def _measured(self, tones: Array, background: Array, unseen: Array) -> Array:
        columns = np.s_[..., ::_STEP_PX]
        change = tones[columns] - background[columns]
        samples = change[:, ::_STEP_PX].copy()
        samples[0] -= self._bands[::_STEP_PX, None]
        self._fit(samples.reshape(3, -1), ~unseen[::_STEP_PX, ::_STEP_PX].ravel())
        field = self._down @ self._terms.reshape(3, _TERMS, _TERMS) @ self._across.T
        # A rolling shutter exposes each row at its own moment of the mains cycle. That changes no colour.
        rest = change - field[columns]
        table = ~unseen[columns] & (np.abs(rest[0]) < self._settings.deepest_band)
        self._bands = _bands(rest[0], table & (largest(rest[1:]) < 2 * _LEAST_SPREAD))
        field[0] += self._bands[:, None]
        return np.asarray(field)

    def _fit(self, samples: Array, usable: Array) -> None:
        # With most of the picture hidden it is the light that has changed, or else the table is lost anyway.
        usable = usable if 3 * np.count_nonzero(usable) > len(usable) else np.ones_like(usable)
        samples, basis = samples[:, usable], self._basis[usable]
        for _ in range(4):
            misfit = samples - self._terms @ basis.T
            jump = median(misfit)
            misfit -= jump[:, None]
            size = np.abs(misfit).max(0)
            spread = max(_LEAST_SPREAD, 2 * float(median(size)))
            weighted = basis.T / (1 + (size / spread) ** 4)
            step = np.linalg.solve(weighted @ basis + _INERTIA * np.eye(_TERMS**2), weighted @ misfit.T).T
            self._terms += step
            self._terms[:, 0] += jump
            if np.abs(step).max() < _LEAST_SPREAD / 2:
                return


def _fits(misfit: Array, table: Array) -> bool:
    """Whether most of the table is in that light, and no row or column of it leans one way."""
    unshaded = table & (largest(misfit) < _LEAST_SPREAD)
    if 4 * np.count_nonzero(unshaded) < 3 * np.count_nonzero(table) or 3 * np.count_nonzero(table) <= table.size:
        return False
    shaded_rows = 2 * unshaded.sum(1) < table.sum(1) - table.shape[1] // 4
    misfit = misfit * unshaded
    leaning = (np.abs(misfit.sum(axis)).max() > _UNNOTICED * misfit.shape[axis] for axis in (1, 2))
    return not (shaded_rows.any() or any(leaning))


def _bands(change: Array, table: Array) -> Array:
    """A band runs right across. A row that is hidden, or partly in a shadow, takes after the rows beside it."""
    ranked, counts, rows = np.sort(np.where(table, change, np.inf)), table.sum(1), np.arange(len(table))
    seen = 4 * counts > table.shape[1]
    low, middle, high = (ranked[rows, counts * quarters // 4][seen] for quarters in (1, 2, 3))
    even = high - low < 2 * _LEAST_SPREAD
    if not even.any():
        return np.zeros(len(rows), np.float32)
    likeliest = np.clip(np.interp(rows[seen], rows[seen][even], middle[even]), low, high)
    return np.asarray(np.interp(rows, rows[seen], likeliest), np.float32)
