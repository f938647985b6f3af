"""What has been said about a game and can be taken back, and what has been taken back and can be said again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from redhanded.referee.events import Correction, Grab, Settle
from redhanded.referee.inputs import Amend, Change, Claim, InputError, SetCard

Step = Correction | Grab | Settle
"""A correction, a grab that people reported, or their word that the cards were collected."""


def change_of(step: Step) -> Change | None:
    return step.change if isinstance(step, Correction) else None


def grab_of(step: Step) -> int | None:
    """The number of the grab that it is about, if any."""
    if isinstance(step, Correction):
        return step.change.grab if isinstance(step.change, Amend | SetCard | Claim) else None
    return step.number if isinstance(step, Grab) else step.grab


def latest(steps: Sequence[Step], grab: int | None = None) -> Step | None:
    return next((step for step in reversed(steps) if grab in (None, grab_of(step))), None)


@dataclass
class Steps:
    standing: list[Step] = field(default_factory=list)
    undone: list[Step] = field(default_factory=list)

    def take(self, step: Step) -> None:
        self.standing.append(step)
        self.undone.clear()

    def undo(self, grab: int | None) -> Step:
        if (step := latest(self.standing, grab)) is None:
            raise InputError("There is nothing to undo.")
        self.standing = [other for other in self.standing if other is not step]
        if not isinstance(step, Settle):  # The table has moved on since, so that is simply said again.
            self.undone.append(step)
        return step

    def redo(self, grab: int | None) -> Step:
        if (step := latest(self.undone, grab)) is None:
            raise InputError("There is nothing to redo.")
        self.undone = [other for other in self.undone if other is not step]
        self.standing.append(step)
        return step

    def drop(self, over: Callable[[Step], bool]) -> None:
        """These can no longer be undone or redone."""
        self.standing = [step for step in self.standing if not over(step)]
        self.undone = [step for step in self.undone if not over(step)]
