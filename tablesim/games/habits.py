"""What players do besides playing, under each condition that is about them."""

from collections.abc import Collection
from random import Random

from tablesim.games.choreography import Keeping, Pace
from tablesim.games.conditions import Condition
from tablesim.games.director import Director

_NEAR_GRABS = {
    Condition.PASS: Director.pass_over,
    Condition.TOUCH: Director.touch,
    Condition.PUSH: Director.push,
    Condition.TIP_OVER: Director.tip_over,
}
_PACES: dict[Condition, Pace] = {Condition.SLOW_LIFTS: "slow", Condition.FAST_LIFTS: "fast"}
_KEPT_IN_VIEW: tuple[Keeping, ...] = ("held", "stood")
_SHARE_OF_TURNS = 0.6
"""Far more often than at any real table, so that most rounds of a short game meet their condition."""


class Habits:
    def __init__(self, director: Director, conditions: Collection[Condition], seed: int) -> None:
        self._director, self._conditions = director, conditions
        self.heaps = Condition.HEAPING in conditions
        self._rng = Random(f"habits {seed}")
        self._busy_until_t = {Condition.HEADS: 0.0, Condition.BODY_SHADOWS: 0.0}

    def before_the_game(self) -> None:
        if Condition.ARM_AT_START in self._conditions:
            self._director.arm_at_start(self._anyone())

    def before_a_turn(self) -> None:
        director, rng = self._director, self._rng
        for condition in (Condition.RESTING_HANDS, Condition.FIDGETING):
            if condition in self._conditions:
                director.rest(self._anyone(), rng.uniform(4, 12), fidget=condition is Condition.FIDGETING)
        if self._now_and_then(Condition.BODY_SHADOWS):
            seconds = self._busy_for(Condition.BODY_SHADOWS, rng.uniform(2.5, 7))
            director.block_light(self._anyone(), seconds, over_diamond=rng.random() < 0.6)
        if self._now_and_then(Condition.HEADS) and rng.random() < 0.7:
            director.lean(self._anyone(), self._busy_for(Condition.HEADS, rng.uniform(1.6, 2.4)))

    def after_a_turn(self) -> None:
        if self._now_and_then(Condition.HEADS):
            seconds = self._busy_for(Condition.HEADS, self._rng.uniform(1.6, 3))
            # Whatever comes next begins while the head is still drawing back.
            self._director.lean(self._anyone(), seconds, over_diamond=True).wait(seconds - 0.6)
        for condition, move in _NEAR_GRABS.items():
            if self._now_and_then(condition):
                move(self._director, self._anyone())

    def pace(self) -> Pace:
        """Of the next lift."""
        paces = [pace for condition, pace in _PACES.items() if condition in self._conditions]
        return self._rng.choice(paces) if paces else "usual"

    def keeping(self) -> Keeping:
        """Of the next lift."""
        return self._rng.choice(_KEPT_IN_VIEW) if Condition.SHOWING in self._conditions else "carried"

    def _now_and_then(self, condition: Condition) -> bool:
        free = self._director.now >= self._busy_until_t.get(condition, 0)
        return condition in self._conditions and free and self._rng.random() < _SHARE_OF_TURNS

    def _busy_for(self, condition: Condition, seconds: float) -> float:
        self._busy_until_t[condition] = self._director.now + seconds
        return seconds

    def _anyone(self) -> int:
        return self._rng.randrange(len(self._director.game.piles))
