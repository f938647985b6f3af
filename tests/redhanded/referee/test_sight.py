"""Nothing is sure that was not seen, and what was seen is not doubted."""

from dataclasses import replace

import pytest

from redhanded.referee.events import Correction, Grab, Notice, Recount, Settle, Sweep
from redhanded.referee.inputs import Amend, Claim, GoOn, MissedGrab, Pause, Press, SetCard, SetPile
from redhanded.referee.notices import NOTICE_TEXT
from redhanded.referee.table import TableCard
from rules import Verdict
from tests.support.scripted_table import ARREST, NAMES, NEAR_MISS, THEFT, Table
from vision.observations import Advice, Arrival, DiamondState, Lift, Picture, Span

OTHERS = ("diamond-blue-2", "diamond-green-2", "thief-green-3")


def asked(table):
    return [question.about for question in table.ledger.questions]


def notices(table):
    return [(notice.code, notice.active) for notice in table.events(Notice)]


def lift_within(table, start_t, seat=0):
    table.diamond = DiamondState.AWAY
    return table.frame(Lift(table.t, seat, touch=Span(start_t, table.t)))


def test_cards_not_seen_since_a_gap_may_be_gone():
    table = Table().turn("fingerprints-red-3", *OTHERS[:2]).skip(9).hide("fingerprints-red-3", *OTHERS[:2])
    table.turn(*NEAR_MISS).wait(0.2).lift(0)
    assert (table.last(Grab).verdict, asked(table)) == ("unsure", ["verdict"])
    assert table.tell(Amend(1, verdict=Verdict.FALSE_ALARM)).sweep().last(Settle).provisional


def test_cards_seen_to_be_gone_after_a_gap_belong_to_a_round_that_was_missed():
    table = Table().turn("fingerprints-red-3", *OTHERS[:2]).skip(9).clear().turn(*NEAR_MISS).wait(0.2).lift(0)
    assert (table.last(Grab).verdict, table.last(Grab).table) == ("false-alarm", NEAR_MISS)
    assert (len(table.last(Sweep).cards), asked(table)) == (3, ["missed"])
    assert table.ledger.call(1).reason() == "I could not see the table for 9 s. Did someone grab?"


def test_a_table_that_lies_as_before_the_gap_is_not_doubted_even_where_it_is_hidden():
    table = Table().turn(*THEFT).skip(20).hide(THEFT[0]).wait(1).lift(0).sweep()
    assert (table.last(Grab).verdict, table.ledger.provisional) == ("theft", False)
    assert notices(table) == [("no-picture", True), ("no-picture", False)]


def test_one_card_that_lies_as_before_may_be_its_twin():
    table = Table().turn(*THEFT).skip(20).hide(*THEFT[:2]).wait(1).lift(0)
    assert table.last(Grab).verdict == "unsure"


def test_two_cards_that_lie_as_before_are_twins_if_a_third_has_gone_in_a_gap_as_long_as_a_round():
    table = Table().turn(*NEAR_MISS).skip(20).take(NEAR_MISS[2]).wait(2).finish()
    assert asked(table) == ["missed"]


def test_whole_rounds_may_pass_in_a_gap_so_the_piles_must_be_counted():
    table = Table().round(THEFT, grabber=0).skip(20).wait(2).round(ARREST, grabber=1)
    assert (table.last(Grab).verdict, table.last(Settle).provisional) == ("arrest", True)
    table.tell(Amend(2, player="Ana", verdict=Verdict.THEFT))
    assert (asked(table), table.ledger.notices, table.ledger.provisional) == ([], ("count-piles",), True)
    for name, count in zip(NAMES, (12, 22, 26), strict=False):
        table.tell(SetPile(name, count))
    assert (table.piles, table.ledger.notices, table.ledger.provisional) == ([12, 22, 26], (), False)


def test_one_tap_says_that_nothing_happened_in_the_gap():
    table = Table().wait(1).skip(20).wait(2).tell(Amend(1, void=True))
    assert (table.ledger.notices, table.ledger.provisional) == ((), False)


def test_a_grab_in_a_gap_is_not_judged_on_the_cards_seen_before_it():
    table = Table().turn(*NEAR_MISS).skip(2).clear().wait(2).tell(MissedGrab("Ana"))
    assert asked(table) == ["verdict"]


