"""The simulated box in a running game: the real session, referee and log, and a table with no pixels."""

import time
from itertools import count

import numpy as np
import pytest

from firmware.simulator import DIAMOND_PIN, FIRST_BUTTON_PIN
from redhanded.game_log.log import read_log
from redhanded.game_setup import GameSetup
from redhanded.referee.events import Grab, Settle
from redhanded.session import Session
from tests.support.board import bouncing
from tests.support.scripted_session import wait_until
from tests.support.scripted_table import ARREST, NAMES, NEAR_MISS, THEFT
from vision.observations import DiamondState, Lift, Observation, Picture, SeenCard
from vision.sources import Frame, Source


class LiveTable(Source):
    """Camera and watcher in one: it sees, as time passes, whatever the test has put on the table."""

    def __init__(self):
        super().__init__("a live table")
        self.cards, self.diamond, self.lifts = (), DiamondState.PRESENT, []
        self._ids, self._began = count(1), time.monotonic()

    @property
    def t(self):
        return time.monotonic() - self._began

    def _frames(self):
        while not self._closed.wait(0.03):
            yield Frame(self.t, np.zeros((16, 16, 3), np.uint8))

    def see(self, frame):
        return Observation(
            frame.t, self.cards, self.diamond, self.lifts.pop() if self.lifts else None, (), Picture.GOOD
        )

    def best_view(self, card_id):
        return None

    def turn(self, names):
        self.cards = tuple(SeenCard(next(self._ids), (name,), seat, self.t) for seat, name in enumerate(names))
        time.sleep(0.3)

    def lift(self, seat):
        self.lifts.append(Lift(self.t, seat, ()))
        self.diamond = DiamondState.AWAY

    def sweep(self, session):
        settled = len(events(session, Settle))
        wait_until(lambda: len(events(session, Grab)) > settled)
        time.sleep(1.2)
        self.cards, self.diamond = (), DiamondState.PRESENT
        wait_until(lambda: len(events(session, Settle)) > settled)


def events(session, kind):
    return [event for event in session.events if isinstance(event, kind)]


@pytest.fixture
def table():
    return LiveTable()


@pytest.fixture
def session(board, table):
    with Session(GameSetup(lambda: table, players=NAMES[:3], port=board.port, clips=False), table) as session:
        wait_until(lambda: session.box.status.connected and session.observation)
        yield session


def test_two_bouncing_buttons_a_bouncing_switch_and_the_camera_make_one_grab(board, table, session):
    board.put_back()
    table.turn(THEFT)
    board.drive(
        [
            *bouncing(FIRST_BUTTON_PIN + 2, 0, 0.000, seed=1),
            *bouncing(FIRST_BUTTON_PIN + 1, 0, 0.001, seed=2),
            *bouncing(DIAMOND_PIN, 1, 0.06, seed=3),
        ]
    )
    table.lift(seat=1)
    table.sweep(session)

    (grab,) = events(session, Grab)
    assert (grab.player, grab.verdict) == (NAMES[2], "theft")
    assert grab.arrivals[1].t - grab.arrivals[0].t == pytest.approx(0.001, abs=0.0002)
    assert [played.name for played in board.wait_for_signals(2)].count("theft") == 1


def test_a_reset_and_an_unplugging_lose_nothing_from_the_log(board, table, session):
    table.turn(THEFT)
    board.press(0)
    wait_until(lambda: events(session, Grab))
    board.wait_until(lambda: "theft" in [played.name for played in board.played()])
    board.reset()
    table.sweep(session)

    table.turn(NEAR_MISS)
    board.unplug()
    table.lift(seat=1)
    table.sweep(session)
    board.plug_in()
    wait_until(lambda: session.box.status.connected)

    table.turn(ARREST)
    board.press(2)
    table.sweep(session)

    logged = [event for event in read_log(session.folder).events if isinstance(event, Grab)]
    assert [(grab.player, grab.verdict) for grab in logged] == list(
        zip(NAMES[:3], ["theft", "false-alarm", "arrest"], strict=True)
    )
    assert [played.name for played in board.wait_for_signals(2) if played.name != "ready"] == ["theft", "arrest"]
