from dataclasses import replace

import cv2
import numpy as np
import pytest

from redhanded.decks import open_deck
from rules import FACES, Verdict
from rules.shapes import Shape
from tablesim.stills import clutter, strangers
from tablesim.stills.stock import Stock
from tests.support.stills import FALSE_ALARM, THEFT, laid_out, matched, our_faces
from vision.cards import crop
from vision.cards.belief import LABELS, Belief
from vision.cards.finder import CardFinder
from vision.cards.outline import Outline
from vision.cards.reader import DeckReader
from vision.cards.still import read_cards, read_table, to_its_true_length


@pytest.fixture(scope="module")
def read():
    finder, reader = CardFinder(), DeckReader(open_deck())
    return lambda image: read_table(image, finder, reader)


def belief(**chances):
    return Belief.weighing(np.array([chances.get(str(label).replace("-", "_"), 0.0) for label in LABELS]))


@pytest.mark.parametrize("turn_deg", [0, 180])
def test_every_face_of_our_deck_is_named_either_way_up(read, turn_deg):
    names = [*(card.name for card in FACES), "back"]
    image, cards = laid_out([names[at : at + 8] for at in range(0, 32, 8)], card_px=70, turn_deg=turn_deg)
    reading = read(image)
    assert [reading.beliefs[at].plausible for at in matched(cards, reading.outlines)] == [(name,) for name in names]


@pytest.mark.parametrize("mirrored", [False, True])
def test_every_octagon_of_our_deck_is_named_at_any_angle_without_learning(read, mirrored):
    names = [*(card.name for card in FACES), "back"]
    faces = {label: face[:, :: -1 if mirrored else 1] for label, face in our_faces(Shape.OCTAGON).items()}
    image, cards = laid_out([names[at : at + 8] for at in range(0, 32, 8)], faces, card_px=75, spin_deg=37)
    reading = read(image)
    assert [reading.beliefs[at].plausible for at in matched(cards, reading.outlines)] == [(name,) for name in names]


def test_a_big_octagonal_diamond_is_never_taken_for_a_card(read):
    gems = [clutter.gem(np.random.default_rng(seed)) for seed in range(24)]
    faces = {n: np.dstack([gem.image, crop.stencil(Shape.OCTAGON, *gem.mask.shape)]) for n, gem in enumerate(gems)}
    reading = read(laid_out([list(faces)[at : at + 8] for at in (0, 8, 16)], faces)[0])
    assert [belief.card for belief in reading.beliefs if belief.card] == []


@pytest.mark.parametrize("options", [{"tilt_deg": 45}, {"step": 0.75}, {"step": 0.75, "turn_deg": 70, "card_px": 70}])
def test_cards_made_square_by_a_tilted_camera_or_overlapping_by_a_quarter_are_named(read, options):
    image, cards = laid_out([THEFT], **options)
    reading = read(image)
    assert [reading.beliefs[at].card for at in matched(cards, reading.outlines)] == THEFT


def test_other_games_cards_and_things_are_never_taken_for_ours(read):
    rng = np.random.default_rng(77)
    faces = {f"card {n}": strangers.stranger(rng, Stock()) for n in range(16)}
    faces |= {f"thing {n}": make(rng).image for n, make in enumerate([clutter.phone, clutter.box] * 4)}
    reading = read(laid_out([list(faces)[at : at + 8] for at in (0, 8, 16)], faces)[0])
    assert len(reading.outlines) >= 15
    assert reading.cards == []


@pytest.mark.parametrize(("label", "found"), [("police-red", True), ("stranger", False)])
def test_a_faint_outline_is_a_card_only_if_it_looks_like_one_of_the_deck(label, found):
    class Doubter(CardFinder):
        def candidates(self, image, *_):
            return [replace(each, score=each.score / 10) for each in super().candidates(image)]

    faces = our_faces() | {"stranger": strangers.playing_card(np.random.default_rng(0), Stock())}
    assert len(read_table(laid_out([[label]], faces)[0], Doubter(), DeckReader(open_deck())).outlines) == found


@pytest.mark.parametrize(("company", "found"), [([], 0), (["thief-red-2"], 2)])
def test_a_fair_likeness_outweighs_deep_doubt_only_beside_a_plain_card_of_the_same_size(company, found):
    image, cards = laid_out([["police-red", *company]])

    def is_the_first(outline):
        return matched(cards[:1], [outline]) == [0]

    class Doubter(CardFinder):
        def candidates(self, image, *_):
            return [replace(each, score=0.005) if is_the_first(each) else each for each in super().candidates(image)]

    class Dim(DeckReader):
        def examine(self, image, outline):
            candidate = super().examine(image, outline)
            return replace(candidate, likeness=0.89) if is_the_first(outline) else candidate

    assert len(read_table(image, Doubter(), Dim(open_deck())).outlines) == found


def test_a_third_copy_of_a_face_is_still_believed_when_it_is_plain_to_see(read):
    reading = read(laid_out([["thief-red-2"] * 4])[0])
    assert [each.plausible for each in reading.beliefs] == [("thief-red-2",)] * 4


def with_a_smudge(rows, first, second):
    """One card printed as a mix of two faces, in the proportion that the reader finds hardest."""
    faces, finder, reader = dict(our_faces()), CardFinder(), DeckReader(open_deck())
    low, high = 0.0, 1.0
    for _ in range(8):
        share = (low + high) / 2
        faces["smudge"] = (faces[first] * (1 - share) + faces[second] * share).astype(np.uint8)
        image, cards = laid_out([["smudge", *rows]], faces)
        reading = read_table(image, finder, reader)
        at = matched(cards, reading.outlines)[0]
        if {first, second} <= set(reading.beliefs[at].plausible):
            return reading, at
        leans_first = reading.beliefs[at].chance(first) > reading.beliefs[at].chance(second)
        low, high = (share, high) if leans_first else (low, share)
    pytest.fail("The reader leapt from one sure reading to the other.")


