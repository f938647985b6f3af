"""The benchmark of whole games, and that its marking cannot be fooled."""

from dataclasses import replace

import pytest

from redhanded.bench.games import mark, referee_film, seeded_game
from redhanded.referee.events import Grab
from rules import Verdict
from vision.cards.finder import CardFinder


@pytest.fixture(scope="module")
def played():
    film, reader, _ = seeded_game(4)
    return film.script, referee_film(film, CardFinder(), reader)


def test_a_whole_messy_game_of_six_players_is_refereed_to_the_right_winner(played):
    script, events = played
    marks = mark(script, events)
    assert (marks.grabs, marks.faults) == (len(script.grabs), ())
    assert all(marks.targets.values())


def with_first_grab(events, **changes):
    first = next(event for event in events if isinstance(event, Grab))
    return [replace(event, **changes) if event is first else event for event in events]


def test_a_wrong_verdict_counts_against_it_and_more_so_when_it_was_sure(played):
    script, events = played
    wrong = Verdict.ARREST if script.grabs[0].verdict == Verdict.THEFT else Verdict.THEFT
    for verdict, wrong_and_sure in [(wrong, 1), (Verdict.UNSURE, 0)]:
        marks = mark(script, with_first_grab(events, verdict=verdict))
        assert (marks.grabs - marks.verdicts_right, marks.wrong_and_sure) == (1, wrong_and_sure)


def test_a_call_at_the_wrong_time_is_one_grab_missed_and_one_invented(played):
    script, events = played
    marks = mark(script, with_first_grab(events, t=script.grabs[0].t - 1))
    assert (marks.grabs - marks.verdicts_right, marks.invented) == (1, 1)
    assert not all(marks.targets.values())
