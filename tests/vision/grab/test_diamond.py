"""The diamond: what is a grab, what is not, and who made it."""

import math
from dataclasses import replace
from itertools import takewhile

import cv2
import numpy as np
import pytest

from rules.shapes import Shape
from tablesim.games import Camera, Director, Film, Look, random_film
from tablesim.games.layout import CENTRE, Layout
from tablesim.games.track import Track
from tests.support.stills import our_faces
from tests.support.watching import assert_calls_every_grab, new_watcher, show, watch
from vision.grab.history import ArmHistory
from vision.grab.homecoming import Homecoming
from vision.grab.search import DiamondSearch
from vision.grab.whereabouts import Move
from vision.observations import DiamondState

WOOD, PALE_WOOD, WHITE, CHECKS = (
    Look(),
    Look("wood", (150, 184, 208)),
    Look("felt", (204, 208, 210)),
    Look("checks", (150, 130, 96)),
)
CLEAR_ON = [replace(look, clear_diamond=True) for look in (PALE_WOOD, WHITE, CHECKS)]


def distance_px(observation, film: Film) -> float:
    x, y = film.diamond_at(observation.t)
    return math.dist(observation.diamond_at, (x * film.size[0], y * film.size[1]))


@pytest.mark.parametrize("look", [WOOD, *CLEAR_ON], ids=["blue", "clear on wood", "clear on white", "clear on checks"])
def test_a_feint_a_touch_and_a_shadow_are_no_grab_but_a_lift_is(look):
    film = Film(Director(3).feint(1).touch(2).shadow(0).grab(1).script(), look=look)
    watched = watch(film)
    assert_calls_every_grab(watched, film)
    assert watched.at(film.script.feints[1] + 0.1).diamond is DiamondState.COVERED
    assert watched.last.diamond is DiamondState.AWAY


def test_a_clear_diamond_on_a_grey_cloth_is_found_by_its_facets():
    film = random_film(135, {"clear-diamond"}, players=2, grabs=1)
    assert distance_px(watch(film).at(1), film) < 10


@pytest.mark.parametrize("seat", [0, 1, 2])
def test_the_edge_of_a_shadow_beside_a_clear_diamond_is_not_taken_for_it(seat):
    director = Director(3, layout=Layout(diamond_cards=1.3)).wait(0.5).block_light(seat, 5, over_diamond=True)
    film = Film(director.wait(2.5).grab(0).script(), look=Look("felt", (50, 85, 35), clear_diamond=True))
    watched = watch(film)
    assert distance_px(watched.at(film.script.grabs[0].t - 0.5), film) < 20
    assert len(watched.lifts) == 1


def test_the_diamond_is_found_again_where_it_is_put_back():
    film = Film(Director(2, seed=4).grab(0).sweep().grab(1).sweep().script())
    watched = watch(film)
    assert_calls_every_grab(watched, film)
    assert watched.last.diamond is DiamondState.PRESENT
    assert distance_px(watched.last, film) < 5


@pytest.mark.parametrize("pushed_px", [14, 55])
def test_a_touch_that_pushes_the_diamond_aside_is_no_grab(pushed_px):
    script = Director(2).touch(0).script()
    touched_t = script.feints[0]
    pushed = Track.through((touched_t, CENTRE), (touched_t + 0.15, CENTRE.moved(pushed_px, 0)._replace(turn_rad=0.3)))
    film = Film(replace(script, diamond_track=pushed))
    watched = watch(film)
    assert not watched.lifts
    assert watched.last.diamond is DiamondState.PRESENT
    assert distance_px(watched.last, film) < 5


def test_a_hand_that_rests_on_the_diamond_for_seconds_has_not_lifted_it():
    script = Director(2).touch(0).wait(4).script()
    (gesture,) = script.gestures
    enters, arrives, leaves, gone = gesture.track.times
    resting = replace(gesture, track=Track((enters, arrives, leaves + 4, gone + 4), gesture.track.poses))
    watched = watch(Film(replace(script, gestures=(resting,)), camera=Camera(fps=15)))
    assert not watched.lifts
    assert watched.at(arrives + 3.8).diamond is DiamondState.COVERED
    assert watched.last.diamond is DiamondState.PRESENT