def test_doubt_that_could_change_the_verdict_names_the_card_to_check():
    reading, smudged = with_a_smudge(["police-red"], "thief-red-1", "thief-blue-1")
    assert (reading.verdict, reading.to_check) == (Verdict.UNSURE, (smudged,))


def test_doubt_that_could_not_change_the_verdict_gives_it():
    reading, _ = with_a_smudge(FALSE_ALARM[:1], "thief-red-1", "thief-blue-1")
    assert (reading.verdict, reading.to_check) == (Verdict.FALSE_ALARM, ())


def test_good_looks_outvote_one_confident_bad_one():
    good, bad = belief(police_red=0.999, police_blue=0.001), belief(police_blue=1)
    assert Belief.pooled([good, bad, good, good]).card == "police-red"


def test_the_same_doubtful_look_a_hundred_times_is_still_doubtful():
    pooled = Belief.pooled([belief(police_red=0.7, police_blue=0.3)] * 100)
    assert pooled.plausible == ("police-red", "police-blue")


def test_a_card_on_a_mat_that_looks_more_like_a_card_than_it_does_is_read():
    image, cards = laid_out([["police-red"]])

    class Fooled(CardFinder):
        def candidates(self, image, *_):
            (card,) = self.refine(image, [cards[0].corners])
            return [replace(card, score=0.01), replace(card.enlarged(3), score=0.999)]

    assert [each.card for each in read_table(image, Fooled(), DeckReader(open_deck())).beliefs] == ["police-red"]


def test_an_outline_that_leaves_out_the_border_is_widened_to_the_whole_card():
    image, cards = laid_out([["diamond-green-3", "thief-blue-3"]], our_faces(Shape.OCTAGON))

    class Inside(CardFinder):
        def candidates(self, image, *_):
            return [each.enlarged(0.74) for each in self.refine(image, [card.corners for card in cards])]

    reading = read_table(image, Inside(), DeckReader(open_deck()))
    assert [reading.beliefs[at].card for at in matched(cards, reading.outlines)] == [card.label for card in cards]


def test_a_card_in_deep_shade_is_as_like_its_example_as_a_lit_one():
    image, cards = laid_out([THEFT[:4]])
    reader, outlines = DeckReader(open_deck()), CardFinder().refine(image, [card.corners for card in cards])
    for outline, card in zip(outlines, cards, strict=True):
        lit, shaded = (reader.examine(each, outline) for each in (image, image // 6))
        assert shaded.belief.plausible == (card.label,)
        assert shaded.likeness > lit.likeness - 0.02


def with_fingers_along(face, skin):
    image, (card,) = laid_out([[face]], size_px=(400, 400))
    (left, _), (right, bottom) = np.quantile(card.corners, (0, 1), axis=0)
    for x in np.interp((0.12, 0.5, 0.88), (0, 1), (left, right)):
        cv2.line(image, (int(x), int(bottom - 12)), (int(x), int(bottom + 60)), skin, 24, cv2.LINE_AA)
    cv2.rectangle(image, (int(left), int(bottom + 55)), (int(right), 400), skin, cv2.FILLED)
    return image, card


FINGERED = [
    ("thief-green-3", (170, 190, 230), {"thief-green-3"}),
    ("lights-out", (30, 30, 40), {"lights-out"}),
    ("diamond-red-1", (215, 225, 240), {"diamond-red-1", "diamond-red-2", "diamond-red-3"}),
    ("thief-red-2", (170, 190, 230), {"thief-red-2", "thief-red-3"}),
]


@pytest.mark.parametrize(("face", "skin", "plausible"), FINGERED)
def test_a_card_is_told_from_fingers_that_lie_along_it(face, skin, plausible):
    image, card = with_fingers_along(face, skin)
    (found,) = read_cards(image, CardFinder(), DeckReader(open_deck()), 90, exact=True)
    assert (matched([card], [found.outline]), found.belief.card) == ([0], face)
    assert set(found.belief.plausible) <= plausible


@pytest.mark.parametrize(("face", "skin", "plausible"), FINGERED)
def test_an_outline_that_takes_in_fingers_is_shortened_and_may_have_more_symbols_under_them(face, skin, plausible):
    (image, card), reader = with_fingers_along(face, skin), DeckReader(open_deck())
    corners = card.corners.copy()
    corners[2:] += 0.22 * (corners[2:] - corners[[1, 0]])
    found = to_its_true_length(image, reader.examine(image, Outline(corners, 1, 1, Shape.RECTANGLE)), reader, 90)
    assert matched([card], [found.outline]) == [0]
    assert (found.belief.card, set(found.belief.plausible)) == (face, plausible)


@pytest.mark.parametrize("face", ["diamond-red-2", "thief-blue-3"])
@pytest.mark.parametrize("first_corner", [0, 1])
def test_an_outline_that_is_cut_short_is_lengthened_to_the_whole_card(face, first_corner):
    (image, (card,)), reader = laid_out([[face]], size_px=(400, 400)), DeckReader(open_deck())
    corners = card.corners.copy()
    corners[2:] -= 0.35 * (corners[2:] - corners[[1, 0]])
    part = reader.examine(image, Outline(np.roll(corners, first_corner, axis=0), 1, 1, Shape.RECTANGLE))
    assert part.belief.card != face
    whole = to_its_true_length(image, part, reader, 90)
    assert (matched([card], [whole.outline]), whole.belief.plausible) == ([0], (face,))
