"""The whole way of a frame, from pixels to an observation."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from queue import SimpleQueue

import cv2
import numpy as np

from vision.cards.finder import CardFinder
from vision.cards.reader import DeckReader
from vision.grab.diamond import DiamondReport, DiamondWatch
from vision.grab.search import Surroundings
from vision.grab.spot import Spot
from vision.observations import DiamondState, HiddenPlace, Lift, Observation, Picture, Point
from vision.scene import Scene, SceneModel
from vision.scene.masks import Region
from vision.scene.seats import Seating
from vision.scene.steadied import SteadiedFrame
from vision.scene.timeline import Timeline
from vision.sources.frame import Frame
from vision.tracking.places import HiddenRooms, side_of
from vision.tracking.tracker import CardTracker
from vision.types import Array, Image
from vision.watch.advice import Adviser
from vision.watch.glimpses import Glimpses
from vision.watch.pace import Pace
from vision.watch.report import CardReporter, hands_of
from vision.watch.settings import WatchSettings
from vision.watch.spotter import CardSpotter, Find


class TableWatcher:
    """Turns the frames of one camera, in order, into observations.

    `seats`, `diamond`, `play_area` and `table_corners` are fractions of the picture's width and height, as it is
    shown. Without `diamond` it is looked for near the middle. Cards that lie face up in the first frame are clutter,
    unless the game is in `mid_round`. `thorough` spends more time on every frame and card, for a second look.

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
        settings: WatchSettings | None = None,
    ) -> None:
        self._settings = settings = settings or WatchSettings()
        self._seats, self._pointed, self._in_play = seats, diamond, mid_round
        self._timeline = Timeline(settings.scene)
        self._pace = Pace(settings.pace, thorough=thorough)
        self._scenes = SceneModel(settings.scene)
        self._spotter = CardSpotter(finder, reader, settings.spotting, thorough=thorough)
        self._tracker = CardTracker(settings.tracking)
        self._rooms = HiddenRooms(settings.tracking)
        self._glimpses = Glimpses(settings.spotting)
        self._adviser = Adviser(settings.advice)
        self._reporter = CardReporter()
        self._diamond: DiamondWatch | None = None
        self._seating: Seating | None = None
        self._reseat = False
        self._requests: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._last = Observation(-math.inf, diamond=DiamondState.UNKNOWN, picture=Picture.UNSETTLED)
        self.set_view(mirrored=mirrored, play_area=play_area, table_corners=table_corners)

    def see(self, frame: Frame) -> Observation:
        pace, settings = self._pace, self._settings.scene
        while not self._requests.empty():
            self._requests.get()()
            pace.hurry()
        if frame.frozen:
            return self._as_before(frame.t, Picture.FROZEN)
        if pace.since_s(frame) < -settings.gap_s:
            self._start_afresh()  # The source's clock has been set back, so no remembered time holds.
        elif pace.since_s(frame) <= 0 or pace.passes_over(frame, self._timeline.frame_s):
            return self._as_before(frame.t, self._last.picture)
        if self._last.picture is Picture.GOOD and pace.finds_quiet(frame):
            return self._as_before(frame.t, Picture.GOOD)
        shrunk = SteadiedFrame.of(frame, settings.map_px)
        if lift := self._catch_up(pace.missed_before(shrunk)):
            return replace(self._as_before(frame.t, Picture.GOOD), lift=lift)
        if pace.is_a_repeat(shrunk):
            return self._as_before(frame.t, Picture.FROZEN if pace.since_s(frame) > settings.gap_s else Picture.GOOD)
        if scene := self._scene_of(shrunk):
            self._timeline.note(frame.t, good=True)
            self._last = self._observe(scene)
            return self._last
        self._last = replace(self._last, advice=self._adviser.see_nothing(frame.t, shrunk), size_px=shrunk.size_px)
        return self._as_before(frame.t, Picture.UNSETTLED)

    def _catch_up(self, missed: Sequence[Frame]) -> Lift | None:
        """Look at frames that were passed over, as far as any that decides a lift."""
        for frame in missed:
            shrunk = SteadiedFrame.of(frame, self._settings.scene.map_px)
            if not self._pace.is_a_repeat(shrunk) and (scene := self._scene_of(shrunk)):
                self._last = self._observe(scene)
                if self._last.lift:
                    return self._last.lift
        return None

    def _scene_of(self, frame: SteadiedFrame) -> Scene | None:
        self._pace.note_look(frame)
        return self._scenes.see(frame.source.t, frame)

    def _observe(self, scene: Scene) -> Observation:
        spotter, tracker = self._spotter, self._tracker
        finds = self._take_stock(scene) if scene.first else []
        scene = self._scenes.measure(scene, spotter.shapes(finds))
        watch, seating = self._diamond_and_seating(scene, finds)

        def is_a_card(spot: Spot) -> bool:
            finds.extend(cards := spotter.cards_at(scene, spot.region(scene.shape)))
            return bool(cards)

        around = Surroundings(self._sure_cards(), seating, self._timeline.gaps, is_a_card, in_play=bool(tracker.cards))
        diamond = watch.see(scene, around)
        sweeping = diamond.state is DiamondState.AWAY
        places = spotter.check(scene, tracker.tracks, sweeping=sweeping)
        if not self._adviser.illegible:
            finds += spotter.look(scene, diamond)
        standing = diamond.spot if diamond.state in (DiamondState.PRESENT, DiamondState.COVERED) else None
        sightings = spotter.sightings(
            scene, finds, standing.centre if standing else None, partial(self._seat_of, watch, seating)
        )
        # The frame that decides a lift must still hold every card that lay there at the touch.
        hold = diamond.state is DiamondState.COVERED or diamond.lift is not None
        clutter = scene.first and not self._in_play
        tracker.update(scene.t, places, sightings, clutter=clutter, hold=hold, sweeping=sweeping)
        if diamond.state is DiamondState.PRESENT:
            tracker.disown(diamond.spot.centre)
        if diamond.lift:
            tracker.end_round(scene.t)
        spotter.remember(scene, tracker.tracks)

        covered = [diamond.spot.region(scene.shape)] if diamond.state is DiamondState.COVERED else []
        self._scenes.settle(scene, spotter.regions(tracker.cards) + covered + self._glimpses.slivers(scene))
        if not tracker.cards:
            # What lies there between two rounds is no card of the next, but what has just landed may be its first.
            self._scenes.strays.forget(before_t=scene.t - self._settings.tracking.turn_s)
        measured = self._scenes.measure(scene, [] if scene.first else spotter.shapes(finds), diamond.spot.centre)
        self._pace.follow(scene, diamond)
        if scene.outdated and self._is_between_rounds(diamond):
            self._scenes.redraw()
            self._pace.hurry()
        return self._observation(scene, measured.area, diamond, seating)

    def best_view(self, card_id: int) -> Image | None:
        """The clearest upright picture of a card. It is kept for a while after the card has gone."""
        return self._spotter.views.of(card_id)

    def place_diamond(self, diamond: Point | None) -> None:
        """Say where the diamond stands now, or have it looked for again."""

        def place() -> None:
            self._pointed, self._diamond = diamond, None

        self._requests.put(place)

    def move_seats(self, seats: Sequence[Point]) -> None:
        """If their number changes, whatever lies on the table goes to the seat in whose direction it is."""

        def move() -> None:
            self._reseat |= len(seats) != len(self._seats)
            self._seats, self._seating = seats, None

        self._requests.put(move)

    def set_view(
        self,
        *,
        mirrored: bool = False,
        play_area: Sequence[Point] | None = None,
        table_corners: Sequence[Point] | None = None,
    ) -> None:
        """Replace all three of these. The seats stay where they are in the picture."""

        def change() -> None:
            self._spotter.mirrored = mirrored
            self._scenes.set_view(play_area, table_corners)

        self._requests.put(change)

    def forget_cards(self) -> None:
        """Learn the table afresh. Whatever lies face up then is in play, under new ids."""
        self._requests.put(self._start_afresh)

    def _start_afresh(self) -> None:
        self._tracker.forget()
        self._scenes.forget()
        self._pace.forget()
        self._in_play = True

    def _is_between_rounds(self, diamond: DiamondReport) -> bool:
        """Whether no card is in play, and no hand is at the diamond or has it."""
        gathered = all(card.may_be_gathered for card in self._tracker.cards)
        at_hand = any(arm.large and arm.reach < self._settings.grab.push_reach for arm in diamond.arms)
        return gathered and not at_hand and diamond.state in (DiamondState.PRESENT, DiamondState.UNKNOWN)

    def _as_before(self, t: float, picture: Picture) -> Observation:
        self._timeline.note(t, good=picture is Picture.GOOD)
        self._last = replace(self._last, t=t, lift=None, picture=picture, gaps=self._timeline.gaps)
        return self._last

    def _take_stock(self, scene: Scene) -> list[Find]:
        """Begin on a new map. What was known by its place has to be found again."""
        self._in_play |= bool(self._tracker.cards) or self._diamond is not None
        self._tracker.displace(scene.t)
        self._rooms = HiddenRooms(self._settings.tracking)
        return self._spotter.survey(scene)

    def _diamond_and_seating(self, scene: Scene, finds: Sequence[Find]) -> tuple[DiamondWatch, Seating]:
        if self._diamond is None or scene.first:
            # Once the camera has been moved, the place that was pointed out is only a hint.
            exact = self._diamond is None or self._last.diamond is DiamondState.UNKNOWN
            if scene.same_view and (place := self._sure_place_of_diamond()):
                self._pointed, exact = place, True
            cards = [Region.inside(find.polygon, scene.shape, 2) for find in finds if find.candidate.belief.card]
            if self._pointed and exact:
                on_map = scene.frame.pointed(self._pointed)[0].tolist()
                cards = [card for card in cards if cv2.pointPolygonTest(card.contour, on_map, False) < 0]
            cards += self._sure_cards()
            self._diamond = DiamondWatch(scene, self._pointed, cards, self._settings.grab, exact=exact)
            self._seating = None
        if self._seating is None or self._seating.plane is not scene.plane:
            self._seating = Seating(self._seats, self._diamond.spot.centre, scene, self._settings.scene)
        if self._reseat:
            self._reseat = False
            for track in self._tracker.tracks:
                track.seat = side_of(np.array(track.corners), [], self._seating, self._settings.tracking)[0]
        return self._diamond, self._seating

    def _sure_place_of_diamond(self) -> Point | None:
        """In fractions of the last picture that showed the table."""
        last = self._last
        if not (self._diamond and self._diamond.certain and last.diamond_at and last.diamond is DiamondState.PRESENT):
            return None
        return last.diamond_at[0] / last.size_px[0], last.diamond_at[1] / last.size_px[1]

    def _seat_of(self, watch: DiamondWatch, seating: Seating, corners: Array, landed_t: float | None) -> int:
        side, plain = side_of(corners, self._tracker.tracks, seating, self._settings.tracking)
        return side if plain or landed_t is None else watch.arms.bringer(corners, landed_t, side, seating)

    def _sure_cards(self) -> list[Region]:
        """What cannot be the diamond. A stranger can, and so can what covers the place of a gathered card."""
        cards = (track for track in self._tracker.tracks if None not in track.plausible)
        return self._spotter.regions([card for card in cards if not card.may_be_gathered])

    def _observation(self, scene: Scene, area: Array | None, diamond: DiamondReport, seating: Seating) -> Observation:
        frame, tracks = scene.frame, self._tracker.tracks
        strays = [*self._scenes.strays.lying, *self._glimpses.follow(scene)]
        rooms = self._rooms.longest(scene.t, scene.background.seen_t, scene.inside, tracks, seating, strays)
        found = diamond.state is not DiamondState.UNKNOWN
        return Observation(
            t=scene.t,
            cards=self._reporter.cards(self._tracker.cards, frame),
            diamond=diamond.state,
            lift=diamond.lift,
            hands=hands_of(diamond.arms, scene, seating),
            diamond_at=frame.reported(diamond.spot.centre)[0] if found else None,
            diamond_radius_px=round(diamond.spot.radius_px * frame.scale, 1) if found else 0.0,
            size_px=frame.size_px,
            advice=self._adviser.see(scene, diamond, tracks, strays, self._timeline.frame_s),
            gaps=self._timeline.gaps,
            hidden_places=tuple(HiddenPlace(room.seat, room.since_t, frame.reported(room.outline)) for room in rooms),
            frame_s=self._timeline.frame_s,
            play_area=() if area is None else frame.reported(area),
            cropped_seats=self._rooms.cropped,
            unread_seats=self._rooms.unread,
        )
