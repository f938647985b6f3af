"""What a second look makes of a call, given what its replay saw."""

from dataclasses import replace

from redhanded.evidence.revision import Replay, revise
from redhanded.evidence.second_look_result import result_of
from redhanded.referee.events import Grab, Reach, Start
from redhanded.referee.inputs import Amend, GoOn
from redhanded.referee.referee import Referee
from redhanded.referee.table import TableCard
from rules import Verdict
from rules.doubt import UnseenCard
from vision.observations import Arrival, DiamondState, HiddenPlace, Lift, Observation, SeenCard

TOUCH_T = 10.0
ANA_LIFTS = Lift(TOUCH_T, 0, (Arrival(0, TOUCH_T, 0.01),))


def card(place, *plausible, since_t=2.0, hidden=False):
    corners = tuple((100.0 * place + x, y) for x, y in ((0, 0), (60, 0), (60, 90), (0, 90)))
    return SeenCard(place, plausible, place % 2, since_t, corners, hidden)


DIAMOND, THIEF, PRINTS = card(1, "diamond-red-1"), card(2, "thief-red-2"), card(3, "fingerprints-red-3")


def called(*cards, player="Ana", **fields):
    table = tuple(TableCard.seen(each, late=each.since_t > TOUCH_T) for each in cards)
    grab = Grab(number=1, t=TOUCH_T, decided_t=10.3, player=player, verdict=Verdict.UNSURE, table=(), cards=table)
    return Referee([Start(players=("Ana", "Ștefan")), replace(grab, **fields)])


def look(referee, *cards, lift=ANA_LIFTS, named_ids=(), accept=True, missing=(0, 0), hidden=()):
    """The replay numbers its cards afresh, and cannot know that they were there before its first frame."""
    seen = [replace(each, id=each.id + 50, since_t=max(each.since_t, 7.0)) for each in cards]
    replay = Replay(
        [
            Observation(
                t,
                tuple(replace(each, last_seen_t=t) for each in seen if each.since_t <= t),
                DiamondState.AWAY if lift and t >= 10.3 else DiamondState.PRESENT,
                lift if t == 10.3 else None,
                hidden_places=tuple(HiddenPlace(seat, 7.0) for seat in hidden),
            )
            for t in (tenths / 10 for tenths in range(70, 116))
            if not missing[0] < t < missing[1]
        ]
    )
    call = referee.ledger.call(1)
    result = result_of(call, revise(call, replay, replay.lift_of(call.original), named_ids), 46)
    if result.change and accept:
        referee.tell(result.change)
        after = referee.ledger.call(1)
        assert after.void or (after.verdict, after.player) == (result.verdict, result.player)
    return result


def test_a_right_call_is_upheld_and_nothing_is_changed():
    result = look(called(DIAMOND, THIEF, PRINTS), DIAMOND, THIEF, PRINTS)
    assert (result.outcome, result.verdict, result.player, result.change) == ("upheld", "theft", "Ana", None)
    assert result.reasons()[0] == "I went over all 46 frames again, and the call stands."


def test_a_doubtful_card_is_settled():
    referee = called(DIAMOND, card(2, "thief-green-2", "thief-red-2"), PRINTS)
    result = look(referee, DIAMOND, THIEF, PRINTS)
    assert (result.outcome, result.verdict) == ("overturned", "theft")
    assert "The card that I took for two green thieves is two red thieves." in result.reasons("en")
    assert "Cartea pe care am citit-o ca doi hoți verzi arată doi hoți roșii." in result.reasons("ro")
    assert referee.ledger.call(1).original.cards[1].card == "thief-green-2"


def test_two_doubts_that_share_one_reading_make_no_certainty():
    referee = called(DIAMOND, card(2, "thief-green-2", "thief-red-2"), PRINTS)
    assert look(referee, DIAMOND, card(2, "thief-blue-2", "thief-red-2"), PRINTS).outcome == "undecided"


def test_two_sure_readings_that_differ_are_left_to_the_players():
    result = look(called(DIAMOND, THIEF, PRINTS), DIAMOND, card(2, "thief-green-2"), PRINTS)
    assert (result.outcome, result.verdict, result.change) == ("undecided", "unsure", None)
    assert "is it two red thieves or two green thieves?" in result.reasons()[-1]


