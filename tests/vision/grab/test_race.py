"""Who was first, from the arms' distances alone."""

from dataclasses import replace

import pytest

from vision.grab.arms import Arm
from vision.grab.history import ArmHistory
from vision.grab.race import Race
from vision.grab.settings import GrabSettings
from vision.observations import Span

ROOTS = {0: 7j, 1: -7 + 0j, 2: -7j}
OWNERS = {root: seat for seat, root in ROOTS.items()}


def arm(seat, reach, **looks):
    return Arm(seat + 1, ROOTS[seat], reach, **looks)


def owner(root):
    return OWNERS[complex(round(root.real), round(root.imag))]


def lift_of(frames, hidden_frame, frame_s=1 / 15, gaps=(), vacant_frame=None, owner=owner):
    """Each frame is a list of arms. The diamond is hidden from one of them on, and seen gone by the last."""
    history = ArmHistory(GrabSettings())
    for number, arms in enumerate(frames):
        history.note(number * frame_s, arms)
    hidden = Span((hidden_frame - 1) * frame_s, hidden_frame * frame_s)
    vacant_t = (vacant_frame or len(frames) - 1) * frame_s
    return Race(history, hidden, vacant_t, owner, GrabSettings()).lift(gaps)


def dive(seat, *reaches, **looks):
    return [arm(seat, reach, **looks) for reach in reaches]


def together(*paths):
    return [list(arms) for arms in zip(*paths, strict=True)]


DIVE = dive(1, 3.5, 2, 0.5, 0, 0, 1, 3)


def test_the_arrival_is_timed_between_frames_from_the_speed():
    lift = lift_of(together(DIVE), hidden_frame=3)
    assert lift.seat == 1
    assert lift.arrivals[0].t == pytest.approx((2 + 1 / 3) / 15)
    assert lift.touch.start_t < lift.t < lift.touch.end_t < lift.touch.start_t + 0.2


def test_a_hand_that_rests_by_the_diamond_is_no_rival_for_being_brushed():
    resting = [arm(0, 0.6, blocked=3 <= number <= 4) for number in range(7)]
    lift = lift_of(together(resting, DIVE), hidden_frame=3)
    assert (lift.seat, len(lift.arrivals)) == (1, 1)


def test_one_that_is_on_the_place_as_soon_may_have_been_first():
    assert lift_of(together(dive(0, 0.5, 0.5, 0.5, 0, 0, 0, 0.8), DIVE), hidden_frame=3).seat is None


def test_a_rival_that_goes_under_the_winners_hand_is_timed_by_its_speed():
    rival = [*dive(0, 6, 5, 3.5, 2), *dive(0, 1, 1, 1, blocked=True)]
    lift = lift_of(together(rival, DIVE), hidden_frame=3)
    assert (lift.seat, [arrival.seat for arrival in lift.arrivals]) == (1, [1, 0])


def test_a_race_between_slow_frames_is_a_question():
    frames = together(dive(0, 4, 0, 0, 4), dive(1, 6, 0, 0, 4))
    assert lift_of(frames, hidden_frame=1, frame_s=0.4).seat is None


@pytest.mark.parametrize("looks", [{"broad": True}, {"overshoot": 5}], ids=["head", "forearm"])
def test_what_cannot_grip_is_never_the_grabber(looks):
    over = dive(2, 2, *[0] * 7, **looks)
    assert lift_of(together(over), hidden_frame=1).seat is None
    hand = [*dive(1, 6, 5, 3.5, 2), *dive(1, 1, 1, blocked=True), *dive(1, 2, 4)]
    lift = lift_of(together(over, hand), hidden_frame=1)
    assert (lift.seat, len(lift.arrivals)) == (1, 1)


def test_with_no_hand_seen_it_is_asked_who_and_the_span_is_all_the_time_unseen():
    lift = lift_of([[]] * 30, hidden_frame=3)
    assert (lift.seat, lift.arrivals) == (None, ())
    assert lift.touch.end_t - lift.touch.start_t > 1.4


def test_a_hand_that_comes_after_something_unseen_hid_the_diamond_is_not_named():
    assert lift_of(together(dive(1, 9, 8, 6, 4, 2, 0, 0, 3)), hidden_frame=1).seat is None


