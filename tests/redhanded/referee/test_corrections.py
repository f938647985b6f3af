"""People have the last word."""

import pytest

from redhanded.referee.events import Grab, Recount, Settle, Sweep
from redhanded.referee.inputs import Amend, Claim, InputError, MissedGrab, SetCard, SetPile, Undo
from redhanded.referee.ledger import Phase
from redhanded.referee.table import TableCard
from rules import Verdict
from tests.support.scripted_table import ARREST, NEAR_MISS, THEFT, Table

DOUBTFUL = (*THEFT[:2], ("fingerprints-red-3", "fingerprints-green-3"))


def two_rounds():
    """Ana's false alarm on cards 1 to 3, then Bogdan's arrest."""
    table = Table().round(NEAR_MISS, grabber=0).round(ARREST, grabber=1)
    assert table.piles == [22, 18, 20]
    return table


@pytest.mark.parametrize(
    ("correction", "verdict", "piles"),
    [
        (SetCard(1, 3, "fingerprints-red-3"), "theft", [19, 20, 21]),
        (SetCard(1, 3, None), "false-alarm", [21, 18, 21]),
        (SetCard(1, None, "police-red", player="Bogdan"), "arrest", [19, 19, 22]),
        (SetCard(1, 3, "fingerprints-green-3", player="Bogdan"), "false-alarm", [22, 17, 21]),
        (Amend(1, player="Cristi"), "false-alarm", [19, 18, 23]),
        (Amend(1, verdict=Verdict.ARREST), "arrest", [19, 20, 21]),
        (Amend(1, void=True), "false-alarm", [20, 19, 21]),
        (Amend(1, cards=tuple(TableCard(n, name, n) for n, name in enumerate(THEFT))), "theft", [19, 20, 21]),
    ],
)
def test_later_piles_follow_a_correction_and_its_undo(correction, verdict, piles):
    table = two_rounds().tell(correction)
    assert (table.last(Recount).verdict, list(table.last(Recount).piles.values())) == (verdict, piles)
    assert table.ledger.call(1).original.verdict == "false-alarm"
    assert table.tell(Undo()).ledger.calls == two_rounds().ledger.calls


def test_a_card_that_was_not_down_yet_is_still_collected():
    table = Table().round(THEFT, grabber=0).tell(SetCard(1, 3, THEFT[2], late=True))
    assert (table.ledger.call(1).verdict, table.piles) == ("false-alarm", [22, 19, 19])


def test_doubt_that_cannot_change_the_verdict_is_not_asked_about():
    table = Table().round((*ARREST[:2], ("diamond-red-1", "diamond-blue-1")), grabber=0)
    assert (table.last(Grab).verdict, table.ledger.questions) == ("arrest", ())


def test_an_unsure_call_names_the_card_and_never_blocks_play():
    table = Table().round(DOUBTFUL, grabber=0)
    (question,) = table.last(Grab).questions
    assert (table.last(Grab).verdict, question.id, question.options) == ("unsure", 3, DOUBTFUL[2])
    assert "three red fingerprints or three green fingerprints" in table.last(Grab).reason
    assert "trei amprente roșii sau trei amprente verzi" in table.ledger.call(1).reason("ro")

    table.round(ARREST, grabber=1)
    assert [settle.provisional for settle in table.events(Settle)] == [True, True]
    table.tell(SetCard(1, 3, "fingerprints-green-3"))
    assert (table.piles, table.ledger.provisional, table.ledger.questions) == ([22, 18, 20], False, ())


def test_counting_every_pile_ends_the_doubt_about_them():
    table = Table(2).turn(*THEFT[:2]).lift(None).sweep().tell(SetPile("Ana", 31))
    assert table.ledger.provisional
    assert not table.tell(SetPile("Bogdan", 29)).ledger.provisional


def test_a_pile_counted_in_mid_round_is_without_its_face_up_cards():
    table = Table().turn(*THEFT).tell(SetPile("Ana", 10)).lift(0).sweep()
    assert table.piles == [10, 21, 20]
    assert table.tell(Undo()).piles == [19, 21, 20]


def test_a_counted_pile_stands_when_an_earlier_grab_is_corrected():
    table = two_rounds().tell(SetPile("Ana", 7)).tell(Amend(1, player="Cristi"))
    assert table.piles == [7, 18, 23]


def test_a_card_can_be_corrected_before_the_grab():
    table = Table().turn(*NEAR_MISS).tell(SetCard(None, 3, THEFT[2])).lift(0)
    assert (table.last(Grab).verdict, table.last(Grab).table) == ("theft", THEFT)


def test_a_missed_card_is_put_down_to_whoever_turned_the_fewest():
    table = Table().turn(THEFT[0], None, THEFT[2]).lift(0).tell(SetCard(None, None, THEFT[1])).sweep()
    assert (table.ledger.call(1).verdict, table.piles) == ("theft", [19, 21, 20])


