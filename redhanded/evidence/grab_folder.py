"""Where the evidence of a grab is kept, inside its game's folder."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from redhanded.evidence.metadata import VERSION, Evidence
from redhanded.referee.calls import Call
from redhanded.storage.disk import write_whole
from redhanded.storage.versioned import read_versioned
from rules.errors import UserError
from vision.sources import Frame, VideoFile

CLIPS_PATTERN = "grabs/*/clip.mp4"

_EVIDENCE = TypeAdapter(Evidence)


class EvidenceError(UserError):
    """The evidence asked for is not there, or cannot be read or written."""


@dataclass(frozen=True)
class GrabFolder:
    """Any of its files may be missing. `evidence.json` is written last, about two seconds after the grab."""

    game: Path
    number: int

    @property
    def path(self) -> Path:
        return self.game / "grabs" / f"{self.number:03}"

    @property
    def clip(self) -> Path:
        return self.path / "clip.mp4"

    @property
    def still(self) -> Path:
        return self.path / "still.jpg"

    @property
    def looked(self) -> Path:
        """What the latest second look found."""
        return self.path / "second-look.json"

    def card(self, card_id: int) -> Path:
        """The best view of a card."""
        return self.path / f"card-{card_id}.jpg"

    @property
    def disputed(self) -> bool:
        return (self.path / "disputed").exists()

    def mark_disputed(self) -> None:
        """Spare the clip from the disk budget."""
        with suppress(OSError):  # Where nothing can be written, nothing can be removed either.
            self.make()
            (self.path / "disputed").touch()

    def make(self) -> None:
        self.path.parent.mkdir(exist_ok=True)
        self.path.mkdir(exist_ok=True)

    def save(self, evidence: Evidence) -> None:
        write_whole(self._facts, _EVIDENCE.dump_json(evidence))

    def read(self) -> Evidence:
        if not self._facts.is_file():
            raise EvidenceError(
                "No evidence was saved for grab {number} of {name}.", number=self.number, name=self.game.name
            )
        return read_versioned(self._facts, _EVIDENCE, VERSION, EvidenceError)

    def load(self, call: Call | None = None) -> dict[str, Any]:
        """The evidence as JSON values; given the `call`, with its cards and times as corrected."""
        evidence = self.read()
        record: dict[str, Any] = _EVIDENCE.dump_python(evidence.about(call) if call else evidence, mode="json")
        return record

    def frames(self) -> Iterator[Frame]:
        """The clip, on the clock of the game's source."""
        times = self.read().frame_times
        if not times or not self.clip.is_file():
            raise EvidenceError(
                "Grab {number} has no clip: clips were off, or it was removed to save space.", number=self.number
            )
        with VideoFile(self.clip) as video:
            for frame in video:
                frame.t = round(times[0] + frame.t, 4)
                yield frame

    @property
    def _facts(self) -> Path:
        return self.path / "evidence.json"