@pytest.mark.parametrize(("then", "seat"), [(4.9, None), (0.7, 1)], ids=["loses its hand", "draws back"])
def test_an_arm_that_arrives_just_as_a_nearer_one_loses_its_hand_may_have_been_given_that(then, seat):
    rival = dive(0, 4, 2, 0.6, then, then + 1, then + 2, then + 3)
    assert lift_of(together(dive(1, 4.8, 3.3, 1.8, 0, 0, 1, 3), rival), hidden_frame=3).seat == seat


def test_a_rival_may_have_lost_its_hand_at_the_diamond_a_frame_before_the_other_arm_is_there():
    rival = dive(0, 4, 2, 0.6, 0.5, 4.9, 6, 7, 8, 9)
    first = dive(1, 7, 6, 4.8, 3.3, 1.8, 0, 0, 1, 3)
    assert lift_of(together(first, rival), hidden_frame=4).seat is None


@pytest.mark.parametrize(("then", "seat"), [(6.9, None), (3.9, 1)], ids=["loses its hand", "stays"])
def test_a_resting_arm_that_sets_off_as_a_neighbour_loses_its_hand_may_have_been_brushed_by_that(then, seat):
    neighbour = dive(0, 8, 6, 3.7, *[then] * 5)
    assert lift_of(together(dive(1, 2.2, 2.2, 2.2, 0.9, 0, 0, 0.9, 2.2), neighbour), hidden_frame=4).seat == seat


@pytest.mark.parametrize(("blocked", "seat"), [(True, None), (False, 1)], ids=["ends at the other arm", "draws back"])
def test_a_rival_that_was_at_the_diamond_and_is_then_a_stump_may_have_lost_its_hand(blocked, seat):
    rival = [*dive(0, 4.9, 2.3, 0, 2), *dive(0, 1.5, 1.5, 1.5, blocked=blocked, stirs=True), *dive(0, 3.4, 5.8)]
    lift = lift_of(together(dive(1, 6.2, 6.6, 4.4, 2, 0, 0, 0, 0, 2.5), rival), hidden_frame=3)
    assert lift.seat == seat


@pytest.mark.parametrize(
    ("reaches", "stirs", "seat"),
    [((9, 9, 3.8), True, None), ((9, 9, 3.8), False, 1), ((3.8, 3.8, 3.8), True, 1)],
    ids=["has just come", "lies still", "lay there before"],
)
def test_a_resting_arm_that_sets_off_as_a_neighbours_ends_at_it_may_have_been_brushed(reaches, stirs, seat):
    neighbour = [*dive(0, 9 if reaches[0] == 9 else 3.8, *reaches), *dive(0, *[4.3] * 6, blocked=True, stirs=stirs)]
    lift = lift_of(together(dive(1, 2.6, 2.6, 2.6, 1.9, 0.3, 0, 0, 0, 0.8, 2), neighbour), hidden_frame=5)
    assert lift.seat == seat


@pytest.mark.parametrize(("inert", "nobody"), [(True, True), (False, False)])
def test_a_still_patch_of_cover_on_the_diamond_is_nobodys_arm(inert, nobody):
    history = ArmHistory(GrabSettings())
    for number, patch in enumerate(dive(0, 1.3, 0, 0, 1, rooted=False, inert=inert)):
        history.note(number / 30, [patch])
    assert history.nobody_came(Span(0, 1 / 30), owner, ()) is nobody


def test_a_hand_that_rested_on_the_diamond_may_have_gripped_at_any_time():
    lift = lift_of(together(dive(1, 2, 1, *[0] * 45, 2)), hidden_frame=2)
    assert lift.seat == 1
    assert lift.touch.start_t < 0.2 and lift.touch.end_t > 2.7


def test_nobody_is_named_across_a_gap():
    assert lift_of(together(DIVE), hidden_frame=3, gaps=[Span(0.14, 0.2)]).seat is None


def test_a_hand_that_was_at_the_diamond_before_a_long_gap_may_only_have_touched_it():
    frames = [*together(DIVE[:5]), *[[]] * 30]
    lift = lift_of(frames, hidden_frame=3, gaps=[Span(4 / 15, 34 / 15)])
    assert (lift.seat, lift.touch.end_t) == (None, 34 / 15)
    assert lift_of(frames[:9], hidden_frame=3, gaps=[Span(4 / 15, 8 / 15)]).seat == 1


