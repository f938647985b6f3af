"""Cards that lie across the edge of the frame, or beyond it."""

from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import pytest

from tablesim.games import Camera, Director, Film, random_film
from tests.support.stills import our_faces
from tests.support.watching import names, new_watcher, show, watch
from vision.scene import SceneSettings
from vision.watch.settings import SpottingSettings, WatchSettings

FAR = "thief-green-2"


def cut_through(card, share, seconds=1.5, far=FAR, **options):
    """Two players turn, and the frame shows only this share of the near card."""
    film = Film(Director(2).turn(card, far).wait(seconds).script(), camera=Camera(fps=10))
    return cut_film(film, card, share, **options).last


def cut_film(film, card, share, **options):
    top, bottom = np.quantile(dict(film.cards_at(2.5))[card][:, 1], (0, 1))
    height = 2 * round((top + share * (bottom - top)) / 2)
    return watch(film, through=lambda _, image: image[:height], diamond=(0.5, 360 / height), **options)


@pytest.mark.parametrize("card", ["diamond-red-3", "fingerprints-blue-2", "thief-red-1"])
@pytest.mark.parametrize("share", [0.6, 0.7])
def test_a_card_that_is_mostly_in_the_frame_is_named_and_outlined_whole(card, share):
    seen = cut_through(card, share)
    assert names(seen.cards) == sorted([card, FAR])
    near, far = (cv2.contourArea(np.float32(each.corners)) for each in sorted(seen.cards, key=lambda each: each.seat))
    assert near == pytest.approx(far, rel=0.15)


def test_a_sliver_of_a_card_is_a_place_that_has_never_been_seen():
    seen = cut_through("diamond-red-3", 0.25)
    assert (names(seen.cards), seen.cropped_seats) == ([FAR], (0,))
    assert [(place.seat, place.since_t < 0) for place in seen.hidden_places] == [(0, True)]


def test_a_sliver_does_not_become_a_part_of_the_table_as_furniture_does():
    seen = cut_through("diamond-red-3", 0.25, 4, settings=WatchSettings(scene=SceneSettings(furniture_s=1.5)))
    assert [(place.seat, place.since_t < 0) for place in seen.hidden_places] == [(0, True)]


def test_a_seat_whose_pile_is_beyond_the_frame_may_lay_its_cards_there_too():
    seen = cut_through("diamond-red-3", -0.1)
    assert (names(seen.cards), seen.cropped_seats, seen.hidden_places) == ([FAR], (0,), ())


def test_a_sliver_of_one_players_card_is_a_sign_of_the_others_that_are_wholly_outside():
    film = Film(Director(2).turn("diamond-red-3", FAR).wait(1.5).script(), camera=Camera(fps=10))
    near, far = (np.quantile(dict(film.cards_at(2.5))[card][:, 1], (0, 1)) for card in ("diamond-red-3", FAR))
    top, bottom = 2 * round(far[1] / 2) + 6, 2 * round(np.interp(0.25, (0, 1), near) / 2)

    def tighter(t, image):
        """A pile shows at the side, and so the players' own should."""
        image[400:502, 100:166] = cv2.resize(our_faces()["back"][..., :3], (66, 102), interpolation=cv2.INTER_AREA)
        return image[top:bottom]

    seen = watch(film, through=tighter, diamond=(0.5, (360 - top) / (bottom - top))).last
    assert 1 in seen.cropped_seats
    assert [(place.seat, place.since_t < 0) for place in seen.hidden_places] == [(0, True), (1, True)]


def test_a_cut_card_does_not_give_the_other_cards_their_size():
    film = random_film(74601, {"cropped"}, players=3, grabs=4)
    frames = ((t, partial(film.frame_at, t)) for t in film.camera.frame_times(5.5))
    seen = show(new_watcher(3), frames).last
    assert {"diamond-red-3", "thief-green-2", "thief-red-2"} <= set(names(seen.cards))
    assert seen.advice == ()


def fidgeting(t, image):
    return cv2.circle(image, (round(430 + 25 * np.sin(9 * t)), 720), 40, (120, 150, 200), -1)


def resting(_, image):
    for tip in ((385, 690), (420, 678), (455, 690)):
        cv2.line(image, (420, 745), tip, (150, 180, 230), 16)
    return image


@pytest.mark.parametrize("fingers", [fidgeting, resting])
def test_no_seat_is_cropped_when_the_play_just_fits_and_fingers_show_at_the_rim(fingers):
    film = Film(Director(2).turn("diamond-red-3", FAR).wait(2).script(), camera=Camera(fps=10))
    watched = watch(film, through=lambda t, image: fingers(t, image) if t > 1 else image)
    assert {seen.cropped_seats for seen in watched.observations} == {()}


def test_nobody_is_cropped_for_showing_no_pile_when_all_hold_theirs():
    script = replace(Director(2).turn(None, FAR).wait(2).script(), pile_sizes=(((0.0, 0),),) * 2)
    seen = watch(Film(script, camera=Camera(fps=10))).last
    assert (names(seen.cards), seen.cropped_seats) == ([FAR], ())


@pytest.mark.parametrize("start_s", [0.5, 2.5], ids=["it lands", "it is in the first frame"])
@pytest.mark.parametrize(("least", "named"), [(SpottingSettings.cut_likeness, ["diamond-red-3"]), (1.0, [])])
def test_a_poor_likeness_at_the_rim_may_be_fingers_and_is_not_named(start_s, least, named):
    settings = WatchSettings(spotting=SpottingSettings(cut_likeness=least))
    seen = cut_through("diamond-red-3", 0.7, far=None, start_s=start_s, mid_round=True, settings=settings)
    assert names(seen.cards) == named


def with_no_piles(card, share, seconds):
    """As `cut_through`, while the players hold their piles."""
    script = replace(Director(2).turn(card, FAR).wait(seconds).script(), pile_sizes=(((0.0, 0),),) * 2)
    return cut_film(Film(script, camera=Camera(fps=10)), card, share)


def test_a_sliver_that_lies_stiller_than_a_sleeve_is_an_unread_card_though_no_pile_shows():
    watched = with_no_piles("diamond-red-3", 0.25, 2.5)
    landed_t = next(seen.t for seen in watched.observations if seen.cards)
    assert (watched.at(landed_t + 0.5).unread_seats, watched.at(landed_t + 0.5).cropped_seats) == ((), ())
    assert (watched.last.unread_seats, watched.last.cropped_seats) == ((0,), (0, 1))


def test_a_card_that_only_touches_the_rim_shows_that_the_picture_is_tight():
    seen = with_no_piles("diamond-red-3", 1.02, 1.5).last
    assert (names(seen.cards), seen.cropped_seats, seen.unread_seats) == (["diamond-red-3", FAR], (0, 1), ())
