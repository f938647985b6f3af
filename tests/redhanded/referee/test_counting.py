"""Every card is counted once, and whatever is said can be taken back."""

import pytest

from redhanded.referee.events import Grab, Recount, Sweep, View
from redhanded.referee.inputs import Amend, GoOn, InputError, MissedGrab, Redo, SetCard, SetPile, Undo
from redhanded.referee.ledger import Phase
from redhanded.referee.step_words import describe_step
from redhanded.referee.table import TableCard
from rules import Verdict
from tests.support.scripted_table import ARREST, NEAR_MISS, THEFT, Table

OTHERS = ("diamond-blue-2", "diamond-green-2", "thief-green-3")


def ignored_call():
    return Table().turn(*NEAR_MISS).lift(0).put_back().wait(4).turn(THEFT[2], *OTHERS[:2])


def test_undoing_the_referees_own_void_shares_no_card_twice():
    table = ignored_call().lift(1).sweep().tell(Undo())
    assert [sum(call.takes.values()) for call in table.ledger.calls] == [3, 3]


def test_when_people_insist_on_an_ignored_call_all_the_cards_go_with_it():
    assert ignored_call().tell(Undo()).sweep().piles == [24, 18, 18]


def test_saying_too_early_that_the_cards_are_collected_counts_them_once():
    table = Table().turn(*THEFT).lift(0).tell(GoOn()).put_back().wait(2).lift(1).take(THEFT[0])
    table.turn(None, *THEFT[:2]).clear().put_back().wait(3)
    assert (len(table.ledger.calls), table.piles) == (1, [19, 21, 20])


def test_and_it_can_be_undone():
    table = Table().turn(*THEFT).lift(0).tell(GoOn()).frame()
    assert describe_step(table.ledger.undoable, table.ledger) == "Grab 1: The cards were collected."
    assert (table.tell(Undo()).wait(2).ledger.phase, table.piles) == (Phase.COLLECTING, [20, 20, 20])
    assert (table.sweep().piles, table.ledger.redoable_in(None)) == ([19, 21, 20], None)


def test_but_not_once_the_next_grab_is_called():
    table = Table().turn(*THEFT).lift(0).tell(GoOn()).sweep().wait(2).turn(*ARREST).lift(1)
    assert table.ledger.undoable is None


def test_going_on_in_mid_round_forgets_only_what_cannot_be_seen():
    table = Table().turn(*THEFT).hide(THEFT[2]).frame().tell(GoOn()).wait(2)
    assert table.lift(0).last(Grab).table == THEFT[:2]


def with_a_late_card():
    return Table().turn(*NEAR_MISS).lift(0).turn(None, THEFT[2])


def test_a_late_card_is_in_the_call_as_soon_as_it_is_seen():
    call = with_a_late_card().ledger.call(1)
    assert ([card.card for card in call.cards if card.late], call.takes["Ana"]) == ([THEFT[2]], 4)


def test_a_late_card_that_is_gathered_with_the_others_in_a_gap_was_not_taken_back():
    assert with_a_late_card().wait(1.5).skip(1.8).clear().put_back().piles == with_a_late_card().sweep().piles


def test_a_late_card_that_leaves_long_before_the_others_was_taken_back():
    assert with_a_late_card().take(THEFT[2]).wait(2).sweep().piles == Table().round(NEAR_MISS, 0).piles


@pytest.mark.parametrize("back_after_s", [0, 0.2])
def test_a_card_that_seems_gone_for_a_moment_does_not_begin_the_gathering(back_after_s):
    table = Table().turn(*NEAR_MISS).lift(0)
    under_a_sleeve = table.cards.pop(table.id_of(NEAR_MISS[0]))
    table.frame().lay(1, THEFT[2])
    table.wait(back_after_s).cards[under_a_sleeve.id] = under_a_sleeve
    assert table.sweep().piles == with_a_late_card().sweep().piles


@pytest.mark.parametrize("when", ["before it is seen", "in the sweep", "afterwards"])
def test_a_late_card_that_someone_adds_is_that_same_card(when):
    table, added = Table().turn(*NEAR_MISS).lift(0), SetCard(1, None, THEFT[2], player="Bogdan")
    steps = [lambda: table.turn(None, THEFT[2]), table.sweep]
    steps.insert(["before it is seen", "in the sweep", "afterwards"].index(when), lambda: table.tell(added))
    for step in steps:
        step()
    assert (table.ledger.call(1).verdict, table.piles) == ("theft", [19, 20, 21])