def test_a_card_that_people_named_stands():
    result = look(called(DIAMOND, THIEF, PRINTS), DIAMOND, card(2, "thief-green-2"), PRINTS, named_ids={2})
    assert (result.outcome, result.verdict) == ("upheld", "theft")


def test_a_missed_card_overturns_a_false_alarm():
    result = look(called(DIAMOND, THIEF), DIAMOND, THIEF, PRINTS)
    assert (result.outcome, result.verdict) == ("overturned", "theft")
    assert "I had missed a card: three red fingerprints." in result.reasons()


def test_a_missed_card_that_decides_nothing_is_still_counted_into_the_piles():
    referee = called(DIAMOND, THIEF, PRINTS)
    assert look(referee, DIAMOND, THIEF, PRINTS, card(4, "diamond-blue-1")).outcome == "upheld"
    assert referee.ledger.call(1).takes == {"Ana": 0, "Ștefan": 4}


def test_a_part_of_a_known_card_is_not_taken_for_a_missed_one():
    part = replace(card(4, "police-red"), corners=((200, 50), (240, 50), (240, 90), (200, 90)))
    assert look(called(DIAMOND, THIEF), DIAMOND, THIEF, part).change is None


def test_a_card_under_a_hand_for_the_whole_clip_still_counts():
    result = look(called(DIAMOND, THIEF, replace(PRINTS, hidden=True)), DIAMOND, THIEF)
    assert (result.outcome, result.verdict) == ("upheld", "theft")


def test_a_card_that_an_arm_uncovers_only_after_the_touch_still_counts():
    result = look(called(DIAMOND, THIEF, PRINTS), DIAMOND, THIEF, replace(PRINTS, since_t=10.8))
    assert (result.outcome, result.verdict) == ("upheld", "theft")


def test_a_card_called_late_that_was_down_in_time():
    result = look(called(DIAMOND, THIEF, replace(PRINTS, since_t=10.1)), DIAMOND, THIEF, replace(PRINTS, since_t=9.9))
    assert (result.outcome, result.verdict) == ("overturned", "theft")
    assert "The card with three red fingerprints was down 0.10 s before the touch, so it counts." in result.reasons()


def test_a_card_that_a_slow_referee_counted_too_soon():
    result = look(called(DIAMOND, THIEF, replace(PRINTS, since_t=9.9)), DIAMOND, THIEF, replace(PRINTS, since_t=10.1))
    assert (result.outcome, result.verdict) == ("overturned", "false-alarm")


def test_that_card_was_not_down_yet():
    late = replace(PRINTS, since_t=10.2)
    result = look(called(DIAMOND, THIEF, late), DIAMOND, THIEF, late)
    assert (result.outcome, result.verdict) == ("upheld", "false-alarm")
    assert "landed 0.20 s after the touch, so it does not count." in result.reasons()[1]


def test_i_was_first():
    race = Lift(TOUCH_T, 1, (Arrival(1, 10.0, 0.01), Arrival(0, 10.08, 0.02)))
    result = look(called(DIAMOND, THIEF, PRINTS), DIAMOND, THIEF, PRINTS, lift=race)
    assert (result.outcome, result.change) == ("overturned", Amend(1, player="Ștefan", by="second-look"))
    assert "Ștefan was 80 ms ahead of Ana, give or take 30 ms." in result.reasons()


def test_a_lift_at_another_time_says_nothing_about_this_grabber():
    result = look(called(DIAMOND, THIEF, PRINTS), DIAMOND, THIEF, PRINTS, lift=Lift(TOUCH_T - 0.7, 1))
    assert (result.outcome, result.player, result.change) == ("upheld", "Ana", None)


def test_a_dead_heat_is_never_guessed():
    race = Lift(TOUCH_T, None, (Arrival(1, 10.0, 0.02), Arrival(0, 10.01, 0.02)))
    result = look(called(DIAMOND, THIEF, PRINTS, player=None), DIAMOND, THIEF, PRINTS, lift=race)
    assert (result.outcome, result.player, result.change) == ("undecided", None, None)


