"""Whether the second look mends more calls than it breaks, on rendered games that are made hard on purpose.

Each game is refereed as it would be live, with clips on. Every call then gets a second look at its saved clip, and
whatever that proposes is accepted. The truth is used only to mark.
"""

import tempfile
from collections.abc import Callable
from dataclasses import astuple, dataclass, replace
from enum import IntEnum
from itertools import count
from pathlib import Path

from redhanded.bench.marking import SAME_GRAB_S
from redhanded.demo import FilmSource
from redhanded.evidence.review import Review
from redhanded.evidence.second_look import Models
from redhanded.game_setup import GameSetup
from redhanded.referee.calls import Call
from redhanded.session import Session
from rules import Verdict
from tablesim import games
from vision.observations import Observation
from vision.sources import Frame
from vision.watch import TableWatcher, even_seats

GRABS = 60
_GRABS_A_GAME = 3


@dataclass(frozen=True)
class Hardship:
    name: str
    camera: games.SimulatedCamera
    sees_every: int = 1
    """A slow computer skips frames, though its clips keep them all."""


HARDSHIPS = (
    Hardship("360p, dim and grainy", games.SimulatedCamera(height=360, degrade=1.0)),
    Hardship("a computer that sees 4 frames a second", games.SimulatedCamera(height=450, degrade=0.4), sees_every=8),
    Hardship(
        "15 fps with drops, tilted, dim",
        games.SimulatedCamera(height=450, fps=15, drop_share=0.15, tilt=0.08, degrade=1.0),
    ),
    Hardship("360p and 5 frames a second", games.SimulatedCamera(height=360, degrade=0.7), sees_every=6),
)


class Grade(IntEnum):
    """A call is right when both its verdict and its grabber are; open when it asks, and says nothing wrong."""

    WRONG = 0
    OPEN = 1
    RIGHT = 2


@dataclass(frozen=True)
class Tally:
    """`calls` are the real grabs and any invented ones. Turning a question into a wrong answer counts as broken."""

    calls: int = 0
    right_before: int = 0
    right_after: int = 0
    mended: int = 0
    broken: int = 0
    tables_mended: int = 0
    """Apart from the call: whether every card that counted is right, which the piles depend on."""
    tables_broken: int = 0
    changes: tuple[str, ...] = ()
    """A line for each call that was not right both before and after."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(ours + theirs for ours, theirs in zip(astuple(self), astuple(other), strict=True)))

    @property
    def met(self) -> bool:
        return self.mended > self.broken

    def __str__(self) -> str:
        return (
            f"the second look mended {self.mended} calls and broke {self.broken}:"
            f" {self.right_before} of {self.calls} were right before it, and {self.right_after} after;"
            f" it mended {self.tables_mended} tables of cards and broke {self.tables_broken}"
        )


def measure_second_look(grabs: int = GRABS, seed: int = 0, progress: Callable[[Tally], None] | None = None) -> Tally:
    """Play short games, from this seed on, until they have held so many grabs. `progress` gets the running total."""
    models, total, seeds = Models.open(None), Tally(), count(seed)
    while total.calls < grabs:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            total += tally_game(*play_degraded(next(seeds), models, Path(scratch)))
        if progress:
            progress(total)
    return total


def play_degraded(seed: int, models: Models, games_dir: Path) -> tuple[games.Script, Review, str]:
    """The truth, the refereed game, and a title."""
    hardship, players = HARDSHIPS[seed % len(HARDSHIPS)], 2 + seed % 5
    script = games.random_game(seed, players, max_grabs=_GRABS_A_GAME)
    film = games.Film(script, look=games.Appearance.random(seed), camera=replace(hardship.camera, seed=seed))
    names = tuple(f"Player {seat + 1}" for seat in range(players))
    setup = GameSetup(lambda: FilmSource(film), players=names, diamond=script.diamond, port="none", games=games_dir)
    watcher = _SkippingWatcher(models, players, script.diamond, hardship.sees_every)
    with Session(setup, watcher) as session:
        session.wait()
    review = Review.of_game(session.folder, None, lambda _: None)
    return script, replace(review, models=models), f"seed {seed} ({hardship.name})"


def tally_game(script: games.Script, review: Review, title: str) -> Tally:
    before = review.ledger.calls
    for call in before:
        if finding := review.look(call.number, disputed=False):
            review.accept(finding)
    total, unnoticed = Tally(), list(script.grabs)
    for first, second in zip(before, review.ledger.calls, strict=True):
        truth = next((grab for grab in unnoticed if _is_about(first, grab)), None)
        if truth:
            unnoticed.remove(truth)
            was_right, is_right = (tuple(sorted(call.table)) == truth.table for call in (first, second))
            total += Tally(tables_mended=int(is_right > was_right), tables_broken=int(is_right < was_right))
        total += _tally(_grade(first, truth), _grade(second, truth), f"{title}, {first.t:.2f} s")
    return sum((_tally(Grade.WRONG, Grade.WRONG, f"{title}, {grab.t:.2f} s, unnoticed") for grab in unnoticed), total)


def _is_about(call: Call, truth: games.TrueGrab) -> bool:
    if call.unclaimed and truth.cleared_t:
        return abs(call.t - truth.cleared_t) < 2
    return abs(call.t - truth.t) <= SAME_GRAB_S


def _grade(call: Call, truth: games.TrueGrab | None) -> Grade:
    if truth is None or call.void:
        return Grade.RIGHT if truth is None and call.void else Grade.OPEN if call.unclaimed else Grade.WRONG
    verdict, player = Verdict.UNSURE if call.unclaimed else call.verdict, call.start.players[truth.seat]
    if verdict not in (truth.verdict, Verdict.UNSURE) or call.player not in (player, None):
        return Grade.WRONG
    return Grade.RIGHT if (verdict, call.player) == (truth.verdict, player) else Grade.OPEN


def _tally(before: Grade, after: Grade, where: str) -> Tally:
    was_right, is_right = before is Grade.RIGHT, after is Grade.RIGHT
    change = () if was_right and is_right else (f"{where}: {before.name.lower()}, then {after.name.lower()}",)
    return Tally(1, int(was_right), int(is_right), int(is_right and not was_right), int(after < before), changes=change)


class _SkippingWatcher(TableWatcher):
    """The usual watcher, on a computer that has time for only some of the frames."""

    def __init__(self, models: Models, players: int, diamond: tuple[float, float], sees_every: int) -> None:
        super().__init__(models.finder, models.reader, even_seats(players), diamond)
        self._turns, self._sees_every = count(), sees_every
        self._latest = Observation(0.0)

    def see(self, frame: Frame) -> Observation:
        if next(self._turns) % self._sees_every:
            return replace(self._latest, lift=None)
        self._latest = super().see(frame)
        return self._latest
