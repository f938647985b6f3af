"""One grab, pieced together from presses, the switch under the diamond and the camera."""

from dataclasses import dataclass, replace

from redhanded.referee.events import Reach, Via
from redhanded.referee.inputs import Press, SwitchLift
from vision.observations import Lift, Span

# Long enough for a rival's earlier press to arrive, and for a card that has just landed to be reported.
PRESS_WAIT_S = 0.15
# The switch cannot tell who it was, so give the camera the time that it needs to see the diamond gone.
SWITCH_WAIT_S = 0.35
# Evidence this close to a touch is about the same grab. No table is swept and dealt again so fast.
SAME_GRAB_S = 1.0
# The box stamps its own buttons, and a terminal keeps keys in order; taps come over a network.
PRESS_ERROR_S = {"button": 0.0002, "key": 0.0, "tap": 0.01}


@dataclass(frozen=True)
class GrabSigns:
    players: tuple[str, ...]
    presses: tuple[Reach, ...] = ()
    """Each player's first press, earliest first."""
    switch_t: float | None = None
    lift: Lift | None = None

    def joined(self, evidence: Press | SwitchLift | Lift, t: float) -> "GrabSigns":
        """This contest with one more piece of evidence, dated `t`."""
        if isinstance(evidence, Lift):
            return replace(self, lift=self.lift or evidence)
        if isinstance(evidence, SwitchLift):
            return replace(self, switch_t=t if self.switch_t is None else self.switch_t)
        press = Reach(self.players[evidence.seat], round(t, 4), PRESS_ERROR_S[evidence.via], evidence.via)
        firsts: dict[str | None, Reach] = {}
        for reach in sorted((*self.presses, press), key=lambda reach: reach.t):
            firsts.setdefault(reach.player, reach)
        return replace(self, presses=tuple(firsts.values()))

    @property
    def t(self) -> float:
        """The earliest sign of the grab."""
        return float(self.lift.t if self.lift and self._camera_was_first else self._clocked_t)

    @property
    def touched(self) -> Span:
        return self.lift.touched if self.lift and self._camera_was_first else Span(self.t, self.t)

    @property
    def _clocked_t(self) -> float:
        times = [self.switch_t, *(press.t for press in self.presses)]
        return min((t for t in times if t is not None), default=float("inf"))

    @property
    def _camera_was_first(self) -> bool:
        """A press or the switch has a clock of its own, which beats a guess of the camera's."""
        return self.lift is not None and self.lift.touched.end_t < self._clocked_t

    @property
    def due_t(self) -> float:
        """When there is nothing more to wait for."""
        if self.lift:
            return self.t
        return self.presses[0].t + PRESS_WAIT_S if self.presses else self.t + SWITCH_WAIT_S

    @property
    def player(self) -> str | None:
        """Who grabbed; None if it cannot be told. A press names its player, so it outranks the camera."""
        if self.presses:
            first, *rivals = self.presses
            tied = any(rival.t - first.t < first.error_s + rival.error_s for rival in rivals)
            return None if tied else first.player
        return self._name(self.lift.seat) if self.lift else None

    @property
    def via(self) -> tuple[Via, ...]:
        ways: list[Via] = [press.via for press in self.presses]
        if self.switch_t is not None:
            ways.append("switch")
        if self.lift:
            ways.append("camera")
        return tuple(dict.fromkeys(ways))

    @property
    def arrivals(self) -> tuple[Reach, ...]:
        """The race that `player` was decided by: the presses if there were any, or else the hands."""
        hands = self.lift.arrivals if self.lift else ()
        return self.presses or tuple(
            Reach(self._name(hand.seat), round(float(hand.t), 3), round(float(hand.error_s), 3)) for hand in hands
        )

    def _name(self, seat: int | None) -> str | None:
        return None if seat is None else self.players[seat]
