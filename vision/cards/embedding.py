"""The shipped network's description of a card: a vector on which any deck's head is fitted."""

from collections.abc import Sequence

import numpy as np

from vision.network import EMBEDDER, STRANGERS, fingerprint, shipped
from vision.types import Array, Image

# A description starts with four unit vectors, each close for two views that share the thing it is named for.
IDENTITY, KIND, COLOUR, COUNT = slice(0, 64), slice(64, 96), slice(96, 108), slice(108, 120)
_BATCH = 16  # larger batches fall out of the processor's cache


def describe(views: Sequence[Image]) -> Array:
    network = shipped(EMBEDDER)
    return np.concatenate([network(np.stack(views[at : at + _BATCH])) for at in range(0, len(views), _BATCH)])


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def strangers() -> Array:
    """Descriptions of other games' cards, backs and things."""
    return np.asarray(np.load(STRANGERS), np.float32)


def embedding_fingerprint() -> str:
    return fingerprint(EMBEDDER, STRANGERS)
