"""How a running game stands at one moment."""

from dataclasses import dataclass
from typing import Literal

from redhanded.referee.counting import by_name, lay
from redhanded.referee.events import Hint
from redhanded.referee.ledger import Ledger, Phase
from redhanded.referee.table import TableCard

Stopped = Literal["source-ended", "won", "stopped", "error"]


@dataclass(frozen=True)
class Snapshot:
    ledger: Ledger
    """Only what is in the log already."""
    table: tuple[TableCard, ...]
    """The face-up cards, as corrected."""
    notices: tuple[str, ...]
    log_trouble: str | None
    stopped: Stopped | None
    """Why pictures are no longer being watched. Corrections are heard until it is "stopped"."""
    error: str | None

    @property
    def phase(self) -> Phase:
        return self.ledger.phase

    @property
    def hint(self) -> Hint | None:
        return self.ledger.hint

    @property
    def piles(self) -> dict[str, int]:
        """The face-down cards, without those turned in this round."""
        if self.phase is Phase.OVER:
            return self.ledger.piles
        return by_name(self.ledger.start, lay(self.ledger.game, self.table).piles)
