"""A second look stands still while a live grab is being decided, and only then."""

import pytest

from redhanded import right_of_way
from vision.observations import DiamondState, Observation


class Clock:
    """While the look sleeps, the camera goes on showing the diamond as `shown` has it."""

    def __init__(self, shown):
        self.now, self.way, self._shown = 0.0, right_of_way.RightOfWay(), shown

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += min(seconds, 0.03)
        if state := self._shown(self.now):
            self.way.note(Observation(self.now, diamond=state))


@pytest.mark.parametrize(
    ("shown", "waited_s"),
    [
        (lambda t: DiamondState.PRESENT, 0),
        (lambda t: DiamondState.COVERED if t < 0.3 else DiamondState.AWAY, 0.4),
        (lambda t: DiamondState.COVERED, right_of_way.LONGEST_S + 0.1),
        (lambda t: None if t else DiamondState.COVERED, 0.1),
    ],
    ids=["no grab", "a grab", "a resting hand", "the camera stops"],
)
def test_how_long_a_look_waits(monkeypatch, shown, waited_s):
    clock = Clock(shown)
    monkeypatch.setattr(right_of_way, "time", clock)
    clock.sleep(0)
    clock.way.give_way()
    assert clock.now == pytest.approx(waited_s, abs=0.04)
