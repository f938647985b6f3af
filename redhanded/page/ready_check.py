"""Proving, before a game, that this table can be refereed: each player turns a card, lifts the diamond and presses."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from redhanded.referee.events import View
from vision.observations import DiamondState, Hand, Observation, Picture, Point, SeenCard

# Time enough for a child to do as asked. After it, something is more likely wrong with what the camera sees.
PATIENCE_S = 12.0
# A lift is reported within about this long of the hand's coming.
ARM_MEMORY_S = 2.0

Step = Literal["cards", "lifts", "buttons", "ready"]
Obstacle = Literal["few-cards", "unsure-cards", "no-lift", "no-arm", "seat-moved", "wrong-button"]


@dataclass(frozen=True)
class _Arm:
    t: float
    seat: int | None
    distance_px: float
    comes_from: Point


class ReadyCheck:
    """A function of what it is shown. It moves the seats of `view` to where the players' arms come from.

    `table` is the digest of the table that is being checked. Players are indices into the seats.
    """

    def __init__(self, view: View, table: str, has_buttons: Callable[[], bool]) -> None:
        self.view, self.table = view, table
        self.step: Step = "cards"
        self.turn = 0
        """Whose lift or press is awaited."""
        self.cards: tuple[SeenCard, ...] = ()
        """The cards as they lay when they had been read, or as they lie until then."""
        self.size_px = (1, 1)
        self.obstacle: Obstacle | None = None
        self._has_buttons = has_buttons
        self._asked_t: float | None = None
        self._arms: list[_Arm] = []
        self._found_seat: Point | None = None

    def see(self, seen: Observation) -> None:
        if seen.picture is not Picture.GOOD:
            return
        if self._asked_t is None or seen.t < self._asked_t:  # A camera that is opened again starts its clock anew.
            self._asked_t = seen.t
        overdue = seen.t - self._asked_t > PATIENCE_S
        if self.step == "cards":
            self._see_cards(seen, overdue)
        elif self.step == "lifts":
            self._see_lifts(seen, overdue)

    def press(self, button: int) -> None:
        if self.step == "buttons" and button == self.turn:
            self._next_turn("ready")
        elif self.step == "buttons":
            self.obstacle = "wrong-button"

    def skip_buttons(self) -> None:
        """A box may have no buttons at all."""
        if self.step == "buttons":
            self.step, self.obstacle = "ready", None

    def _see_cards(self, seen: Observation, overdue: bool) -> None:
        self.cards, self.size_px = tuple(card for card in seen.cards if card.card), seen.size_px
        if len(self.cards) >= len(self.view.seats) and all(card.sure for card in self.cards) and not seen.advice:
            self.step, self.obstacle, self._asked_t = "lifts", None, None
        elif overdue:
            self.obstacle = "few-cards" if len(self.cards) < len(self.view.seats) else "unsure-cards"

    def _see_lifts(self, seen: Observation, overdue: bool) -> None:
        self._arms = [arm for arm in self._arms if 0 <= seen.t - arm.t <= ARM_MEMORY_S]
        self._arms += [_arm(hand, seen, seen.diamond_at) for hand in seen.hands if hand.outline and seen.diamond_at]
        if seen.lift and seen.lift.seat == self.turn and not seen.advice:
            self._next_turn("buttons" if self._has_buttons() else "ready")
        elif seen.lift and seen.lift.seat != self.turn:
            nearest = min(self._arms, key=lambda arm: arm.distance_px, default=None)
            # An arm from the right seat whose lift was not credited proves nothing, and teaches nothing either.
            self._found_seat = nearest.comes_from if nearest and nearest.seat != self.turn else None
            self.obstacle, self._asked_t = "seat-moved" if self._found_seat else "no-arm", None
        elif self._found_seat and seen.diamond is DiamondState.PRESENT and not seen.hands:
            # Only now, since the table is learned afresh with the new seats.
            self._move_seat(self._found_seat)
        elif overdue:
            self.obstacle = "no-lift"

    def _move_seat(self, place: Point) -> None:
        """Whoever was thought to sit there, and has not yet proved it, gets the seat that falls free."""
        seats = list(self.view.seats)
        nearest = min(range(len(seats)), key=lambda at: math.dist(seats[at], place))
        if nearest > self.turn:
            seats[nearest] = seats[self.turn]
        seats[self.turn] = place
        self.view, self._found_seat = replace(self.view, seats=tuple(seats)), None

    def _next_turn(self, then: Step) -> None:
        self.obstacle = self._asked_t = self._found_seat = None
        self.turn = (self.turn + 1) % len(self.view.seats)
        if self.turn == 0:
            self.step = then


def _arm(hand: Hand, seen: Observation, diamond_at: Point) -> _Arm:
    """An arm comes from the end of its outline that is farthest from the fingers."""
    x, y = max(hand.outline, key=lambda point: math.dist(point, hand.tip))
    width, height = seen.size_px
    comes_from = (round(min(1.0, max(0.0, x / width)), 3), round(min(1.0, max(0.0, y / height)), 3))
    return _Arm(seen.t, hand.seat, math.dist(hand.tip, diamond_at), comes_from)