def test_a_video_that_ends_just_after_a_gap_still_asks():
    assert asked(Table().wait(1).skip(20).frame().finish()) == ["missed"]


def test_no_round_fits_in_a_short_gap_nor_in_a_pause_nor_before_the_first_picture():
    assert Table().wait(1).skip(2).wait(3).heard == []
    assert not Table().wait(1).tell(Pause()).skip(20).wait(1).tell(Pause(False)).wait(3).ledger.calls
    assert not Table().skip(20).wait(3).ledger.calls


def test_a_late_card_may_come_and_go_in_a_gap_after_the_touch():
    table = Table().turn(*THEFT).lift(0).skip(2).clear().put_back()
    assert (table.last(Grab).verdict, table.last(Settle).provisional) == ("theft", True)
    assert not Table().turn(*THEFT).lift(0).wait(2).skip(2).clear().last(Settle).provisional
    assert not Table().turn(*THEFT).lift(0).skip(2).wait(2).clear().last(Settle).provisional


def test_a_card_that_seems_left_behind_after_a_gap_may_be_its_twin_of_the_next_round():
    table = Table().turn(*THEFT).lift(0).wait(2).skip(3).take(*THEFT[:2]).put_back().turn(*OTHERS).wait(1)
    assert table.last(Settle).provisional


def test_cards_that_lie_there_after_a_long_gap_are_not_late_cards_of_the_grab_before_it():
    table = Table().turn(*THEFT).lift(0).skip(9).hide(*THEFT)
    table.lay(0, "lights-out", earliest_t=0.6)
    assert not table.frame().ledger.call(1).late


def short_of_a_card(*, hidden):
    table = Table().turn(*NEAR_MISS)
    return (table.cover(0) if hidden else table).turn(None, *OTHERS[:2]).lift(1)


def test_a_card_that_must_be_there_makes_a_false_alarm_unsure():
    table = short_of_a_card(hidden=True)
    assert (table.last(Grab).verdict, asked(table)) == ("unsure", ["verdict"])
    assert table.last(Grab).reason == "Unsure! I could not see every card. What was it?"


def test_cards_that_first_show_at_the_touch_tell_that_a_hidden_seat_has_turned_one_too():
    table = Table().cover(0, 1, 2).wait(2).cover(0)
    for seat in (1, 2):
        table.lay(seat, THEFT[seat], since_t=table.t, earliest_t=0.1)
    assert lift_within(table.frame(), start_t=table.t - 0.1).last(Grab).verdict == "unsure"


@pytest.mark.parametrize(("slow_s", "verdict"), [(0.1, "false-alarm"), (2, "unsure")])
@pytest.mark.parametrize("reported_late", [False, True])
def test_a_card_that_lands_with_the_touch_a_turn_after_the_others_is_not_the_one_that_was_hidden(
    slow_s, verdict, reported_late
):
    table = Table().turn(*NEAR_MISS).cover(0).turn(None, *OTHERS[:2]).wait(slow_s)
    touched_t = table.t
    table = lift_within(table, start_t=touched_t - 0.1) if reported_late else table
    table.lay(0, "diamond-blue-3", since_t=touched_t, earliest_t=touched_t - 0.1)
    table = table.frame() if reported_late else lift_within(table.frame(), start_t=touched_t - 0.1)
    assert table.frame().ledger.call(1).verdict == verdict


def test_a_child_who_is_plainly_a_card_behind_is_believed():
    table = short_of_a_card(hidden=False).sweep()
    assert (table.last(Grab).verdict, table.piles, table.ledger.provisional) == ("false-alarm", [19, 23, 18], False)


def test_an_unseen_card_never_spoils_a_theft_and_is_counted_into_the_piles():
    table = Table().turn(*THEFT).cover(0).turn(None, *OTHERS[:2]).lift(1).sweep()
    assert (table.last(Grab).verdict, table.piles, table.ledger.provisional) == ("theft", [21, 18, 21], True)
    assert not table.tell(SetCard(1, None, "police-blue")).ledger.provisional
    assert table.piles == [21, 18, 21]