@pytest.mark.parametrize("fps", [15, 30, 60])
@pytest.mark.parametrize(("first", "second"), [(0, 1), (5, 2)], ids=["neighbours", "opposite"])
def test_a_race_goes_to_the_hand_that_came_a_tenth_of_a_second_sooner(first, second, fps):
    film = Film(Director(6).grab(first, rival=second, gap_s=0.1).script(), camera=Camera(fps=fps))
    watched = watch(film)
    assert_calls_every_grab(watched, film)
    winner, loser = watched.lifts[0].lift.arrivals
    assert loser.seat == second
    assert abs(loser.t - winner.t - 0.1) <= winner.error_s + loser.error_s


def test_hands_that_arrive_together_are_both_named_and_neither_is_chosen():
    (observation,) = watch(Film(Director(4).grab(1, rival=2, gap_s=0.01).script())).lifts
    assert observation.lift.seat is None
    assert {arrival.seat for arrival in observation.lift.arrivals} == {1, 2}


@pytest.mark.parametrize(
    "look",
    [replace(WOOD, skins=(WOOD.surface_bgr,) * 6), replace(WHITE, sleeves=(WHITE.surface_bgr,) * 6)],
    ids=["skin", "sleeve"],
)
def test_an_arm_may_have_the_colour_of_the_table(look):
    film = Film(Director(5).touch(4).grab(2).script(), look=look)
    assert_calls_every_grab(watch(film), film)


def test_a_diamond_far_from_the_middle_is_watched_when_it_is_pointed_out():
    film = Film(Director(2).grab(1).script())
    watched = watch(film, through=lambda _, image: image[:, 440:].copy(), diamond=(200 / 840, 0.5))
    assert [observation.lift.seat for observation in watched.lifts] == [1]


@pytest.mark.parametrize("pointed", [None, (0.5, 0.5)])
def test_a_diamond_that_is_put_out_after_the_start_is_found_and_that_is_no_grab(pointed):
    film = Film(Director(2).grab(0).sweep().wait(0.5).grab(1).script())
    first, second = film.script.grabs
    watched = watch(film, start_s=first.t + 0.8, diamond=pointed)
    assert watched.observations[0].diamond is DiamondState.UNKNOWN
    assert [(round(seen.lift.t - second.t), seen.lift.seat) for seen in watched.lifts] == [(0, 1)]


def test_seats_and_the_diamond_can_be_placed_while_the_camera_runs():
    film = Film(Director(2).grab(0).script())
    watcher = new_watcher(2, diamond=(0.1, 0.1))
    show(watcher, film.frames(0.5, 0.8))
    watcher.place_diamond((0.5, 0.5))
    watcher.move_seats([(0.5, 0.0), (0.5, 1.0)])
    assert [observation.lift.seat for observation in show(watcher, film.frames(0.8)).lifts] == [1]


def test_a_hand_that_shows_only_by_its_shadow_may_rest_on_the_diamond():
    dark = Look("wood", (38, 54, 86), skins=((42, 56, 86),) * 6)
    film = Film(
        Director(4, seed=1).touch(3).touch(1).touch(0).touch(2).grab(3).script(), look=dark, camera=Camera(fps=15)
    )
    assert_calls_every_grab(watch(film), film)


def test_a_late_hand_of_the_diamonds_own_colour_is_not_taken_for_it():
    skins = ((42, 56, 86), (130, 150, 225))
    look = Look("felt", (62, 104, 36), skins=skins * 3, diamond_bgr=(138, 136, 233))
    film = Film(Director(2).grab(0, rival=1, gap_s=0.3).sweep().grab(1).script(), look=look, camera=Camera(fps=15))
    assert_calls_every_grab(watch(film), film)


@pytest.mark.parametrize("diamond_cards", [0.3, 1.5], ids=["a die", "wider than a card"])
def test_a_pass_a_push_and_a_fall_are_no_grab_whatever_the_diamonds_size_but_a_slow_lift_is(diamond_cards):
    director = Director(3, layout=Layout(diamond_cards=diamond_cards)).pass_over(0).push(1).tip_over(2)
    film = Film(director.grab(1, pace="slow").script(), camera=Camera(fps=15))
    watched = watch(film)
    assert [seen.lift.seat for seen in watched.lifts] == [1]
    assert watched.lifts[0].lift.t == pytest.approx(film.script.grabs[0].t, abs=0.35)
    assert watched.cards == []


