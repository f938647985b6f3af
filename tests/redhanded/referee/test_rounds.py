"""From the first card of a round to the diamond being put back."""

from dataclasses import replace

import pytest

from redhanded.referee.events import Correction, Grab, Hint, Ready, Settle, Sweep
from redhanded.referee.inputs import GoOn, Pause, Press, Undo
from redhanded.referee.ledger import Phase
from tests.support.scripted_table import ARREST, NEAR_MISS, THEFT, Table
from vision.observations import Picture

OTHERS = ("diamond-blue-2", "diamond-green-2", "thief-green-3")


@pytest.mark.parametrize(
    ("cards", "verdict", "piles"),
    [(THEFT, "theft", [20, 19, 21]), (ARREST, "arrest", [20, 19, 21]), (NEAR_MISS, "false-alarm", [19, 22, 19])],
)
def test_a_round_is_a_verdict_then_a_share_out_then_ready(cards, verdict, piles):
    table = Table().round(cards, grabber=1)
    grab, settle, ready = table.heard
    assert (grab.player, grab.verdict, grab.table, grab.t, grab.decided_t) == ("Bogdan", verdict, cards, 0.5, 0.6)
    assert (list(settle.piles.values()), settle.provisional) == (piles, False)
    assert isinstance(ready, Ready)


def test_nothing_gives_a_theft_away_before_the_grab():
    assert Table().turn(*THEFT).wait(30).heard == []


def test_lifting_the_diamond_off_an_empty_table_is_no_grab():
    table = Table().wait(1).lift(0).put_back().turn((None, "thief-red-1")).lift(1).put_back()
    assert table.heard == []


@pytest.mark.parametrize("reported_before_the_call", [True, False])
def test_a_late_card_does_not_count_but_is_collected(reported_before_the_call):
    table = Table().turn(*NEAR_MISS)
    touched_t = table.t
    if not reported_before_the_call:
        table.lift(2)
    table.lay(0, "fingerprints-red-3")
    if reported_before_the_call:
        table.lift(2, touched_t=touched_t)
    table.sweep()
    assert (table.last(Grab).verdict, table.last(Grab).table) == ("false-alarm", NEAR_MISS)
    assert table.piles == [18, 19, 23]


def test_a_late_card_that_its_player_takes_back_is_not_collected():
    table = Table().turn(*THEFT).lift(0).turn(None, "lights-out").take("lights-out").wait(2).sweep()
    assert table.piles == [19, 21, 20]


def test_a_card_under_a_hand_still_counts():
    assert Table().turn(*THEFT).hide("thief-red-2").lift(0).last(Grab).verdict == "theft"


def test_something_that_is_probably_no_card_is_neither_counted_nor_collected():
    table = Table().turn(*THEFT).turn((None, "diamond-blue-2")).lift(0).sweep()
    assert (table.last(Grab).table, table.piles) == (THEFT, [19, 21, 20])


def test_nothing_in_the_sweep_is_a_grab():
    table = Table().turn(*THEFT).lift(0).wait(1.5).put_back().lift(1).tell(Press(2)).wait(1).take(THEFT[0])
    table.put_back().lift(1).clear().put_back().lift(2, touched_t=table.t - 0.2).put_back()
    assert [type(event) for event in table.heard] == [Grab, Settle, Ready]


def test_the_next_round_waits_for_the_diamond():
    table = Table().turn(*THEFT).lift(0).wait(1).clear().wait(5)
    assert table.ledger.phase is Phase.WAITING
    assert table.put_back().ledger.phase is Phase.PLAYING


def test_turning_cards_starts_the_round_even_if_the_diamond_was_not_seen_to_return():
    table = Table().turn(*THEFT).lift(0).wait(1).clear().turn(*ARREST).tell(Press(1)).wait(0.3)
    assert table.last(Grab).verdict == "arrest"


def test_a_card_pushed_across_the_table_in_the_sweep_is_not_collected_twice():
    table = Table().turn(*THEFT).lift(0).wait(1.2).hide("thief-red-2")
    table.lay(2, "thief-red-2")
    table.wait(0.5).take(*THEFT).wait(0.5)
    assert not table.events(Settle)
    assert table.clear().piles == [19, 21, 20]


def test_cards_handed_out_face_up_are_not_a_new_round():
    table = Table().turn(*THEFT).lift(0).wait(1.2).clear().turn(None, *THEFT[:2]).put_back().lift(0).put_back()
    table.clear().wait(3)
    assert [type(event) for event in table.heard] == [Grab, Settle, Ready]


def test_the_next_turn_may_land_before_the_last_card_is_seen_gone():
    table = Table().turn(*THEFT).lift(0).wait(1.2).hide(THEFT[0]).take(*THEFT[1:]).put_back().turn(*ARREST)
    assert table.piles == [19, 21, 20]
    assert table.lift(1).last(Grab).table == ARREST


def test_a_card_left_lying_belongs_to_the_next_round():
    table = Table().turn(*THEFT).lift(0).wait(1.2).take(*THEFT[1:]).put_back().turn(*OTHERS)
    assert table.piles == [20, 20, 20]
    assert table.lift(1).last(Grab).table == (THEFT[0], *OTHERS)
    assert table.sweep().piles == [18, 23, 19]


