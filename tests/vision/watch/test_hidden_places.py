"""Where a card may lie that has not been read."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tablesim.games import Camera, Director, Film
from tests.support.watching import names, watch

PAIR = ("diamond-red-1", "thief-green-2")
YELLOW = (30, 200, 220)


def far_place():
    """The corners of the first card that the far one of two players would lay."""
    return dict(Film(Director(2).turn(*PAIR).wait(3).script()).cards_at(2.5))[PAIR[1]]


def test_a_card_that_lands_under_a_head_is_first_a_hidden_place_and_then_has_a_wide_span():
    script = Director(2).turn(*PAIR).wait(1.5).script()
    film, landing = Film(script, camera=Camera(fps=15)), next(each for each in script.landings if each.seat == 0)
    middle = np.int32(dict(film.cards_at(2.5))[landing.card].mean(0))

    def head(t, image):
        return cv2.circle(image, middle, 130, (30, 45, 70), -1) if 1.1 < t < 3 else image

    watched = watch(film, through=head)
    (place,) = (place for place in watched.at(2.9).hidden_places if place.seat == 0)
    (card,) = (card for card in watched.last.cards if card.seat == 0)
    assert place.since_t < 1.2 and names(watched.at(2.9).cards) == [PAIR[1]]
    assert card.earliest_t < landing.t < 3 <= card.since_t
    assert watched.last.hidden_places == ()


def test_a_card_that_shows_once_between_two_heads_keeps_its_place_hidden(monkeypatch):
    monkeypatch.setattr("vision.tracking.places._least_within", lambda _, halved: 0 * halved[::2, ::2].ravel())
    film = Film(Director(2).turn(*PAIR).wait(1.5).script(), camera=Camera(fps=5))
    middle = np.int32(dict(film.cards_at(2.5))[PAIR[0]].mean(0))

    def head(t, image):
        return cv2.circle(image, middle, 130, (30, 45, 70), -1) if 1.1 < t < 2.1 or 2.3 < t < 3 else image

    watched = watch(film, through=head)
    assert [(place.seat, place.since_t < 1.2) for place in watched.at(2.9).hidden_places] == [(0, True)]
    assert names(watched.at(2.9).cards) == [PAIR[1]] and watched.last.hidden_places == ()


def test_a_card_that_the_models_miss_is_a_hidden_place_for_as_long_as_it_lies_there():
    film = Film(Director(2).turn(PAIR[0], None).wait(3).script(), camera=Camera(fps=15))
    x, y = np.int32(far_place().mean(0))

    def smudge(t, image):
        return cv2.circle(image, (x, y), 18, YELLOW, -1) if 1.7 < t < 3.6 else image

    watched = watch(film, through=smudge)
    assert [(place.seat, place.since_t < 1.8) for place in watched.at(3.4).hidden_places] == [(1, True)]
    assert watched.last.hidden_places == ()


def test_a_seat_far_out_with_no_pile_in_sight_may_hide_a_card_where_it_laid_its_last():
    director = Director(4).turn(*PAIR, "police-red", "lights-out").grab(0).sweep().turn("police-blue").wait(2)
    film = Film(replace(director.script(), pile_sizes=(((0.0, 0),),) * 4), camera=Camera(fps=15))
    corners, laid_t = np.int32(dict(film.cards_at(2.5))[PAIR[1]]), film.script.seconds - 1.5

    def blank(t, image):
        return cv2.fillPoly(image, [corners], (30, 45, 70)) if t > laid_t else image

    assert [place.seat for place in watch(film, through=blank).last.hidden_places] == [1]


def test_its_place_has_not_proved_empty_when_it_is_gathered_before_the_others():
    film = Film(Director(2).turn(PAIR[0], None).wait(1).grab(0).wait(2).script(), camera=Camera(fps=15))
    x, y = np.int32(far_place().mean(0))
    gathered_t = film.script.grabs[0].t + 1

    def smudge(t, image):
        return cv2.circle(image, (x, y), 18, YELLOW, -1) if 1.7 < t < gathered_t else image

    assert [(place.seat, place.since_t < 1.8) for place in watch(film, through=smudge).last.hidden_places] == [
        (1, True)
    ]


@pytest.mark.parametrize("turn_deg", [0, 45])
def test_a_thing_of_a_cards_size_hides_room_for_one_however_it_is_turned(turn_deg):
    film = Film(Director(2).turn(PAIR[0], None).wait(1).script(), camera=Camera(fps=15))
    corners = far_place()
    middle, sides, _ = cv2.minAreaRect(np.float32(corners))
    outline = np.int32(cv2.boxPoints((middle, sorted(sides), turn_deg)))

    def blank_with_a_handle(t, image):
        if t > 1.7:
            cv2.fillPoly(
                cv2.line(image, np.int32(middle), (int(middle[0]), 0), (30, 45, 70), 8), [outline], (30, 45, 70)
            )
        return image

    places = watch(film, through=blank_with_a_handle).last.hidden_places
    assert [(place.seat, place.since_t < 1.8) for place in places] == [(1, True)]


def test_a_thing_that_was_never_named_is_not_forgotten_when_something_else_has_lain_on_it():
    film = Film(Director(2).turn(PAIR[0], None).wait(4).script(), camera=Camera(fps=15))
    middle = np.int32(far_place().mean(0))

    def smudge_and_coaster(t, image):
        image = cv2.circle(image, middle, 18, YELLOW, -1) if t > 1.7 else image
        return cv2.circle(image, middle, 22, (30, 45, 70), -1) if 2.8 < t < 4 else image

    places = watch(film, through=smudge_and_coaster).last.hidden_places
    assert [(place.seat, place.since_t < 1.8) for place in places] == [(1, True)]


def test_a_strip_of_a_card_that_reaches_the_rim_is_a_hidden_place():
    film = Film(Director(2).turn(PAIR[0], None).wait(2).script(), camera=Camera(fps=15))
    x, y = np.int32(far_place().mean(0))

    def strip(t, image):
        if t > 1.7:
            cv2.line(image, (x, y + 45), (x, 0), YELLOW, 30)
            for dot_y in range(y + 40, 0, -24):
                cv2.circle(image, (x, dot_y), 8, (40, 40, 160), -1)
        return image

    assert [(place.seat, place.since_t < 1.8) for place in watch(film, through=strip).last.hidden_places] == [(1, True)]


def test_a_part_of_a_card_that_lies_close_to_the_pile_is_a_hidden_place():
    film = Film(Director(2).turn(PAIR[0], None).wait(2).script(), camera=Camera(fps=15))
    pile = np.mean(next(track.corners for track in watch(film).watcher._tracker.tracks if track.seat == 1), 0) * 4
    x, y = np.int32(pile + 0.55 * (far_place().mean(0) - pile))

    def strip(t, image):
        return cv2.line(image, (x, y - 25), (x, y + 25), YELLOW, 16) if t > 1.7 else image

    assert [(place.seat, place.since_t < 1.8) for place in watch(film, through=strip).last.hidden_places] == [(1, True)]
