"""A part of a card is never taken for a whole face with fewer symbols."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support.stills import blanked_by_glare, laid_out, matched
from tests.support.watching import models
from vision.cards.finder import CardFinder
from vision.cards.outline import Outline
from vision.cards.still import read_table

WHOLE = ["police-red", "thief-green-1", "lights-out", "diamond-blue-2"]
CUT = ["diamond-red-3", "thief-blue-3", "fingerprints-green-2", "diamond-green-1"]


def cut_through_the_second_row(share):
    image, cards = laid_out([WHOLE, CUT])
    top, bottom = np.quantile(cards[-1].corners[:, 1], (0, 1))
    return image[: round(top + share * (bottom - top))], cards


@pytest.mark.parametrize("share", [0.56, 0.62, 0.68, 0.75])
def test_a_card_that_the_picture_cuts_off_is_outlined_whole_and_never_misnamed_for_sure(share):
    image, cards = cut_through_the_second_row(share)
    reading = read_table(image, *models())
    found = matched(cards, reading.outlines)
    assert None not in found
    assert all(card.label in reading.beliefs[at].plausible for card, at in zip(cards, found, strict=True))
    assert all(reading.beliefs[at].sure for at in found[: len(WHOLE)])


def test_a_whole_card_against_the_pictures_edge_is_not_doubted():
    image, cards = cut_through_the_second_row(1.02)
    reading = read_table(image, *models())
    assert [reading.beliefs[at].plausible for at in matched(cards, reading.outlines)] == [
        (card.label,) for card in cards
    ]


@pytest.mark.parametrize("face", ["thief-red-2", "diamond-green-1"])
def test_a_picture_that_is_cut_to_one_card_is_not_doubted(face):
    image, (card,) = laid_out([[face]], card_px=200)
    (left, top), (right, bottom) = np.int32(np.quantile(card.corners, (0, 1), axis=0))
    assert [belief.plausible for belief in read_table(image[top:bottom, left:right], *models()).beliefs] == [(face,)]


def read_with(image, outlines):
    class Given(CardFinder):
        def candidates(self, image, *_):
            return outlines

    return read_table(image, Given(), models()[1])


def part_of(card, start, end):
    a, b, c, d = card.corners
    return Outline(np.array([a + start * (d - a), b + start * (c - b), b + end * (c - b), a + end * (d - a)]), 0.99, 1)


@pytest.mark.parametrize("tilt_deg", [0, 45])
@pytest.mark.parametrize("parts", [[(0, 0.65)], [(0.35, 1)], [(0, 0.6), (0.4, 1)]])
def test_outlines_that_are_shorter_than_their_neighbours_become_the_whole_card(tilt_deg, parts):
    image, cards = laid_out([WHOLE, CUT], tilt_deg=tilt_deg)
    short = [part_of(cards[4], *part) for part in parts]
    assert CUT[0] not in [belief.card for belief in models()[1].read(image, short)]
    reading = read_with(image, [*short, *(part_of(card, 0, 1) for card in cards if card is not cards[4])])
    assert len(reading.outlines) == len(cards)
    assert [reading.beliefs[at].card for at in matched(cards, reading.outlines)] == WHOLE + CUT


def test_half_of_a_lone_symbol_may_be_of_any_kind():
    image, cards = cut_through_the_second_row(0.52)
    reading = read_with(image, [*(part_of(card, 0, 1) for card in cards[:4]), part_of(cards[-1], 0, 0.52)])
    assert {"diamond-green-1", "thief-green-1", "fingerprints-green-1"} <= set(reading.beliefs[-1].plausible)


@pytest.mark.parametrize(("clear", "doubted"), [(0.7, True), (1, False)])
def test_a_poor_likeness_of_a_cards_size_is_no_sure_stranger_if_it_is_partly_hidden(clear, doubted):
    image, cards = laid_out([WHOLE, CUT])
    outlines = [part_of(card, 0, 1) for card in cards]
    outlines[4] = replace(outlines[4], clear=clear)
    cv2.fillPoly(image, [np.int32(part_of(cards[4], 0.45, 1).corners)], (114, 114, 114))
    assert models()[1].read_one(image, outlines[4]).plausible == (None,)
    reading = read_with(image, outlines)
    assert reading.beliefs[matched(cards, reading.outlines)[4]].sure != doubted


@pytest.mark.parametrize(("score", "doubted"), [(0.08, False), (0.9, True)])
def test_a_white_patch_that_is_barely_outlined_is_taken_for_the_cloths_pattern(score, doubted):
    image, cards = laid_out([WHOLE, CUT])
    outlines = [replace(part_of(card, 0, 1), score=score if card is cards[4] else 0.99) for card in cards]
    reading = read_with(blanked_by_glare(image, cards[4]), outlines)
    assert reading.beliefs[matched(cards, reading.outlines)[4]].unreadable == doubted
