"""A 720p game through the phone's path: each frame posted over HTTPS on loopback, with the page open.

The sender makes the same requests as the page's script. What a real phone adds before them, its sensor's delay and the
encoding of the JPEG, is not in these figures, and neither is Wi-Fi.
"""

import os
import ssl
import subprocess
import sys
import time
import zlib
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException, HTTPSConnection
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from urllib.parse import urlsplit

from redhanded.bench.errors import BenchError
from redhanded.bench.figure import Figure
from redhanded.bench.jpeg_frames import JpegFrames, StreamFlags
from redhanded.bench.live import p95_ms
from redhanded.bench.live_run import LiveRun, attach_probes
from redhanded.bench.probes import after_each, in_fresh_process
from redhanded.bench.trial_game import calls_in, trial_setup, wrong_calls
from redhanded.evidence.recorder import Recorder
from redhanded.page.access.members import Role
from redhanded.page.controller import Controller
from redhanded.page.phone.camera import PhoneCamera
from redhanded.page.server import PageServer
from redhanded.referee.events import Grab
from redhanded.session import Session
from tablesim.games import Film, endless_game

_LEAST_FPS, _LATENCY_TARGET_MS = 25, 150
# As in static/js/parts/frame-sender.js.
_MOST_UNDER_WAY = 3
_JOINING_S = 60


def measure_phone(folder: Path, seconds: float) -> Iterator[Figure]:
    film, home = Film(endless_game(seconds)), folder / "phone-home"
    jpegs = JpegFrames(film, folder / "phone")
    with ThreadPoolExecutor(1) as background:
        refereeing = background.submit(in_fresh_process, referee_a_phone, home, jpegs.flags)
        _be_the_phone(jpegs, film.camera.fps, home, refereeing)
        run = refereeing.result()
    span_s = max(run.arrived) - min(run.arrived)
    yield Figure("phone.fps", "frames taken in", (len(run.arrived) - 1) / span_s, "fps", at_least=_LEAST_FPS)
    yield Figure("phone.refereed_fps", "frames refereed", (len(run.refereed) - 1) / span_s, "fps", at_least=_LEAST_FPS)
    if latencies_s := [latency_s for grab in run.grabs if (latency_s := run.latency_s(grab)) is not None]:
        label = f"deciding frame's capture to verdict, 95th percentile of {len(latencies_s)}"
        yield Figure("phone.latency_p95_ms", label, p95_ms(latencies_s), "ms", at_most=_LATENCY_TARGET_MS)
    yield wrong_calls("phone.wrong_calls", run.calls, film.script)


def referee_a_phone(home: Path, flags: StreamFlags) -> LiveRun:
    """It leaves the QR code's link in `home`. Frames count as arrived when they were taken, by the sender's word."""
    os.environ["REDHANDED_HOME"] = str(home)  # The user's own certificate and settings must stay as they are.
    run, taken_at, pictures = LiveRun(), dict[int, float](), dict[float, int]()
    attach_probes(run, "none")
    after_each(PhoneCamera, "receive", lambda _, jpeg, phone_s, *__: taken_at.setdefault(zlib.crc32(jpeg), phone_s))
    after_each(Recorder, "frame", lambda frame: pictures.setdefault(frame.t, zlib.crc32(frame.jpeg)))
    with (
        Controller(trial_setup("", home / "games"), (), lambda _: None, lambda _: None) as controller,
        PageServer(controller, 0, loopback_only=True) as server,
    ):
        server.open_for(Role.CAMERA)
        (home / "link.part").write_text(server.invitation(Role.CAMERA))
        (home / "link.part").rename(home / "link")
        deadline = time.monotonic() + _JOINING_S
        while not controller.phone.sending:
            if time.monotonic() > deadline:
                raise BenchError("No frame came through the phone's path.")
            time.sleep(0.05)
        controller.adopt(session := Session(trial_setup(controller.phone, home / "games")))
        command = [sys.executable, "-P", "-m", "redhanded.bench.viewer", str(server.port)]
        viewer = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        session.start()
        while not session.wait(0.25) and not flags.over.exists():
            if run.refereed and (controller.watched.is_set() or viewer.poll() is not None):
                flags.begin.touch()
    viewer.wait()
    if session.failure:
        raise session.failure
    run.calls, run.grabs = calls_in(session.events), [event for event in session.events if isinstance(event, Grab)]
    run.arrived = {t: taken_at[picture] for t, picture in pictures.items()}
    return run


def _be_the_phone(jpegs: JpegFrames, fps: float, home: Path, refereeing: Future[LiveRun]) -> None:
    while not (home / "link").exists():
        if refereeing.done():
            return
        time.sleep(0.05)
    link, trust = urlsplit((home / "link").read_text()), ssl.create_default_context(cafile=home / "phone-camera.pem")
    lines = [HTTPSConnection(link.netloc, context=trust) for _ in range(_MOST_UNDER_WAY)]
    lines[0].request("GET", f"/?{link.query}")
    with lines[0].getresponse() as welcome:
        cookie = {"Cookie": welcome.headers["set-cookie"].partition(";")[0]}
    free: SimpleQueue[HTTPSConnection] = SimpleQueue()
    for line in lines:
        free.put(line)

    def post(line: HTTPSConnection, jpeg: bytes, taken_at: float) -> None:
        with suppress(OSError, HTTPException):  # The referee leaves when the film is over.
            line.request("POST", f"/api/camera/frames?captured_ms={taken_at * 1000}", jpeg, cookie)
            line.getresponse().read()
            free.put(line)

    began = time.monotonic()
    with ThreadPoolExecutor(_MOST_UNDER_WAY) as senders:
        for number in count():
            if refereeing.done():
                break
            taken_at, jpeg = began + number / fps, jpegs[number]
            time.sleep(max(0.0, taken_at - time.monotonic()))
            if not free.empty():  # Otherwise the frame is dropped, as the page drops it.
                senders.submit(post, free.get(), jpeg, taken_at)
    for line in lines:
        line.close()
