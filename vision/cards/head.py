"""The part of the classifier that belongs to one deck: a two-layer network, small enough to fit in NumPy."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rules import BACK, FACES
from vision.cards.belief import LABELS
from vision.cards.embedding import IDENTITY
from vision.types import Array

_HIDDEN = 128
_STEPS, _BATCH = 2000, 128
_DROPOUT = 0.15  # of the inputs: a real card changes some features in ways that no augmentation does


def _traits() -> Array:
    """Which kind, colour and count each label has. A label scores the sum of its traits, so all reds teach red."""
    rows = [{card.kind, card.colour, card.count} - {None} for card in FACES] + [{BACK}, {"stranger"}]
    columns = sorted({trait for row in rows for trait in row}, key=str)
    return np.array([[trait in row for row in rows] for trait in columns], np.float32)


_TRAITS = _traits()


@dataclass(frozen=True, eq=False)
class Head:
    hidden: Array  # the last row is the bias
    output: Array  # likewise
    identities: Array  # the mean identity vector of each example
    owners: Array  # each example's position in LABELS

    def scores(self, descriptions: Array) -> Array:
        """Log-odds of every label; hopeless for those that the deck lacks."""
        active = np.maximum(descriptions @ self.hidden[:-1] + self.hidden[-1], 0)
        return np.asarray((active @ self.output[:-1] + self.output[-1]) @ _TRAITS + _absent(self.owners))

    def likeness(self, descriptions: Array) -> Array:
        """For every label, the cosine to its nearest example: 1 for the very same look."""
        nearest = np.full((len(LABELS), len(descriptions)), -1, np.float32)
        np.maximum.at(nearest, self.owners, self.identities @ descriptions[:, IDENTITY].T)
        return nearest.T


def softmax(scores: Array) -> Array:
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(weights / weights.sum(-1, keepdims=True))


def fit_layers(
    rng: np.random.Generator, descriptions: Array, owners: Array, progress: Callable[[float], None]
) -> tuple[Array, Array]:
    """Adam on the cross-entropy. The layers that come back take descriptions as they are."""
    middle, spread = descriptions.mean(0), descriptions.std(0)
    spread = spread + 0.3 * np.median(spread)
    inputs, absent = _with_ones((descriptions - middle) / spread), _absent(owners)
    shapes = [(inputs.shape[1], _HIDDEN), (_HIDDEN + 1, len(_TRAITS))]
    layers = [rng.standard_normal(shape, dtype=np.float32) * 0.5 / shape[0] ** 0.5 for shape in shapes]
    speeds, energies = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    masks = (rng.random((4 * _BATCH, inputs.shape[1])) > _DROPOUT).astype(np.float32) / (1 - _DROPOUT)
    for step in range(1, _STEPS + 1):
        chosen = rng.integers(len(inputs), size=_BATCH)
        batch = inputs[chosen] * masks[rng.integers(len(masks), size=_BATCH)]
        active = _with_ones(np.maximum(batch @ layers[0], 0))
        error = softmax(active @ layers[1] @ _TRAITS + absent)
        error[np.arange(_BATCH), owners[chosen]] -= 1
        error = error @ _TRAITS.T / _BATCH
        slopes = [batch.T @ (error @ layers[1].T * (active > 0))[:, :-1], active.T @ error]
        rate = 2e-3 * min(step / 50, 1.02 - step / _STEPS)
        for layer, slope, speed, energy in zip(layers, slopes, speeds, energies, strict=True):
            speed += 0.1 * (slope - speed)
            energy += 0.02 * (slope * slope - energy)
            layer -= rate * (speed / (np.sqrt(energy) + 1e-6) + layer)
        if step % 50 == 0:
            progress(step / _STEPS)
    weights = layers[0][:-1] / spread[:, None]
    return np.vstack([weights, layers[0][-1] - middle @ weights]), layers[1]


def _with_ones(rows: Array) -> Array:
    return np.hstack([rows, np.ones((len(rows), 1), np.float32)])


def _absent(owners: Array) -> Array:
    penalty = np.full(len(LABELS), -60, np.float32)
    penalty[owners] = penalty[LABELS.index(None)] = 0
    return penalty
