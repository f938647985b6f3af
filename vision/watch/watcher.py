"""The whole of the watching, frame by frame."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from queue import SimpleQueue

import numpy as np

from vision.cards.finder import CardFinder
from vision.cards.reader import DeckReader
from vision.observations import Advice, DiamondState, Lift, Observation, Picture, Point
from vision.sources.frame import Frame
from vision.types import Array, Image
from vision.watch import masks
from vision.watch.advice import advise
from vision.watch.arms import Arm, Blob, find_arms, find_blobs
from vision.watch.diamond import DiamondWatch
from vision.watch.history import History
from vision.watch.memory import CardMemory
from vision.watch.middle import MIDDLE_PX, Middle, Sight
from vision.watch.pace import Pace, stirred_values
from vision.watch.search import CardSearch
from vision.watch.seats import Seating
from vision.watch.shot import Shot
from vision.watch.table import Changes, Table

# A thing at rest joins the scene after this long; an arm waits longer, and longest when it lies by the diamond.
SETTLE_S, SETTLE_ARM_S, SETTLE_BY_DIAMOND_S = 0.4, 2.5, 30.0
# A thing with this much of it on known cards needs no last look for a new one.
KNOWN_SHARE = 0.7
# A picture that has not been our table for this long is learned anew, as soon as it holds still.
RELEARN_AFTER_S, STILL_SHARE = 1.0, 0.02
ADVISE_EVERY_S = 1.0


class TableWatcher:
    """Turns the frames of one camera, in order, into observations.

    `seats` and `diamond` are fractions of the picture's width and height; without `diamond` it is looked for near
    the middle. Cards that lie face up in the first frame are clutter, unless the game is in `mid_round`.
    `thorough` spends more time on every frame and card, for a second look.

    Only `see` has to be called from one thread. The other methods take effect at the next frame.
    """

    def __init__(
        self,
        finder: CardFinder,
        reader: DeckReader,
        seats: Sequence[Point],
        diamond: Point | None = None,
        *,
        thorough: bool = False,
        mid_round: bool = False,
        mirrored: bool = False,
        play_area: Sequence[Point] | None = None,
        table_corners: Sequence[Point] | None = None,
    ) -> None:
        self._seats, self._pointed, self._thorough, self._in_play = seats, diamond, thorough, mid_round
        self._search = CardSearch(finder, thorough=thorough)
        self._history = History()
        self._memory = CardMemory(self._search, reader, self._history, thorough=thorough)
        self._requests: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._table: Table | None = None
        self._shot: Shot | None = None  # The last one that got the full work.
        self._arms: list[Arm] = []
        self._pace = Pace.SETTLING
        self._lost_t: float | None = None
        self._advice: list[Advice] = []
        self._looked_t = self._advised_t = -np.inf
        self._last = Observation(0.0, diamond=DiamondState.UNKNOWN, picture=Picture.UNSETTLED)

    def see(self, frame: Frame) -> Observation:
        if frame.frozen:
            return replace(self._last, t=frame.t, lift=None, picture=Picture.FROZEN)
        while not self._requests.empty():
            self._requests.get()()
            self._pace = Pace.RACING
        if self._pace.too_soon(frame.t - self._looked_t):
            return replace(self._last, t=frame.t, lift=None)
        shot, self._looked_t = Shot(frame.t, frame.image), frame.t
        if self._shot and self._pace.adds_nothing(shot, self._shot, hands=bool(self._last.hands)):
            return replace(self._last, t=frame.t, lift=None)
        self._last = self._observe(shot)
        self._shot = shot
        return self._last

    def best_view(self, card_id: int) -> Image | None:
        """The clearest upright picture of a card. It is kept for a while after the card has gone."""
        return self._memory.best_view(card_id)

    def place_diamond(self, diamond: Point | None) -> None:
        """Say where the diamond stands now, or have it looked for again."""

        def place() -> None:
            self._pointed = diamond
            if self._table and self._shot:
                self._diamond = self._new_diamond_watch(self._shot)

        self._requests.put(place)

    def move_seats(self, seats: Sequence[Point]) -> None:
        def move() -> None:
            self._seats = seats
            if self._shot:
                self._seating = Seating(seats, self._shot.map_size)

        self._requests.put(move)

    def set_view(
        self,
        *,
        mirrored: bool = False,
        play_area: Sequence[Point] | None = None,
        table_corners: Sequence[Point] | None = None,
    ) -> None:
        """Replace all three of these. They are accepted, and not yet acted on."""

    def forget_cards(self) -> None:
        """Learn the table afresh. Whatever lies face up then is in play, under new ids."""

        def forget() -> None:
            self._memory.forget()
            self._table, self._in_play = None, True

        self._requests.put(forget)

    def _observe(self, shot: Shot) -> Observation:
        if self._table is None or self._must_relearn(shot):
            self._table = self._learn(shot)
        changes = self._table.compare(shot)
        if changes.lost:
            self._lost_t = shot.t if self._lost_t is None else self._lost_t
            self._pace = Pace.SETTLING
            return replace(self._last, t=shot.t, lift=None, picture=Picture.UNSETTLED, advice=self._advise(shot))
        self._lost_t = None

        blobs = find_blobs(changes, self._search.width_px)
        self._arms = find_arms(blobs, changes.rim, self._seating, self._diamond.centre, self._arms)
        self._history.note(changes, self._arms)
        lift = self._watch_diamond(changes, blobs, self._table)

        arms = masks.filled(changes.things.shape, [blob.outline for blob in blobs if blob.is_arm])
        self._memory.follow(changes, self._table, arms, self._seating)
        places = self._search.newly_at_rest(
            changes, blobs, arms, self._memory.in_view(arms.shape), urgent=lift is not None
        )
        self._memory.admit(places, changes, self._table, self._seating)
        for blob in blobs:
            self._settle(blob, changes, self._table, arms)
        self._pace = self._next_pace(blobs)
        return self._observation(shot, lift)

    def _next_pace(self, blobs: list[Blob]) -> Pace:
        state = self._diamond.state
        if (
            self._thorough
            or state is DiamondState.COVERED
            or (state is DiamondState.PRESENT and self._diamond.race.imminent)
        ):
            return Pace.RACING
        return Pace.SETTLING if blobs else Pace.IDLE

    def _must_relearn(self, shot: Shot) -> bool:
        assert self._shot
        if shot.image.shape != self._shot.image.shape:
            return True
        if self._lost_t is None or shot.t - self._lost_t < RELEARN_AFTER_S:
            return False
        return stirred_values(shot, self._shot) < STILL_SHARE * shot.small.size and Advice.TOO_DARK not in self._advice

    def _learn(self, shot: Shot) -> Table:
        table = Table(shot)
        self._seating = Seating(self._seats, shot.map_size)
        # Once the camera has been moved, the place that was pointed out is only a hint.
        moved = self._table is not None and self._diamond.spot is not None and self._diamond.spot.strength > 0
        self._diamond = self._new_diamond_watch(shot, moved=moved)
        self._in_play |= moved or bool(self._last.cards)
        self._history.clear()
        self._arms = []
        self._memory.start(table.compare(shot), table, self._seating, in_play=self._in_play)
        return table

    def _new_diamond_watch(self, shot: Shot, *, moved: bool = False) -> DiamondWatch:
        place = np.multiply(self._pointed or (0.5, 0.5), shot.image.shape[1::-1])
        x, y = shot.to_map(place)[0]
        return DiamondWatch(Middle((float(x), float(y)), pointed=self._pointed is not None and not moved))

    def _watch_diamond(self, changes: Changes, blobs: list[Blob], table: Table) -> Lift | None:
        shape = changes.things.shape
        arms = masks.filled(shape, [blob.outline for blob in blobs if blob.may_be_arm])
        unknown = self._diamond.spot is None
        self._diamond.race.note(changes.t, self._arms)
        lift = self._diamond.see(Sight(changes, arms, self._memory.mask(shape)))
        if unknown and (spot := self._diamond.spot):
            table.guess_beneath(masks.disc(shape, spot.centre, 1.3 * spot.radius_px + 2))
        return lift

    def _settle(self, blob: Blob, changes: Changes, table: Table, arms: Array) -> None:
        """Take a blob into the table, once it has lain still for long enough."""
        if blob.still_s < SETTLE_S:
            return
        nothing = table.is_nothing(changes, blob.outline)
        if not nothing and blob.still_s < self._settling_s(blob):
            return
        if masks.share(self._memory.in_view(arms.shape), blob.mask) < KNOWN_SHARE:
            self._memory.admit(self._search.last_look(changes, blob.mask, arms), changes, table, self._seating)
        where = masks.grown(blob.mask, 2)
        if nothing:
            table.uncover(changes, where & ~self._memory.in_view(arms.shape))
        table.put_down(changes, where)

    def _settling_s(self, blob: Blob) -> float:
        if not blob.may_be_arm:
            return SETTLE_S
        reach_px = MIDDLE_PX / 2 if blob.is_arm else 1
        if (blob.mask & masks.disc(blob.mask.shape, self._diamond.centre, reach_px)).any():
            return SETTLE_BY_DIAMOND_S
        return SETTLE_ARM_S if blob.is_arm else SETTLE_S

    def _advise(self, shot: Shot) -> tuple[Advice, ...]:
        if abs(shot.t - self._advised_t) >= ADVISE_EVERY_S:
            self._advised_t = shot.t
            self._advice = advise(shot, self._search.width_px * shot.scale, measured=self._search.measured)
        return (*self._advice, *([] if self._diamond.spot else [Advice.NO_DIAMOND]))

    def _observation(self, shot: Shot, lift: Lift | None) -> Observation:
        spot = self._diamond.spot
        return Observation(
            t=shot.t,
            cards=self._memory.report(shot),
            diamond=self._diamond.state,
            lift=lift,
            hands=tuple(arm.as_hand(shot) for arm in self._arms if not arm.doubtful),
            diamond_at=shot.reported(spot.centre)[0] if spot else None,
            diamond_radius_px=round(spot.radius_px * shot.scale, 1) if spot else 0.0,
            size_px=(shot.image.shape[1], shot.image.shape[0]),
            advice=self._advise(shot),
        )
