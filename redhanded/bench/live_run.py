"""The referee's side of a live trial: the real session and page on a stream, with a note of when things happened."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import serial

from redhanded.bench.errors import BenchError
from redhanded.bench.jpeg_frames import StreamFlags
from redhanded.bench.probes import after_each, memory_mb
from redhanded.bench.trial_game import CallSummary, calls_in, trial_setup
from redhanded.box import Box
from redhanded.evidence.recorder import Recorder
from redhanded.evidence.second_look import second_look
from redhanded.page.controller import Controller
from redhanded.page.server import PageServer
from redhanded.referee.events import Grab
from redhanded.referee.referee import Referee
from redhanded.session import Session
from vision.observations import Observation, Picture
from vision.sources import Frame

# No round is shorter, so a later signal is about another grab.
_NEXT_ROUND_S = 4.0


@dataclass
class LiveRun:
    """A frame is known by its `t`, on the source's clock. Every other time is a `time.monotonic()` reading."""

    arrived: dict[float, float] = field(default_factory=dict)
    """By `t`, every frame that came."""
    refereed: dict[float, float] = field(default_factory=dict)
    """By `t`, when the referee had dealt with each frame that it did not skip."""
    sounded: list[tuple[float, str]] = field(default_factory=list)
    """Each signal, when it had been written to the port or, with no port, handed to the box's thread."""
    cpu_s: dict[float, float] = field(default_factory=dict)
    """The process's CPU time so far, sampled by monotonic time."""
    peak_mb: float = 0.0
    pictures_viewed: int = 0
    second_looks: int = 0
    folder: Path = field(default_factory=Path)
    grabs: list[Grab] = field(default_factory=list)
    calls: list[CallSummary] = field(default_factory=list)

    def note_write(self, line: bytes) -> None:
        _, play, rest = line.decode().lower().partition("play ")
        if play:
            self.sounded.append((time.monotonic(), rest.split()[0]))

    def latency_s(self, grab: Grab) -> float | None:
        """From the deciding frame's arrival to the verdict's signal; None if it never sounded."""
        arrived = self.arrived[min(self.arrived, key=lambda t: abs(t - grab.decided_t))]
        return next((at - arrived for at, signal in self.sounded if at >= arrived and signal == grab.verdict), None)

    def touch_to_signal_s(self, touched_at: float, verdict: str) -> float | None:
        """From a hand's reaching the diamond in the scene to the right verdict's signal; None if that never came."""
        waits_s = (at - touched_at for at, signal in self.sounded if signal == verdict)
        return next((wait_s for wait_s in waits_s if 0 <= wait_s < _NEXT_ROUND_S), None)


def referee_live(url: str, flags: StreamFlags, games: Path, port: str, disputed: Path | None = None) -> LiveRun:
    """Referee a streamed film to its end. It patches classes, so give it a process of its own.

    All the while, one second look follows another at the first grab of the saved game `disputed`.
    """
    run = LiveRun()
    attach_probes(run, port)
    setup = trial_setup(url, games, port)
    session = Session(setup)
    with (
        ThreadPoolExecutor(1) as background,
        Controller(setup, (), lambda _: None, lambda _: None) as controller,
        PageServer(controller, 0) as server,
    ):
        controller.adopt(session)
        command = [sys.executable, "-P", "-m", "redhanded.bench.viewer", str(server.port)]
        viewer = subprocess.Popen(command, stdout=subprocess.PIPE)
        session.start()
        looks = background.submit(_keep_looking_again, disputed, session) if disputed else None
        while not session.wait(0.25) and not flags.over.exists():
            if run.refereed and controller.watched.is_set():
                flags.begin.touch()
            elif viewer.poll() is not None:
                raise BenchError("The page could not be opened, so live play cannot be measured.")
            run.cpu_s[time.monotonic()] = time.process_time()
            run.peak_mb = max(run.peak_mb, memory_mb())
    run.second_looks = looks.result() if looks else 0
    run.pictures_viewed = int(viewer.communicate()[0] or 0)
    if session.failure:
        raise session.failure
    run.folder, run.calls = session.folder, calls_in(session.events)
    run.grabs = [event for event in session.events if isinstance(event, Grab)]
    return run


def _keep_looking_again(game: Path, session: Session) -> int:
    """Until the session ends. Returns how often."""
    looks = 0
    while not session.wait(0):
        second_look(game, 1)
        looks += 1
    return looks


def attach_probes(run: LiveRun, port: str) -> None:
    def note_arrival(frame: Frame) -> None:
        run.arrived[frame.t] = frame.arrived

    def note_refereed(observation: Observation) -> None:
        if observation.picture is not Picture.FROZEN:
            run.refereed[observation.t] = time.monotonic()

    after_each(Recorder, "frame", note_arrival)
    after_each(Referee, "observe", note_refereed)
    if port == "none":
        after_each(Box, "signal", lambda name: run.sounded.append((time.monotonic(), name)))
    else:
        after_each(serial.Serial, "write", run.note_write)
