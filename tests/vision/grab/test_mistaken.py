"""Something else is taken for the diamond, or the diamond for something else, and the game goes on."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from models.trial_decks import trial_deck
from tablesim.games import Appearance, Director, Film, SimulatedCamera
from tests.support.watching import names, watch, watch_seeded_game
from vision.grab.homecoming import Homecoming
from vision.grab.search import DiamondSearch
from vision.grab.whereabouts import Move

SLOW = SimulatedCamera(fps=15)
CLEAR_ON_WHITE = Appearance("felt", (204, 208, 210), clear_diamond=True)


def test_a_mark_in_the_very_middle_is_given_up_once_a_round_has_ended_without_it():
    director = Director(2)
    for seat in (0, 1, 0):
        director.turn("diamond-red-1", "thief-green-2").grab(seat).sweep()
    film = Film(director.script(), look=CLEAR_ON_WHITE, camera=SLOW)

    def marked(_, image):
        return cv2.circle(np.roll(image, 90, axis=1), (640, 360), 22, (30, 30, 160), -1)

    watched = watch(film, through=marked)
    assert watched.at(1).diamond_at == pytest.approx((640, 360), abs=10)
    assert [seen.lift.t for seen in watched.lifts] == pytest.approx([g.t for g in film.script.grabs[1:]], abs=0.35)
    assert [seen.lift.seat for seen in watched.lifts] == [None, 0]


def test_a_guess_that_was_only_a_shadow_is_given_up_when_that_has_passed(monkeypatch):
    film = Film(Director(2).wait(0.5).pass_over(0).wait(1.5).grab(1).script(), look=CLEAR_ON_WHITE, camera=SLOW)
    first_guess = DiamondSearch.first_guess

    def a_shadow(*args):
        diamond = first_guess(*args)
        return replace(diamond, centre=diamond.centre - np.array([0, -17]), radius_px=4, contrast=0.3)

    monkeypatch.setattr(DiamondSearch, "first_guess", a_shadow)
    watched = watch(film, through=lambda _, image: np.roll(image, -68, axis=0))
    assert [seen.lift.seat for seen in watched.lifts] == [1]


def test_a_shadow_that_was_taken_for_a_clear_diamond_put_back_is_not_lifted_when_it_goes(monkeypatch):
    film = Film(Director(2).wait(0.5).grab(0).wait(2).sweep().grab(1).script(), look=CLEAR_ON_WHITE, camera=SLOW)
    put_back, grabbed_t = Homecoming.put_back, film.script.grabs[0].t
    mistaken = []

    def at_first_mistaken(self, scene, patch, around):
        if mistaken or scene.t < grabbed_t + 1:
            return put_back(self, scene, patch, around) if mistaken else None
        mistaken.append(replace(patch.spot, centre=patch.spot.centre + np.array([25, 0]), contrast=0.1))
        return Move(mistaken[0], at_rest=True)

    def with_a_patch(t, image):
        return cv2.circle(image, (740, 360), 25, (150, 150, 150), -1) if 0.7 < t - grabbed_t < 1.4 else image

    monkeypatch.setattr(Homecoming, "put_back", at_first_mistaken)
    assert [seen.lift.seat for seen in watch(film, through=with_a_patch).lifts] == [0, 1]


def test_a_small_diamond_that_was_read_as_the_symbol_of_a_dark_card_is_no_card_once_it_is_found():
    conditions = "clear-diamond+clutter+edge+small-diamond"
    watched, grabs = watch_seeded_game(76578, conditions, trial_deck("neon"), 0, 2.6, mid_round=True)
    assert names(watched.at(2.5).cards) == list(grabs[0].table)
