"""Games as they really go: players come and leave, time runs out, a rematch is begun too soon, there is no camera."""

import pytest

from redhanded.referee.events import NO_CAMERA, End, Grab, Notice
from redhanded.referee.inputs import (
    Amend,
    Finish,
    GoOn,
    InputError,
    Join,
    Leave,
    MissedGrab,
    Press,
    Redo,
    SetPile,
    Undo,
)
from redhanded.referee.ledger import Phase
from rules import Verdict
from tests.support.scripted_table import ARREST, NEAR_MISS, THEFT, Table

SEATS = ((0.5, 1.0), (0.0, 0.5), (1.0, 0.5))


def test_a_player_who_leaves_deals_their_pile_to_the_others():
    table = Table(seats=SEATS).round(THEFT, grabber=0).tell(Leave("Bogdan"))
    assert table.ledger.piles == {"Ana": 29, "Cristi": 31}
    assert (table.ledger.departed, table.ledger.everyone) == (("Bogdan",), ("Ana", "Bogdan", "Cristi"))
    start = table.ledger.start
    assert (start.seats, [start.seat_of_button(button) for button in range(4)]) == (SEATS[::2], [0, -1, 1, -1])
    table.wait(1).round(ARREST[:2], grabber=1)
    assert (table.last(Grab).player, table.piles) == ("Cristi", [30, 30])


def test_a_newcomer_gets_the_average_and_a_seat_and_a_button():
    table = Table(seats=SEATS).round(THEFT, grabber=0).tell(Join("  Zoe ", after="Bogdan"))
    assert table.ledger.piles == {"Ana": 14, "Bogdan": 16, "Zoe": 15, "Cristi": 15}
    start = table.ledger.start
    assert (start.seats[2], start.buttons) == ((0.5, 0.0), (0, 1, 3, 2))


def test_in_a_mirror_the_new_seat_is_found_the_other_way_round():
    table = Table(2, seats=((0.5, 1.0), (0.5, 0.0)), mirrored=True).tell(Join("Zoe", after="Ana"))
    assert table.ledger.start.seats[1] == (1.0, 0.5)


def test_a_newcomer_takes_the_button_of_someone_who_left():
    assert Table().tell(Leave("Ana")).tell(Join("Zoe")).ledger.start.buttons == (2, 0, 1)


def test_an_old_grab_is_corrected_among_those_who_played_it():
    table = Table().round(NEAR_MISS, grabber=0).tell(Leave("Bogdan")).tell(Join("Zoe")).tell(Amend(1, player="Bogdan"))
    assert (table.ledger.call(1).takes, sum(table.piles)) == ({"Ana": 0, "Bogdan": 3, "Cristi": 0}, 60)
    with pytest.raises(InputError, match="Zoe"):
        table.tell(Amend(1, player="Zoe"))


def test_leaving_can_be_undone_until_the_next_grab():
    table = Table().tell(Leave("Ana")).tell(Undo())
    assert (table.piles, table.ledger.departed) == ([20, 20, 20], ())
    with pytest.raises(InputError, match="between rounds"):
        table.tell(Redo()).turn(*ARREST[:2]).tell(Undo())
    assert (table.lift(0).ledger.undoable, table.ledger.departed) == (None, ("Ana",))


def test_doubt_about_the_piles_passes_to_the_newcomer():
    table = Table(2).turn(*THEFT[:2]).lift(None).sweep().tell(Join("Zoe")).tell(SetPile("Ana", 20))
    assert table.tell(SetPile("Bogdan", 20)).ledger.provisional
    assert not table.tell(SetPile("Zoe", 20)).ledger.provisional


def test_a_frame_from_before_someone_left_does_no_harm():
    table = Table().tell(Leave("Ana")).round(THEFT, grabber=2)
    assert (table.last(Grab).player, table.last(Grab).verdict) == (None, "theft")


