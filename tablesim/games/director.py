"""Write a game move by move. The director keeps the clock, applies the rules and notes the truth."""

from dataclasses import replace
from random import Random
from typing import Self

from rules import FACE_NAMED, Card, Game, judge
from tablesim.games.choreography import Choreography, Keeping, Pace
from tablesim.games.layout import CENTRE, HEIGHT, WIDTH, Layout
from tablesim.games.script import BodyPart, Landing, Script, TrueGrab

_OPENING_S = 1.0
"""The dealt table is left alone for a moment, as it is while someone starts the referee."""
_SHOW_S = 1.2
"""From a touch to the start of the sweep: the grabber shows the cards."""
_CLOSING_S = 0.9


class Director:
    """Moves can be chained: ``Director(2).turn("police-red", "thief-red-1").grab(0).sweep().script()``."""

    def __init__(
        self, players: int, seed: int = 0, *, quick: bool = False, clutter: int = 0, layout: Layout | None = None
    ) -> None:
        self.game = Game.deal(players, quick=quick)
        self.now = _OPENING_S
        self._rng = Random(seed)
        self._moves = Choreography(players, clutter, layout or Layout(), self._rng)
        self._pile_sizes = [[(0.0, size)] for size in self.game.piles]
        self._grabs: list[TrueGrab] = []
        self._feints: list[float] = []
        self._landings: list[Landing] = []

    @property
    def table(self) -> list[Card]:
        """The face-up cards."""
        return [FACE_NAMED[path.card] for path in self._moves.face_up]

    def wait(self, seconds: float) -> Self:
        self.now += seconds
        return self

    def turn(self, *cards: str | None) -> Self:
        """Everyone turns a card at about the same moment: give a name or None for each seat."""
        for seat, card in enumerate(cards):
            if card is not None:
                self._turn(seat, card, self.now + self._rng.uniform(0.58, 0.74))
        return self.wait(1.15)

    def feint(self, seat: int) -> Self:
        """A hand darts over the diamond, or nearly to it, and thinks better of it."""
        self._moves.reach(seat, self.now + 0.5, self._rng.uniform(0.02, 0.2), self._rng.uniform(-50, 50))
        return self._no_grab(1.2)

    def touch(self, seat: int) -> Self:
        """A hand closes on the diamond, lets go and leaves it standing."""
        self._moves.reach(seat, self.now + 0.5, self._rng.uniform(0.2, 0.45), grip=0.7)
        return self._no_grab(1.45)

    def shadow(self, seat: int) -> Self:
        """The shadow of an arm that the camera does not see passes over the diamond."""
        self._moves.cast_shadow(seat, self.now + 0.5)
        return self._no_grab(1.2)

    def pass_over(self, seat: int) -> Self:
        """A hand hovers over the diamond, or a forearm crosses it."""
        stay_s = self._rng.uniform(0.1, 0.9)
        self._moves.pass_over(seat, self.now + 0.5, stay_s)
        return self._no_grab(1.05 + stay_s)

    def push(self, seat: int) -> Self:
        """The diamond is pushed by up to three quarters of a card's width, and stays there."""
        self._moves.shove(seat, self.now + 0.5, tip=False)
        return self._no_grab(1.45)

    def tip_over(self, seat: int) -> Self:
        """The diamond is knocked on to its side, and lies so until it is next lifted."""
        self._moves.shove(seat, self.now + 0.5, tip=True)
        return self._no_grab(1.3)

    def rest(self, seat: int, seconds: float, *, fidget: bool = False) -> Self:
        """A player's other hand lies among their cards for so long, while play goes on."""
        self._moves.rest(seat, self.now + 0.5, self.now + 0.5 + seconds, fidget=fidget)
        return self

    def lean(self, seat: int, seconds: float, *, over_diamond: bool = False) -> Self:
        """A head hides the diamond, or the place of the seat's next card, while play goes on."""
        self._moves.lean(seat, self.now, seconds, BodyPart.HEAD, over_diamond=over_diamond)
        return self

    def block_light(self, seat: int, seconds: float, *, over_diamond: bool = False) -> Self:
        """A body's shadow takes 55% of the light from a part of the table, while play goes on."""
        self._moves.lean(seat, self.now, seconds, BodyPart.BODY_SHADOW, over_diamond=over_diamond)
        return self

    def arm_at_start(self, seat: int) -> Self:
        """As the first move: an arm lies on the table in the very first frame, and is taken away after a while."""
        self.wait(self._rng.uniform(0, 1.5))
        self._moves.linger(seat, self.now)
        return self.wait(0.6)

    def nudge(self, seat: int) -> Self:
        """A player pushes one of their face-up cards a little."""
        self._moves.nudge(seat, self.now + 0.3)
        return self.wait(0.9)

    def grab(
        self,
        seat: int,
        *,
        rival: int | None = None,
        gap_s: float = 0.15,
        late: tuple[int, str] | None = None,
        hidden_by: int | None = None,
        pace: Pace = "usual",
        keeping: Keeping = "carried",
    ) -> Self:
        """``seat`` lifts the diamond.

        A ``rival``'s hand arrives ``gap_s`` later. The ``late`` seat's card lands just after the touch. The seat
        ``hidden_by`` has a hand on one of its own cards all the while.
        """
        touched_t = self.now + (0.5 if hidden_by is None and pace != "slow" else 0.9)
        counted = self.table
        verdict = judge(counted).verdict
        if hidden_by is not None:
            self._moves.cover(hidden_by, self.now + 0.3, touched_t + 0.8)
        if late is not None:
            self._turn(*late, touched_t + self._rng.uniform(0.15, 0.3))
        lifted_t, gone_t = self._moves.lift(seat, touched_t, rival, gap_s, pace, keeping)
        self.game = self.game.collect(seat, verdict)
        hardships = {"race": rival, "late": late, "hidden": hidden_by}
        self._grabs.append(
            TrueGrab(
                t=touched_t,
                lifted_t=lifted_t,
                seat=seat,
                verdict=verdict.value,
                table=tuple(sorted(card.name for card in counted)),
                piles=self.game.piles,
                heaps=self.game.heaps,
                case="+".join(name for name, cause in hardships.items() if cause is not None) or "plain",
                rival=rival,
                gap_s=None if rival is None else gap_s,
            )
        )
        self.now = max(touched_t + _SHOW_S, gone_t + 0.3)
        return self

    def show(self) -> Self:
        """After a grab: the grabber slides some cards to the middle, for all to see."""
        self.now = self._moves.show(self._grabs[-1].seat, self.now)
        return self.wait(self._rng.uniform(0.5, 2))

    def heap(self) -> Self:
        """After a grab: the grabber pushes the cards together, face up and one by one."""
        self.now = self._moves.heap(self._grabs[-1].seat, self.now + 0.2)
        return self.wait(0.8)

    def sweep(self, by: int | None = None) -> Self:
        """After a grab: the cards are collected, ``by`` one player or each by its own, and the diamond is put back."""
        gone_t = self.now
        for owner in sorted({path.seat for path in self._moves.face_up}):
            if by is None:
                gone_t = max(gone_t, self._moves.sweep(owner, owner, self.now + self._rng.uniform(0, 0.25)))
            else:
                gone_t = self._moves.sweep(by, owner, max(self.now, gone_t - 0.3))
        for sizes, size in zip(self._pile_sizes, self.game.piles, strict=True):
            sizes.append((gone_t - 0.2, size))
        self.now = self._moves.put_back(self._grabs[-1].seat, gone_t - 0.1)
        self._grabs[-1] = replace(self._grabs[-1], cleared_t=self.now)
        return self.wait(0.3)

    def put_back(self) -> Self:
        """After a grab: the diamond is put back and the cards stay, as when a table is being tried."""
        self.now = self._moves.put_back(self._grabs[-1].seat, self.now)
        return self.wait(1.5)

    def script(self) -> Script:
        moves = self._moves
        return Script(
            quick=self.game.quick,
            seconds=self.now + _CLOSING_S,
            diamond=(CENTRE.x / WIDTH, CENTRE.y / HEIGHT),
            grabs=tuple(self._grabs),
            feints=tuple(self._feints),
            landings=tuple(sorted(self._landings, key=lambda landing: landing.t)),
            winners=self.game.winners(self.table),
            layout=moves.layout,
            seats=moves.seats,
            clutter=tuple(moves.clutter),
            pile_sizes=tuple(tuple(sizes) for sizes in self._pile_sizes),
            card_paths=(*moves.swept, *moves.face_up),
            gestures=tuple(moves.gestures),
            diamond_track=moves.diamond,
        )

    def _turn(self, seat: int, card: str, lands_t: float) -> None:
        name = FACE_NAMED[card].name
        self.game = self.game.turn(seat)
        self._pile_sizes[seat].append((self._moves.turn(seat, name, lands_t), self.game.piles[seat]))
        self._landings.append(Landing(lands_t, seat, name))

    def _no_grab(self, seconds: float) -> Self:
        self._feints.append(self.now + 0.5)
        return self.wait(seconds)
