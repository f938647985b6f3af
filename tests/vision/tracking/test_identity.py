"""Which card is which."""

import math

import pytest

from vision.observations import SeenCard
from vision.tracking import apart, same_cards


def card(number, *plausible, at=None, size=(60, 90)):
    square = ((0, 0), (1, 0), (1, 1), (0, 1))
    corners = () if at is None else tuple((at[0] + x * size[0], at[1] + y * size[1]) for x, y in square)
    return SeenCard(number, plausible, 0, 0.0, corners)


def ids(pairs):
    return {old.id: new.id for old, new in pairs}


def test_two_copies_of_a_face_each_keep_their_place():
    known = [card(1, "thief-red-1", at=(0, 0)), card(2, "thief-red-1", at=(70, 0))]
    seen = [card(8, "thief-red-1", at=(66, 4)), card(9, "thief-red-1", at=(5, 0))]
    assert ids(same_cards(known, seen)) == {1: 9, 2: 8}


def test_a_card_that_was_moved_or_typed_in_is_known_by_its_face():
    known = [card(1, "thief-red-1", at=(0, 0)), card(2, "police-red")]
    seen = [card(8, "police-red", at=(0, 0)), card(9, "thief-red-1", at=(300, 0))]
    assert ids(same_cards(known, seen)) == {1: 9, 2: 8}
    assert same_cards(known, seen, moved=False) == []


def test_another_face_in_the_same_place_is_a_misreading_only_at_the_same_moment():
    known, seen = [card(1, "thief-red-1", at=(0, 0))], [card(9, "thief-red-2", at=(3, 3))]
    assert same_cards(known, seen) == []
    assert ids(same_cards(known, seen, same_moment=True)) == {1: 9}


def test_strangers_are_never_matched_from_afar():
    assert same_cards([card(1, None, at=(0, 0))], [card(9, None, at=(300, 0))]) == []


def test_cards_edge_to_edge_are_one_apart_in_a_flat_view_too():
    far = card(1, None, at=(0, 0), size=(50, 20))
    assert apart(far, card(2, None, at=(0, 20), size=(50, 20))) == pytest.approx(1)
    assert apart(far, card(2, None)) == math.inf
