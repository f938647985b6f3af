"""The life of a card, from readings and visibility alone."""

from dataclasses import replace

import numpy as np
import pytest

from vision.cards.belief import LABELS, Belief
from vision.observations import CardState, Span
from vision.tracking.settings import TrackingSettings
from vision.tracking.track import Sighting, Visibility
from vision.tracking.tracker import CardTracker

THIEF, POLICE = "thief-red-1", "police-red"


def sighting(t, *labels, x=0, clear=1.0, seat=0):
    corners = ((x, 0), (x + 16, 0), (x + 16, 24), (x, 24))
    belief = Belief.weighing(np.array([1 - 0.1 * labels.index(each) if each in labels else 0 for each in LABELS]))
    return Sighting(corners, corners, belief, clear, Span(t - 0.1, t), seat)


class Table:
    def __init__(self, *sightings):
        self.tracker = CardTracker(TrackingSettings())
        self.show(1.0, *sightings)

    def show(self, t, *sightings, first=Visibility.SHOWN, **options):
        """`first` is what the oldest card's place shows. The others are in view."""
        places = {track: Visibility.SHOWN if at else first for at, track in enumerate(self.tracker.tracks)}
        self.tracker.update(t, places, sightings, **options)
        return [(card.id, card.belief.card) for card in self.tracker.cards]


def test_a_covered_card_stays_and_one_whose_place_is_empty_goes():
    table = Table(sighting(1, THIEF))
    assert table.show(30, first=Visibility.HIDDEN) == [(1, THIEF)]
    (card,) = table.tracker.cards
    assert (card.state, card.seen_t) == (CardState.COVERED, 1)
    assert table.show(31, first=Visibility.EMPTY) == table.show(32, first=Visibility.DISTURBED) == [(1, THIEF)]
    assert table.show(32.1, first=Visibility.EMPTY, hold=True) == [(1, THIEF)]
    assert (table.show(32.2, first=Visibility.EMPTY), card.state) == ([], CardState.GONE)


def test_a_card_that_is_shown_and_put_back_keeps_its_id_seat_and_time():
    table = Table(sighting(1, THIEF), sighting(1, POLICE, x=100))
    table.show(2, first=Visibility.EMPTY)
    assert table.show(3, first=Visibility.EMPTY) == [(2, POLICE)]
    assert sorted(table.show(4, sighting(4, THIEF, x=200, seat=1))) == [(1, THIEF), (2, POLICE)]
    assert {(card.seat, card.landed.end_t) for card in table.tracker.cards} == {(0, 1)}


def test_a_like_card_across_the_table_is_the_twin_of_one_that_was_in_its_place_a_moment_ago():
    table = Table(sighting(1, THIEF))
    table.show(1.1, first=Visibility.DISTURBED)
    assert table.show(1.2, sighting(1.2, THIEF, x=200, seat=1), first=Visibility.DISTURBED) == [(1, THIEF), (2, THIEF)]
    assert table.show(1.6, sighting(1.6, THIEF), first=Visibility.EMPTY) == [(1, THIEF), (2, THIEF)]
    assert [card.seat for card in table.tracker.cards] == [0, 1]


def test_a_like_card_beside_a_covered_one_is_landing_until_that_place_shows():
    for place, cards in ((Visibility.EMPTY, [(1, THIEF)]), (Visibility.SHOWN, [(1, THIEF), (2, THIEF)])):
        table = Table(sighting(1, THIEF))
        assert table.show(2, sighting(2, THIEF, x=30), first=Visibility.HIDDEN) == [(1, THIEF)]
        assert table.tracker.tracks[1].state is CardState.LANDING
        assert table.show(2.3, first=place) == cards


def test_a_reading_of_the_whole_card_outranks_one_under_fingers():
    table = Table(sighting(1, THIEF, clear=0.6))
    assert table.show(1.3, sighting(1.3, "thief-red-2"), first=Visibility.HIDDEN) == [(1, "thief-red-2")]
    assert table.show(1.6, sighting(1.6, THIEF, clear=0.6), first=Visibility.HIDDEN) == [(1, "thief-red-2")]


def test_another_face_in_a_place_that_was_hidden_is_another_card():
    assert Table(sighting(1, THIEF)).show(9, sighting(9, POLICE), first=Visibility.HIDDEN) == [(2, POLICE)]