def test_a_hidden_place_means_nothing_where_everyone_has_turned_as_many():
    assert Table().cover(0, 1).turn(*NEAR_MISS).wait(3).lift(0).last(Grab).verdict == "false-alarm"


def test_a_whole_turn_may_hide_when_every_seat_does():
    assert Table().turn(*NEAR_MISS).cover(0, 1, 2).wait(1.5).lift(0).last(Grab).verdict == "unsure"


def test_a_player_with_no_cards_left_is_owed_none():
    table = Table().tell(SetPile("Ana", 1)).turn(*NEAR_MISS).cover(0).turn(None, *OTHERS[:2]).lift(1)
    assert table.last(Grab).verdict == "false-alarm"


def test_the_question_answers_itself_when_the_place_proves_empty():
    table = short_of_a_card(hidden=True).cover().wait(0.4)
    assert asked(table) == ["verdict"]
    assert table.wait(0.3).last(Recount).verdict == "false-alarm"
    assert (table.sweep().piles, table.ledger.provisional) == ([19, 23, 18], False)


def test_a_place_that_is_empty_once_the_gathering_has_begun_proves_nothing():
    assert asked(short_of_a_card(hidden=True).take(NEAR_MISS[1]).cover().wait(2)) == ["verdict"]


def test_a_place_that_is_empty_while_no_card_shows_proves_nothing():
    table = short_of_a_card(hidden=True).hide(*NEAR_MISS, *OTHERS[:2])
    assert asked(table.cover().wait(2).clear().put_back()) == ["verdict"]


def test_what_may_be_a_card_is_counted_into_the_piles_of_a_player_who_is_one_short():
    table = Table().turn(*THEFT).turn(*OTHERS[:2], (None, "thief-red-1")).lift(1).sweep()
    assert (table.last(Grab).verdict, table.piles) == ("theft", [21, 18, 21])


def test_what_may_be_a_card_is_not_counted_for_a_player_who_had_none_left_to_turn():
    table = Table().tell(SetPile("Cristi", 1)).turn(*THEFT).turn(*OTHERS[:2], (None, "thief-red-1")).lift(1)
    assert [card.card for card in table.last(Grab).cards if card.seat == 2] == [THEFT[2], None]


@pytest.mark.parametrize("gathered", [(), NEAR_MISS[1:2]])
@pytest.mark.parametrize(("card", "questions"), [("fingerprints-red-3", ["late"]), ("diamond-blue-3", [])])
def test_a_card_first_uncovered_after_the_touch_is_asked_about_if_it_decides(card, questions, gathered):
    table = short_of_a_card(hidden=True).wait(3.2).take(*gathered).cover()
    table.lay(0, card, earliest_t=0.5)
    assert asked(table.frame()) == questions
    assert sum(table.sweep().last(Settle).takes.values()) == 6


@pytest.mark.parametrize(("late", "verdict"), [(False, "theft"), (True, "false-alarm")])
@pytest.mark.parametrize("landed", [(0.501, 0.501), (0.499, 0.499), (0.3, 0.6)])
def test_a_deciding_card_that_lands_with_the_touch_is_asked_about(landed, late, verdict):
    table = Table().turn(*NEAR_MISS)
    card_id = table.lay(0, THEFT[2], since_t=landed[1], earliest_t=landed[0])
    (question,) = table.lift(1).last(Grab).questions
    assert (question.about, question.id) == ("late", card_id)
    assert "three red fingerprints down before" in table.last(Grab).reason
    assert table.tell(SetCard(1, card_id, THEFT[2], late=late)).last(Recount).verdict == verdict


def test_a_card_that_lands_with_the_touch_and_decides_nothing_is_not_asked_about():
    table = Table().turn(*NEAR_MISS)
    table.lay(0, "diamond-blue-3", since_t=0.6, earliest_t=0.3)
    assert (table.lift(1).last(Grab).verdict, table.last(Grab).table) == ("false-alarm", NEAR_MISS)


def test_a_card_that_lands_while_the_diamond_is_hidden_is_asked_about():
    assert asked(lift_within(Table().turn(*NEAR_MISS).turn(THEFT[2]), start_t=0.5)) == ["late"]


