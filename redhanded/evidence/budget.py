"""The disk budget of clips. The oldest go first. Logs, stills and disputed clips are never removed."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from redhanded.evidence.grab_folder import CLIPS_PATTERN, GrabFolder
from redhanded.game_log.file_format import LOG_NAME, LogError, events_saying
from redhanded.game_log.history import game_folders
from redhanded.locales import Sentence
from redhanded.referee.events import Correction, Grab
from redhanded.referee.inputs import Amend, SetCard

DEFAULT_BUDGET_MB = 2000
# Freeing a little more than is needed spares the players a notice at every grab.
_TRIM_TO = 0.9


@dataclass(frozen=True)
class _Clip:
    grab: GrabFolder
    size: int
    saved_at: float


class ClipBudget:
    """Shared by all the games in a folder, whose clips are counted once and then kept track of."""

    def __init__(self, games_dir: Path, budget_mb: float) -> None:
        self._games_dir = games_dir
        self._budget_mb = budget_mb
        self._clips: list[_Clip] | None = None
        self._said_overdrawn = False

    def make_room(self, newest: GrabFolder) -> str | None:
        """Count a new clip, which always stays, and remove old ones if need be. Returns what to tell the user."""
        if self._clips is not None:
            self._clips.append(_measured(newest))
        if self._clips is None or _bytes(self._clips) > self._budget_mb * 1e6:
            # Counted afresh before anything is removed: a game may have been deleted meanwhile.
            self._clips = [*(clip for clip in self._survey() if clip.grab != newest), _measured(newest)]
        used = _bytes(self._clips)
        if used <= self._budget_mb * 1e6:
            return None
        removed = self._remove(self._clips[:-1], used - _TRIM_TO * self._budget_mb * 1e6)
        self._clips = [clip for clip in self._clips if clip not in removed]
        if removed:
            many = Sentence("the {count} oldest clips", count=len(removed))
            return Sentence(
                "Removed {clips} to stay within {mb:g} MB; logs, stills and disputed clips are kept.",
                clips=Sentence("the oldest clip") if len(removed) == 1 else many,
                mb=self._budget_mb,
            )
        if self._said_overdrawn:
            return None
        self._said_overdrawn = True
        return Sentence(
            "The newest clip and the disputed ones take more than the budget of {mb:g} MB, but are kept.",
            mb=self._budget_mb,
        )

    def _survey(self) -> list[_Clip]:
        clips = []
        for game in game_folders(self._games_dir):
            for path in game.glob(CLIPS_PATTERN):
                with suppress(OSError, ValueError):
                    clips.append(_measured(GrabFolder(game, int(path.parent.name))))
        return sorted(clips, key=lambda clip: (clip.saved_at, clip.grab.game, clip.grab.number))

    def _remove(self, oldest_first: list[_Clip], excess_bytes: float) -> set[_Clip]:
        removed: set[_Clip] = set()
        corrected: dict[Path, set[int] | None] = {}
        for clip in oldest_first:
            if excess_bytes <= 0:
                break
            if clip.grab.disputed:
                continue
            if clip.grab.game not in corrected:
                corrected[clip.grab.game] = _corrected_grabs(clip.grab.game)
            numbers = corrected[clip.grab.game]
            if numbers is not None and clip.grab.number in numbers:
                clip.grab.mark_disputed()  # Next time, the log need not be read.
            elif numbers is not None:
                with suppress(OSError):
                    clip.grab.clip.unlink(missing_ok=True)
                    removed.add(clip)
                    excess_bytes -= clip.size
        return removed


def _bytes(clips: list[_Clip]) -> int:
    return sum(clip.size for clip in clips)


def _measured(grab: GrabFolder) -> _Clip:
    status = grab.clip.stat()
    return _Clip(grab, status.st_size, status.st_mtime)


def _corrected_grabs(game: Path) -> set[int] | None:
    """The grabs that anyone ever corrected or put in; None if the log cannot say."""
    try:
        events = events_saying(game / LOG_NAME, [b'"correction"', b'"told"'])
    except LogError:
        return None
    changes = [event.change for event in events if isinstance(event, Correction)]
    told = {event.number for event in events if isinstance(event, Grab) and "told" in event.via}
    return told | {change.grab for change in changes if isinstance(change, Amend | SetCard) and change.grab}
