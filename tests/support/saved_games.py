"""Games for the log and the evidence, refereed from a script's truth instead of from pixels."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np

from redhanded.cli.output import emit, notice, say
from redhanded.evidence.recorder import Recorder
from redhanded.game_log import log
from redhanded.game_setup import GameSetup
from redhanded.referee.events import Event, Start
from redhanded.referee.referee import Referee
from redhanded.session import Session
from redhanded.terminal.runner import TerminalRunner
from tablesim.games import Director, Script
from tests.support.media import numbered
from vision.observations import Arrival, DiamondState, Lift, Observation, SeenCard
from vision.sources import Frame, Source

NAMES = ("Ana", "Bogdan", "Ștefan", "Dana", "Mihai", "Zoe")
HOSTILE_NAMES = ('Ștefan "Q"', "<script>alert(1)</script>", "../../x", "=1+1")
STEP_S = 0.25


def three_rounds(players: int = 2) -> Script:
    """Seat 0 wins a race for a theft, seat 1 raises a false alarm, and seat 1 spots an arrest a turn late."""
    director = Director(players).turn("diamond-red-1", "thief-green-2").turn("thief-red-3", "fingerprints-blue-3")
    director.grab(0, rival=1, gap_s=0.12).sweep()
    director.turn("diamond-red-1", "thief-red-2").turn("diamond-blue-2", "fingerprints-green-3").grab(1).sweep()
    director.turn("police-blue", "thief-blue-2").wait(0.5).turn("diamond-green-1", "diamond-red-3").grab(1).sweep()
    return director.script()


def observation_at(script: Script, t: float, step_s: float = STEP_S) -> Observation:
    """What a perfect watcher would report, if it looked every `step_s`."""
    cleared_t = max((grab.cleared_t for grab in script.grabs if grab.cleared_t and grab.cleared_t <= t), default=0)
    cards = tuple(
        SeenCard(number, (landing.card,), landing.seat, landing.t)
        for number, landing in enumerate(script.landings, start=1)
        if cleared_t < landing.t <= t
    )
    grab = next((grab for grab in script.grabs if cleared_t < grab.lifted_t <= t), None)
    if grab is None:
        return Observation(t, cards)
    rivals = () if grab.rival is None else (Arrival(grab.rival, grab.t + grab.gap_s, 0.01),)
    lift = Lift(grab.t, grab.seat, (Arrival(grab.seat, grab.t, 0.01), *rivals))
    return Observation(t, cards, DiamondState.AWAY, lift if t - step_s < grab.lifted_t else None)


def times(script: Script) -> list[float]:
    return [step * STEP_S for step in range(int(script.seconds / STEP_S) + 2)]


def refereed(script: Script, players: tuple[str, ...] = NAMES, **start: object) -> Referee:
    first = Start(players=players[: script.players], quick=script.quick, started="2026-03-01T18:30:00+02:00")
    referee = Referee([replace(first, **start)])
    for t in times(script):
        referee.observe(observation_at(script, t))
    referee.finish()
    return referee


def saved(games_dir: Path, events: list[Event]) -> Path:
    with log.GameLog.create(games_dir, events[0]) as game:
        for event in events[1:]:
            game.append(event)
    return game.folder


def recorded_game(
    games_dir: Path,
    script: Script,
    frames: Iterable[Frame] | None = None,
    players: tuple[str, ...] = NAMES,
    warn: Callable[[str], None] | None = None,
    **options: object,
) -> Path:
    """A saved game with its evidence. The best view of each card shows its id. Without `warn`, no warning is due."""
    if frames is None:
        frames = (Frame(number / 20, numbered(number)) for number in range(int(script.seconds * 20)))
    start, unexpected, last_t = Start(players=players[: script.players]), [], 0.0
    referee, warn = Referee([start]), warn or unexpected.append
    with (
        log.GameLog.create(games_dir, start, warn) as game,
        Recorder(game.folder, start, live=False, best_view=numbered, warn=warn, **options) as recorder,
    ):
        for frame in frames:
            observation, last_t = observation_at(script, frame.t, frame.t - last_t), frame.t
            recorder.frame(frame)
            recorder.observe(observation)
            for event in referee.observe(observation):
                game.append(event)
                recorder.event(event)
    assert not unexpected
    return game.folder


class ScriptedTable(Source):
    """A source of blank frames, and the watcher that knows what they should have shown."""

    def __init__(self, script: Script, dies_at_frame: int | None = None) -> None:
        super().__init__("scripted")
        self._script, self._dies_at_frame = script, dies_at_frame

    def _frames(self) -> Iterator[Frame]:
        for number, t in enumerate(times(self._script)):
            if number == self._dies_at_frame:
                _die()
            yield Frame(t, np.zeros((36, 64, 3), np.uint8))

    def see(self, frame: Frame) -> Observation:
        return observation_at(self._script, frame.t)

    def best_view(self, card_id: int) -> None:
        return None

    def session(self, games_dir: Path, resume: Path | None = None) -> Session:
        players, quick = NAMES[: self._script.players], self._script.quick
        setup = GameSetup(lambda: self, players=players, quick=quick, port="none", games=games_dir, resume=resume)
        return Session(setup, self)


def play_until_killed(script: Script, games_dir: Path, printed: Path, how: str, nth: int, share: float) -> None:
    """The body of a child process, which is killed at its nth frame, printed event or write to the log."""
    sys.stdout = printed.open("w", encoding="utf-8")
    prints, writes, write = count(), count(), log.append_durably

    def print_event(record: object) -> None:
        emit(record)
        if how == "printed" and next(prints) == nth:
            _die()

    def write_line(path: Path, line: bytes) -> None:
        if how == "writing" and next(writes) == nth:
            write(path, line[: int(share * len(line))])
            _die()
        write(path, line)

    log.append_durably = write_line
    session = ScriptedTable(script, nth if how == "watching" else None).session(games_dir)
    TerminalRunner(True, print_event, say, notice).run_to_the_end(session)
    session.stop(patience_s=None)


def _die() -> None:
    """No handler, no flush, no clean-up. On Windows SIGTERM is just as sudden."""
    os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