def test_a_press_in_a_frozen_picture_is_unsure_though_the_picture_returns():
    table = Table().turn(*NEAR_MISS)
    table.picture = Picture.FROZEN
    table.wait(2).tell(Press(0)).wait(0.5)
    table.picture = Picture.GOOD
    assert table.hide(*NEAR_MISS).wait(0.7).last(Grab).verdict == "unsure"


def test_after_a_short_freeze_the_verdict_waits_for_a_card_that_landed_in_it():
    table = Table().turn(*NEAR_MISS)
    table.picture = Picture.FROZEN
    table.wait(0.4).tell(Press(0)).wait(0.2)
    table.picture = Picture.GOOD
    table.wait(0.3).lay(1, THEFT[2], since_t=1.2, earliest_t=0.5)
    assert asked(table.wait(0.4)) == ["late"]


def test_a_press_is_heard_even_if_no_card_could_be_seen():
    table = Table().wait(1)
    table.picture = Picture.FROZEN
    assert asked(table.wait(4).tell(Press(0)).wait(1.5)) == ["verdict"]


def test_nobody_is_named_for_a_touch_that_fell_in_a_gap():
    table = lift_within(Table().turn(*THEFT).skip(0.6), start_t=0.5, seat=2).wait(0.6)
    assert (table.last(Grab).verdict, table.last(Grab).player, table.ledger.call(1).candidates) == (
        "theft",
        None,
        ("Cristi",),
    )


@pytest.mark.parametrize(("frame_s", "player"), [(1 / 30, "Ana"), (0.4, None)])
def test_who_was_first_is_as_sure_as_the_frames_are_close(frame_s, player):
    table = Table().turn(*THEFT)
    lift = Lift(0.5, 0, (Arrival(0, 0.5, 0.01), Arrival(1, 0.65, 0.01)))
    (grab,) = table.referee.observe(replace(table.observations[-1], t=0.9, lift=lift, frame_s=frame_s))
    assert grab.player == player


def test_cards_that_lie_there_from_the_first_frame_are_in_play():
    assert Table().turn(THEFT[0]).wait(5).turn(None, *THEFT[1:]).lift(0).last(Grab).verdict == "theft"


def test_show_me_weighs_the_doubt_about_the_cards_shown():
    table = Table(show_me=True).turn(*THEFT).turn(("diamond-red-1", "diamond-blue-2")).lift(0)
    assert table.tell(Claim(1, (1, 2, 3))).ledger.call(1).verdict == "theft"
    assert [question.id for question in table.tell(Claim(1, (1, 2, 3, 4))).ledger.questions] == [4]


def test_show_me_cannot_ask_for_a_card_that_it_did_not_see():
    table = Table(show_me=True).turn(*NEAR_MISS).cover(0).turn(None, *OTHERS[:2]).lift(1)
    assert asked(table) == ["verdict"]
    assert table.tell(Claim(1, ())).ledger.call(1).verdict == "false-alarm"


def test_doubtful_cards_do_not_void_a_call():
    table = Table().turn(*THEFT).tell(Press(0, "button")).wait(2)
    table.turn(("thief-blue-1", None), ("police-green", None)).wait(3)
    assert not table.events(Correction)
    assert table.clear().piles == [19, 21, 20]


def test_a_true_theft_soon_after_an_ignored_call_is_heard():
    table = Table().turn(*NEAR_MISS).lift(0).put_back().wait(0.5).turn(THEFT[2], *OTHERS[:2]).lift(1).sweep()
    assert [(call.void, call.verdict) for call in table.ledger.calls] == [(True, "false-alarm"), (False, "theft")]
    assert table.piles == [21, 18, 21]


def test_lifting_the_diamond_again_to_gather_late_cards_is_no_new_grab():
    table = Table().turn(*NEAR_MISS).lift(0).turn(THEFT[2], *OTHERS[:2]).put_back().wait(0.5).lift(1).sweep()
    assert (len(table.ledger.calls), table.piles) == (1, [24, 18, 18])