def test_a_push_is_no_grab_though_something_as_large_as_a_hand_shifts_beside_the_diamond():
    def with_a_box(t, image):
        return image if t < 1.7 else cv2.rectangle(image.copy(), (686, 294), (946, 354), (200, 200, 190), cv2.FILLED)

    watched = watch(Film(Director(2, seed=0).push(1).wait(1.5).script(), camera=Camera(fps=15)), through=with_a_box)
    assert not watched.lifts and watched.last.diamond_at == pytest.approx((648, 324), abs=4)


def test_a_head_over_the_diamond_neither_grabs_nor_hides_the_grabber():
    film = Film(Director(4).lean(2, 2.2, over_diamond=True).wait(0.8).grab(3).wait(1).script(), camera=Camera(fps=15))
    assert [seen.lift.seat for seen in watch(film).lifts] == [3]


def test_a_diamond_that_was_passed_over_for_a_plainer_thing_is_found_when_it_is_taken():
    film = Film(Director(2).wait(1).grab(0).sweep().grab(1).script(), look=CLEAR_ON[0], camera=Camera(fps=15))
    watched = watch(film, through=lambda _, image: cv2.circle(image, (730, 370), 22, (10, 10, 10), -1))
    assert distance_px(watched.at(0.6), film) > 60
    assert [seen.lift.seat for seen in watched.lifts] == [None, 1]
    assert watched.lifts[0].lift.t == pytest.approx(film.script.grabs[0].t, abs=0.35)


def test_a_diamond_that_was_never_found_is_seen_to_be_taken_from_the_middle(monkeypatch):
    monkeypatch.setattr("vision.grab.search.survey", lambda *_: None)
    film = Film(Director(2).wait(1).grab(1).script(), camera=Camera(fps=15))
    watched = watch(film)
    assert watched.at(1).diamond is DiamondState.UNKNOWN
    assert [seen.lift.seat for seen in watched.lifts] == [1]


def test_no_grab_is_invented_when_a_hand_of_the_tables_colour_was_taken_for_the_diamond():
    film = random_film(50035, {"arm-at-start"}, faces=our_faces(Shape.OCTAGON), shape=Shape.OCTAGON, players=2, grabs=4)
    touched_t = film.script.grabs[0].t
    lifts = show(new_watcher(2), takewhile(lambda frame: frame[0] < touched_t + 1, film)).lifts
    assert [seen.lift.t for seen in lifts] == [pytest.approx(touched_t, abs=0.35)]


def test_the_whole_diamond_is_watched_once_it_has_been_lifted_though_only_a_facet_was_found(monkeypatch):
    first_guess = DiamondSearch.first_guess
    monkeypatch.setattr(DiamondSearch, "first_guess", lambda *args: replace(first_guess(*args), radius_px=3))
    film = Film(Director(2, layout=Layout(diamond_cards=1.5)).wait(1).grab(0).script(), camera=Camera(fps=15))
    watched = watch(film, diamond=film.diamond_at(0))
    assert len(watched.lifts) == 1
    assert watched.last.diamond_radius_px > 2 * watched.at(1).diamond_radius_px


def test_a_guess_that_is_half_of_the_diamond_gives_way_to_the_whole_of_it(monkeypatch):
    film, first_guess = Film(Director(2).wait(2).script(), camera=Camera(fps=15)), DiamondSearch.first_guess

    def half(*args):
        whole = first_guess(*args)
        return replace(whole, radius_px=0.6 * whole.radius_px, contrast=0.1)

    whole_px = watch(film).last.diamond_radius_px
    monkeypatch.setattr(DiamondSearch, "first_guess", half)
    monkeypatch.setattr(DiamondSearch, "_may_be_a_shadow", lambda *_: False)
    assert watch(film).last.diamond_radius_px == pytest.approx(whole_px, rel=0.1)