def test_a_lift_that_shows_late_is_timed_by_the_first_visit_and_may_be_of_the_second():
    away = [[] for _ in range(15)]
    lift = lift_of(together(DIVE) + away + together([replace(each, id=9) for each in DIVE]), hidden_frame=3)
    assert lift.seat == 1
    assert lift.t < 0.4 < 1.6 < lift.touch.end_t


def test_a_hand_that_left_long_before_another_did_may_only_have_pushed_it():
    pusher, stayer = dive(1, 3.5, 2, 0.5, 0, 0, 1, *[3] * 54), dive(0, *[3] * 6, 2, 1, *[0] * 50, 1, 3)
    lift = lift_of(together(pusher, stayer), hidden_frame=3)
    assert lift.seat is None
    assert lift.touch.start_t < 0.2 < 3.5 < lift.t < lift.touch.end_t


def test_a_hand_that_lies_beside_the_diamond_all_along_is_no_rival():
    lift = lift_of(
        together(dive(1, 6, 5, 3.5, 2, 0.5, 0, 0, 1, 3), dive(0, *[0.15] * 5, 0, 0.15, 0.15, 0.15)), hidden_frame=5
    )
    assert (lift.seat, len(lift.arrivals)) == (1, 1)


def test_a_hand_that_stops_in_plain_view_did_not_go_on_under_what_was_before_it():
    laying = [arm(0, 2.5), arm(0, 1.6), arm(0, 0.9, blocked=True), *dive(0, 0.7, 0.6, 0.6, 0.9, 1.5, 2)]
    assert lift_of(together(laying, dive(1, 6, 5, 3.5, 2, 0.5, 0, 0, 1, 3)), hidden_frame=4).seat == 1


def test_what_is_twice_as_thick_as_the_hand_that_goes_under_it_is_a_head():
    head = dive(0, 2, 0, 0, 0, 0, 0, 0, 0, 2, girth=2.9)
    assert lift_of(together(head, dive(1, 6, 5, 3.5, 2, 0.5, 0, 0, 1, 3)), hidden_frame=1).seat == 1
    assert lift_of(together(head), hidden_frame=1).seat == 0


@pytest.mark.parametrize("later_reach", [0, 0.2])
def test_a_hand_that_still_lies_against_the_empty_place_did_not_take_it(later_reach):
    resting = dive(0, *[0] * 4, *[later_reach] * 5)
    assert lift_of(together(dive(1, 6, 5, 3.5, 2, 0.5, 0, 0, 1, 3), resting), hidden_frame=5).seat == 1


@pytest.mark.parametrize(("first_reach", "appeared"), [(3, False), (0, True)])
def test_an_arm_that_has_hovered_at_the_diamond_for_seconds_still_came_there(first_reach, appeared):
    history = ArmHistory(GrabSettings())
    for number, reach in enumerate([first_reach] + [0.1] * 30):
        history.note(number / 10, [arm(0, reach)])
    assert history.appeared_there(Span(2.7, 2.8), ()) is appeared


def test_a_hand_is_timed_at_the_rim_of_a_big_diamond_and_not_when_it_has_hidden_it():
    first, second = dive(1, 3, 2, 1, 0, 0, 0, 0, 0, 0, 2), dive(0, 6, 5, 4, 3.5, 3, 2, 1, 0, 0, 0)
    lift = lift_of(together(first, second), hidden_frame=5, frame_s=1 / 30)
    assert (lift.seat, lift.arrivals[0].t) == (1, pytest.approx(3 / 30))


def test_a_hand_from_the_cameras_side_is_not_first_for_hiding_the_diamond_from_the_air():
    near, far = (3, 2, 1, 0, 0, 0, 0, 0, 0, 2), dive(2, 6, 5, 4, 3, 2, 1, 0, 0, 0, 0)
    assert lift_of(together(dive(0, *near), far), hidden_frame=3, frame_s=1 / 30).seat == 0
    assert lift_of(together(dive(0, *near, parallax=1.5), far), hidden_frame=3, frame_s=1 / 30).seat is None


@pytest.mark.parametrize(("large", "seat"), [(True, 0), (False, None)])
def test_a_hand_from_a_near_edge_may_be_almost_there_when_it_is_first_seen(large, seat):
    short = dive(0, 0.5, 0, 0, 0, 0.7, length=2.9, rooted=False, large=large)
    assert lift_of([[], [], *together(short)], hidden_frame=3).seat == seat