def test_what_an_arm_leaves_in_view_of_a_card_is_no_other_card():
    table = Table(sighting(1, "diamond-red-3"))
    table.show(2)
    table.show(2.1, first=Visibility.HIDDEN)
    assert table.show(2.2, sighting(1.5, "diamond-red-2", clear=0.86), first=Visibility.HIDDEN) == [
        (1, "diamond-red-3")
    ]


def test_a_stranger_in_a_cards_place_does_not_show_that_the_card_is_still_there():
    table = Table(sighting(1, THIEF))
    table.show(2, sighting(2, None, x=2), first=Visibility.HIDDEN)
    (card,) = table.tracker.tracks
    assert (card.state, card.seen_t, card.corners[0]) == (CardState.COVERED, 1, (0, 0))


@pytest.mark.parametrize(
    ("landed", "landed_t"), [(Span(5.9, 6), 6), (Span(1.2, 1.2), 1)], ids=["seen to land", "only read again"]
)
def test_a_card_in_the_place_of_a_stranger_that_still_shows_has_its_own_time_if_it_was(landed, landed_t):
    table = Table(sighting(1, None))
    assert table.show(6.2, replace(sighting(6, POLICE, x=4), landed=landed)) == [(1, POLICE)]
    assert table.tracker.cards[0].landed.end_t == landed_t


def test_under_glare_a_near_stranger_is_unread_and_no_doubtful_face():
    table = Table(replace(sighting(1, None, THIEF), glaring=True))
    assert (table.tracker.cards, table.tracker.tracks[0].unread) == ([], True)


def test_piles_and_strangers_are_not_reported_but_a_doubtful_face_is():
    table = Table(sighting(1, "back"), sighting(1, None, x=50), sighting(1, None, THIEF, x=100))
    assert [card.plausible for card in table.tracker.cards] == [(None, THIEF)]


def test_a_face_that_was_gathered_and_is_turned_again_at_once_is_a_new_card():
    table = Table(sighting(1, THIEF))
    table.tracker.end_round(1)
    table.show(2, first=Visibility.DISTURBED)
    assert (2, THIEF) in table.show(4, sighting(4, THIEF, x=200, seat=1), first=Visibility.DISTURBED)
    assert table.tracker.cards[-1].seat == 1


def test_so_is_the_twin_of_a_card_that_landed_just_after_the_lift():
    table = Table(sighting(1, POLICE))
    table.tracker.end_round(1)
    table.show(1.3, sighting(1.2, THIEF, x=100))
    table.tracker.update(2, dict.fromkeys(table.tracker.tracks, Visibility.DISTURBED), [])
    table.tracker.update(2.2, {}, [sighting(2.2, THIEF, x=200, seat=1)])
    assert (table.tracker.cards[-1].id, table.tracker.cards[-1].seat) == (3, 1)


def test_the_last_card_of_a_round_is_gone_though_something_moves_by_its_place():
    table = Table(sighting(1, THIEF))
    table.tracker.end_round(1)
    table.show(2, first=Visibility.DISTURBED)
    assert table.show(3, first=Visibility.DISTURBED) == []
    assert table.show(3.5, sighting(3.5, THIEF)) == [(2, THIEF)]


def test_a_reading_that_names_a_card_outranks_a_clearer_one_that_could_not():
    table = Table(sighting(1, None, THIEF))
    assert table.show(1.3, sighting(1.3, THIEF, clear=0.75), first=Visibility.HIDDEN) == [(1, THIEF)]


def test_a_card_of_the_last_round_is_the_same_on_a_new_map_only_if_it_is_found_at_once():
    for found_t, card_id in ((2, 1), (4, 2)):
        table = Table(sighting(1, THIEF))
        table.tracker.end_round(1)
        table.tracker.displace(2)
        assert table.show(found_t, sighting(found_t, THIEF, x=200), first=Visibility.EMPTY) == [(card_id, THIEF)]


@pytest.mark.parametrize(("sweeping", "same"), [(True, False), (False, True)])
def test_what_was_read_on_a_heap_of_the_last_round_is_no_card_of_the_next(sweeping, same):
    table = Table(sighting(1, THIEF))
    table.tracker.end_round(2)
    table.show(5, sighting(5, POLICE), first=Visibility.HIDDEN, sweeping=sweeping)
    (heap,) = table.tracker.cards
    table.show(6, first=Visibility.EMPTY)
    table.show(6.3, sighting(6.3, POLICE, x=60, seat=1), first=Visibility.EMPTY)
    assert (table.tracker.cards[-1] is heap) == same