@pytest.mark.parametrize(
    ("table", "told", "complaint"),
    [
        (lambda: Table(2), Leave("Ana"), "2 to 6 players"),
        (lambda: Table(6), Join("Ioana"), "2 to 6 players"),
        (Table, Join("ANA"), "Two players"),
        (Table, Join(" "), "no name"),
        (Table, Join("Zoe", after="Nobody"), "Nobody"),
        (Table, Join("Zoe", place=(2.0, 0.0)), "fractions"),
        (Table, Leave("Nobody"), "Nobody"),
        (lambda: Table().turn(*THEFT), Leave("Ana"), "between rounds"),
        (lambda: Table().tell(Finish()), Join("Zoe"), "over"),
        (lambda: Table().tell(Finish()), Finish(), "over"),
        (lambda: Table(quick=True).turn(*THEFT).tell(Finish()), MissedGrab("Ana"), "over"),
        (lambda: Table().round(THEFT, 0), Amend(1, turns=2), "camera counts"),
        (lambda: Table(source=NO_CAMERA).tell(MissedGrab("Ana")), Amend(1, turns=0), "from 1 to"),
    ],
)
def test_what_does_not_fit_is_refused(table, told, complaint):
    table = table()
    before = list(table.referee.events)
    with pytest.raises(InputError, match=complaint):
        table.tell(told)
    assert table.referee.events == before


@pytest.mark.parametrize("quick", [False, True])
def test_finishing_now_settles_the_last_grab_and_the_fewest_cards_win(quick):
    table = Table(quick=quick).turn(*NEAR_MISS).lift(0).tell(Finish())
    assert (table.last(End).winners, table.ledger.phase) == (("Bogdan", "Cristi"), Phase.OVER)
    assert table.ledger.finished_early
    assert table.tell(Amend(1, verdict=Verdict.THEFT)).last(End).winners == ("Ana",)
    assert table.tell(Undo()).tell(Undo()).ledger.winners == ()


def test_finishing_accepts_uncounted_piles_but_answers_no_question():
    table = Table().round(THEFT, grabber=0).skip(20).wait(2).tell(Finish())
    assert (table.ledger.phase, table.last(End).provisional) == (Phase.OVER, True)
    assert not table.tell(Amend(2, player="Ana", verdict=Verdict.THEFT)).last(End).provisional


def test_the_last_games_cards_do_not_spoil_a_rematch():
    table = Table(clear_first=True).turn(*THEFT).wait(5)
    assert table.ledger.notices == ("clear-table",)
    table.lift(0).tell(Press(1)).take(THEFT[0]).put_back().turn(*ARREST).clear().wait(4).round(NEAR_MISS, grabber=1)
    assert ([call.table for call in table.ledger.calls], table.ledger.notices) == ([NEAR_MISS], ())


def test_a_rematch_on_a_clear_table_begins_at_once():
    table = Table(clear_first=True).frame().round(THEFT, grabber=0)
    assert (table.piles, table.events(Notice)) == ([19, 21, 20], [])


def test_people_can_play_on_beside_the_last_games_cards():
    table = Table(clear_first=True).turn(THEFT[2]).turn(*NEAR_MISS).tell(GoOn())
    assert table.ledger.notices == ()
    assert table.frame().lift(0).last(Grab).table == NEAR_MISS


def test_with_no_camera_the_buttons_say_who_and_people_say_what():
    table = Table(source=NO_CAMERA).wait(5).tell(Press(1, "button", 5.01)).tell(Press(2, "button", 5.0)).wait(3)
    assert (table.last(Grab).player, [question.about for question in table.ledger.questions]) == ("Cristi", ["verdict"])
    table.tell(Press(0)).wait(1).tell(Amend(1, verdict=Verdict.THEFT))
    assert table.ledger.call(1).reason() == "Theft! The players say so. How many cards did each player turn?"
    table.tell(Amend(1, turns=3)).frame()
    assert (table.piles, table.ledger.provisional, table.ledger.phase) == ([22, 21, 17], False, Phase.PLAYING)
    assert (len(table.ledger.calls), table.ledger.call(1).corrected) == (1, False)
    assert table.tell(Amend(1, turns=2)).ledger.call(1).corrected


def test_with_no_camera_a_player_turns_no_more_than_they_have_and_can_win():
    table = Table(2, source=NO_CAMERA).tell(SetPile("Ana", 2)).tell(Press(0)).wait(0.3)
    assert table.tell(Amend(1, verdict=Verdict.ARREST, turns=5)).last(End).winners == ("Ana",)
    assert table.piles == [0, 32]
