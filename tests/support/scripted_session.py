"""The real session, log and recorder, shown a scripted table in place of a camera and its models."""

import threading
import time

import numpy as np

from redhanded.game_setup import GameSetup
from redhanded.session import Session
from vision.sources import Frame, Source

DEADLINE_S = 60


class Replay(Source):
    """A blank frame for each observation. It holds after the time `hold_t` until `go_on` is set or it is closed."""

    def __init__(self, table, hold_t=float("inf")):
        super().__init__("a scripted table")
        self.observations = {observation.t: observation for observation in table.observations}
        self.hold_t = hold_t
        self.holding, self.go_on = threading.Event(), threading.Event()

    def _frames(self):
        for t in self.observations:
            if t > self.hold_t:
                self.holding.set()
                self.go_on.wait()
            yield Frame(t, np.zeros((16, 16, 3), np.uint8))

    def close(self):
        super().close()
        self.go_on.set()

    def see(self, frame):
        return self.observations[frame.t]

    def best_view(self, card_id):
        return None

    def move_seats(self, seats):
        """The script decides what is seen."""


def session_of(table, replay=None, **choices):
    """A session, not yet started, for the players and rules of a `scripted_table.Table`."""
    replay, start = replay or Replay(table), table.ledger.start
    rules = {"players": start.players, "quick": start.quick, "show_me": start.show_me, "coach_s": start.coach_s}
    return Session(GameSetup(**{"source": lambda: replay, "port": "none", "clips": False} | rules | choices), replay)


def wait_until(condition):
    deadline = time.monotonic() + DEADLINE_S
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