def test_a_diamond_that_was_lost_and_lifted_is_known_by_its_old_looks_when_it_is_put_back(monkeypatch):
    film = Film(Director(2).grab(0).sweep().wait(2).grab(1).sweep().wait(0.5).script(), camera=Camera(fps=15))
    lifted_t = film.script.grabs[1].t

    def lost(search, scene, own, _):
        return search.nothing(scene) if own.contrast and lifted_t - 2 < scene.t < lifted_t else None

    monkeypatch.setattr(DiamondSearch, "second_guess", lost)
    watched = watch(film)
    assert watched.at(lifted_t - 0.4).diamond is DiamondState.UNKNOWN
    assert [seen.lift.seat for seen in watched.lifts] == [0, 1]
    assert watched.last.diamond is DiamondState.PRESENT


def test_a_streak_that_comes_to_lie_against_its_empty_place_is_not_the_pushed_diamond():
    film = Film(Director(2).wait(1).grab(0).wait(1).script(), camera=Camera(fps=15))

    def with_a_straw(t, image):
        return cv2.line(image, (560, 330), (680, 330), (240, 240, 240), 5) if t > film.script.grabs[0].t else image

    assert [seen.lift.seat for seen in watch(film, through=with_a_straw).lifts] == [0]


def test_a_new_picture_on_a_card_of_another_game_is_not_the_pushed_diamond():
    film = Film(Director(2).wait(1).grab(0).wait(1).script(), camera=Camera(fps=15))
    diamond = film.frame_at(0)[330:390, 610:670]

    def with_a_stranger(t, image):
        cv2.rectangle(image, (725, 305), (803, 415), (235, 235, 235), -1)
        cv2.putText(image, "K7", (730, 328), cv2.FONT_HERSHEY_SIMPLEX, 0.7, (20, 20, 20), 2)
        colour = diamond[15:45, 15:45].mean((0, 1)).tolist()
        return cv2.circle(image, (764, 365), 26, colour, -1) if t > film.script.grabs[0].t else image

    assert [seen.lift.seat for seen in watch(film, through=with_a_stranger).lifts] == [0]


def test_a_hand_that_seems_to_lie_idle_has_not_lifted_the_diamond_that_it_still_hides(monkeypatch):
    monkeypatch.setattr(ArmHistory, "lay_by", lambda *_: True)
    film = Film(Director(2).wait(4).script(), camera=Camera(fps=15))

    def with_an_arm(t, image):
        return cv2.line(image, (640, 900), (640, 390), (120, 150, 200), 84) if t > 1.5 else image

    watched = watch(film, through=with_an_arm, diamond=film.diamond_at(0))
    assert not watched.lifts and watched.last.diamond is DiamondState.COVERED


def test_what_is_taken_from_beside_a_dim_diamond_that_was_pointed_out_is_no_grab(monkeypatch):
    first_guess = DiamondSearch.first_guess
    monkeypatch.setattr(DiamondSearch, "first_guess", lambda *args: replace(first_guess(*args), contrast=0.09))
    film = Film(Director(2, layout=Layout(diamond_cards=0.4)).wait(4).script(), camera=Camera(fps=15))

    def with_a_biscuit(t, image):
        return cv2.circle(image, (712, 360), 48, (30, 60, 110), -1) if 0.7 < t < 3 else image

    assert not watch(film, through=with_a_biscuit, diamond=film.diamond_at(0)).lifts


def test_a_clear_diamond_that_only_seemed_to_be_put_back_is_awaited_again(monkeypatch):
    script = Director(2).wait(0.5).grab(0).wait(2).sweep().grab(1).script()
    film = Film(script, look=CLEAR_ON[1], camera=Camera(fps=15))
    put_back, mistaken = Homecoming.put_back, []

    def at_first_mistaken(self, scene, patch, around):
        if mistaken:
            return put_back(self, scene, patch, around)
        mistaken.append(replace(patch.spot, centre=patch.spot.centre + np.array([25, 0])))
        return Move(mistaken[0], at_rest=True)

    def with_a_flicker(t, image):
        return cv2.circle(image, (740, 360), 60, (90, 90, 90), -1) if 0.9 < t - film.script.grabs[0].t < 1.2 else image

    monkeypatch.setattr(Homecoming, "put_back", at_first_mistaken)
    watched = watch(film, through=with_a_flicker)
    assert watched.at(film.script.grabs[0].t + 2).diamond is DiamondState.AWAY
    assert [seen.lift.seat for seen in watched.lifts] == [0, 1]