def test_a_place_that_stays_hidden_does_not_hold_the_game_up():
    table = Table().turn(*THEFT).lift(0).wait(1.2).hide(THEFT[0]).take(*THEFT[1:]).wait(3)
    assert not table.events(Settle)
    table.hands = ()
    assert table.wait(2.5).piles == [19, 21, 20]


def test_a_call_that_the_players_ignore_is_voided_and_the_round_goes_on():
    table = Table().turn(*NEAR_MISS).lift(0).put_back().wait(4).turn("fingerprints-red-3", *OTHERS[:2])
    assert table.last(Correction).change.by == "referee"
    table.lift(1).sweep()
    assert [call.void for call in table.ledger.calls] == [True, False]
    assert (table.last(Grab).verdict, table.piles) == ("theft", [21, 18, 21])


def test_people_can_undo_that_voiding():
    table = Table().turn(*NEAR_MISS).lift(0).put_back().wait(4).turn(*OTHERS).tell(Undo()).wait(2)
    assert table.ledger.phase is Phase.COLLECTING


def test_people_can_say_that_the_table_is_clear():
    table = Table().turn(*THEFT).lift(0).wait(1).tell(GoOn())
    assert (table.piles, table.ledger.phase) == ([19, 21, 20], Phase.PLAYING)
    assert not table.frame().clear().wait(3).events(Sweep)


def test_a_video_that_ends_in_the_sweep_still_settles():
    table = Table().turn(*THEFT).lift(0)
    table.lay(1, "lights-out")
    assert list(table.wait(0.3).finish().last(Settle).piles.values()) == [19, 20, 21]


def test_nothing_counts_while_paused():
    table = Table().turn(*THEFT).tell(Pause()).lift(0).tell(Press(1)).wait(1).clear().wait(3).put_back()
    table.turn(*ARREST).tell(Pause(False))
    assert table.ledger.calls == ()
    assert table.wait(0.2).lift(2).last(Grab).verdict == "arrest"


def test_a_table_cleared_unseen_is_asked_about():
    table = Table().turn(*THEFT).clear().wait(2)
    assert [card.card for card in table.last(Sweep).cards] == list(THEFT)
    assert [question.about for question in table.ledger.questions] == ["missed"]
    assert (table.piles, table.ledger.provisional, table.events(Grab)) == ([20, 20, 20], True, [])


def test_cards_that_come_back_after_a_jolt_were_not_cleared():
    assert Table().turn(*THEFT).clear().wait(0.5).turn(*THEFT).wait(10).heard == []


def test_two_cards_taken_back_from_a_full_table_are_no_sweep():
    assert Table().turn(*THEFT).turn(*OTHERS).take(*OTHERS[:2]).wait(10).heard == []


@pytest.mark.parametrize("picture", [Picture.FROZEN, Picture.UNSETTLED])
def test_no_verdict_is_given_on_a_picture_that_cannot_be_trusted(picture):
    table = Table().turn(*THEFT)
    table.picture = picture
    assert table.wait(2).tell(Press(0)).wait(0.9).heard == []
    grab = table.wait(0.5).last(Grab)
    assert (grab.verdict, grab.thefts, grab.questions[0].about) == ("unsure", (), "verdict")


def test_a_moments_freeze_is_waited_out():
    table = Table().turn(*THEFT)
    table.picture = Picture.FROZEN
    table.frame().tell(Press(0)).wait(0.5)
    table.picture = Picture.GOOD
    assert table.wait(0.6).last(Grab).verdict == "theft"


def test_the_coach_points_out_a_theft_once_after_its_delay():
    table = Table(coach_s=2.0).turn(*NEAR_MISS).wait(5).turn("fingerprints-red-3").wait(1.4)
    assert table.heard == []
    (hint,) = table.wait(5).events(Hint)
    assert (hint.verdict, hint.cards, hint.t) == ("theft", THEFT, pytest.approx(7.6))
    assert table.lift(0).ledger.hint is None


def test_the_coach_is_silent_until_it_is_sure():
    table = Table(coach_s=0.0).turn("police-red", ("thief-red-1", "thief-blue-1")).wait(2)
    assert table.heard == []
    table.cards[2] = replace(table.cards[2], plausible=("thief-red-1",))
    assert table.frame().last(Hint).verdict == "arrest"


def test_cards_taken_back_long_apart_are_no_sweep():
    assert Table().turn(*THEFT[:2]).take(THEFT[0]).wait(9).take(THEFT[1]).wait(3).heard == []


def test_a_press_in_a_pause_does_not_void_the_call_before_it():
    table = Table().turn(*NEAR_MISS).lift(0).put_back().wait(0.5).turn(*OTHERS).tell(Pause()).tell(Press(1))
    assert not table.ledger.call(1).void


def test_twins_of_the_gathered_cards_begin_a_round_though_a_resting_hand_hides_a_place():
    table = Table().turn(*THEFT).lift(0).hide(THEFT[0]).wait(1.2).take(*THEFT[1:]).put_back().wait(1)
    table.turn(OTHERS[0], *THEFT[1:]).lift(1)
    assert [grab.player for grab in table.events(Grab)] == ["Ana", "Bogdan"]
