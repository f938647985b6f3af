import numpy as np

from tablesim.unseen import UNSEEN_DECKS
from vision.cards.augment import at_look_size
from vision.cards.glare import without_glare


def test_a_lamps_reflection_is_taken_off_and_a_card_without_one_is_left_as_it_is():
    look = at_look_size(UNSEEN_DECKS["poster"]()["fingerprints-red-1"]).astype(float)
    down, across = np.mgrid[:96, :64]
    veil = 0.45 * np.exp(-((down - 25) ** 2 + (across - 20) ** 2) / 900)[..., None]
    glaring = look + veil * (255 - look)
    assert np.abs(glaring - look).mean() > 15
    assert np.abs(without_glare(glaring.astype(np.uint8)) - look).mean() < 6
    assert np.abs(without_glare(look.astype(np.uint8)) - look).mean() < 6
