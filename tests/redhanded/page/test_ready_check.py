"""The ready check says "ready" only after it has read a card and seen a grab from everyone."""

from dataclasses import replace

from redhanded.page.ready_check import PATIENCE_S, ReadyCheck
from redhanded.referee.events import View
from vision.observations import Advice, Hand, Lift, Observation, SeenCard

BOTTOM, TOP = (0.5, 1.0), (0.5, 0.0)
CARDS = (SeenCard(1, ("thief-red-1",), 0, 0.0), SeenCard(2, ("police-blue",), 1, 0.0))


def seen(t, **details):
    return Observation(t, **{"cards": CARDS, "diamond_at": (50, 50), "size_px": (100, 100)} | details)


def checking(*observations, buttons=False):
    check = ReadyCheck(View((BOTTOM, TOP)), "a table", lambda: buttons)
    for observation in observations:
        check.see(observation)
    return check


def test_cards_then_lifts_then_buttons():
    check = checking(seen(0), seen(1, lift=Lift(1, 0)), buttons=True)
    assert (check.step, check.turn) == ("lifts", 1)
    check.see(seen(2, lift=Lift(2, 1)))
    check.press(1)
    assert (check.step, check.obstacle) == ("buttons", "wrong-button")
    for button in (0, 1):
        check.press(button)
    assert (check.step, check.obstacle) == ("ready", None)


def test_it_names_what_stands_in_the_way():
    late_t, doubtful = PATIENCE_S + 2, (CARDS[0], replace(CARDS[1], plausible=("police-blue", "police-green")))
    assert checking(seen(0, cards=()), seen(late_t, cards=CARDS[:1])).obstacle == "few-cards"
    assert checking(seen(0, cards=()), seen(late_t, cards=doubtful)).obstacle == "unsure-cards"
    assert checking(seen(0), seen(1), seen(late_t)).obstacle == "no-lift"
    assert checking(seen(0), seen(1, lift=Lift(1, None))).obstacle == "no-arm"
    assert checking(seen(0, advice=(Advice.TOO_FLAT,))).step == "cards"


def test_a_seat_moves_to_where_the_arm_came_from_and_must_then_be_proved():
    from_the_top = Hand(1, (50, 48), ((50, 48), (60, 0), (58, 2)))
    check = checking(seen(0), seen(1, hands=(from_the_top,)), seen(1.5, lift=Lift(1, 1)), seen(3))
    assert (check.view.seats, check.turn, check.obstacle) == (((0.6, 0.0), BOTTOM), 0, "seat-moved")
    for t, seat in ((5, 0), (7, 1)):
        check.see(seen(t, lift=Lift(t, seat)))
    assert check.step == "ready"
