"""The pictures show what the script says, through whatever is wrong with the camera."""

import av
import cv2
import numpy as np
import pytest

from tablesim.art import deck_faces
from tablesim.games import Camera, Director, Film, Look, theft_scene, write_video
from tablesim.games.layout import CENTRE
from tablesim.unseen import UNSEEN_DECKS

SCRIPT = theft_scene()
(GRAB,) = SCRIPT.grabs
ALL_DOWN_T = GRAB.t - 0.5


def name_of(image, corners, faces):
    """The face that best matches the pixels inside the corners."""
    upright = np.float32([(0, 0), (40, 0), (40, 60), (0, 60)])
    crop = cv2.warpPerspective(image, cv2.getPerspectiveTransform(corners, upright), (40, 60))
    small = {name: cv2.resize(face, (40, 60), interpolation=cv2.INTER_AREA) for name, face in faces.items()}
    return max(small, key=lambda name: cv2.matchTemplate(crop, small[name], cv2.TM_CCOEFF_NORMED)[0, 0])


def change_in_the_middle(film, t, other_t):
    return cv2.absdiff(film.frame_at(t), film.frame_at(other_t))[340:380, 620:660].mean()


@pytest.mark.parametrize(
    "camera",
    [
        Camera(),
        Camera(height=1080),
        Camera(tilt=0.08, bump_at=2.0),
        Camera(edge_deg=40, yaw_deg=5),
        Camera(mirrored=True, sway_px=6),
    ],
)
def test_each_card_lies_where_the_truth_says(camera):
    film = Film(SCRIPT, camera=camera)
    image, faces = film.frame_at(ALL_DOWN_T), deck_faces(100)
    assert image.shape == (camera.height, camera.height * 16 // 9, 3)
    assert sorted(name for name, _ in film.cards_at(ALL_DOWN_T)) == list(GRAB.table)
    assert all(name_of(image, corners, faces) == name for name, corners in film.cards_at(ALL_DOWN_T))


def test_another_deck_can_be_played():
    faces = UNSEEN_DECKS["poster"]()
    film = Film(SCRIPT, faces, Look.random(2))
    image = film.frame_at(ALL_DOWN_T)
    assert sorted(name_of(image, corners, faces) for _, corners in film.cards_at(ALL_DOWN_T)) == list(GRAB.table)


def test_a_frame_does_not_depend_on_the_frames_before_it():
    played = Film(SCRIPT, camera=Camera(fps=5, bump_at=3.0))
    frames = list(played)
    assert all(np.array_equal(played.frame_at(t), image) for t, image in frames[::-3])


@pytest.mark.parametrize(("clear", "least_change"), [(False, 40), (True, 10)])
def test_the_diamond_goes_with_a_grab_and_stays_after_a_touch(clear, least_change):
    script = Director(2).touch(1).grab(0).sweep().script()
    film, (grab,) = Film(script, look=Look(clear_diamond=clear)), script.grabs
    assert change_in_the_middle(film, 0, script.feints[0]) > 15
    assert change_in_the_middle(film, 0, grab.t - 0.5) < 3
    assert change_in_the_middle(film, 0, grab.t + 0.8) > least_change
    assert 0 < np.abs(np.subtract(film.diamond_at(grab.cleared_t), script.diamond)).max() < 0.03


def test_a_frozen_camera_repeats_one_frame_and_a_live_one_never_does():
    film = Film(SCRIPT, camera=Camera(freeze=(1.2, 2.0)))
    assert np.array_equal(film.frame_at(1.2), film.frame_at(1.9))
    assert not np.array_equal(film.frame_at(0.1), film.frame_at(0.2))


def test_a_lamp_brightens_the_picture_and_degrading_blurs_it():
    lamp = Film(SCRIPT, camera=Camera(lamp_at=0.5))
    assert lamp.frame_at(0.6).mean() > 1.3 * lamp.frame_at(0.4).mean()
    clean, poor = (Film(SCRIPT, camera=Camera(degrade=level)).frame_at(ALL_DOWN_T) for level in (0, 1))
    assert cv2.Sobel(poor, cv2.CV_32F, 1, 0).max() < cv2.Sobel(clean, cv2.CV_32F, 1, 0).max() / 2


def test_a_video_keeps_the_times_of_its_frames_when_some_are_dropped(tmp_path):
    frames = list(Film(SCRIPT, camera=Camera(fps=24, drop_share=0.3)).frames(end_s=1.0))
    write_video(tmp_path / "game.mp4", frames)
    with av.open(str(tmp_path / "game.mp4")) as video:
        times = [frame.time for frame in video.decode(video=0)]
    assert 10 < len(frames) < 24
    assert times == pytest.approx([t for t, _ in frames], abs=1e-3)


def test_the_camera_s_view_puts_the_table_s_middle_in_the_picture_s():
    x, y, depth = Camera(height=360).view(bumped=False) @ (CENTRE.x, CENTRE.y, 1)
    assert (round(x / depth), round(y / depth)) == (320, 180)
