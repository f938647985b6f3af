"""Each condition shows in the pictures, and none of them makes the truth false."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from rules import FACE_NAMED, judge
from rules.shapes import Shape
from tablesim.games import (
    Aiming,
    Appearance,
    Condition,
    Director,
    Drag,
    Film,
    Layout,
    Outage,
    SimulatedCamera,
    random_film,
)
from tablesim.games.layout import CENTRE, distance

PAIR = ("police-red", "thief-red-1")
SMALL = SimulatedCamera(height=360)
BEYOND_THE_PICTURE = {Condition.CROPPED, Condition.AIMING}
STILL = Director(2).turn(*PAIR).wait(3).script()


def patch(film, t, place=CENTRE):
    """The few pixels round a place on the table."""
    x, y = film.in_picture(np.array([(place.x, place.y)]), t)[0].round().astype(int)
    return film.frame_at(t)[y - 5 : y + 5, x - 5 : x + 5].astype(float)


def change(film, t, other_t, place=CENTRE):
    return np.abs(patch(film, t, place) - patch(film, other_t, place)).mean()


@pytest.mark.parametrize("condition", Condition)
def test_every_condition_changes_the_film(condition):
    plain, hard = (random_film(1, conditions, grabs=3) for conditions in ([], [condition]))
    assert (hard.script, hard.look, hard.camera) != (plain.script, plain.look, plain.camera)


@pytest.mark.parametrize("seed", range(5))
def test_all_conditions_at_once_make_a_legal_game_that_can_be_filmed(seed):
    shape = Shape.OCTAGON if seed % 2 else Shape.RECTANGLE
    film = random_film(seed, set(Condition) - BEYOND_THE_PICTURE, shape=shape, players=2 + seed % 5, grabs=3)
    script = film.script
    assert len(script.grabs) == 3
    for grab in script.grabs:
        assert grab.verdict == judge(FACE_NAMED[name] for name in grab.table).verdict
        assert sorted(name for name, _ in film.cards_at(grab.t)) == list(grab.table)
        assert all(((corners > -10) & (corners < np.add(film.size, 10))).all() for _, corners in film.cards_at(grab.t))
        assert script.diamond_track.at(grab.lifted_t).height == 0 < script.diamond_track.at(grab.lifted_t + 0.1).height
    tracks = [script.diamond_track, *(each.track for each in (*script.gestures, *script.card_paths))]
    assert all(list(track.times) == sorted(track.times) for track in tracks)
    small = Film(script, look=film.look, camera=replace(film.camera, height=180, outages=()))
    assert all(small.frame_at(t).std() > 3 for t in np.linspace(0, script.seconds, 8))


def test_a_cropped_game_is_the_same_game_with_cards_beyond_the_picture():
    whole, cropped = (random_film(3, conditions, grabs=2) for conditions in ([], [Condition.CROPPED]))
    assert whole.script == cropped.script
    corners = [np.vstack([each for _, each in film.cards_at(film.script.grabs[0].t)]) for film in (whole, cropped)]
    assert [bool(((each < 0) | (each > whole.size)).any()) for each in corners] == [False, True]


def test_the_order_in_which_conditions_are_given_does_not_matter():
    one, other = (random_film(3, conditions, grabs=2) for conditions in (list(Condition), list(Condition)[::-1]))
    assert (one.script, one.camera) == (other.script, other.camera)


@pytest.mark.parametrize("degrees", [30, 60])
def test_from_the_edge_the_table_is_foreshortened_by_the_angle(degrees):
    film = Film(STILL, camera=SimulatedCamera(edge_deg=degrees))
    middle, right, down = film.in_picture(np.array([(0.0, 0), (1, 0), (0, 1)]) + np.array(CENTRE[:2]))
    assert math.dist(middle, down) / math.dist(middle, right) == pytest.approx(math.cos(math.radians(degrees)), 0.01)


def test_people_move_behind_the_table_while_nothing_happens_on_it():
    film = Film(STILL, camera=replace(SMALL, edge_deg=58))
    moved = (cv2.absdiff(film.frame_at(3), film.frame_at(4.5)) > 25).any(axis=2).astype(np.uint8)
    assert moved.sum() > 100
    beyond = cv2.fillConvexPoly(moved.copy(), film.in_picture(STILL.layout.bounds()).astype(np.int32), 0)
    assert beyond.sum() == moved.sum()


def test_a_mirrored_camera_shows_the_same_picture_the_other_way_round():
    straight, mirrored = (Film(STILL, camera=replace(SMALL, mirrored=flip)).frame_at(1.6) for flip in (False, True))
    assert cv2.absdiff(straight[:, :0:-1], mirrored[:, 1:]).mean() < 3 < cv2.absdiff(straight, mirrored).mean()


def test_a_head_hides_the_diamond_and_a_shadow_only_darkens_it():
    def with_diamond(script, bgr):
        return patch(Film(script, look=Appearance(diamond_bgr=bgr), camera=SMALL), 2.5)

    head, shadow = (
        move(Director(2), 1, 3, over_diamond=True).script() for move in (Director.lean, Director.block_light)
    )
    assert np.array_equal(with_diamond(head, (200, 0, 0)), with_diamond(head, (0, 0, 200)))
    lit, shaded = (with_diamond(script, (200, 200, 200)).mean() for script in (Director(2).script(), shadow))
    assert shaded / lit == pytest.approx(0.45, abs=0.04)


def test_an_arm_lies_in_the_first_frame_and_then_leaves():
    script = Director(2).arm_at_start(0).script()
    assert change(Film(script, camera=SMALL), 0, script.seconds, script.gestures[0].track.at(0)) > 15


@pytest.mark.parametrize(("fidget", "least", "most"), [(False, 0, 5), (True, 15, 70)])
def test_a_resting_hand_stays_and_a_fidgeting_one_wanders(fidget, least, most):
    (hand,) = Director(2).rest(0, 6, fidget=fidget).script().gestures
    assert least <= max(distance(hand.track.at(2), hand.track.at(t)) for t in np.arange(2, 7, 0.1)) < most


@pytest.mark.parametrize("move", [Director.pass_over, Director.touch, Director.push, Director.tip_over])
def test_what_is_no_grab_never_takes_the_diamond_off_the_table(move):
    script = move(Director(3), 1).script()
    assert not script.grabs
    assert all(pose.height == 0 and distance(pose, CENTRE) <= 50 for pose in script.diamond_track.poses)
    moved = change(Film(script, camera=SMALL), 0, script.seconds) > 8
    assert moved == (move in (Director.push, Director.tip_over))


@pytest.mark.parametrize("cards", [0.3, 1.5])
def test_the_diamond_is_as_wide_as_it_is_said_to_be(cards):
    layout, look = Layout(Shape.OCTAGON, cards), Appearance(diamond_bgr=(255, 0, 0))
    blue, _, red = cv2.split(Film(Director(2, layout=layout).script(), look=look).frame_at(0)[260:460, 540:740])
    assert (cv2.subtract(blue, red) > 60).any(axis=0).sum() == pytest.approx(cards * layout.card_size[0], rel=0.15)


def test_bands_roll_and_a_side_lamp_lights_the_table_unevenly():
    clean = Film(STILL, camera=SMALL).frame_at(3) + 1.0
    banded = Film(STILL, camera=replace(SMALL, bands=0.1))
    rows, later_rows = ((banded.frame_at(t) / clean).mean(axis=(1, 2)) for t in (3, 3.4))
    assert np.ptp(rows) == pytest.approx(0.2, abs=0.03)
    assert np.abs(rows - later_rows).max() > 0.02
    gain = cv2.blur(Film(STILL, camera=replace(SMALL, side_lamp_at=2)).frame_at(3) / clean, (41, 41)).mean(axis=2)
    assert gain.max() > 1.2 * gain.min() > 1.2


def test_in_an_outage_frames_are_missing_black_or_frozen():
    outages = (Outage(0.5, 1), Outage(1, 1.5, "black"), Outage(1.5, 2, "frozen"))
    frames = dict(Film(STILL, camera=replace(SMALL, fps=4, outages=outages)).frames(end_s=2.1))
    assert list(frames) == [0, 0.25, 1, 1.25, 1.5, 1.75, 2]
    assert not frames[1.25].any()
    assert np.array_equal(frames[1.5], frames[1.75])
    assert not np.array_equal(frames[1.75], frames[2])


def test_gaps_run_from_a_fifth_of_a_second_to_twenty():
    films = [random_film(seed, [Condition.GAPS], players=2, grabs=10) for seed in range(8)]
    lengths = [gap.end_t - gap.start_t for film in films for gap in film.camera.outages]
    assert 0.2 <= min(lengths) < 0.4
    assert 12 < max(lengths) <= 20


def test_the_truth_follows_a_camera_that_is_being_aimed():
    steady, aimed = (
        Film(STILL, camera=replace(SMALL, aiming=aiming)) for aiming in (None, Aiming(1, 2, 1.3, (120, -40), 3))
    )
    assert math.dist(aimed.diamond_at(0.5), steady.diamond_at(0.5)) > 0.05
    assert np.abs(patch(aimed, 0.5).mean((0, 1)) - patch(steady, 0.5).mean((0, 1))).max() < 12
    assert np.array_equal(aimed.frame_at(2.5), steady.frame_at(2.5))


@pytest.mark.parametrize(("keeping", "on_the_table"), [("held", False), ("stood", True)])
def test_a_diamond_that_is_kept_in_view_is_off_its_place_and_comes_back(keeping, on_the_table):
    script = Director(2).turn(*PAIR).grab(0, keeping=keeping).show().sweep().script()
    kept, back = (script.diamond_track.at(t) for t in (script.grabs[0].lifted_t + 0.75, script.seconds))
    assert (kept.height == 0, back.height) == (on_the_table, 0)
    assert distance(back, CENTRE) < 30 < 150 < distance(kept, CENTRE) < 250


def test_heaped_cards_lie_on_each_other_before_they_go():
    director = Director(2).turn(*PAIR).grab(0).heap()
    heaped_t = director.now
    one, other = (path.track.at(heaped_t) for path in director.sweep().script().card_paths)
    assert distance(one, other) < Layout().card_size[0]


def test_the_truth_follows_a_cloth_that_is_dragged():
    still, dragged = (
        Film(replace(STILL, drags=drags), camera=SMALL) for drags in ((), (Drag(2, CENTRE[:2], (40, 0), 300),))
    )
    assert np.array_equal(dragged.frame_at(1.9), still.frame_at(1.9))
    assert dragged.diamond_at(3) == pytest.approx((0.5 + 40 / 1280, 0.5), abs=0.001)
    assert np.abs(patch(dragged, 3).mean((0, 1)) - patch(still, 3).mean((0, 1))).max() < 12
    assert np.abs(dragged.frame_at(3)[180, 312].astype(int) - still.frame_at(3)[180, 312]).max() > 30
