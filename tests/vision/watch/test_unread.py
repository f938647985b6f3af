"""Cards that the models miss, or that they catch in the middle of being turned."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from models.trial_decks import trial_deck
from tablesim.games import Appearance, Camera, Director, Film
from tablesim.games.glare import Glare
from tests.support.stills import our_faces
from tests.support.watching import names, watch, watch_seeded_game
from vision.watch.spotter import CardSpotter

PAIR = ("diamond-red-3", "thief-green-2")


def test_a_card_that_the_models_miss_is_unread_until_it_has_been_gathered(monkeypatch):
    sightings = CardSpotter.sightings

    def all_but_one(self, scene, finds, *others):
        return sightings(self, scene, [find for find in finds if find.candidate.belief.card != PAIR[1]], *others)

    monkeypatch.setattr(CardSpotter, "sightings", all_but_one)
    watched = watch(Film(Director(2).turn(*PAIR).wait(1.5).grab(0).sweep().wait(1).script(), camera=Camera(fps=15)))
    (lifted,) = watched.lifts
    assert (names(lifted.cards), lifted.unread_seats, watched.last.unread_seats) == ([PAIR[0]], (1,), ())


@pytest.mark.parametrize("outlined", [True, False], ids=["a stranger", "not outlined"])
@pytest.mark.parametrize(("sooner_s", "unread"), [(1, (0,)), (3, ())], ids=["with the turn", "before the round"])
def test_what_lands_just_before_a_rounds_first_card_may_be_one(monkeypatch, outlined, sooner_s, unread):
    film = Film(Director(2).wait(3).turn(*PAIR).wait(1.5).script(), camera=Camera(fps=15))
    first = min(watch(film).last.cards, key=lambda card: card.since_t)
    corners = np.int32(dict(film.cards_at(film.script.seconds))[PAIR[0]] - (100, 0))
    sightings, strangers = CardSpotter.sightings, []

    def noted(self, scene, finds, *others):
        strangers.extend(find for find in finds if find.candidate.belief.card is None)
        return sightings(self, scene, [find for find in finds if outlined or find not in strangers], *others)

    def with_a_star(t, image):
        if t >= first.since_t - sooner_s:
            cv2.fillConvexPoly(image, corners, (225, 225, 225))
            cv2.drawMarker(image, np.int32(corners.mean(0)).tolist(), (20, 20, 20), cv2.MARKER_STAR, 36, 3)
        return image

    monkeypatch.setattr(CardSpotter, "sightings", noted)
    seen = watch(film, through=with_a_star).last
    assert strangers
    assert (names(seen.cards), seen.unread_seats) == (sorted(PAIR), unread)


@pytest.mark.parametrize("exposure", [1, 0.85], ids=["burnt", "veiled"])
def test_a_card_that_lies_under_glare_when_a_video_begins_is_a_hidden_place(exposure):
    script = Director(2).turn(*PAIR).wait(3).script()
    laid = next(path.track.at(script.seconds) for path in script.card_paths if path.card == PAIR[1])
    look, camera = Appearance(glare=Glare((laid.x, laid.y), 45, 6)), Camera(fps=10, exposure=exposure)
    seen = watch(Film(script, look=look, camera=camera), start_s=script.seconds - 1, mid_round=True).last
    assert (names(seen.cards), [place.seat for place in seen.hidden_places]) == ([PAIR[0]], [1])


@pytest.mark.parametrize("length_px", [30, 36])
def test_a_card_that_is_being_turned_in_the_first_frame_does_not_give_the_others_their_size(length_px):
    def turning(t, image):
        if t < 0.55:
            face = our_faces()["thief-red-1"][..., :3]
            image[300 : 300 + length_px, 400:466] = cv2.resize(face, (66, length_px), interpolation=cv2.INTER_AREA)
        return image

    script = replace(Director(2).wait(1).turn(*PAIR).wait(1).script(), pile_sizes=(((0.0, 0),),) * 2)
    watched = watch(Film(script, camera=Camera(fps=15)), through=turning, mid_round=True)
    assert names(watched.observations[0].cards) == ["thief-red-1"]
    assert names(watched.last.cards) == sorted(PAIR)


@pytest.mark.parametrize(
    ("size_px", "apart_px", "unread"),
    [((66, 102), 100, (0,)), ((170, 22), 150, ()), ((66, 102), 420, ())],
    ids=["a blank card", "a pencil", "far from the cards"],
)
def test_only_what_has_a_cards_shape_and_place_counts_as_unread(monkeypatch, size_px, apart_px, unread):
    film, search = Film(Director(2).turn(*PAIR).wait(2).script(), camera=Camera(fps=15)), CardSpotter._search
    monkeypatch.setattr(
        CardSpotter, "_search", lambda me, scene, *rest, **more: search(me, scene, *rest, **more) * (scene.t < 2.5)
    )
    middle = dict(film.cards_at(2.5))[PAIR[0]].mean(0) - (apart_px, 0)
    box = [*np.rint(middle - np.divide(size_px, 2)).astype(int).tolist(), *size_px]
    watched = watch(film, through=lambda t, image: cv2.rectangle(image, box, (230, 230, 230), -1) if t > 2.5 else image)
    assert (names(watched.last.cards), watched.last.unread_seats) == (sorted(PAIR), unread)


def test_tinted_shade_is_no_unread_card_once_it_has_moved_on():
    film = Film(Director(2).turn(*PAIR).wait(3).script(), camera=Camera(fps=15))
    middle = dict(film.cards_at(2.5))[PAIR[0]].mean(0) - (120, 0)
    patch = cv2.circle(np.zeros(film.size[::-1], np.float32), np.int32(middle).tolist(), 44, 1, -1)
    tint = 1 + cv2.GaussianBlur(patch, (0, 0), 10)[..., None] * (0.5, 0, -0.4)
    watched = watch(film, through=lambda t, image: cv2.convertScaleAbs(image * tint) if 2.5 < t < 4 else image)
    assert (watched.at(3.9).unread_seats, watched.at(4.3).unread_seats) == ((0,), ())


def test_a_patch_of_a_deep_shadow_that_has_no_edge_is_never_an_unread_card():
    watched, _ = watch_seeded_game(72001, "body-shadows", trial_deck("poster"), 0, 5.5)
    assert watched.lifts and not any(seen.unread_seats for seen in watched.observations)


def test_the_check_of_a_cloth_that_the_diamond_has_bared_is_no_unread_card():
    watched, _ = watch_seeded_game(72063, "plain", trial_deck("comic"), 0, 6)
    assert watched.lifts and not any(seen.unread_seats for seen in watched.observations)
