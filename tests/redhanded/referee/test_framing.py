"""A picture that is too small for the game leads to a question and a notice, and never to a wrong call."""

import pytest

from redhanded.referee.events import Grab, Notice, Settle
from redhanded.referee.inputs import Amend
from rules import Verdict
from tests.support.scripted_table import NEAR_MISS, THEFT, Table


def told(table):
    return [notice.active for notice in table.events(Notice) if notice.code == "out-of-view"]


def test_a_card_that_may_lie_beyond_the_picture_makes_a_question_that_the_camera_cannot_answer():
    table = Table().crop(2).turn(*THEFT[:2], None).lift(0).wait(2)
    assert table.last(Grab).verdict == "unsure"
    assert [question.about for question in table.ledger.questions] == ["verdict"]
    assert table.tell(Amend(1, verdict=Verdict.THEFT)).sweep().last(Settle).provisional


def test_cropped_seats_that_turn_in_step_cause_no_doubt_and_no_notice():
    table = Table().crop(0, 1, 2).turn(*NEAR_MISS).wait(5).lift(0).sweep()
    assert (table.last(Grab).verdict, table.last(Settle).provisional, told(table)) == ("false-alarm", False, [])


def test_a_missing_card_is_told_of_after_a_while_and_until_it_is_pushed_in():
    table = Table().crop(2).turn(*NEAR_MISS[:2], None).wait(1)
    assert told(table) == []
    assert told(table.wait(1)) == [True]
    assert told(table.turn(None, None, NEAR_MISS[2])) == [True, False]


def test_a_card_that_was_missing_at_a_grab_is_told_of_until_a_round_is_seen_whole():
    table = Table().crop(2).turn(*THEFT[:2], None).lift(0).sweep().wait(3)
    assert told(table) == [True]
    assert told(table.round(THEFT, grabber=1)) == [True, False]


def test_a_place_that_a_hand_hides_is_no_fault_of_the_framing():
    table = Table().cover(2).turn(*THEFT[:2], None).wait(3).lift(0).sweep()
    assert (table.last(Grab).verdict, told(table)) == ("unsure", [])


@pytest.mark.parametrize(("cards", "verdict"), [(NEAR_MISS, "unsure"), (THEFT, "theft")])
def test_a_card_too_many_that_lies_across_the_rim_is_told_of_and_may_have_made_a_theft(cards, verdict):
    table = Table().crop(2).turn(*cards)
    table.unread_seats = (2,)
    assert told(table.wait(3)) == [True]
    assert table.lift(0).last(Grab).verdict == verdict