def test_so_is_one_that_a_second_look_adds():
    table = with_a_late_card().sweep()
    table.tell(Amend(1, cards=(*table.last(Grab).cards, TableCard(-1, THEFT[2], 1)), by="second-look"))
    assert table.piles == [19, 20, 21]


def test_a_missed_grab_after_a_resume_is_not_the_answer_about_an_old_sweep():
    table = Table().wait(20).turn(*THEFT).clear().wait(2).resume("2026-03-01T19:00:00+02:00")
    table.turn(*NEAR_MISS).tell(MissedGrab("Ana"))
    old, new = table.ledger.calls
    assert (type(old.original), old.player, old.run) == (Sweep, None, 1)
    assert (new.player, new.table, new.run, new.run_started) == ("Ana", NEAR_MISS, 2, "2026-03-01T19:00:00+02:00")


def two_corrected_rounds():
    table = Table().round(NEAR_MISS, grabber=0).round(ARREST, grabber=1)
    return table.tell(Amend(1, player="Cristi")).tell(Amend(2, void=True))


def test_undo_for_one_grab_leaves_the_others_alone():
    table = two_corrected_rounds().tell(Undo(1))
    assert [(call.player, call.void) for call in table.ledger.calls] == [("Ana", False), ("Bogdan", True)]
    assert table.last(Recount).grab == 1
    with pytest.raises(InputError, match="nothing to undo"):
        table.tell(Undo(1))


def test_redo_puts_back_what_was_undone_until_something_new_is_said():
    table = two_corrected_rounds().tell(SetPile("Ana", 5)).tell(Undo()).tell(Undo()).tell(Undo())
    assert table.tell(Redo(2)).ledger.call(2).void
    assert table.tell(Redo()).tell(Redo()).piles == two_corrected_rounds().tell(SetPile("Ana", 5)).piles
    with pytest.raises(InputError, match="nothing to redo"):
        table.tell(Undo()).tell(SetPile("Ana", 6)).tell(Redo())


def test_a_told_grab_can_be_redone_until_the_next_one():
    table = Table().turn(*THEFT).tell(MissedGrab("Ana")).sweep().tell(Undo())
    assert table.tell(Redo()).piles == [19, 21, 20]
    assert table.tell(Undo()).round(ARREST, grabber=1).ledger.redoable_in(None) is None


@pytest.mark.parametrize(
    ("told", "words"),
    [
        (Amend(1, player="Cristi", verdict=Verdict.ARREST), "Grab 1: Cristi grabbed. It was an arrest."),
        (Amend(1, void=True), "Grab 1: This grab does not count."),
        (SetCard(1, 1, "police-red"), "Grab 1: One card shows the red police."),
        (SetCard(1, 2, THEFT[1], late=True), "Grab 1: The card with two red thieves landed too late."),
        (SetCard(1, 1, None), "Grab 1: One card is not a game card."),
        (SetPile("Ana", 7), "The pile of Ana was counted: 7."),
    ],
)
def test_people_are_told_what_undo_and_redo_will_do(told, words):
    table = Table().round(THEFT, grabber=0).tell(told)
    assert describe_step(table.ledger.undoable, table.ledger) == words
    assert describe_step(table.tell(Undo()).ledger.redoable_in(None), table.ledger) == words


def test_tapping_the_verdict_that_stands_locks_nothing():
    table = Table().round(NEAR_MISS, grabber=0).tell(Amend(1, verdict=Verdict.FALSE_ALARM))
    assert table.ledger.undoable is None
    assert table.tell(SetCard(1, 3, THEFT[2])).ledger.call(1).verdict == "theft"


def test_a_ruling_stands_against_the_cards_until_their_own_verdict_is_tapped():
    table = Table().round(NEAR_MISS, grabber=0).tell(Amend(1, verdict=Verdict.ARREST))
    assert table.tell(SetCard(1, 3, THEFT[2])).ledger.call(1).verdict == "arrest"
    table.tell(Amend(1, verdict=Verdict.THEFT))
    assert table.tell(SetCard(1, 3, NEAR_MISS[2])).ledger.call(1).verdict == "false-alarm"


def test_after_a_resume_a_new_card_may_have_the_id_of_a_collected_one():
    before, table = Table().turn(*THEFT).lift(0), Table()
    table.referee = before.resume().referee
    assert table.turn(*ARREST).lift(1).last(Grab).table == ARREST


def test_a_resume_may_move_the_seats_but_not_change_their_number():
    table, seats = Table(2), ((0.0, 0.5), (1.0, 0.5))
    table.referee.resume(view=View(seats))
    assert table.ledger.start.seats == seats
    with pytest.raises(InputError, match="seat"):
        table.referee.resume(view=View((*seats, (0.5, 0.0))))
