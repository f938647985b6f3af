"""Learning a deck from pictures of its cards."""

from collections.abc import Mapping

import cv2
import numpy as np

from rules import FACES, Colour
from vision.cards.belief import LABELS
from vision.cards.crop import as_example, plain_view
from vision.cards.deck import MAX_EXAMPLES, MAX_NAME_LENGTH, Deck, DeckError
from vision.cards.fitting import Examples, Progress, fit_head

_INK_SHARE = 0.01  # of a colour's pixels, those that show it best


def learn_deck(
    examples: Examples,
    *,
    name: str = "My deck",
    colour_names: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> Deck:
    """One picture a face is enough, and faces may be missing."""
    names = {slot: text.strip() for slot, text in (colour_names or {}).items() if text.strip() not in ("", slot)}
    if unknown := [label for label in examples if label not in LABELS]:
        raise DeckError('There is no card called "{name}".', name=unknown[0])
    if any(len(text) > MAX_NAME_LENGTH for text in (name, *names.values())):
        raise DeckError("The name of a deck or a colour can have at most {limit} characters.", limit=MAX_NAME_LENGTH)
    if not 0 < sum(map(len, examples.values())) <= MAX_EXAMPLES:
        raise DeckError("A deck is learned from 1 to {limit} pictures of cards.", limit=MAX_EXAMPLES)
    kept = {label: [as_example(image) for image in images] for label, images in examples.items() if len(images)}
    return Deck(name, names, _swatches(kept), kept, fit_head(kept, progress))


def _swatches(examples: Examples) -> dict[str, str]:
    """Each slot's colour is that of the pixels which lean furthest the way its cards lean from the others."""
    cards = {
        slot: [plain_view(image) for card in FACES if card.colour == slot for image in examples.get(card.name, ())[:6]]
        for slot in Colour
    }
    pixels = {slot: np.concatenate(images) for slot, images in cards.items() if images}
    chroma = {slot: cv2.cvtColor(image, cv2.COLOR_BGR2Lab)[..., 1:].reshape(-1, 2) for slot, image in pixels.items()}
    swatches = {}
    for slot, image in pixels.items():
        lean = chroma[slot] @ (chroma[slot].mean(0) - np.mean([other.mean(0) for other in chroma.values()], 0))
        blue, green, red = np.median(image.reshape(-1, 3)[lean >= np.quantile(lean, 1 - _INK_SHARE)], 0).astype(int)
        swatches[slot.value] = f"#{red:02x}{green:02x}{blue:02x}"
    return swatches