@pytest.mark.parametrize(("towards", "seat"), [(0, 0), (1, None)])
def test_one_that_is_first_seen_on_the_diamond_is_known_by_going_back_the_same_way(towards, seat):
    there, gone = dive(0, 0, 0, 0, 0.8, length=2.9, rooted=False), ROOTS[towards]
    assert lift_of([[], [], *together([*there[:-1], replace(there[-1], root=gone)])], hidden_frame=2).seat == seat


def test_a_row_of_cards_that_lies_against_the_diamond_is_no_rival():
    cards = dive(0, *[0] * 7, length=3.5, rooted=False, inert=True)
    assert lift_of(together(cards, DIVE), hidden_frame=3).seat == 1


def test_a_sliver_of_cover_that_vanishes_did_not_go_on_unseen():
    sliver = [[arm(0, 3.1)], [arm(0, 1.8, blocked=True)]] + [[]] * 5
    assert lift_of([[hand, *rest] for hand, rest in zip(DIVE, sliver, strict=True)], hidden_frame=3).seat == 1


def test_the_loser_is_not_named_because_two_arms_that_met_looked_like_one_that_passed():
    both = [replace(arm(1, 0, overshoot=11), root=0j)]
    frames = [[arm(1, 4)], [arm(1, 2)], both, both, both, [arm(1, 3), arm(0, 0)], [arm(0, 1)], [arm(0, 3)]]
    assert lift_of(frames, hidden_frame=2).seat is None


@pytest.mark.parametrize(("stirs", "seat"), [(True, 0), (False, None)])
def test_the_only_hand_there_has_drawn_it_off_slowly_if_it_moved_at_all(stirs, seat):
    assert lift_of(together([*dive(0, *[0] * 8), *dive(0, *[0] * 4, stirs=stirs)]), hidden_frame=4).seat == seat


def test_a_hand_too_slow_to_stir_has_taken_it_if_its_place_stayed_hidden_for_longer_than_a_grab_takes():
    assert lift_of(together(dive(0, *[0] * 26)), hidden_frame=4).seat == 0


def test_a_hand_at_the_rim_whose_arm_stirs_as_another_arrives_may_have_been_first():
    at_the_rim = [arm(0, 0, stirs=number >= 5) for number in range(9)]
    assert lift_of(together(dive(1, 6, 5, 3.5, 2, 0.5, 0, 0, 1, 3), at_the_rim), hidden_frame=5).seat is None


@pytest.mark.parametrize(
    "sooner",
    [dive(0, 3.5, 2, *[0] * 8, 3), [*dive(0, 3.5, 2.2, 2.1), *dive(0, *[1.9] * 7, blocked=True), arm(0, 4)]],
    ids=["at the rim", "under other cover"],
)
def test_a_hand_that_dived_sooner_but_hid_little_of_the_diamond_may_have_been_first(sooner):
    later = dive(1, 6, 5, 3.5, 2, 0.5, 0, 0, 0, 0, 1, 3)
    assert lift_of(together(sooner, later), hidden_frame=7, frame_s=1 / 20).seat is None


def test_a_hand_that_seems_to_pass_only_by_the_length_of_a_rivals_fingers_may_have_been_first():
    first = [*dive(0, 5, 2.4, 0.1), *dive(0, *[0] * 4, overshoot=3.5), arm(0, 2.3)]
    rival = [*dive(1, 9, 8, 6.8), *dive(1, *[3] * 4, blocked=True), arm(1, 3.6)]
    assert lift_of(together(first, rival), hidden_frame=3, frame_s=1 / 20).seat is None


def test_a_hand_that_comes_by_once_the_place_shows_empty_puts_the_grabber_in_no_doubt():
    late = [*dive(0, *[6] * 15), *dive(0, 4, 2, 0)]
    lift = lift_of(together(dive(1, 3.5, 2, 0.5, *[0] * 10, 1, 2, 3, 3, 3), late), hidden_frame=3, vacant_frame=13)
    assert lift.seat == 1


def test_a_players_other_hand_that_comes_from_under_a_resting_one_may_have_been_first():
    both = [*dive(0, *[0.4] * 4), *dive(0, *[0.01] * 5, stirs=True), *dive(0, *[0.4] * 7)]
    rival = dive(1, 6, 6, 3.5, 2, 0.5, 0, 0, 0, 1, *[3] * 7)
    assert lift_of(together(both, rival), hidden_frame=5).seat is None


