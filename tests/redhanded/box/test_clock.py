"""Mapping the box's clock onto ours."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redhanded.box.clock import DRIFT, BoxClock
from redhanded.box.protocol import CLOCK_WRAP_US


@given(drift=st.floats(-DRIFT, DRIFT), wraps_at_s=st.floats(0, 20), seed=st.integers(0, 99))
def test_a_drifting_wrapping_clock_behind_a_jittery_cable_is_followed_to_a_third_of_a_frame(drift, wraps_at_s, seed):
    dice, clock = random.Random(seed), BoxClock()

    def box_us(t):
        return round((t - wraps_at_s) * (1 + drift) * 1e6) % CLOCK_WRAP_US

    for beat in range(80):
        t = beat / 4
        hiccup_s = 0.2 if beat % 5 == 4 else 0
        clock.add_reading(box_us(t), t - dice.uniform(0.001, 0.003), t + dice.uniform(0.001, 0.012) + hiccup_s)
        assert clock.input_time(box_us(t + 0.1)) == pytest.approx(t + 0.1, abs=0.011)


def test_a_better_reading_between_two_presses_does_not_swap_them():
    clock = BoxClock()
    clock.add_reading(1_000_000, 10.0, 10.04)
    first = clock.input_time(1_100_000)
    clock.add_reading(1_100_500, 10.101, 10.102)
    assert clock.input_time(1_101_000) - first == pytest.approx(0.001)


def test_a_deadline_beyond_the_wrap_comes_round():
    clock = BoxClock()
    clock.add_reading(CLOCK_WRAP_US - 250_000, 5.0, 5.0)
    assert clock.to_box(6.0) == 750_000