def test_a_diamond_that_has_been_lifted_is_not_given_up_for_a_plainer_thing_or_for_reading_as_a_card(monkeypatch):
    director = Director(2, layout=Layout(diamond_cards=0.45))
    film = Film(director.grab(0).sweep().wait(2).grab(1).script(), camera=Camera(fps=15))
    back_t = film.script.grabs[1].t - 1.5

    def a_coaster(_, scene, own, *__, **___):
        return (
            replace(own, centre=own.centre - np.array([34, 0]), radius_px=19, contrast=0.5)
            if scene.t > back_t
            else None
        )

    monkeypatch.setattr("vision.grab.spot.Spot.is_faint", lambda *_: True)
    monkeypatch.setattr(DiamondSearch, "_is_a_card", lambda _, scene, *__: scene.t > back_t)
    monkeypatch.setattr(DiamondSearch, "now_and_then", a_coaster)
    monkeypatch.setattr(DiamondSearch, "_may_be_a_shadow", lambda *_: False)
    watched = watch(film, through=lambda _, image: np.roll(image, 64, axis=1))
    assert watched.at(back_t + 0.9).diamond_at == watched.at(back_t - 0.1).diamond_at
    assert [seen.lift.seat for seen in watched.lifts] == [0, 1]


def test_a_faint_diamond_that_is_back_is_not_given_up_for_its_own_shadow(monkeypatch):
    film = Film(Director(2).grab(0).sweep().wait(2).script(), camera=Camera(fps=15))
    back_t = film.script.seconds - 1.5

    def its_shadow(_, scene, own, *__, **___):
        shadow = replace(own, centre=own.centre - np.array([0.8 * own.radius_px, 0]), radius_px=own.radius_px / 2)
        return replace(shadow, contrast=0.7 * own.contrast) if scene.t > back_t else None

    monkeypatch.setattr("vision.grab.spot.Spot.is_faint", lambda *_: True)
    monkeypatch.setattr(DiamondSearch, "now_and_then", its_shadow)
    monkeypatch.setattr(DiamondSearch, "_may_be_a_shadow", lambda *_: False)
    watched = watch(film, through=lambda _, image: np.roll(image, 32, axis=1))
    assert watched.at(back_t - 0.1).diamond is DiamondState.PRESENT
    assert watched.last.diamond_at == watched.at(back_t - 0.1).diamond_at


def test_a_hand_on_the_diamond_stays_a_hand_when_its_sleeve_no_longer_shows():
    director = Director(2, layout=Layout(diamond_cards=0.4)).grab(0).sweep().wait(1)
    film = Film(director.touch(1).wait(3).script(), camera=Camera(fps=15))
    touch_t = film.script.feints[0] + 0.1
    table, hand = film.frame_at(touch_t - 1), film.frame_at(touch_t).copy()
    hand[:285] = table[:285]

    watched = watch(film, through=lambda t, image: hand if touch_t < t < touch_t + 2.5 else image)
    assert_calls_every_grab(watched, film)
    assert watched.at(touch_t + 2.4).diamond is DiamondState.COVERED
    assert watched.last.diamond is DiamondState.PRESENT


def test_an_arm_that_lay_against_the_diamond_in_the_first_frame_does_not_leave_again_with_it(monkeypatch):
    monkeypatch.setattr("vision.grab.patch.Patch.refresh", lambda *_: None)  # as while a shadow sways over it
    film = Film(Director(2, layout=Layout(diamond_cards=1.2)).wait(2).grab(0).wait(1).script(), camera=Camera(fps=15))

    def with_an_arm(t, image):
        return cv2.line(image, (1100, 0), (697, 318), (120, 150, 200), 50) if t < 1 else image

    assert [seen.lift.seat for seen in watch(film, through=with_an_arm).lifts] == [0]


def test_the_first_grab_is_called_in_time_though_the_hand_came_between_two_looks(monkeypatch):
    monkeypatch.setattr(ArmHistory, "appeared_there", lambda *_: True)
    film = Film(Director(2).wait(1).grab(0).wait(1).script(), camera=Camera(fps=15))
    assert_calls_every_grab(watch(film), film)
