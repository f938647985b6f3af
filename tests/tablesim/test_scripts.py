"""A script's truth is a legal game, and agrees with what moves on its table."""

from collections import Counter

import cv2
import pytest

from rules import FACE_NAMED, FULL_DECK, judge
from rules.shapes import Shape
from tablesim.games import Director, arrest_scene, demo_game, endless_game, false_alarm_scene, random_game, theft_scene
from tablesim.games.layout import CENTRE, Layout, distance

GAMES = [(players, quick) for players in range(2, 7) for quick in (False, True)]


@pytest.mark.parametrize(("players", "quick"), GAMES)
def test_a_random_game_is_legal_from_the_deal_to_a_winner(players, quick):
    script = random_game(players, players, quick)
    round_start = 0.0
    for grab in script.grabs:
        landed = [landing for landing in script.landings if round_start < landing.t < grab.cleared_t]
        assert grab.table == tuple(sorted(landing.card for landing in landed if landing.t < grab.t))
        assert (len(landed) > len(grab.table)) == ("late" in grab.case)
        assert Counter(landing.card for landing in landed) <= Counter(card.name for card in FULL_DECK)
        assert grab.verdict == judge(FACE_NAMED[name] for name in grab.table).verdict
        assert sum(grab.piles) + sum(grab.heaps) == 60
        round_start = grab.cleared_t
    last = script.grabs[-1]
    held = last.heaps if quick else last.piles
    assert script.winners == tuple(seat for seat, cards in enumerate(held) if cards == (min(held) if quick else 0))
    assert script.winners


def test_a_seed_always_gives_the_same_game():
    assert random_game(7, max_grabs=3) == random_game(7, max_grabs=3) != random_game(8, max_grabs=3)


def test_random_games_hold_every_kind_of_hard_grab():
    scripts = [random_game(seed, 4, max_grabs=6) for seed in range(5)]
    grabs = [grab for script in scripts for grab in script.grabs]
    assert {case for grab in grabs for case in grab.case.split("+")} == {"plain", "race", "late", "hidden"}
    assert {grab.verdict for grab in grabs} == {"theft", "arrest", "false-alarm"}
    assert any(script.feints for script in scripts)


@pytest.mark.parametrize("players", range(2, 7))
def test_thirty_cards_find_room_without_covering_each_other(players):
    director = Director(players, clutter=2)
    for _ in range(30 // players):
        director.turn(*["thief-red-1"] * players)
    outlines = [Layout().corners(path.track.last) for path in director.script().card_paths]
    assert len(outlines) >= 28
    assert not any(cv2.intersectConvexConvex(a, b)[0] > 0 for i, a in enumerate(outlines) for b in outlines[:i])


def test_in_a_race_the_rival_arrives_by_the_gap_later():
    script = Director(3).turn("police-red", "thief-red-1").grab(2, rival=0, gap_s=0.12).script()
    (grab,) = script.grabs
    hands = {gesture.seat: gesture.track for gesture in script.gestures[-2:]}
    assert distance(hands[2].at(grab.t), CENTRE) < 1
    assert distance(hands[0].at(grab.t), CENTRE) > 50
    assert distance(hands[0].at(grab.t + 0.12), CENTRE) < 1


@pytest.mark.parametrize(
    ("scene", "seat", "verdict", "piles"),
    [
        (theft_scene, 0, "theft", (28, 32)),
        (false_alarm_scene, 1, "false-alarm", (28, 32)),
        (arrest_scene, 0, "arrest", (29, 31)),
    ],
)
def test_the_ready_scenes_are_what_they_are_called(scene, seat, verdict, piles):
    (grab,) = scene().grabs
    assert (grab.seat, grab.verdict, grab.piles) == (seat, verdict, piles)


def test_the_demo_is_a_short_whole_game_with_every_verdict():
    script = demo_game().script
    assert {grab.verdict for grab in script.grabs} == {"theft", "arrest", "false-alarm"}
    assert script.winners == (0,)
    assert script.layout.shape is Shape.OCTAGON
    assert script.layout.diamond_cards > 1
    assert script.seconds < 45


def test_nobody_wins_an_endless_game():
    script = endless_game(300)
    assert script.seconds >= 300
    assert min(min(grab.piles) for grab in script.grabs) > 0
