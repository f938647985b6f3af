"""From a deck's example pictures to its head."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from vision.cards import crop
from vision.cards.augment import augmented, either_edge, perhaps_smeared
from vision.cards.belief import LABELS
from vision.cards.embedding import IDENTITY, describe, strangers, unit
from vision.cards.head import Head, fit_layers
from vision.types import Image

Examples = Mapping[str, Sequence[Image]]
"""Cards cut out of their pictures, as `crop.as_example` leaves them, by face name or "back"."""

Progress = Callable[[float], None]
"""Told the share done, from 0 to 1."""

_VIEWS_A_LABEL = 260  # most of the learning time; more no longer helps
_DESCRIBING_SHARE = 0.8


def fit_head(examples: Examples, progress: Progress | None = None) -> Head:
    """The same examples always give the same head."""
    tell = progress or (lambda _: None)
    rng = np.random.default_rng(0)
    cards = [(label, image) for label in LABELS if label for image in examples.get(label, ())]
    inputs, groups = [crop.as_input(image) for _, image in cards], []
    for (label, image), card in zip(cards, inputs, strict=True):
        shape = crop.shape_of(image)
        count = -(-_VIEWS_A_LABEL // sum(crop.shape_of(other) is shape for other in examples[label]))
        views = (augmented(rng, either_edge(rng, card, shape), shape, inputs) for _ in range(count))
        groups.append(describe([perhaps_smeared(rng, view, shape) for view in views]))
        tell(_DESCRIBING_SHARE * len(groups) / len(cards))
    identities = unit(np.stack([group[:, IDENTITY].mean(0) for group in groups]))
    owners = np.array([LABELS.index(label) for label, _ in cards])
    groups.append(strangers())
    targets = np.repeat([*owners, LABELS.index(None)], [len(group) for group in groups])
    hidden, output = fit_layers(
        rng, np.concatenate(groups), targets, lambda done: tell(_DESCRIBING_SHARE + (1 - _DESCRIBING_SHARE) * done)
    )
    return Head(hidden, output, identities, owners)
