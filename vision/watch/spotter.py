"""Turns pixels into the tracker's evidence."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from rules import BACK, MAX_PLAYERS, MIN_PLAYERS
from vision.cards import crop
from vision.cards.finder import PLAIN_SCORE, CardFinder
from vision.cards.reader import FAMILIAR, Candidate, DeckReader
from vision.cards.still import read_cards, to_its_true_length
from vision.cards.whole import MOST_WHEN_CUT, TableView, made_whole
from vision.grab.diamond import DiamondReport
from vision.observations import CardState, DiamondState, Point
from vision.perspective import CardShape
from vision.scene import Scene, masks
from vision.scene.masks import Region
from vision.tracking.track import Sighting, Track, Visibility
from vision.types import Array, Image
from vision.watch.attention import Attention
from vision.watch.footprint import Footprint
from vision.watch.settings import SpottingSettings
from vision.watch.straighten import Cutout
from vision.watch.views import CardViews

_EDGE_PX = 3

Bringer = Callable[[Array, float | None], int]
"""The seat that laid a card, from its corners and the time at which it landed. With no time, whose side it is on."""


@dataclass(frozen=True, eq=False)
class Find:
    """A card-like thing that the models outlined in a cutout."""

    candidate: Candidate
    cutout: Cutout

    @property
    def corners(self) -> Array:
        return self.cutout.on_map(self.candidate.outline.corners)

    @property
    def polygon(self) -> Array:
        return self.cutout.on_map(self.candidate.outline.polygon)

    @property
    def familiar(self) -> bool:
        return self.candidate.likeness >= FAMILIAR

    @property
    def cut_off(self) -> bool:
        """Whether it reaches the cutout's edge, beyond which the card may have one more symbol."""
        polygon, size_px = self.candidate.outline.polygon, self.cutout.image.shape[1::-1]
        return bool(polygon.min() < _EDGE_PX or (size_px - polygon).min() < _EDGE_PX)


@dataclass
class _Laid:
    sighting: Sighting
    footprint: Footprint
    read_t: float
    rereads: int = 0


