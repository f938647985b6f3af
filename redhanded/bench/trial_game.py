"""What the speed trials share: how a game is set up, and the check that speed was not bought with wrong calls."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from redhanded.bench.figure import Figure
from redhanded.game_setup import GameSetup
from redhanded.referee.events import Event, Grab
from tablesim.games import Script
from vision.sources import Source

MEMORY_TARGET_MB = 500
PLAYERS = ("Bottom", "Left", "Top", "Right")

CallSummary = tuple[str | None, str]
"""Who grabbed, and the verdict."""


def trial_setup(source: str | Callable[[], Source], games: Path, port: str = "none") -> GameSetup:
    """As `play` sets a game up, with the log and clips on."""
    return GameSetup(source=source, players=PLAYERS, games=games, port=port)


def calls_in(events: Sequence[Event]) -> list[CallSummary]:
    return [(event.player, event.verdict) for event in events if isinstance(event, Grab)]


def wrong_calls(key: str, calls: Sequence[CallSummary], script: Script) -> Figure:
    """Grabs that were missed, invented, or given the wrong player or verdict. One in a hundred is allowed."""
    truth = [(PLAYERS[grab.seat], grab.verdict) for grab in script.grabs]
    matching = SequenceMatcher(None, truth, calls, autojunk=False).get_matching_blocks()
    wrong = max(len(truth), len(calls)) - sum(block.size for block in matching)
    return Figure(key, f"grabs not called right, of {len(truth)}", wrong, at_most=len(truth) // 100)
