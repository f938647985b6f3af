"""Train the network that describes a card, so that a new deck needs only a small head fitted on top.

It never learns a fixed set of faces. Each batch holds freshly invented decks, and asks that two looks of a
face, of a kind, of a colour or of a count be nearer to each other than to the rest.
"""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.recipes.fitting import as_planes, convolutions, export, fit, relative
from rules import FACES
from tablesim.stills import clutter, paint, strangers, surfaces
from tablesim.stills.invented import HEIGHT_PX, WIDTH_PX, InventedDeck
from vision.cards.augment import another_look, at_look_size
from vision.cards.crop import LOOK_SIZE_PX
from vision.cards.embedding import COLOUR, COUNT, IDENTITY, KIND
from vision.cards.network import Network
from vision.types import Array, Image

_DECKS, _FACES, _STRANGERS = 4, 11, 6  # to a batch, each seen twice
_PARTS = (IDENTITY, KIND, COLOUR, COUNT)
_TEMPERATURE = 0.1


class Embedder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.early = convolutions([6, 16, 32, 32, 64, 64], [2, 2, 1, 2, 1])
        self.late = convolutions([64, 96, 96], [2, 1])
        self.summary = nn.Sequential(nn.Linear(96 * 6 + 64, 256, bias=False), nn.BatchNorm1d(256), nn.ReLU())
        self.heads = nn.Linear(256, _PARTS[-1].stop)

    def forward(self, pictures: Tensor) -> Tensor:
        """Identity, the three traits, then plainer features for whatever a real deck has that no invented one had."""
        planes = as_planes(pictures)
        early = self.early(torch.cat([planes * 2 - 1, relative(planes)], 1))
        late = functional.avg_pool2d(self.late(early), 2).flatten(1)
        summary = self.summary(torch.cat([late, early.mean((2, 3))], 1))
        heads = self.heads(summary)
        bands = functional.avg_pool2d(early, (4, 8)).flatten(1)
        return torch.cat([*(functional.normalize(heads[:, part]) for part in _PARTS), summary, late, bands], 1)


def train_embedder(work: Path, out: Path, *, steps: int, seed: int, device: str) -> None:
    torch.manual_seed(seed)
    model = Embedder().to(device)

    def losses(rng: np.random.Generator) -> Tensor:
        looks, labels = (torch.from_numpy(array).to(device) for array in _batch(rng))
        described = model(looks)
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
    export(model, LOOK_SIZE_PX, out)


def describe_strangers(embedder: Path, out: Path, *, seed: int, count: int = 2000) -> None:
    """What other games' cards and things look like to the embedder: every deck is fitted against these."""
    rng, network = np.random.default_rng(seed), Network(embedder)
    looks = (another_look(rng, _stranger(rng)) for _ in range(count))
    np.save(out, np.concatenate([network(look[None]) for look in looks]).astype(np.float16))


def _contrast(vectors: Tensor, same: Tensor, compared: Tensor) -> Tensor:
    """Supervised contrastive loss, with each match scored against the mismatches alone."""
    nearness = vectors @ vectors.T / _TEMPERATURE
    rivals = nearness.masked_fill(same | ~compared, -1e4).logsumexp(1, keepdim=True)
    matches = same & ~torch.eye(len(same), dtype=torch.bool, device=same.device)
    return ((functional.softplus(rivals - nearness) * matches).sum(1) / matches.sum(1)).mean()


def _stranger(rng: np.random.Generator) -> Image:
    if rng.random() < 0.8:
        return at_look_size(strangers.stranger(rng, WIDTH_PX, HEIGHT_PX))
    return at_look_size(clutter.thing(rng).image if rng.random() < 0.6 else surfaces.surface(rng, 64, 96))


def _batch(rng: np.random.Generator) -> tuple[Array, Array]:
    """Looks, and for each its deck, kind, colour and count as numbers."""
    looks: list[Image] = []
    labels: list[list[int]] = []
    for number in range(_DECKS):
        deck = InventedDeck(rng)
        cards = [FACES[index] for index in rng.choice(len(FACES), _FACES, replace=False)] * 2
        reprint = paint.pick(rng, [0.3, 1])
        faces = [at_look_size(deck.face(card.name, rng, reprint)) for card in cards]
        looks += [another_look(rng, face, faces) for face in faces]
        traits = [(card.kind, card.colour, card.count) for card in cards]
        codes = [[column.index(value) for value in column] for column in zip(*traits, strict=True)]
        labels += [[number, *code] for code in zip(*codes, strict=True)]
    for number in range(_DECKS, _DECKS + _STRANGERS):
        face = _stranger(rng)
        looks += [another_look(rng, face), another_look(rng, face)]
        labels += [[number, 0, 0, 0]] * 2
    return np.stack(looks), np.array(labels)
