"""A card that the light or the lens has spoilt is asked about. It is never left out, or misnamed, for sure."""

import cv2
import numpy as np
import pytest

from rules import Verdict
from rules.shapes import Shape
from tablesim.stills import strangers
from tablesim.stills.optics import glossy
from tablesim.stills.stock import Stock
from tablesim.stills.table import polygon
from tests.support.stills import FALSE_ALARM, THEFT, blanked_by_glare, laid_out, matched, our_faces
from tests.support.watching import models
from vision.cards.legibility import Exposure
from vision.cards.still import read_table

SHAPES = [Shape.RECTANGLE, Shape.OCTAGON]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_theft_with_one_card_burnt_white_is_no_sure_false_alarm(shape):
    image, cards = laid_out([THEFT], our_faces(shape))
    reading = read_table(blanked_by_glare(image, cards[1]), *models())
    at = matched(cards, reading.outlines)[1]
    assert (reading.verdict, reading.to_check) == (Verdict.UNSURE, (at,))
    assert [belief.unreadable for belief in reading.beliefs].count(True) == 1
    assert reading.beliefs[at].unreadable and reading.beliefs[at].card is None


def test_a_burnt_card_that_the_theft_does_not_need_raises_no_question():
    image, cards = laid_out([THEFT])
    assert read_table(blanked_by_glare(image, cards[3]), *models()).verdict is Verdict.THEFT


def test_a_white_thing_of_another_size_is_no_card():
    image, _ = laid_out([FALSE_ALARM])
    cv2.rectangle(image, (80, 60), (280, 260), (255, 255, 255), -1)
    assert read_table(image, *models()).verdict is Verdict.FALSE_ALARM


@pytest.mark.parametrize("smear_px", [(41, 1), (1, 41), (25, 25)], ids=["across", "down", "out of focus"])
def test_a_card_that_is_too_blurred_to_be_like_any_may_be_any(smear_px):
    image, cards = laid_out([THEFT])
    inside = cv2.fillConvexPoly(np.zeros(image.shape[:2], np.uint8), np.int32(cards[1].corners), 1)
    reading = read_table(cv2.copyTo(cv2.blur(image, smear_px), inside, image), *models())
    assert THEFT[1] in reading.beliefs[matched(cards, reading.outlines)[1]].plausible
    assert reading.verdict is not Verdict.FALSE_ALARM


def test_another_games_card_that_is_seen_well_raises_no_question():
    faces = our_faces() | {"stranger": strangers.playing_card(np.random.default_rng(0), Stock())}
    reading = read_table(laid_out([[*FALSE_ALARM, "stranger"]], faces)[0], *models())
    assert (len(reading.outlines), reading.verdict) == (5, Verdict.FALSE_ALARM)


def test_cards_whose_paper_alone_is_burnt_are_still_sure():
    image, _ = laid_out([THEFT])
    bright = cv2.convertScaleAbs(image, alpha=1.6)
    outlines = models()[0].find(bright)
    assert sum(models()[1].examine(bright, outline).glaring for outline in outlines) >= 3
    assert sorted(belief.plausible for belief in read_table(bright, *models()).beliefs) == [(n,) for n in sorted(THEFT)]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", range(3))
def test_the_true_face_stays_plausible_wherever_the_lamp_is_mirrored(shape, seed):
    image, cards = laid_out([THEFT[:4], FALSE_ALARM], our_faces(shape))
    polygons = 2 * [polygon(card.corners, card.shape) for card in cards]
    reading = read_table(glossy(np.random.default_rng(seed), image, polygons), *models())
    for card, at in zip(cards, matched(cards, reading.outlines), strict=True):
        assert card.label in reading.beliefs[at].plausible


@pytest.mark.parametrize(("ink_bgr", "softened"), [((90, 90, 255), False), ((210, 212, 245), True)])
def test_only_pale_ink_softens_a_reading(ink_bgr, softened):
    card = cv2.circle(np.full((72, 72, 3), 255, np.uint8), (36, 36), 12, ink_bgr, 2)
    assert (Exposure.of(card).temperature > 2) == softened
