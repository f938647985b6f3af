"""The ready check says "ready" only after it has read a card and seen a grab from everyone."""

from dataclasses import replace

from redhanded.decks import open_deck
from redhanded.page.ready_check import PATIENCE_S, ReadyCheck
from redhanded.referee.events import View
from redhanded.watcher_factory import watcher_for
from rules.shapes import Shape
from tablesim.games import Director, Film, Layout, SimulatedCamera
from vision.cards.finder import CardFinder
from vision.cards.reader import DeckReader
from vision.observations import Advice, Hand, Lift, Observation, SeenCard
from vision.sources import Frame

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


def test_through_pixels_it_finds_out_that_two_players_sit_in_each_other_s_seats():
    director = Director(2, 1, layout=Layout(Shape.OCTAGON)).turn("thief-red-1", "police-blue").wait(1)
    for seat in (0, 0, 1):
        director.grab(seat).put_back()
    check, view = ReadyCheck(View((TOP, BOTTOM)), "a table", lambda: False), None
    finder, reader = CardFinder(), DeckReader(open_deck())
    for t, image in Film(director.script(), camera=SimulatedCamera(fps=15)):
        if view != check.view:
            watcher = watcher_for(view := check.view, 2, finder, reader)
        check.see(watcher.see(Frame(t, image)))
    assert (check.step, {card.card for card in check.cards}) == ("ready", {"thief-red-1", "police-blue"})
    assert [round(y) for _, y in check.view.seats] == [1, 0]