def test_after_a_void_grab_the_round_goes_on():
    table = Table().turn(*NEAR_MISS).lift(0).tell(Amend(1, void=True)).put_back().turn(THEFT[2]).wait(1).lift(1).sweep()
    assert (table.last(Grab).verdict, table.piles) == ("theft", [20, 19, 21])


def test_taking_the_cards_back_after_a_void_grab_is_not_asked_about():
    table = Table().turn(*NEAR_MISS).lift(0).tell(Amend(1, void=True)).sweep().wait(3)
    assert (table.events(Sweep), table.piles) == ([], [20, 20, 20])


@pytest.mark.parametrize("gathered", [0, 1, 3])
def test_a_missed_grab_told_before_or_during_the_sweep(gathered):
    table = Table().turn(*THEFT).take(*THEFT[:gathered]).tell(MissedGrab("Ana")).sweep().wait(3)
    assert (table.last(Grab).verdict, table.last(Grab).via, table.piles) == ("theft", ("told",), [19, 21, 20])
    assert (table.tell(Undo()).piles, table.ledger.questions) == ([20, 20, 20], ())


@pytest.mark.parametrize("answer", [MissedGrab("Ana"), Amend(1, player="Ana")])
def test_a_missed_grab_told_once_the_next_round_has_begun(answer):
    table = Table().turn(*THEFT).clear().wait(2).turn(*NEAR_MISS).tell(answer)
    assert (table.piles, table.ledger.provisional, table.ledger.phase) == ([19, 21, 20], False, Phase.PLAYING)


def test_a_table_cleared_for_no_grab_can_be_dismissed():
    table = Table().turn(*THEFT).clear().wait(2).tell(Amend(1, void=True))
    assert (table.piles, table.ledger.provisional) == ([20, 20, 20], False)


def test_a_second_look_dates_a_missed_grab():
    table = Table().turn(*NEAR_MISS).wait(1).turn(THEFT[2]).tell(MissedGrab("Ana", t=1.0, by="second-look")).sweep()
    assert (table.last(Grab).verdict, table.piles) == ("false-alarm", [22, 19, 19])


@pytest.mark.parametrize(
    ("ids", "verdict", "piles"),
    [((1, 2, 3), "theft", [18, 21, 21]), ((1, 2, 4), "false-alarm", [22, 19, 19]), ((), "false-alarm", [22, 19, 19])],
)
def test_show_me_judges_the_claim(ids, verdict, piles):
    table = Table(show_me=True).turn(*THEFT).turn(NEAR_MISS[2]).lift(0)
    grab = table.last(Grab)
    assert (grab.verdict, grab.thefts, grab.questions[0].about) == ("unsure", (), "claim")
    table.tell(Claim(1, ids)).sweep()
    assert (table.last(Recount).verdict, table.piles, table.ledger.provisional) == (verdict, piles, False)


def test_show_me_asks_for_nothing_where_no_claim_could_succeed():
    assert Table(show_me=True).turn(*NEAR_MISS).lift(0).last(Grab).verdict == "false-alarm"


def test_show_me_asks_only_about_doubtful_cards_that_were_shown():
    table = Table(show_me=True).turn(*DOUBTFUL).turn("police-red").lift(0)
    assert table.tell(Claim(1, (2, 4))).ledger.call(1).verdict == "arrest"
    assert [question.id for question in table.tell(Claim(1, (1, 2, 3))).ledger.questions] == [3]


@pytest.mark.parametrize(
    ("told", "complaint"),
    [
        (Amend(9, void=True), "no grab 9"),
        (Amend(0, void=True), "no grab 0"),
        (Amend(1, player="Nobody"), "Nobody"),
        (Amend(1, verdict=Verdict.UNSURE), "theft, arrest or false-alarm"),
        (Amend(1), "changes nothing"),
        (Amend(1, cards=(TableCard(1, "lights-out", seat=5),)), "seat"),
        (SetCard(1, 99, "lights-out"), "not on this table"),
        (SetCard(1, 1, "banana"), "banana"),
        (SetCard(1, None, None), "which card"),
        (Claim(1, (99,)), "not on this table"),
        (SetPile("Ana", 61), "0 to 60"),
        (SetPile("Ana", 1, heap=True), "quick game"),
        (MissedGrab("Ana"), "no face-up cards"),
        (Undo(), "nothing to undo"),
    ],
)
def test_an_input_that_does_not_fit_changes_nothing(told, complaint):
    table = two_rounds()
    with pytest.raises(InputError, match=complaint):
        table.tell(told)
    assert table.referee.events == two_rounds().referee.events
