"""Who was first, from the hands' distances alone."""

import numpy as np

from vision.watch.arms import Arm
from vision.watch.race import Race

RADIUS_PX, FRAME_S = 6, 1 / 15


def lift_of(*frames, seen_frame):
    """Each frame has the reach of seats 0 and 1, and whether their arms touch."""
    race = Race()
    for number, (*reaches, joined) in enumerate(frames):
        arms = [Arm(seat, (0, 0), np.zeros((1, 2)), (0, 0), reach, joined) for seat, reach in enumerate(reaches)]
        race.note(number * FRAME_S, arms)
    return race.judge(seen_frame * FRAME_S, (seen_frame + 1) * FRAME_S, RADIUS_PX)


DIVE = [(9, 59, False), (9, 32, False), (9, 7, False), (1, 0, True), (1, 0, True)]


def test_a_hand_that_rests_by_the_diamond_is_no_rival_for_being_brushed():
    lift = lift_of(*DIVE, (9, 5, False), (9, 30, False), seen_frame=2)
    assert (lift.seat, len(lift.arrivals)) == (1, 1)


def test_one_that_is_found_on_the_place_afterwards_may_have_been_first():
    assert lift_of(*DIVE, (0, 20, False), (12, 50, False), seen_frame=2).seat is None
