"""What the session promises about the disk, the buzzer and its listeners."""

import threading
import time

import numpy as np
import pytest

from redhanded.box import Box
from redhanded.game_log.log import GameLog, read_log
from redhanded.game_setup import GameSetup
from redhanded.paths import games_dir
from redhanded.referee.events import NO_CAMERA, Grab
from redhanded.referee.inputs import Amend, Claim, InputError, Join, Leave, Pause, Press, SetPile
from redhanded.referee.ledger import Phase
from redhanded.session import Session
from redhanded.session import buzzer as buzzer_module
from redhanded.session.buzzer import Buzzer
from redhanded.session.clocks import SourceClock
from rules import Verdict
from rules.errors import UserError
from tests.support.scripted_session import DEADLINE_S, Replay, session_of, wait_until
from tests.support.scripted_table import ARREST, NEAR_MISS, THEFT, Table
from vision.observations import Advice, Hand
from vision.sources import Frame


@pytest.fixture
def table():
    return Table().round(THEFT, grabber=0).round(NEAR_MISS, grabber=1)


@pytest.fixture
def signals(monkeypatch):
    """What the box is told to play, but for "ready"."""
    played = []
    monkeypatch.setattr(Box, "signal", lambda box, name: name == "ready" or played.append(name))
    return played


def test_each_event_is_on_the_disk_before_anyone_hears_of_it(table):
    session, heard = session_of(table), []
    session.subscribe(lambda event: heard.append((event, event in read_log(session.folder).events)))
    with session:
        assert session.wait(DEADLINE_S)
        assert session.snapshot().stopped == "source-ended"
    assert heard[1:] == [(event, True) for event in table.heard]


def test_the_buzzer_does_not_wait_for_the_disk_but_the_screen_does(table, signals, monkeypatch):
    session, disk_is_free, append = session_of(table), threading.Event(), GameLog.append
    monkeypatch.setattr(GameLog, "append", lambda log, event: disk_is_free.wait() and append(log, event))
    with session:
        try:
            wait_until(lambda: signals == ["theft", "false-alarm"])
            assert (len(session.events), session.snapshot().ledger.calls) == (1, ())
        finally:
            disk_is_free.set()
        assert session.wait(DEADLINE_S)
    assert list(session.events[1:]) == table.heard


def test_a_stalled_or_failing_listener_holds_up_nobody(table, signals):
    session, release, heard = session_of(table), threading.Event(), []
    for listener in (lambda event: release.wait(), lambda event: 1 / 0, heard.append):
        session.subscribe(listener)
    with session:
        wait_until(lambda: heard[1:] == table.heard)
        assert signals == ["theft", "false-alarm"]
        release.set()


def test_corrections_are_heard_after_the_video_ends_and_until_the_session_stops(table, signals):
    with session_of(table) as session:
        session.wait(DEADLINE_S)
        session.submit(Amend(1, verdict=Verdict.ARREST))
        session.submit(Amend(2, verdict=Verdict.THEFT))
        assert session.snapshot().piles == {"Ana": 19, "Bogdan": 20, "Cristi": 21}
        with pytest.raises(InputError, match="no grab 7"):
            session.submit(Amend(7, void=True))
    assert signals == ["theft", "false-alarm", "theft"]  # An old grab is corrected in silence.
    assert read_log(session.folder).ledger == session.snapshot().ledger
    with pytest.raises(InputError, match="stopped"):
        session.submit(Amend(1, void=True))


def test_a_tap_is_a_grab_and_show_me_sounds_the_verdict_only_once_the_cards_are_shown(signals):
    table = Table(show_me=True).turn(*THEFT).wait(DEADLINE_S)
    replay = Replay(table, hold_t=1.0)
    with session_of(table, replay) as session:
        replay.holding.wait(DEADLINE_S)
        assert session.snapshot().piles == {"Ana": 19, "Bogdan": 19, "Cristi": 19}
        session.submit(Press(2))
        replay.go_on.set()
        session.wait(DEADLINE_S)
        assert signals == ["unsure"]
        session.submit(Claim(1, (1, 2, 3)))
        assert (signals, session.snapshot().ledger.call(1).player) == (["unsure", "theft"], "Cristi")


def test_a_pause_holds_a_film(table):
    replay = Replay(table, hold_t=0.3)
    with session_of(table, replay) as session:
        replay.holding.wait(DEADLINE_S)
        session.submit(Pause())
        replay.go_on.set()
        assert not session.wait(0.3)
        assert (session.frame.t, session.snapshot().phase) == (0.3, Phase.PAUSED)
        session.submit(Pause(False))
        assert session.wait(DEADLINE_S)
        assert len(session.snapshot().ledger.calls) == 2


@pytest.mark.parametrize("hands", [(), (Hand(0, (0.5, 0.5)),)], ids=["a still table", "a hand"])
def test_a_frame_that_the_watcher_skipped_is_only_shown_while_there_are_hands(hands):
    table = Table()
    table.hands = hands
    replay = Replay(table.wait(0.5))
    replay._frames = lambda: (Frame(t, lambda: np.zeros((16, 16, 3), np.uint8)) for t in replay.observations)
    with session_of(table, replay) as session:
        assert session.wait(DEADLINE_S)
        assert (session.frame is not None) == bool(hands)


