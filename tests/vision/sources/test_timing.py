"""When a live picture was taken, and whether it is new."""

import zlib

import pytest

from tests.support.media import four_colours, numbered, with_noise
from vision.sources.capture_clock import CaptureClock
from vision.sources.feed import RawFrame
from vision.sources.freeze import LONGEST_STILL_S, FreezeDetector

FPS = 10


def times(device_s, arrived):
    clock = CaptureClock()
    return [clock.captured_at(*pair) for pair in zip(device_s, arrived, strict=True)]


def test_frames_that_were_held_up_get_their_true_times_and_lost_ones_leave_a_gap():
    assert times([7.0, 7.1, 7.2, 7.3, 7.9], [50.0, 50.3, 50.3, 50.3, 50.95]) == pytest.approx(
        [50, 50.1, 50.2, 50.3, 50.9]
    )


@pytest.mark.parametrize("device_s", [[None] * 3, [0.0] * 3, [90.0, 0.0, 0.1], [0.0, 90.0, 90.1]])
def test_a_clock_that_is_missing_stands_or_jumps_leaves_the_times_of_arrival(device_s):
    assert times(device_s, [50.0, 50.1, 50.2]) == pytest.approx([50.0, 50.1, 50.2])


def stale(images):
    detector = FreezeDetector()
    return [detector.is_stale(RawFrame(image, zlib.crc32(image)), at / FPS) for at, image in enumerate(images)]


def test_a_noisy_picture_that_repeats_is_stale_each_time_it_does():
    noisy = [with_noise(four_colours(), seed) for seed in range(6)]
    assert stale([*noisy[:5], *noisy[4:5] * 3, *noisy[5:] * 3]) == [False] * 6 + [True] * 2 + [False] * 2 + [True]


def test_a_still_table_without_noise_stays_fresh_through_its_key_frames():
    moving = [numbered(number) for number in range(5)]
    key_frames = [with_noise(moving[-1], seed) for seed in range(6)]
    assert not any(stale(moving + [image for image in key_frames for _ in range(10 * FPS)]))


def test_one_that_never_changes_at_all_is_stale_in_the_end():
    assert stale([four_colours()] * 20 * FPS).index(True) == LONGEST_STILL_S * FPS + 1
