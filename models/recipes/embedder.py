"""Train the network that describes a card, so that a new deck needs only a small head fitted on top.

It never learns a fixed set of faces. Each batch holds freshly invented decks, and asks that two views of a
face, of a kind, of a colour or of a count, at any angle and mirrored or not, be nearer to each other than to the rest.
"""

from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.recipes.fitting import as_planes, convolutions, export, fit, half_precision, relative
from rules import FACES
from rules.shapes import Shape
from tablesim.stills import clutter, paint, strangers, surfaces
from tablesim.stills.invented import InventedDeck
from tablesim.stills.stock import Stock
from vision.cards.augment import augmented
from vision.cards.crop import INPUT_PX, as_input
from vision.cards.embedding import COLOUR, COUNT, IDENTITY, KIND
from vision.network import Network
from vision.types import Array, Image

_DECKS, _FACES = 4, 9  # to a batch
# Drawing a deck costs more than learning from it, so each is kept for a while and used this often, flipped anew.
_USES, _DECKS_KEPT = 3, 400
_PARTS = (IDENTITY, KIND, COLOUR, COUNT)
_TEMPERATURE = 0.1


class Embedder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.early = convolutions([6, 16, 32, 32, 64, 64], [2, 2, 1, 2, 1])
        self.late = convolutions([64, 96, 128], [2, 1])
        self.summary = nn.Sequential(nn.Linear(3 * 64 + 3 * 128, 256, bias=False), nn.BatchNorm1d(256), nn.ReLU())
        self.heads = nn.Linear(256, _PARTS[-1].stop)

    def forward(self, pictures: Tensor) -> Tensor:
        """Identity, the three traits, then plainer features for whatever a real deck has that no invented one had."""
        planes = as_planes(pictures)
        early = self.early(torch.cat([planes * 2 - 1, relative(planes)], 1))
        pooled = torch.cat([_whatever_the_angle(early, 3), _whatever_the_angle(self.late(early), 1)], 1)
        summary = self.summary(pooled)
        heads = self.heads(summary).float()
        return torch.cat([*(functional.normalize(heads[:, part]) for part in _PARTS), summary, pooled], 1)


def _whatever_the_angle(features: Tensor, rim: int) -> Tensor:
    """Each feature's mean, its mean in the middle, and its peak. Turning a card moves none of them far."""
    return torch.cat([features.mean((2, 3)), features[..., rim:-rim, rim:-rim].mean((2, 3)), features.amax((2, 3))], 1)


def train_embedder(work: Path, out: Path, *, steps: int, seed: int, device: str) -> None:
    torch.manual_seed(seed)
    model = Embedder().to(device)

    def losses(rng: np.random.Generator, step: int) -> Tensor:
        views, labels = (torch.from_numpy(array).to(device) for array in _batch(rng, seed, step))
        with half_precision():
            described = model(views).float()
        identity, *traits = (described[:, part] for part in _PARTS)
        same_deck, *alike = labels.T[:, :, None] == labels.T[:, None]
        face = same_deck & alike[0] & alike[1] & alike[2]
        stranger = labels[:, 0] >= _DECKS
        rivals = [same_deck | stranger, same_deck, same_deck]
        return torch.stack(
            [_contrast(identity, face, torch.ones_like(face))]
            + [_contrast(*trait) for trait in zip(traits, (same & same_deck for same in alike), rivals, strict=True)]
        )

    fit(model, losses, steps=steps, seed=seed, checkpoint=work / "embedder.pt")
    export(model, (INPUT_PX, INPUT_PX), out)


def describe_strangers(embedder: Path, out: Path, *, seed: int, count: int = 2000) -> None:
    """What other games' cards and things look like to the embedder: every deck is fitted against these."""
    rng, network = np.random.default_rng(seed), Network(embedder)
    views = (augmented(rng, *_stranger(rng)) for _ in range(count))
    np.save(out, np.concatenate([network(view[None]) for view in views]).astype(np.float16))


def _contrast(vectors: Tensor, same: Tensor, compared: Tensor) -> Tensor:
    """Supervised contrastive loss, with each match scored against the mismatches alone."""
    nearness = vectors @ vectors.T / _TEMPERATURE
    rivals = nearness.masked_fill(same | ~compared, -1e4).logsumexp(1, keepdim=True)
    matches = same & ~torch.eye(len(same), dtype=torch.bool, device=same.device)
    return ((functional.softplus(rivals - nearness) * matches).sum(1) / matches.sum(1)).mean()


def _stranger(rng: np.random.Generator) -> tuple[Image, Shape]:
    stock = Stock.invent(rng)
    if rng.random() < 0.72:
        return as_input(strangers.stranger(rng, stock)), stock.shape
    if rng.random() < 0.4:
        return as_input(clutter.gem(rng).image), paint.pick(rng, [Shape.OCTAGON, Shape.ROUND])
    return as_input(clutter.thing(rng).image if rng.random() < 0.6 else surfaces.surface(rng, 80, 80)), stock.shape


def _batch(rng: np.random.Generator, seed: int, step: int) -> tuple[Array, Array]:
    """Views of cards, and for each its deck, kind, colour and count as numbers. A stranger is a deck of its own."""
    views, labels = [], []
    for number, age in enumerate(rng.choice(_DECKS_KEPT, _DECKS, replace=False)):
        deck_views, traits = _deck_views(seed, int(step * _DECKS / _USES) + int(age))
        inks = rng.permutation(3) if rng.random() < 0.4 else np.arange(3)
        mixing = np.eye(3)[inks] * rng.uniform(0.85, 1.1)
        for view, (flip, transpose) in zip(deck_views, rng.integers((-1, 0), (3, 2), (len(traits), 2)), strict=True):
            view = cv2.transform(view if flip == 2 else cv2.flip(view, int(flip)), mixing)
            views.append(cv2.transpose(view) if transpose else view)
        labels += [[number if codes[0] >= 0 else _DECKS + number, *codes] for codes in traits]
    return np.stack(views), np.array(labels)


@lru_cache(2 * _DECKS_KEPT)
def _deck_views(seed: int, number: int) -> tuple[list[Image], list[tuple[int, ...]]]:
    """Two views each of some faces of a new deck, with their traits, and two of a stranger, whose traits are -1."""
    rng = np.random.default_rng([seed, 1, number])
    deck = InventedDeck(rng, Stock.invent(rng))
    cards = [FACES[index] for index in rng.choice(len(FACES), _FACES, replace=False)] * 2
    reprint = paint.pick(rng, [0.3, 1])
    faces = [as_input(deck.face(card.name, rng, reprint)) for card in cards[: None if deck.stock.oblong else _FACES]]
    views = [augmented(rng, faces[at % len(faces)], deck.stock.shape, faces) for at in range(len(cards))]
    traits = [(card.kind, card.colour, card.count) for card in cards]
    codes = [[column.index(value) for value in column] for column in zip(*traits, strict=True)]
    stranger = _stranger(rng)
    views += [augmented(rng, *stranger), augmented(rng, *stranger)]
    return views, [*zip(*codes, strict=True), *[(-1, -1, -1)] * 2]