class CardSpotter:
    """`thorough` reads every card several times, and looks sooner beside hands."""

    def __init__(self, finder: CardFinder, reader: DeckReader, settings: SpottingSettings, *, thorough: bool) -> None:
        self.mirrored = False
        self.views = CardViews(settings.kept_views)
        self._finder, self._reader, self._settings, self._thorough = finder, reader, settings, thorough
        self._attention: Attention
        self._laid: dict[Track, _Laid] = {}
        self._table: Array
        """What this round's cards have covered."""
        self._vacated: list[Region] = []
        self._unsized: deque[Region] = deque(maxlen=MAX_PLAYERS)
        """What is searched again once a card has been measured: a picture on the wall, or a card that was missed."""
        self._fresh: dict[Sighting, tuple[Find, Footprint]] = {}
        self._history: deque[tuple[float, Array]] = deque()

    def regions(self, tracks: Sequence[Track]) -> list[Region]:
        return [self._laid[track].footprint.region for track in tracks if track in self._laid]

    def survey(self, scene: Scene) -> list[Find]:
        """Everything card-like on a table that is seen for the first time."""
        self._laid.clear()
        self._table = np.full_like(scene.tones, np.nan)
        self._vacated.clear()
        self._unsized.clear()
        self._history.clear()
        self._attention = Attention(scene, self._settings, thorough=self._thorough)
        cutout = Cutout.whole(scene, mirrored=self.mirrored)
        # Looking for one size is five times as quick, and will do where it shows the piles of a new game and no face.
        found = [] if self._thorough else read_cards(cutout.image, self._finder, self._reader, cutout.card_px)
        readings = [each.belief.plausible for each in found]
        if readings.count((BACK,)) < MIN_PLAYERS or not set(readings) <= {(BACK,), (None,)}:
            found = read_cards(cutout.image, self._finder, self._reader)
        finds = [Find(candidate, cutout) for candidate in found]
        # Before a card has been turned, the table between fingers at the rim can pass for the symbols of one.
        faces = [find for find in finds if find.candidate.belief.card not in (BACK, None)]
        if all(find.cut_off and find.candidate.likeness <= self._settings.cut_likeness for find in faces):
            finds = [find for find in finds if find not in faces]
        # Were the plane fitted to a picture on the wall, every true card would have the wrong size.
        cards = [find for find in finds if find.candidate.belief.card]
        if len(cards) == 1 and cards[0].candidate.outline.score < PLAIN_SCORE:
            finds.remove(cards[0])
            self._unsized.append(Region.inside(cards[0].polygon, scene.shape))
        return finds

    def check(self, scene: Scene, tracks: Sequence[Track], *, sweeping: bool) -> dict[Track, Visibility]:
        """What each known card's place shows. While people are `sweeping`, a hand by an empty place is no news."""
        places = {}
        for track in tracks:
            place = self._laid[track].footprint.check(scene) if track in self._laid else Visibility.EMPTY
            if place is Visibility.EMPTY:
                seen_gathered = (sweeping or track.judged) and scene.t - track.seen_t < self._settings.history_s
                if (laid := self._laid.pop(track, None)) and track.face_up and not seen_gathered:
                    self._vacated.append(laid.footprint.region)
                corners = np.array(track.corners)
                box = Region.inside(corners, scene.shape, round(scene.plane.card_px(corners[0]))).box
                # A hand may be dragging it, or have the table's colour and be resting on it.
                place = Visibility.DISTURBED if scene.cover[box].any() and not sweeping else place
            places[track] = place
        self._vacated += self._attention.absorbed(scene, self.regions(tracks), sweeping=sweeping)
        return places

    def look(self, scene: Scene, diamond: DiamondReport) -> list[Find]:
        """Outline what has newly come to rest, and read doubtful cards again."""
        finds = []
        for region, alone in self._attention.due(scene, diamond):
            if _is_the_diamond(scene, region, diamond) or (diamond.lift and self._plainly_none(scene, region, alone)):
                continue
            finds += (found := self._search(scene, region, alone))
            if alone and not found and not scene.plane.measured:
                self._unsized.append(region)
        # A card that was not seen to be gathered may have had a poor footprint, or another may lie there now.
        vacated, self._vacated = self._vacated, []
        if scene.plane.measured:
            vacated += self._unsized
            self._unsized.clear()
        vacated = [region for region in vacated if not _is_the_diamond(scene, region, diamond)]
        finds += [find for region in vacated for find in self._search(scene, region, alone=False)]
        for track, laid in self._laid.items():
            # A stranger gets one more reading, as its outline may have been poor. So does a card under a fingertip.
            plain = track.belief.card is not None and track.clearest.clear > self._settings.untouched
            settled = track.certain and (plain or laid.rereads > 0) and not self._thorough
            due = scene.t - laid.read_t >= self._settings.retry_s * 2**laid.rereads
            if due and not settled and laid.rereads < self._settings.rereads and track.state is not CardState.COVERED:
                laid.read_t, laid.rereads = scene.t, laid.rereads + 1
                # The refiner stays near the outline that it is given, so a face in doubt is also searched for anew.
                anew = track.face_up and not track.certain and laid.rereads % 2
                finds += (
                    self._search(scene, laid.footprint.region, False)
                    if anew
                    else self._refined(scene, [np.array(track.corners)])
                )
        return finds

    def cards_at(self, scene: Scene, region: Region) -> list[Find]:
        """The pile or the card that fills a region. A far pile is too flat to be outlined in the first frame."""
        finds = self._search(scene, region, alone=False)
        cards = [find for find in finds if find.candidate.belief.sure]
        taken = masks.union([Region.inside(card.polygon, scene.shape) for card in cards], scene.shape)
        return cards if region.share(taken) > self._settings.changed_share / 2 else []

    def shapes(self, finds: Sequence[Find]) -> list[CardShape]:
        """The finds that are cards of the deck beyond doubt, and whole: the plane can be fitted to them."""
        shapes = []
        for find in finds:
            outline, belief = find.candidate.outline, find.candidate.belief
            if belief.chance(None) < 0.1 and outline.clear > 1 - self._settings.changed_share and not find.cut_off:
                fill = outline.area_px2 / cv2.contourArea(np.asarray(outline.corners, np.float32))
                shapes.append(CardShape(find.corners, self._reader.deck.aspect(outline.shape), fill))
        return shapes

    def sightings(self, scene: Scene, finds: Sequence[Find], diamond: Array | None, bringer: Bringer) -> list[Sighting]:
        """The finds that can be cards at rest. Nothing round the `diamond`'s middle is one."""
        self._fresh = {}
        for find in sorted(finds, key=lambda find: -find.candidate.outline.clear):
            polygon, corners = find.polygon, find.corners
            if diamond is not None and cv2.pointPolygonTest(polygon.astype(np.float32), diamond.tolist(), False) > 0:
                continue
            footprint = Footprint(scene, polygon, self._settings)
            if self._lies_there(scene, find, footprint):
                landed = footprint.landed(scene, self._history)
                belief, clear = find.candidate.belief, find.candidate.outline.clear
                # An outline that is smaller than a card has left a part of it out.
                area = self._area(scene, find) if scene.plane.measured else 1.0
                clear = min(clear, area + self._settings.changed_share / 2)
                belief = belief.or_more() if area < self._settings.countable_area else belief
                # Anybody may add to a pile, so the hand that was at it tells nothing.
                seat = bringer(corners, None if belief.card == BACK else landed.end_t)
                seen = Sighting(_points(corners), _points(polygon), belief, clear, landed, seat, find.candidate.glaring)
                self._fresh[seen] = find, footprint
        return list(self._fresh)

    def remember(self, scene: Scene, tracks: Sequence[Track]) -> None:
        """Follow the tracker: the cards that it has placed anew become a part of the background."""
        self._laid = {track: self._laid[track] for track in tracks if track in self._laid}
        if not any(track.face_up for track in tracks):
            self._table.fill(np.nan)
        for track in tracks:
            if track.sighting in self._fresh:
                self._lay(scene, track, self._fresh[track.sighting][1])
        clearer = {track: self._fresh[track.clearest][0] for track in tracks if track.clearest in self._fresh}
        self.views.follow(tracks, {track: self._cut_out(find) for track, find in clearer.items()})
        self._fresh = {}
        self._history.append((scene.t, scene.tones[0].copy()))
        while scene.t - self._history[0][0] > self._settings.history_s:
            self._history.popleft()

    def _cut_out(self, find: Find) -> Image:
        outline = find.candidate.outline
        return crop.cut_out(find.cutout.image, outline.corners, outline.shape, self._reader.deck.aspect(outline.shape))

    def _lay(self, scene: Scene, track: Track, footprint: Footprint) -> None:
        earlier = self._laid.pop(track, None)
        if footprint.is_new:
            for laid in self._laid.values():
                laid.footprint.give_way(footprint, scene.shape)
        footprint.lay(scene, earlier.footprint if earlier else None, self._table)
        self._laid[track] = _Laid(track.sighting, footprint, scene.t, earlier.rereads if earlier else 0)

    def _plainly_none(self, scene: Scene, region: Region, alone: bool) -> bool:
        """Whether the overview shows that no card is there. Decoding a large frame whole takes longer than a search."""
        overview = replace(scene, frame=scene.frame.as_overview())
        card_px = scene.plane.card_px(region.centre) * overview.frame.scale
        telling = overview.frame.scale < scene.frame.scale and card_px >= self._settings.findable_px
        return telling and not self._search(overview, region, alone)

    def _search(self, scene: Scene, region: Region, alone: bool) -> list[Find]:
        """A wrong plane can stretch a card until the models miss it, so its rival gets a try too."""
        finds = self._search_on_its_plane(scene, region, alone)
        if not scene.plane.rival or any(find.familiar for find in finds):
            return finds
        others = self._search_on_its_plane(replace(scene, plane=scene.plane.rival), region, alone)
        return [find for find in others if find.familiar] or finds

    def _search_on_its_plane(self, scene: Scene, region: Region, alone: bool) -> list[Find]:
        settings = self._settings
        area = region.area_px2 / scene.plane.card_px2(region.centre)
        margin = settings.margin / 2 if alone and area > 1 else settings.margin
        cutout = Cutout.round(scene, region.contour.astype(float), margin, mirrored=self.mirrored)
        # Until a card has been measured, the thing itself is the best guess of a card's size.
        size = math.sqrt(max(area, 0.3)) if alone and not scene.plane.measured else 1
        finds = self._finds_on(scene, region, cutout, size)
        if cut_off := [find.polygon for find in finds if find.cut_off]:
            cutout = Cutout.round(scene, np.vstack([region.contour, *cut_off]), settings.margin, mirrored=self.mirrored)
            finds = [find for find in self._finds_on(scene, region, cutout, size) if not find.cut_off]
        # An outline that takes in a strip of table can be read surely and wrongly, but is a poor likeness.
        plain = any(find.candidate.belief.sure and find.familiar for find in finds)
        # Two outlines on one card's area are its halves.
        doubtful = not plain and (len(finds) <= 1 or area < settings.card_area[1])
        in_one_piece = alone or region.solidity > settings.card_solidity
        if in_one_piece and doubtful and settings.card_area[0] < area < 2 * settings.card_area[1]:
            # What landed in one piece is one card, so the change's own outline is a second proposal.
            box = cv2.boxPoints(cv2.minAreaRect(cutout.from_map(region.contour)))
            middle = box.mean(0)
            finds += self._refined(scene, [cutout.on_map(crop.upright(middle + 0.85 * (box - middle)))])
            finds = sorted(finds, key=lambda find: find.candidate.likeness)[-1:]
        # Fingers can pass for a stranger. If it is one, it will be there when they have gone.
        return [find for find in finds if alone or find.candidate.belief.card is not None]

    def _finds_on(self, scene: Scene, region: Region, cutout: Cutout, size: float) -> list[Find]:
        """Those that lie on a region, and not the neighbours that the cutout happens to show. `size` is in cards."""
        hull, card_px = cv2.convexHull(cutout.from_map(region.contour)), size * cutout.card_px
        read = read_cards(cutout.image, self._finder, self._reader, card_px, exact=scene.plane.measured, on=hull)
        changed = masks.union([region], scene.shape)
        return [
            find
            for candidate in read
            for find in self._whole(scene, candidate, cutout)
            if Region.inside(find.polygon, scene.shape).share(changed) > 0.05 and self._card_sized(scene, find)
        ]

    def _refined(self, scene: Scene, places: Sequence[Array]) -> list[Find]:
        """The cards at places that are roughly known, without YOLO."""
        finds = []
        for corners in places:
            cutout = Cutout.round(scene, corners, self._settings.margin / 2, mirrored=self.mirrored)
            (rough,) = self._finder.refine(cutout.image, [cutout.from_map(corners)])
            (outline,) = self._finder.refine(cutout.image, [rough.corners])
            candidate = self._reader.examine(cutout.image, outline)
            if scene.plane.measured:
                candidate = to_its_true_length(cutout.image, candidate, self._reader, cutout.card_px)
            if outline.score >= 0.5 or (candidate.belief.sure and candidate.belief.card is not None):
                finds += self._whole(scene, candidate, cutout)
        return finds

    def _whole(self, scene: Scene, candidate: Candidate, cutout: Cutout) -> list[Find]:
        """A card that lies across the frame's edge is outlined only up to there. So are fingers, which are no find."""
        outline, seen = candidate.outline, cutout.seen
        if seen is None or all(cv2.pointPolygonTest(seen, at, True) > _EDGE_PX for at in outline.polygon.tolist()):
            return [Find(candidate, cutout)]
        # The refiner can take a square piece for a whole card, and the plane would then be fitted to it.
        part = replace(candidate, outline=replace(outline, clear=min(outline.clear, MOST_WHEN_CUT)))
        whole = made_whole(part, TableView(cutout.image, scene.plane.to_table @ cutout.to_map, seen), self._reader)
        return [Find(whole, cutout)] if whole.likeness > self._settings.cut_likeness else []

    def _card_sized(self, scene: Scene, find: Find) -> bool:
        """Where a plane that is in doubt and a good likeness disagree, it is the plane that has to change."""
        if not scene.plane.measured or (scene.plane.rival and find.familiar):
            return True
        smallest, largest = self._settings.card_area
        return smallest < self._area(scene, find) < largest

    def _area(self, scene: Scene, find: Find) -> float:
        """In cards."""
        return cv2.contourArea(find.polygon.astype(np.float32)) / scene.plane.card_px2(find.corners.mean(0))

    def _lies_there(self, scene: Scene, find: Find, footprint: Footprint) -> bool:
        region = footprint.region
        moving = not scene.first and region.share(scene.background.moved_t >= scene.t) > self._settings.moving_share
        twice = any(
            region.share(masks.union([other.region], scene.shape)) > self._settings.moving_share
            for _, other in self._fresh.values()
        )
        return self._card_sized(scene, find) and region.share(scene.inside) >= 0.5 and not moving and not twice


def _is_the_diamond(scene: Scene, region: Region, diamond: DiamondReport) -> bool:
    """Whether it is no more than that and its shadow."""
    if diamond.state is not DiamondState.PRESENT:
        return False
    farthest_px = np.linalg.norm(region.contour - diamond.spot.centre, axis=1).max()
    return bool(farthest_px < diamond.spot.radius_px + scene.plane.card_px(diamond.spot.centre) / 3)


def _points(polygon: Array) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in polygon.tolist())
