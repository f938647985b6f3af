"""Which signal the buzzer box plays for an event."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from redhanded.box.signals import duration_s
from redhanded.referee.events import Correction, End, Event, Grab, Hint, Notice, Ready, Recount, Sweep
from redhanded.referee.inputs import Claim
from rules import Verdict


@dataclass
class Buzzer:
    """Give it every new event, and let it `catch_up` often."""

    signal: Callable[[str], None]
    _verdicts: dict[int, Verdict] = field(default_factory=dict)
    """The calls that people are listening for: the latest, and one whose cards have just been shown."""
    _unsounded: set[str] = field(default_factory=set)
    """Notices that wait for the tune before them to end."""
    _busy_until: float = float("-inf")

    def event(self, event: Event) -> None:
        match event:
            case Grab():
                self._verdicts = {event.number: event.verdict}
                self._play(event.verdict)
            case Sweep():
                self._verdicts = {}
            case Correction(change=Claim(grab=grab)):
                self._verdicts.setdefault(grab, Verdict.UNSURE)
            case Recount(grab=int(grab), verdict=Verdict() as verdict, void=False):
                if self._verdicts.get(grab, verdict) is not verdict:
                    self._verdicts[grab] = verdict
                    self._play(verdict)
            case Hint():
                self._play(event.verdict)
            case Notice(active=True):
                self._unsounded.add(event.code)
            case Notice():
                self._unsounded.discard(event.code)
            case Ready() if time.monotonic() >= self._busy_until:  # It would cut the verdict short.
                self._play("ready")
            case End(provisional=False):
                self._play("win")

    def catch_up(self) -> None:
        if self._unsounded and time.monotonic() >= self._busy_until:
            self._unsounded.clear()
            self._play("notice")

    def _play(self, name: str) -> None:
        self.signal(name)
        self._busy_until = time.monotonic() + duration_s(name)