def test_a_film_for_watching_takes_as_long_as_it_lasts():
    began = time.monotonic()
    with session_of(Table().wait(0.6), real_time=True) as session:
        assert session.wait(DEADLINE_S)
    assert time.monotonic() - began >= 0.49


def test_the_winner_is_sounded_and_a_headless_game_then_stops(signals):
    table = Table().round(THEFT, grabber=0).wait(DEADLINE_S)
    session = session_of(table, real_time=True, stop_at_end=True)
    session.submit(SetPile("Ana", 1))
    with session:
        assert session.wait(DEADLINE_S / 2)
        assert (session.snapshot().stopped, signals) == ("won", ["theft", "win"])


def test_stopped_in_the_middle_of_a_sweep_a_game_resumes_to_the_same_piles(table):
    replay = Replay(table, hold_t=table.events(Grab)[1].decided_t)
    with session_of(table, replay) as first:
        replay.holding.wait(DEADLINE_S)
    table.round(ARREST, grabber=2)
    with session_of(table, players=("Not", "Them"), resume=first.folder) as second:
        assert second.wait(DEADLINE_S)
    assert [event for event in second.events[1:] if event.event != "resume"] == table.heard


def test_with_nowhere_to_save_the_refereeing_goes_on_under_a_warning(table, tmp_path):
    (tmp_path / "games").touch()
    with session_of(table, games=tmp_path / "games") as session:
        assert session.wait(DEADLINE_S)
        assert "not being saved" in session.snapshot().log_trouble
    assert list(session.events[1:]) == table.heard


def test_a_failing_watcher_stops_the_game_with_its_log_intact(table):
    replay = Replay(table)
    replay.see = lambda frame: replay.observations[frame.t if frame.t < 1 else -1]
    with session_of(table, replay) as session:
        assert session.wait(DEADLINE_S)
        assert (session.snapshot().stopped, type(session.failure)) == ("error", KeyError)
    assert read_log(session.folder).events[-1] == table.heard[0]


def test_a_game_that_cannot_start_leaves_nothing_behind(table):
    replay = Replay(table)
    with pytest.raises(UserError, match="no-such-deck"):
        Session(GameSetup(source=lambda: replay, port="none", deck="no-such-deck"))
    assert replay.go_on.is_set()
    assert not games_dir().exists()


def test_jitter_between_frames_cannot_reorder_two_presses():
    clock = SourceClock()
    clock.tick(source_t=5.0, monotonic_t=100.0)
    first = clock.source_t(100.010)
    clock.tick(source_t=5.033, monotonic_t=100.050)
    assert (first, clock.source_t(100.011)) == pytest.approx((5.010, 5.011))


def test_a_notice_is_sounded_once_but_never_over_a_verdict(monkeypatch):
    table, played, now = Table().turn(*THEFT).lift(0), [], [0.0]
    table.advice = (Advice.TOO_DARK, Advice.GRAINY)
    monkeypatch.setattr(buzzer_module, "time", type("Clock", (), {"monotonic": lambda: now[0]}))
    buzzer = Buzzer(played.append)
    for event in table.frame().heard:
        buzzer.event(event)
    for now[0], expected in ((0.1, ["theft"]), (5, ["theft", "notice"]), (10, ["theft", "notice"])):
        buzzer.catch_up()
        assert played == expected


def test_a_claim_that_was_put_off_still_gets_its_verdict():
    table, played = Table(show_me=True).round(THEFT, grabber=0).round(NEAR_MISS, grabber=1), []
    buzzer = Buzzer(played.append)
    for event in table.tell(Claim(1, (1, 2, 3))).heard:
        buzzer.event(event)
    assert played[-1] == "theft"


def test_a_game_with_no_camera_keeps_its_score_and_its_log_and_can_be_resumed(signals):
    with Session(GameSetup(NO_CAMERA, players=("Ana", "Bogdan"), port="none")) as session:
        wait_until(lambda: session.observation)
        session.submit(Press(1))
        wait_until(lambda: session.snapshot().ledger.calls)
        session.submit(Amend(1, verdict=Verdict.THEFT))
    assert (session.frame, signals, (session.folder / "grabs").exists()) == (None, ["unsure", "theft"], False)
    with Session(GameSetup(resume=session.folder, port="none")) as session:
        session.submit(Amend(1, turns=4))
    assert read_log(session.folder).ledger.piles == {"Ana": 34, "Bogdan": 26}


def test_the_camera_a_resume_and_a_rematch_all_follow_the_players(table):
    replay, seats = Replay(table), []
    replay.move_seats = seats.append
    with session_of(table, replay) as session:
        session.wait(DEADLINE_S)
        session.submit(Leave("Ana"))
        session.submit(Join("Zoe"))
    assert [len(moved) for moved in seats] == [2, 3]
    with session_of(table, resume=session.folder) as resumed:
        assert (resumed.setup.players, resumed.setup.buttons) == (("Bogdan", "Cristi", "Zoe"), (2, 0, 1))
    again = session.setup.rematch()
    assert (again.players, again.seats, again.clear_first) == (resumed.setup.players, seats[-1], True)