def test_no_hand_is_named_that_came_only_when_the_place_showed_empty():
    lift = lift_of(together(dive(0, *[6] * 10, 4, 2, 0, 0)), hidden_frame=3, vacant_frame=8)
    assert lift.seat is None and lift.t < 8 / 15


def test_a_hand_that_a_near_sleeve_hides_is_not_named_when_that_sleeves_own_hand_dived():
    near = [*dive(0, 6, 3, 0.6, 0), *dive(0, 0, 0, 0, broad=True, girth=5), *dive(0, 0.4, 3)]
    hidden = [*dive(1, 6, 5, 4, 2.6), *dive(1, 1.4, 1.4, 1.4, blocked=True), *dive(1, 1, 1)]
    lift = lift_of(together(near, hidden), hidden_frame=3)
    assert (lift.seat, [arrival.seat for arrival in lift.arrivals]) == (None, [1])


def test_a_hand_that_a_passing_sleeve_makes_broad_is_still_sooner_than_the_next():
    crossed = [*dive(1, 2, 0.5, 0), *dive(1, 0, 0, 0, broad=True), *dive(1, 1, 3, 5, 6)]
    later = dive(2, 6, 6, 6, 5, 3.5, 1.5, 0, 0, 0, 2)
    assert lift_of(together(crossed, later), hidden_frame=2).seat is None


def test_a_hand_that_is_first_seen_at_the_diamond_may_have_beaten_one_that_was_seen_to_come():
    burst = [[], [], *together(dive(0, 0, 0, 0, rooted=False, length=3)), [], []]
    slower = together(dive(1, 4, 4, 2.6, 0.9, 0, 0, 1.5))
    assert lift_of(slower, hidden_frame=4).seat == 1
    burst[4] = [replace(burst[4][0], length=0.2, large=False)]
    assert lift_of([[*ours, *theirs] for ours, theirs in zip(burst, slower, strict=True)], hidden_frame=4).seat is None


def test_a_hand_whose_arm_does_not_show_may_have_been_first_though_only_its_fingers_showed_at_first():
    bare = [Arm(1, 2 + 0j, reach, length=2, rooted=False, large=at > 1) for at, reach in enumerate([0.7, *[0] * 8])]
    rival = dive(1, 9, 8, 6, 4.4, 2.9, 1.6, 0.6, 0, 0)
    frames = [[], *together(bare, rival), [arm(1, 0)], [arm(1, 2)]]
    assert lift_of(frames, hidden_frame=7, frame_s=1 / 30, owner=OWNERS.get).seat is None


@pytest.mark.parametrize(("towards", "seat"), [(2, 2), (1, None)], ids=["its own player", "a neighbour"])
def test_a_hand_that_comes_from_under_a_head_is_not_given_to_that_head_if_it_goes_back_to(towards, seat):
    head, hand = dive(2, 0, 0, 0, 0, girth=2.8), dive(2, 0, 0, 0, 0, 0, 0, 2, girth=1.3)
    hand[3:] = [replace(each, root=ROOTS[towards]) for each in hand[3:]]
    assert lift_of(together([*head, *hand]), hidden_frame=4).seat == seat


@pytest.mark.parametrize(("coming", "seat"), [([[], []], None), (together(dive(2, 3, 1.5)), 2)], ids=["unseen", "seen"])
def test_cover_that_points_to_two_players_in_turn_may_be_two_hands_if_its_coming_was(coming, seat):
    there = [*dive(2, 0, 0, 0, 0), replace(arm(2, 0), root=ROOTS[0]), replace(arm(2, 2), root=ROOTS[0])]
    assert lift_of([*coming, *together(there)], hidden_frame=2).seat == seat


def test_a_rival_that_touched_the_diamond_as_it_last_showed_may_have_lost_its_hand_to_one_that_came_with_it():
    rival = dive(0, 4, 2.6, 0.8, 0, *[4.7] * 8)
    frames = together(dive(1, 2.9, 1.8, 0.7, 0, 0, 0, 0, 0, 0, 0, 1, 3), rival)
    assert lift_of(frames, hidden_frame=4, frame_s=1 / 30).seat is None