def test_a_button_outranks_the_camera_and_needs_no_lift():
    pressed = {"player": "Ștefan", "via": ("button",), "arrivals": (Reach("Ștefan", TOUCH_T, 0.0002, "button"),)}
    for lift in (ANA_LIFTS, None):
        result = look(called(DIAMOND, THIEF, PRINTS, **pressed), DIAMOND, THIEF, PRINTS, lift=lift)
        assert (result.outcome, result.player) == ("upheld", "Ștefan")
        assert result.reasons()[1] == "Ștefan pressed first. I go by that, not by the picture."


def test_a_touch_without_a_lift_is_struck_out():
    referee = called(DIAMOND, THIEF)
    result = look(referee, DIAMOND, THIEF, lift=None)
    assert (result.outcome, result.verdict, referee.ledger.call(1).void) == ("overturned", None, True)
    assert result.reasons()[1] == "The diamond never left its place, so this was no grab."


def test_a_grab_whose_cards_were_gathered_is_never_struck_out():
    referee = called(DIAMOND, THIEF)
    referee.tell(GoOn())
    assert look(referee, DIAMOND, THIEF, lift=None).change is None


def test_a_verdict_given_on_a_frozen_picture_is_settled_by_a_clear_replay():
    assert look(called(DIAMOND, THIEF, PRINTS, blind=True), DIAMOND, THIEF, PRINTS).verdict == "theft"


def test_a_verdict_that_people_gave_changes_only_if_they_accept_the_finding():
    referee = called(DIAMOND, THIEF, PRINTS)
    referee.tell(Amend(1, verdict=Verdict.FALSE_ALARM))
    assert look(referee, DIAMOND, THIEF, PRINTS, accept=False).outcome == "overturned"
    assert referee.ledger.call(1).verdict == "false-alarm"
    assert look(referee, DIAMOND, THIEF, PRINTS).verdict == "theft"


def test_it_does_not_claim_to_have_seen_a_grab_that_was_only_told():
    result = look(called(DIAMOND, THIEF, PRINTS, via=("told",)), DIAMOND, THIEF, PRINTS, lift=None)
    assert result.reasons()[1] == "I did not see who took the diamond, so the grab stays with Ana."


def test_a_clip_with_the_same_hole_at_the_touch_decides_nothing():
    for blind in (True, False):
        result = look(called(DIAMOND, THIEF, blind=blind), DIAMOND, THIEF, lift=None, missing=(9.0, 10.2))
        assert (result.outcome, result.verdict, result.change) == ("undecided", "unsure", None)


def test_a_theft_on_cards_from_before_a_hole_is_not_upheld():
    result = look(called(DIAMOND, THIEF, replace(PRINTS, hidden=True)), DIAMOND, THIEF, missing=(7.0, 9.5))
    assert (result.outcome, result.change) == ("undecided", None)


def test_a_card_that_may_have_been_gone_is_settled_only_by_seeing_it():
    def referee():
        return called(cards=(*map(TableCard.seen, (DIAMOND, THIEF)), replace(TableCard.seen(PRINTS), doubt="gone")))

    assert look(referee(), DIAMOND, THIEF).outcome == "undecided"
    assert look(referee(), DIAMOND, THIEF, PRINTS).verdict == "theft"


def test_a_place_that_is_hidden_in_the_clip_too_leaves_the_question_open():
    unseen = (UnseenCard(1, expected=True),)
    assert look(called(DIAMOND, THIEF, unseen=unseen), DIAMOND, THIEF, hidden=[1]).outcome == "undecided"
    assert look(called(DIAMOND, THIEF, unseen=unseen), DIAMOND, THIEF).verdict == "false-alarm"
    assert look(called(DIAMOND, THIEF, unseen=unseen), DIAMOND, THIEF, PRINTS, hidden=[1]).verdict == "theft"


def test_a_landing_that_the_clip_cannot_place_either_is_left_to_the_players():
    close = replace(PRINTS, earliest_t=9.8, since_t=10.1)
    result = look(called(DIAMOND, THIEF, close), DIAMOND, THIEF, close)
    assert (result.outcome, result.change) == ("undecided", None)
    assert "cannot tell whether the card with three red fingerprints was down" in result.reasons()[1]


def test_a_finding_knows_whether_it_was_accepted():
    referee = called(DIAMOND, THIEF)
    result = look(referee, DIAMOND, THIEF, PRINTS, accept=False)
    assert not result.agrees_with(referee.ledger.call(1))
    referee.tell(result.change)
    assert result.agrees_with(referee.ledger.call(1))
