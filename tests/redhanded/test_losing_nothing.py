"""A closed window, a full disk or a removed folder loses as little as it can, and never in silence."""

import ctypes
import errno
import os
import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from redhanded.evidence.clip_writer import ClipWriter
from redhanded.evidence.grab_folder import GrabFolder
from redhanded.game_log.log import GameLog, LogError, read_log
from redhanded.terminal.hang_up import on_console_close
from redhanded.terminal.runner import TerminalRunner
from tests.support.scripted_session import DEADLINE_S, Replay, session_of
from tests.support.scripted_table import NEAR_MISS, THEFT, Table

PLAYER = """
import os, signal, sys
from pathlib import Path
from redhanded.cli.output import emit, notice, say
from redhanded.terminal.runner import TerminalRunner
from tests.support.scripted_session import Replay, session_of
from tests.support.scripted_table import THEFT, Table
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests may have been started by nohup.
os.close(os.open(os.ttyname(0), os.O_RDWR))  # Makes it this process's own terminal.
table, runner = Table().round(THEFT, grabber=0), TerminalRunner(False, emit, say, notice)
with runner.listening():
    runner.run_to_the_end(session_of(table, Replay(table, hold_t=0.8), games=Path(sys.argv[1]), clips=True))
"""


@pytest.fixture
def table():
    return Table().round(THEFT, grabber=0).round(NEAR_MISS, grabber=1)


@pytest.fixture
def runner(monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    said = []
    runner = TerminalRunner(False, said.append, said.append, said.append)
    return runner, said


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's way of acquiring a terminal")
def test_closing_the_terminal_still_saves_the_last_grabs_evidence(tmp_path):
    window, terminal = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    with subprocess.Popen([sys.executable, "-c", PLAYER, tmp_path], start_new_session=True, **streams) as process:
        os.close(terminal)
        shown = b""
        while b"Theft" not in shown:
            shown += os.read(window, 4096)
        os.close(window)
        assert process.wait(DEADLINE_S) == 0
    (game,) = tmp_path.glob("*Ana*")
    assert GrabFolder(game, 1).read().frame_times


def test_windows_stops_the_game_inside_its_handler_and_leaves_ctrl_c_to_python():
    handlers, stops = {}, []
    kernel32 = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, add: handlers.update({add: handler}))
    with on_console_close(kernel32, ctypes.CFUNCTYPE, lambda: stops.append(1)):
        assert (handlers[True](0), stops) == (0, [])
        assert (handlers[True](2), stops) == (1, [1])
    assert handlers[False] is handlers[True]


def test_replays_lost_to_a_full_disk_are_named(table, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(ClipWriter, "save", full)
    with session_of(table) as session:
        assert session.wait(DEADLINE_S)
    assert session.snapshot().notices[-1] == "The replays of grabs 1 and 2 are lost."


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let a folder that is in use be removed")
def test_a_removed_games_folder_is_mentioned_and_the_log_written_again(table, tmp_path):
    warnings, events = [], table.referee.events
    with GameLog.create(tmp_path / "games", events[0], warnings.append) as log:
        shutil.rmtree(tmp_path / "games")
        log.append(events[1])
        with pytest.raises(LogError, match="open in another referee"):
            GameLog.resume(log.folder)
    assert len(warnings) == 1 and "was removed" in warnings[0]
    assert list(read_log(log.folder).events) == events[:2]


def test_a_game_that_could_not_be_saved_is_an_error_and_no_resume_is_offered(table, runner, tmp_path):
    (tmp_path / "games").touch()
    runner, said = runner
    with pytest.raises(LogError, match="not saved"), runner.listening():
        runner.attach(session_of(table, games=tmp_path / "games"))
        raise KeyboardInterrupt
    assert not any("--resume" in line for line in said)


def test_one_that_was_saved_can_be_resumed(table, runner):
    runner, said = runner
    with runner.listening():
        runner.attach(session_of(table))
        raise KeyboardInterrupt
    assert "--resume" in said[-1]


def test_a_fault_in_the_logs_own_thread_stops_the_game_and_is_told(table, monkeypatch):
    session = session_of(table, Replay(table))
    monkeypatch.setattr(GameLog, "append", lambda *_: 1 / 0)
    with session:
        assert session.wait(DEADLINE_S)
    assert "could not be written (ZeroDivisionError)" in str(session.failure) and not session.saved
