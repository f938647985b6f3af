"""The real page server in front of a game that a test can advance at will."""

import json
import ssl
import threading
from contextlib import contextmanager
from dataclasses import dataclass

import httpx
import numpy as np
from websockets.sync.client import connect

from redhanded.game_setup import GameSetup
from redhanded.page.access.members import Role
from redhanded.page.controller import Controller
from redhanded.page.server import PageServer
from redhanded.paths import data_dir
from redhanded.session import Session
from tests.support.scripted_session import Replay, wait_until
from vision.sources import Frame, Source

# Only a broken test waits this long.
PATIENCE_S = 120


class SteppedSource(Source):
    """Plays (t, image) pairs only as far as it has been told to, so that a busy machine misses nothing."""

    def __init__(self, pictures):
        super().__init__("a cued film")
        self._pictures = pictures
        self._until_t = -1.0
        self._held_at_t = None
        self._ended = False
        self._cue = threading.Event()

    def play_to(self, t):
        """Returns when every frame up to `t` has been dealt with."""
        self._until_t = t
        self._cue.set()
        wait_until(lambda: self._ended or (self._held_at_t or 0) > t)

    def close(self):
        super().close()
        self._cue.set()

    def _frames(self):
        for t, image in self._pictures:
            while t > self._until_t and not self._closed.is_set():
                self._held_at_t = t
                self._cue.wait(0.5)
                self._cue.clear()
            yield Frame(t, image)
        self._ended = True


@dataclass
class Served:
    controller: Controller
    server: PageServer
    http: httpx.Client
    film: SteppedSource | None = None

    @property
    def game(self):
        """The address of the running game."""
        return f"/api/games/{self.controller.session.folder.name}"

    def tell(self, kind, **details):
        return self.http.post(f"{self.game}/inputs", json={"input": kind, **details})

    def invitation(self, role):
        self.http.post("/api/join", json={"role": role}).raise_for_status()
        return self.http.get("/api/join", params={"role": role}).json()["url"]

    @contextmanager
    def guest(self, role):
        """A client that has followed the link in a QR code. A camera trusts only this computer's certificate."""
        url = httpx.URL(self.invitation(role))
        trust = ssl.create_default_context(cafile=data_dir() / "phone-camera.pem") if role == Role.CAMERA else False
        with httpx.Client(
            base_url=url.copy_with(query=None), verify=trust, trust_env=False, timeout=PATIENCE_S
        ) as http:
            assert http.get(url).status_code == 303
            yield http

    def socket(self, name, **options):
        return connect(f"ws://127.0.0.1:{self.server.port}/ws/{name}", proxy=None, open_timeout=PATIENCE_S, **options)

    def state(self, wanted=lambda state: True):
        """The first state that a new viewer is sent and that is `wanted`."""
        with self.socket("state") as socket:
            while not wanted(state := json.loads(socket.recv(PATIENCE_S))):
                continue
            return state


@contextmanager
def serving(setup=None, *, given=(), session=None, film=None, lan=False):
    with (
        Controller(setup or GameSetup(port="none"), given, lambda _: None, lambda _: None) as controller,
        PageServer(controller, 0, lan=lan, loopback_only=True) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{server.port}", trust_env=False, timeout=PATIENCE_S) as http,
    ):
        if session:
            controller.adopt(session)
            session.start()
        yield Served(controller, server, http, film)


def serving_film(pictures, watcher=None, **choices):
    """A game that watches (t, image) pairs, by default with the real models. A rematch gets a film of its own."""
    film = SteppedSource(pictures)
    unused = [film]
    setup = GameSetup(source=lambda: unused.pop() if unused else SteppedSource(pictures), port="none", **choices)
    return serving(setup, session=Session(setup, watcher), film=film)


def serving_script(table, picture=lambda: np.zeros((36, 64, 3), np.uint8), **choices):
    """A game that sees what `table` acted out: for scenes that are about the page, not about pixels."""
    start = table.ledger.start
    rules = {"players": start.players, "quick": start.quick, "show_me": start.show_me, "coach_s": start.coach_s}
    pictures = ((seen.t, picture()) for seen in table.observations)
    return serving_film(pictures, Replay(table), clips=False, **rules, **choices)
