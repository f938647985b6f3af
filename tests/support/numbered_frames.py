"""Frames that show their own number, so that a clip can be checked frame by frame."""

from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from redhanded.evidence.recorder import Recorder
from redhanded.records.log import GameLog
from redhanded.referee.events import Start
from redhanded.referee.referee import Referee
from tablesim.games import Script
from tests.support.saved_games import NAMES, observation_at
from vision.sources import Frame
from vision.types import Image

_BITS, _BAR_PX = 10, 16


def numbered(number: int) -> Image:
    """The number in binary, as light and dark bars."""
    bars = np.repeat([220 if number >> bit & 1 else 30 for bit in range(_BITS)], _BAR_PX).astype(np.uint8)
    return np.broadcast_to(bars[None, :, None], (90, _BITS * _BAR_PX, 3)).copy()


def number_in(image: Image) -> int:
    return sum(1 << bit for bit in range(_BITS) if image[20, bit * _BAR_PX + _BAR_PX // 2, 1] > 128)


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
        GameLog.create(games_dir, start, warn) as log,
        Recorder(log.folder, start, live=False, best_view=numbered, warn=warn, **options) as recorder,
    ):
        for frame in frames:
            observation, last_t = observation_at(script, frame.t, frame.t - last_t), frame.t
            recorder.frame(frame)
            recorder.observe(observation)
            for event in referee.observe(observation):
                log.append(event)
                recorder.event(event)
    assert not unexpected
    return log.folder
