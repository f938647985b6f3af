"""Moments of the benchmark's games at which the diamond is easily lost, played with our own cards."""

import pytest

from models.trial_decks import trial_deck
from rules.shapes import Shape
from tests.support.watching import lifts_and_grabs, names, watch_seeded_game

AT_THE_EDGE = "edge+resting-hands+body-shadows+bands+push"
# The seed, its conditions, the cards' shape, and the time from which to which it is watched.
MOMENTS = {
    "pushed against a resting hand": (58135, AT_THE_EDGE, Shape.OCTAGON, 0, 8.5),
    "pushed to a hand whose other one then races": (1435, AT_THE_EDGE, Shape.OCTAGON, 0, 8.5),
    "put back by a resting hand": (58112, AT_THE_EDGE, Shape.OCTAGON, 0, 23.5),
    "put back by a hand of its own colour": (61012, "resting-hands", Shape.OCTAGON, 10, 27),
    "lifted in a deep shadow": (54093, "arm-at-start+body-shadows+edge", Shape.OCTAGON, 0, 23),
    "the table is knocked and not the room": (58063, "edge+slow-lifts+touch", Shape.RECTANGLE, 0, 6.5),
    "the room has most of the landmarks": (63006, "edge+resting-hands+push", Shape.OCTAGON, 24, 32.5),
    "a push leaves a bit of its shadow": (63002, "edge+resting-hands+push", Shape.OCTAGON, 0, 5.5),
    "a phone lies behind a clear one": (59226, "edge+push+touch", Shape.OCTAGON, 0, 8.5),
    "a hand's mark is taken for a clear one": (59220, "body-shadows+clear-diamond+clutter", Shape.RECTANGLE, 0, 16.5),
    "a resting hand is no clear one put back": (90060, "bands+clear-diamond+resting-hands", Shape.OCTAGON, 0, 13.6),
    "a hand uncovers one facet first": (634, "arm-at-start", Shape.OCTAGON, 0, 10),
    "a hand lies beside a clear one at first": (58048, "arm-at-start+body-shadows+slow-lifts", Shape.RECTANGLE, 0, 6.5),
    "a head's shadow stands out more than a clear one": (64040, "edge+heads", Shape.RECTANGLE, 0, 10.7),
    "tipped over and outlined as a stranger": (70046, "dark-sleeves+lamp+tip-over", Shape.OCTAGON, 12, 26.5),
    "lifted from its side and put back upright": (61117, "clutter+edge+tip-over", Shape.RECTANGLE, 0, 11),
    "light between two shadows": (69042, "body-shadows+clear-diamond+clutter+edge", Shape.RECTANGLE, 0, 25),
    "a resting hand shifts as it is lifted": (69114, "dark-sleeves+edge+push+resting-hands", Shape.OCTAGON, 0, 20),
    "a dark sleeve seems to leave as it comes": (91019, "dark-sleeves+edge+fidgeting+tip-over", Shape.OCTAGON, 0, 6.5),
    "the first guess takes in a hand": (72110, "arm-at-start+edge", Shape.OCTAGON, 0, 6.5),
    "the fingers of the first frame are not taken": (62095, "arm-at-start+edge+heads+push", Shape.RECTANGLE, 0, 13.5),
    "pushed from between the fingers": (72501, "edge+lamp+push+small-diamond", Shape.OCTAGON, 0, 16.5),
    "the shadow of the first frame's arm": (92065, "arm-at-start+big-diamond+resting-hands", Shape.RECTANGLE, 0, 7.5),
    "a shadow follows that arm": (73565, "arm-at-start+big-diamond+body-shadows+fidgeting", Shape.RECTANGLE, 0, 10),
    "a sleeve of the cloth's colour passes": (73080, "big-diamond+dark-sleeves+edge+heads", Shape.OCTAGON, 0, 7.5),
    "a tipped clear one shows a corner": (73220, "arm-at-start+clear-diamond+edge+tip-over", Shape.OCTAGON, 0, 8),
    "a tipped clear one shows a few facets": (73184, "clutter+edge+resting-hands+tip-over", Shape.OCTAGON, 0, 12),
    "a fidgeting hand is not the pushed diamond": (75065, "bands+edge+fidgeting+slow-lifts", Shape.OCTAGON, 0, 6.5),
    "a pushed clear one is not given up for a facet": (
        75339,
        "clear-diamond+edge+push+slow-lifts",
        Shape.OCTAGON,
        0,
        6.5,
    ),
}


@pytest.mark.parametrize(("seed", "conditions", "shape", "start_s", "end_s"), MOMENTS.values(), ids=MOMENTS)
def test_each_grab_is_noticed_and_none_goes_to_the_wrong_player(seed, conditions, shape, start_s, end_s):
    lifts, grabs = lifts_and_grabs(seed, conditions, shape, start_s, end_s)
    assert grabs and [lift.t for lift in lifts] == pytest.approx([grab.t for grab in grabs], abs=0.35)
    assert all(lift.seat in (grab.seat, None) for lift, grab in zip(lifts, grabs, strict=True))


def test_the_diamond_is_found_under_a_hand_that_was_taken_for_it():
    lifts, (grab,) = lifts_and_grabs(69065, "arm-at-start+clear-diamond+dark-sleeves+edge", Shape.OCTAGON, 0, 8.5)
    assert (lifts[-1].t, lifts[-1].seat) == (pytest.approx(grab.t, abs=0.35), grab.seat)


def test_a_picture_on_the_wall_is_no_card_and_gives_the_cards_no_size():
    conditions = "arm-at-start+body-shadows+edge+pass"
    watched, _ = watch_seeded_game(62070, conditions, trial_deck("neon"), 0, 5, mid_round=True)
    assert names(watched.cards) == ["diamond-blue-1", "diamond-green-2"]


def test_a_small_diamond_that_fills_only_half_of_its_place_once_it_has_tipped_over_is_still_there():
    watched, grabs = watch_seeded_game(75829, "bands+edge+pass+tip-over", trial_deck("storybook"), 0, 19)
    grabbed_t = [grab.t for grab in grabs[:3]]
    assert [seen.lift.t for seen in watched.lifts] == pytest.approx(grabbed_t, abs=0.35)
