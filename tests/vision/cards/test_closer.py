"""What the plain cards of a picture teach about the rest. The models are made to err, whatever their weights."""

from dataclasses import replace

import numpy as np
import pytest

from redhanded.decks import open_deck
from rules import Verdict
from tests.support.stills import FALSE_ALARM, THEFT, laid_out, matched
from vision.cards import crop
from vision.cards.belief import LABELS, Belief
from vision.cards.finder import CardFinder
from vision.cards.reader import DeckReader
from vision.cards.still import read_table
from vision.cards.vivid import vivid


class ErringFinder(CardFinder):
    """Passes every outline of one card through `err`."""

    def __init__(self, card, err):
        super().__init__()
        self.card, self.err = card, err

    def candidates(self, image, scale=None):
        found = super().candidates(image, scale)
        return [self.err(each) if crop.overlap(each.corners, self.card.corners) > 0.2 else each for each in found]


def halved(outline):
    corners = outline.corners
    return replace(outline, corners=np.vstack([corners[:2], (corners[[1, 0]] + corners[2:]) / 2]))


def barely_seen(outline):
    return replace(outline, score=0.001)


@pytest.mark.parametrize("err", [halved, barely_seen])
def test_a_card_that_the_detector_gets_wrong_is_read_by_the_size_of_the_others(err):
    image, cards = laid_out([THEFT], turn_deg=20)
    reading = read_table(image, ErringFinder(cards[1], err), DeckReader(open_deck()))
    assert [reading.beliefs[at].card for at in matched(cards, reading.outlines)] == THEFT
    assert (len(reading.outlines), reading.verdict) == (len(THEFT), Verdict.THEFT)


@pytest.mark.parametrize(
    ("score", "less_alike", "verdict"),
    [(0.3, 0, Verdict.ARREST), (0.3, 0.1, Verdict.UNSURE), (0.9, 0.35, Verdict.UNSURE)],
)
def test_a_card_that_resembles_the_deck_less_than_the_others_do_is_asked_about(score, less_alike, verdict):
    image, (police, *_) = laid_out([["police-red", *FALSE_ALARM]])

    class Reader(DeckReader):
        def examine(self, image, outline, **options):
            read = super().examine(image, outline, **options)
            return replace(read, likeness=read.likeness - less_alike * (read.belief.card == police.label))

    finder = ErringFinder(police, lambda outline: replace(outline, score=score))
    assert read_table(image, finder, Reader(open_deck())).verdict is verdict


@pytest.mark.parametrize(("likeness_without_glare", "verdict"), [(0.95, Verdict.ARREST), (0.7, Verdict.FALSE_ALARM)])
def test_a_stranger_of_a_cards_size_is_named_only_if_it_is_a_good_likeness_without_glare(
    likeness_without_glare, verdict
):
    image, (police, *_) = laid_out([["police-red", *FALSE_ALARM]])

    class Reader(DeckReader):
        def examine(self, image, outline, *, glaring=False):
            read = super().examine(image, outline, glaring=glaring)
            if crop.overlap(outline.corners, police.corners) < 0.2:
                return read
            if glaring:
                return replace(read, likeness=likeness_without_glare)
            return replace(read, likeness=0.4, belief=Belief.weighing(np.eye(len(LABELS))[LABELS.index(None)]))

    assert read_table(image, CardFinder(), Reader(open_deck())).verdict is verdict


def test_a_purple_card_on_blue_in_deep_shade_stands_out_in_the_vivid_picture():
    image = np.full((1500, 2000, 3), (34, 16, 12), np.uint8)
    image[700:850, 950:1050] = (34, 12, 20)
    redrawn = vivid(image).astype(int)
    assert redrawn.shape == image.shape
    assert np.abs(redrawn[775, 960] - redrawn[775, 940]).max() > 50
