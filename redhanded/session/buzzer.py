"""Which signal the buzzer box plays for an event."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from redhanded.box.signals import duration_s
from redhanded.referee.events import End, Event, Grab, Hint, Ready, Recount, Sweep
from rules import Verdict


@dataclass
class Buzzer:
    """Give it every new event."""

    signal: Callable[[str], None]
    _latest: tuple[int, Verdict] | None = None
    """The latest call. Only a change to that one is worth a sound."""
    _busy_until: float = float("-inf")

    def event(self, event: Event) -> None:
        match event:
            case Grab():
                self._latest = event.number, event.verdict
                self._play(event.verdict)
            case Sweep():
                self._latest = None
            case Recount(grab=int(grab), verdict=Verdict() as verdict, void=False):
                if self._latest and self._latest[0] == grab and self._latest[1] is not verdict:
                    self._latest = grab, verdict
                    self._play(verdict)
            case Hint():
                self._play(event.verdict)
            case Ready() if time.monotonic() >= self._busy_until:  # It would cut the verdict short.
                self._play("ready")
            case End(provisional=False):
                self._play("win")

    def _play(self, name: str) -> None:
        self.signal(name)
        self._busy_until = time.monotonic() + duration_s(name)
