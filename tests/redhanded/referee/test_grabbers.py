"""Keys, taps, the box and the camera all tell of one grab."""

import pytest

from redhanded.referee.events import Correction, Grab
from redhanded.referee.inputs import Amend, InputError, Press, SwitchLift
from tests.support.scripted_table import NEAR_MISS, THEFT, Table


@pytest.fixture
def table():
    return Table().turn(*THEFT).wait(0.5)


def only_grab(table):
    (grab,) = table.wait(2).events(Grab)
    return grab


@pytest.mark.parametrize("via", ["key", "tap", "button"])
def test_a_press_is_a_grab(table, via):
    grab = only_grab(table.tell(Press(2, via)))
    assert (grab.player, grab.verdict, grab.via, grab.t, grab.decided_t) == ("Cristi", "theft", (via,), 1.0, 1.2)


def test_presses_are_put_in_the_order_that_they_happened(table):
    grab = only_grab(table.tell(Press(1, "button", 1.001)).tell(Press(2, "button", 1.0)).tell(Press(2, "button", 1.1)))
    assert (grab.player, [reach.player for reach in grab.arrivals]) == ("Cristi", ["Cristi", "Bogdan"])


def test_taps_too_close_to_tell_are_asked_about(table):
    grab = only_grab(table.tell(Press(1, "tap", 1.0)).tell(Press(2, "tap", 1.005)))
    assert (grab.player, grab.questions[0].options) == (None, ("Bogdan", "Cristi"))


def test_a_press_the_switch_and_the_camera_are_one_grab(table):
    grab = only_grab(table.tell(Press(1, "button", 1.02)).tell(SwitchLift(1.05)).lift(0, touched_t=0.95))
    assert (grab.player, grab.t, grab.via) == ("Bogdan", 0.95, ("button", "switch", "camera"))


def test_the_switch_waits_for_the_camera_to_name_the_grabber(table):
    assert only_grab(table.tell(SwitchLift()).wait(0.2).lift(2, touched_t=0.9)).player == "Cristi"


def test_a_slow_camera_names_the_grabber_after_the_switchs_verdict(table):
    grab = only_grab(table.tell(SwitchLift()).wait(0.6).lift(2, touched_t=0.9))
    assert (grab.player, grab.verdict, table.ledger.call(1).player) == (None, "theft", "Cristi")


def test_the_losers_press_changes_nothing(table):
    assert only_grab(table.lift(0).tell(Press(1, "button")).tell(SwitchLift())).player == "Ana"
    assert not table.events(Correction)


def test_an_earlier_press_that_was_held_up_still_wins(table):
    only_grab(table.tell(Press(0, "tap", 1.0)).wait(0.3).tell(Press(1, "button", 0.9)))
    assert table.ledger.call(1).player == "Bogdan"


def test_a_card_that_landed_just_before_a_press_counts_though_it_is_reported_after():
    table = Table().turn(*NEAR_MISS).tell(Press(0))
    table.lay(1, "fingerprints-red-3", since_t=0.45)
    assert only_grab(table).verdict == "theft"


def test_a_press_as_the_video_ends_is_still_judged(table):
    assert [event.event for event in table.tell(Press(0)).finish().heard] == ["grab", "settle"]


def test_hands_too_close_to_tell_are_asked_about_while_play_goes_on(table):
    grab = table.lift(None, arrivals=[(2, 0.0), (0, 0.01)]).sweep().last(Grab)
    assert (grab.player, grab.verdict, grab.questions[0].options) == (None, "theft", ("Cristi", "Ana"))
    assert (table.piles, table.ledger.provisional) == ([21, 20, 19], True)
    table.round(NEAR_MISS, grabber=1).tell(Amend(1, player="Ana"))
    assert (table.piles, table.ledger.provisional) == ([18, 23, 19], False)


def test_with_no_clue_to_the_grabber_no_cards_move_yet(table):
    table.lift(None).sweep()
    assert (table.piles, table.ledger.provisional) == ([20, 20, 20], True)


@pytest.mark.parametrize("seat", [-1, 3])
def test_a_press_for_an_empty_seat_is_refused(table, seat):
    with pytest.raises(InputError, match="no player"):
        table.tell(Press(seat))
