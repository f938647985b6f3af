"""The log is the game: whatever happens at the table, its events alone give the same state."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from redhanded.referee.codec import from_json, input_from_json, to_json
from redhanded.referee.events import Correction, Grab, Recount, Resumed, Settle, Start
from redhanded.referee.inputs import (
    Amend,
    Claim,
    GoOn,
    InputError,
    MissedGrab,
    Pause,
    Press,
    SetCard,
    SetPile,
    SwitchLift,
    Undo,
)
from redhanded.referee.ledger import fold
from redhanded.referee.referee import Referee
from rules import FACE_NAMED, Verdict
from tests.support.scripted_table import ARREST, NAMES, NEAR_MISS, THEFT, Table

faces = st.sampled_from(sorted(FACE_NAMED))
cards = faces | st.lists(faces | st.none(), min_size=2, max_size=3, unique=True).map(tuple)
seats, players, numbers, ids = st.integers(0, 1), st.sampled_from(NAMES[:3]), st.integers(1, 4), st.integers(1, 12)
inputs = st.one_of(
    st.builds(Press, seats),
    st.builds(Amend, numbers, st.none() | players, st.none() | st.sampled_from(Verdict), st.none() | st.booleans()),
    st.builds(SetCard, st.none() | numbers, st.none() | ids, st.none() | faces),
    st.builds(Claim, numbers, st.lists(ids, max_size=3).map(tuple)),
    st.builds(SetPile, players, st.integers(0, 4), st.booleans()),
    st.builds(MissedGrab, players),
    st.sampled_from([Undo(), Undo(), Pause(), Pause(False), Pause(False), GoOn(), SwitchLift()]),
)
moves = st.one_of(
    st.tuples(st.just("round"), st.tuples(cards, cards), st.none() | seats),
    st.tuples(st.just("turn"), cards, cards),
    st.tuples(st.just("lift"), st.none() | seats),
    st.tuples(st.just("wait"), st.sampled_from([0.3, 3.5])),
    st.tuples(st.sampled_from(["sweep", "finish"])),
    st.tuples(st.just("tell"), inputs),
    st.tuples(st.just("tell"), inputs),
)


@settings(max_examples=150)
@given(
    st.integers(2, 6), st.booleans(), st.booleans(), st.none() | st.just(0.0), st.lists(moves, min_size=8, max_size=30)
)
def test_replaying_any_log_gives_the_live_state(player_count, quick, show_me, coach_s, script):
    table = Table(player_count, quick=quick, show_me=show_me, coach_s=coach_s)
    for move, *arguments in script:
        with suppress(InputError):
            getattr(table, move)(*arguments)
    table.finish()
    lines = [json.dumps(to_json(event)) for event in (table.ledger.start, *table.heard)]
    log = [from_json(json.loads(line)) for line in lines]

    assert fold(log) == table.ledger
    assert table.ledger.collecting is None
    assert table.ledger.winners == (table.ledger.end.winners if table.ledger.end else ())
    for at, event in enumerate(log, start=1):
        if isinstance(event, Settle | Recount):
            assert (fold(log[:at]).piles, fold(log[:at]).heaps) == (event.piles, event.heaps)
    if not quick and not any(isinstance(e, Correction) and isinstance(e.change, SetPile) for e in log):
        assert sum(table.piles) == 60


def three_rounds():
    table = Table().round(THEFT, grabber=0).turn(*NEAR_MISS).lift(1)
    table.lay(2, "lights-out")
    return table.sweep().round(ARREST, grabber=2)


@pytest.mark.parametrize("logged", range(1, 11))
def test_resumed_on_the_same_video_a_game_goes_exactly_as_it_would_have(logged):
    table = three_rounds()
    referee = Referee(table.referee.events[:logged])
    referee.resume(same_clock=True)
    for observation in table.observations:
        referee.observe(observation)
    assert [event for event in referee.events if not isinstance(event, Resumed)] == table.referee.events


def test_resumed_on_a_camera_an_unsettled_grab_is_settled_and_its_cards_are_not_played_again():
    before = Table().turn(*THEFT).lift(0)
    table = Table()
    table.referee = Referee(before.referee.events)
    assert [event.event for event in table.referee.resume()] == ["resume", "settle"]
    table.turn(*THEFT).clear().wait(3).round(NEAR_MISS, grabber=1)
    assert ([call.number for call in table.ledger.calls], table.piles) == ([1, 2], [18, 23, 19])


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ({"event": "dance"}, "event is not valid"),
        ({"t": "soon"}, "grab.t is not valid"),
        ({"t": float("nan")}, "grab.t is not valid"),
        ({"table": ["banana"]}, "grab.table.0 is not valid"),
    ],
)
def test_a_damaged_event_names_its_field(damage, complaint):
    with pytest.raises(ValueError, match=complaint):
        from_json(to_json(three_rounds().last(Grab)) | damage)


@pytest.mark.parametrize("log", [[], [Start(players=NAMES)] * 2, [Start(players=NAMES), Settle(grab=1, t=1, piles={})]])
def test_events_that_contradict_each_other_are_refused(log):
    with pytest.raises(InputError):
        fold(log)


def test_inputs_arrive_as_json():
    assert input_from_json({"input": "amend", "grab": 2, "verdict": "theft"}) == Amend(2, verdict=Verdict.THEFT)
    with pytest.raises(InputError, match="seat is not valid"):
        input_from_json({"input": "press", "seat": "0"})