def test_clutter_stays_out_of_play_once_people_have_said_that_the_cards_are_collected():
    table = Table().turn(*THEFT).lift(0).take(*THEFT[:2]).tell(GoOn()).put_back().wait(2)
    assert table.turn(*NEAR_MISS).lift(1).last(Grab).table == NEAR_MISS


@pytest.mark.parametrize("advice", Advice)
def test_each_piece_of_advice_is_a_notice_that_comes_and_goes(advice):
    table = Table().wait(1)
    table.advice = (advice,)
    assert table.wait(3).ledger.notices == (advice,)
    table.advice = ()
    assert notices(table.wait(3)) == [(advice, True), (advice, False)]
    assert NOTICE_TEXT[advice].count(".") >= 2, "it says what is wrong, and what to change"


@pytest.mark.parametrize(
    ("advice", "call"),
    [(Advice.TOO_FLAT, ("unsure", None)), (Advice.FEW_FRAMES, ("theft", "Ana")), (Advice.GLARE, ("theft", "Ana"))],
)
def test_nothing_is_sure_in_a_picture_too_poor_to_read(advice, call):
    table = Table()
    table.advice = (advice,)
    grab = table.turn(*THEFT).lift(0).last(Grab)
    assert (grab.verdict, grab.player) == call


def test_a_lost_picture_is_said_within_five_seconds_and_a_hiccup_is_not():
    table = Table().wait(1)
    table.picture = Picture.UNSETTLED
    assert table.wait(2).heard == []
    assert notices(table.wait(2)) == [("no-picture", True)]


def test_the_coach_keeps_quiet_in_a_poor_picture():
    table = Table(coach_s=0.0)
    table.advice = (Advice.TOO_DARK,)
    assert table.turn(*THEFT).ledger.hint is None


def test_a_gap_that_begins_in_the_gathering_may_hide_the_whole_next_round():
    table = Table().turn(*THEFT).lift(0).wait(2).take(THEFT[0]).skip(8).clear().put_back().wait(2)
    assert (asked(table), table.round(ARREST, grabber=1).last(Settle).provisional) == (["missed"], True)


def test_a_card_beside_those_of_the_grab_is_late_however_long_the_gap():
    table = Table().turn(*THEFT).lift(0).skip(9)
    table.lay(0, "lights-out", earliest_t=0.6)
    assert [card.card for card in table.frame().ledger.call(1).late] == ["lights-out"]


def test_a_card_that_is_seen_after_the_gap_was_not_swept_in_it():
    table = Table().turn(*NEAR_MISS).skip(9).take(*NEAR_MISS[1:]).wait(2)
    assert [card.card for card in table.last(Sweep).cards] == list(NEAR_MISS[1:])


def test_a_press_times_a_touch_that_the_camera_could_only_guess_at():
    table = Table().turn(*NEAR_MISS).turn(THEFT[2]).tell(Press(1, "button"))
    table.diamond = DiamondState.AWAY
    grab = table.frame(Lift(0.55, None, touch=Span(0.5, 1.05))).last(Grab)
    assert (grab.t, grab.touch, grab.verdict) == (1.0, None, "theft")


def test_saying_what_a_card_is_does_not_say_when_it_landed():
    table = Table().turn(*NEAR_MISS)
    card_id = table.lay(0, (THEFT[2], "fingerprints-blue-1"), since_t=0.6, earliest_t=0.3)
    assert asked(table.lift(1)) == ["card"]
    assert asked(table.tell(SetCard(1, card_id, THEFT[2]))) == ["late"]


@pytest.mark.parametrize(("landed", "late"), [((9.6, 10.2), True), ((6.0, 10.2), False), ((9.5, 14.0), True)])
def test_the_best_guess_at_a_landing_that_overlaps_the_touch(landed, late):
    card = TableCard(1, THEFT[0], 0, since_t=landed[1], earliest_t=landed[0]).timed(Span(10.0, 10.0))
    assert (card.late, card.doubt) == (late, "timing")


@pytest.mark.parametrize(("doubt", "left"), [("timing", None), ("gone", "gone")])
def test_a_better_time_for_the_touch_ends_only_the_doubt_about_time(doubt, left):
    assert TableCard(1, THEFT[0], 0, since_t=5.0, doubt=doubt).timed(Span(10.0, 10.0)).doubt == left
