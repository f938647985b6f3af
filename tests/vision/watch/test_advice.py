"""The watcher says when it cannot referee, and only then."""

import cv2
import numpy as np
import pytest

from tablesim.art import deck_faces
from tablesim.games import Appearance, Camera, Director, Film
from tablesim.games.glare import Glare
from tablesim.games.layout import Layout
from tests.support.watching import names, new_watcher, show, watch
from vision.observations import Advice

PAIR = ("police-blue", "thief-blue-2")
TURN = Director(2).turn(*PAIR).wait(2).script()


def grainy(image, rng=np.random.default_rng(0)):  # noqa: B008
    grain = cv2.resize(rng.normal(0, 16, (360, 640)).astype(np.float32), image.shape[1::-1])
    return np.clip(image * 0.6 + grain[..., None], 0, 255).astype(np.uint8)


def advice_for(picture, spoil=lambda image: image, fps=10, **options):
    frames = ((step / fps, spoil(picture)) for step in range(round(3 * fps)))
    return show(new_watcher(2, **options), frames).last.advice


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda image: image // 5, Advice.TOO_DARK),
        (lambda image: cv2.convertScaleAbs(image, alpha=4.5), Advice.TOO_BRIGHT),
        (lambda image: cv2.blur(image, (15, 15)), Advice.BLURRED),
        (lambda image: cv2.resize(image, (560, 315), interpolation=cv2.INTER_AREA), Advice.TOO_FAR),
        (grainy, Advice.GRAINY),
    ],
    ids=["dark", "bright", "blurred", "far", "grainy"],
)
def test_a_poor_picture_is_named(spoil, advice):
    assert advice in advice_for(Film(TURN).frame_at(2.4), spoil)


def test_a_good_picture_gets_no_advice_unless_it_is_slow_or_has_no_diamond():
    picture = Film(TURN).frame_at(2.4)
    assert advice_for(picture) == ()
    assert advice_for(picture, fps=4) == (Advice.FEW_FRAMES,)
    assert advice_for(picture, diamond=(0.25, 0.5)) == (Advice.NO_DIAMOND,)


@pytest.mark.parametrize(("edge_deg", "too_flat"), [(52, False), (67, True)])
def test_too_flat_a_view(edge_deg, too_flat):
    script = Director(3, layout=Layout(width=960)).turn(*PAIR, "lights-out").wait(2).script()
    watched = watch(Film(script, camera=Camera(fps=10, edge_deg=edge_deg)))
    assert (Advice.TOO_FLAT in watched.last.advice) == too_flat


def test_cards_of_another_deck():
    rng = np.random.default_rng(0)
    faces = deck_faces(200)
    for name in PAIR:
        blotches = cv2.resize(rng.integers(0, 256, (9, 6, 3), np.uint8), (170, 280), interpolation=cv2.INTER_NEAREST)
        faces = {**faces, name: cv2.copyMakeBorder(blotches, *[15] * 4, cv2.BORDER_CONSTANT, value=(240,) * 3)}
    assert watch(Film(TURN, faces, camera=Camera(fps=10))).last.advice == (Advice.WRONG_DECK,)


def under_glare(script, strength):
    laid = next(path.track for path in script.card_paths if path.card == PAIR[1])
    pose = laid.at(laid.times[1])
    return Film(script, look=Appearance(glare=Glare((pose.x, pose.y), 45, strength)), camera=Camera(fps=10))


@pytest.mark.parametrize(("strength", "advice"), [(0.5, ()), (4, (Advice.GLARE,)), (20, (Advice.GLARE,))])
def test_glare_is_named_only_if_it_keeps_a_card_from_being_read(strength, advice):
    assert watch(under_glare(Director(2).turn(*PAIR).wait(5).script(), strength)).last.advice == advice


def test_glare_is_still_told_once_the_card_has_been_gathered():
    script = Director(2).turn(*PAIR).wait(4).grab(0).sweep().wait(4).script()
    assert watch(under_glare(script, 4)).last.advice == (Advice.GLARE,)


def test_glare_is_taken_back_when_the_lamp_is_moved():
    script = Director(2).turn(*PAIR).wait(10).script()
    film, matt = under_glare(script, 4), Film(script, camera=Camera(fps=10))
    watched = watch(film, through=lambda t, image: image if t < 7 else matt.frame_at(t))
    assert (watched.at(7).advice, watched.last.advice) == ((Advice.GLARE,), ())
    assert names(watched.last.cards) == sorted(PAIR)


def test_advice_does_not_flicker():
    picture = Film(TURN).frame_at(2.4)
    dark = [1 <= t < 2 or 3 <= t < 6 or 6.8 <= t < 8 for t in np.arange(0, 11, 0.1)]
    frames = ((step / 10, (picture // 6 if off else picture) ^ step % 2) for step, off in enumerate(dark))
    watched = show(new_watcher(2), frames)
    told = [seen.t for seen in watched.observations if Advice.TOO_DARK in seen.advice]
    assert 4 < told[0] < 6 and 9 < told[-1] < 10.6
    assert len(told) == round(10 * (told[-1] - told[0])) + 1