def test_an_arm_that_showed_short_of_the_diamond_while_that_was_in_view_had_not_gone_under_cover_to_it():
    neighbour = [*dive(0, 6, 4), *dive(0, 1.6, 1.6, blocked=True), *dive(0, 1.8, 1.8, 1.8, 1.8, 2.5, 3.5, 5)]
    lift = lift_of(together(neighbour, dive(1, 7, 6, 5, 3.5, 2, 0.5, 0, 0, 0, 1, 3)), hidden_frame=6)
    assert (lift.seat, [arrival.seat for arrival in lift.arrivals]) == (1, [1])


def test_a_rival_whose_root_cannot_be_told_as_it_brushes_a_resting_hand_may_lose_its_own_to_that():
    rival = [*dive(0, 9, 3.9, 1.2), replace(arm(0, 0), root=0j), *dive(0, *[3.3] * 6)]
    assert lift_of(together(dive(1, *[0.9] * 4, *[0] * 4, 1, 3), rival), hidden_frame=4).seat is None


@pytest.mark.parametrize(("frames_left", "seat"), [(1, None), (6, 1)], ids=["for one look", "for a grip"])
def test_a_hand_that_came_under_a_passing_arm_is_named_only_if_it_stayed(frames_left, seat):
    passing = [*dive(0, 3, 1.5), *dive(0, *[0] * 5, overshoot=5), *dive(0, *[3] * frames_left)]
    under = [*dive(1, 6, 6, 6, 3.5, 2, 0.5), *dive(1, *[0] * frames_left), arm(1, 2)]
    assert lift_of(together(passing, under), hidden_frame=2).seat == seat


def test_a_rival_that_meets_the_first_hand_across_a_long_step_may_have_been_first():
    rival = [*dive(0, 4.2, 4.2), *dive(0, 1.8, 1.8, blocked=True), arm(0, 2)]
    frames = together(rival, dive(1, 6, 2, 0, 0, 2))
    assert lift_of(frames, hidden_frame=2, frame_s=2 / 15).seat is None


def test_an_arm_from_between_two_seats_is_not_given_to_the_body_that_it_seemed_a_part_of():
    between = -5 - 5j
    path = [*dive(2, 9, 9), *(replace(each, root=between) for each in dive(2, 0.6, 0, 0, 0.5, 3))]
    lift = lift_of(together(path), hidden_frame=3, owner=lambda root: None if root == between else 2)
    assert lift.arrivals and lift.seat is None


def test_a_hand_that_has_just_dived_under_another_did_not_lie_idle():
    rival = [*dive(0, 6, 6, 6), *dive(0, 1.9, 1.9, 1.9, 1.9, 1.9, blocked=True)]
    lift = lift_of(together(rival, dive(1, 6, 6, 6, 3, 0.4, 0, 0, 2)), hidden_frame=4, frame_s=2 / 15)
    assert lift.arrivals[0].seat == 0 and lift.seat != 1


def test_only_an_arm_that_is_over_the_diamond_can_be_passing_it():
    under = [*dive(0, 6, 4.4, 2.7), *dive(0, 1.4, 1.4, 1.4, blocked=True, overshoot=8), arm(0, 3)]
    lift = lift_of(together(under, dive(1, 6, 6, 4, 2, 0.1, 0, 2)), hidden_frame=4)
    assert {arrival.seat for arrival in lift.arrivals} == {0, 1}


def test_a_hand_that_only_lay_at_the_rim_is_not_named_when_another_player_came():
    lying = [*dive(0, *[0.1] * 5), *dive(0, 0, 0, 0, 0, overshoot=0.4)]
    rival = [*dive(1, 6, 6, 5, 3.5, 2.4, 1.8, 1.2), arm(1, 0.6, blocked=True), arm(1, 0.1), arm(1, 2)]
    lift = lift_of([*together(lying, rival[:-1]), rival[-1:]], hidden_frame=5)
    assert (lift.arrivals[0].seat, lift.seat) == (0, None)


@pytest.mark.parametrize(
    ("looks", "seat"),
    [({}, 1), ({"root": 0j}, None), ({"broad": True}, None)],
    ids=["a forearm", "joined to other cover", "under its own sleeve"],
)
def test_an_arm_that_was_there_sooner_is_only_taken_to_pass_while_that_can_be_seen(looks, seat):
    across = arm(0, 0, overshoot=6)
    sooner = [*dive(0, 3.5, 1.5), arm(0, 0, overshoot=1), across, replace(across, **looks), across, arm(0, 3)]
    assert lift_of(together(sooner, dive(1, 6, 5, 3.5, 2, 0.1, 0, 2)), hidden_frame=2).seat == seat
