"""The benchmark of games, and that its marking cannot be fooled."""

import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from redhanded.bench.errors import BenchError
from redhanded.bench.game_plan import ROWS, GamePlan, conditions_of
from redhanded.bench.games import seeded_game, targets
from redhanded.bench.marking import Marks, mark
from redhanded.cli import app
from redhanded.referee.events import Grab, Settle, Start
from rules import Verdict
from tablesim.games import Condition, Director, Outage, theft_scene
from tablesim.games.conditions import HELD_OUT_MIX

SCRIPT = theft_scene()
(TRUTH,) = SCRIPT.grabs
START = Start(players=("Player 1", "Player 2"))
CALL = Grab(number=1, t=TRUTH.t, decided_t=TRUTH.t + 0.3, player="Player 1", verdict=Verdict.THEFT, table=TRUTH.table)
OUTCOMES = ("right", "asked", "sure_and_wrong", "unnoticed", "lost_in_gaps", "invented", "piles_wrong")
OVER_THE_GRAB = [Outage(TRUTH.t - 1, TRUTH.t + 1)]


def outcomes(*events, outages=(), script=SCRIPT):
    marks = mark(script, [START, *events], outages=outages)
    return {name for name in OUTCOMES if getattr(marks, name)}


def bench_games(*flags):
    return CliRunner().invoke(app, ["bench", "--games", *flags], catch_exceptions=False)


@pytest.mark.parametrize(
    ("changes", "seen_whole", "in_a_gap"),
    [
        ({}, {"right"}, {"right"}),
        ({"verdict": Verdict.UNSURE}, {"asked"}, {"lost_in_gaps"}),
        ({"player": None}, {"asked"}, {"lost_in_gaps"}),
        ({"verdict": Verdict.ARREST}, {"sure_and_wrong"}, {"sure_and_wrong"}),
        ({"verdict": Verdict.UNSURE, "player": "Player 2"}, {"sure_and_wrong"}, {"sure_and_wrong"}),
        ({"t": TRUTH.t + 1}, {"unnoticed", "invented"}, {"right"}),
        ({"t": TRUTH.t - 2}, {"unnoticed", "invented"}, {"lost_in_gaps", "invented"}),
    ],
)
def test_each_kind_of_call_is_counted_apart_and_a_gap_excuses_no_wrong_one(changes, seen_whole, in_a_gap):
    assert outcomes(replace(CALL, **changes)) == seen_whole
    assert outcomes(replace(CALL, **changes), outages=OVER_THE_GRAB) == in_a_gap


def test_a_call_just_after_a_gap_is_about_the_grab_at_its_own_time_and_not_one_in_the_gap():
    later = replace(TRUTH, t=TRUTH.t + 9, lifted_t=TRUTH.lifted_t + 9, seat=1)
    call = replace(CALL, t=later.t, decided_t=later.t + 0.3, player="Player 2")
    script, gap = replace(SCRIPT, grabs=(TRUTH, later)), Outage(TRUTH.t - 1, later.t - 0.2)
    assert outcomes(call, outages=[gap], script=script) == {"lost_in_gaps", "right"}


def test_a_gap_in_another_round_excuses_nothing():
    assert outcomes(outages=[Outage(TRUTH.cleared_t, SCRIPT.seconds)]) == {"unnoticed"}


@pytest.mark.parametrize(("gap_s", "outcome"), [(0.04, "right"), (0.1, "asked")])
def test_asking_who_was_first_is_right_only_when_the_hands_were_too_close_to_tell(gap_s, outcome):
    race = Director(2).turn("police-red", "thief-red-1").grab(0, rival=1, gap_s=gap_s).script()
    assert outcomes(replace(CALL, t=race.grabs[0].t, player=None, verdict=Verdict.ARREST), script=race) == {outcome}


@pytest.mark.parametrize(("first", "provisional", "wrong"), [(28, False, False), (27, False, True), (27, True, False)])
def test_wrong_piles_count_unless_they_are_provisional(first, provisional, wrong):
    piles = {"Player 1": first, "Player 2": 60 - first}
    settle = Settle(grab=1, t=TRUTH.cleared_t, piles=piles, provisional=provisional)
    assert ("piles_wrong" in outcomes(CALL, settle)) == wrong


@pytest.mark.parametrize("fault", [{"sure_and_wrong": 2}, {"invented": 1}, {"unnoticed": 4}, {"asked": 16}])
def test_each_kind_of_fault_misses_a_target(fault):
    allowed = Marks(games=75, grabs=300, sure_and_wrong=1, unnoticed=3, asked=15)
    assert all(targets({"edge": allowed}).values())
    assert not all(targets({"edge": replace(allowed, **fault)}).values())


def test_no_usual_row_plays_the_held_out_mix():
    assert conditions_of("held-out", 0) == HELD_OUT_MIX
    assert not any(conditions_of(row, seed) >= HELD_OUT_MIX for row in ROWS for seed in range(20))
    assert conditions_of("edge+heads", 0) == {Condition.EDGE, Condition.HEADS}


def test_the_evening_is_played_only_when_named():
    assert not any(Condition.EVENING in conditions_of(row, seed) for row in ROWS for seed in range(20))
    assert conditions_of("evening+mixed", 0) == {Condition.EVENING, *conditions_of("mixed", 0)}


def test_the_title_of_a_game_holds_the_flags_that_play_it_again():
    film, _, title = seeded_game(11, "mixed", GamePlan(decks=("built-in", "built-in-octagon")))
    _, row, _, deck, _, seed = title.split()
    again, _, _ = seeded_game(int(seed), row, GamePlan(decks=(deck,)))
    assert (again.script, again.look, again.camera) == (film.script, film.look, film.camera)


def test_a_messy_game_is_refereed_right_from_its_pixels_and_reported_in_one_line_of_json():
    marks = json.loads(bench_games("--conditions", " Plain,", "--decks", "built-in", "--grabs", "1", "--json").stdout)
    assert (marks["grabs"], marks["right"], marks["piles_wrong"], marks["met"]) == (4, 4, 0, True)
    assert list(marks["conditions"]) == ["plain"]


@pytest.mark.parametrize("flag", ["--conditions", "--decks"])
def test_an_unknown_name_is_refused_with_the_known_ones(flag):
    with pytest.raises(BenchError, match='"fog": choose from'):
        bench_games(flag, "fog")
