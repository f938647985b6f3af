"""Cards and hands as an observation gives them: in pixels of the frame, and not of the map."""

from collections.abc import Sequence

import cv2
import numpy as np

from rules import BACK
from vision.grab.arms import Arm
from vision.observations import CardState, Hand, Point, SeenCard
from vision.scene import Scene
from vision.scene.seats import Seating
from vision.scene.slide import Slide
from vision.scene.steadied import SteadiedFrame
from vision.tracking.track import Sighting, Track
from vision.types import Array


class CardReporter:
    """A card's corners and outline are carried into the frame only when it, the cloth or the camera has moved."""

    def __init__(self) -> None:
        self._points: dict[Sighting, tuple[Point, ...]] = {}
        self._to_frame: Array = np.eye(3)
        self._slide: Slide | None = None

    def cards(self, tracks: Sequence[Track], frame: SteadiedFrame) -> tuple[SeenCard, ...]:
        unmoved = frame.slide is self._slide and np.array_equal(frame.map_to_frame, self._to_frame)
        known = self._points if unmoved else {}
        self._to_frame, self._slide = frame.map_to_frame, frame.slide
        self._points = {
            sighting: known.get(sighting) or frame.reported(np.array(sighting.corners + sighting.outline))
            for sighting in (track.sighting for track in tracks)
        }
        return tuple(_seen(track, self._points[track.sighting]) for track in tracks)


def _seen(track: Track, points: tuple[Point, ...]) -> SeenCard:
    assert track.id is not None
    return SeenCard(
        track.id,
        tuple(dict.fromkeys(None if label == BACK else label for label in track.plausible)),
        track.seat,
        since_t=track.landed.end_t,
        corners=points[:4],
        hidden=track.state is CardState.COVERED,
        last_seen_t=track.seen_t,
        earliest_t=track.landed.start_t,
        outline=points[4:],
    )


def hands_of(arms: Sequence[Arm], scene: Scene, seating: Seating) -> tuple[Hand, ...]:
    """People who stay behind the table are not play."""
    hands, frame = [], scene.frame
    for arm in arms:
        if arm.large and scene.in_play_area(arm.tip):
            outline = cv2.approxPolyDP(max(arm.outline, key=len), 1.5, closed=True)
            seat = seating.owner(arm.root) if arm.root else None
            hands.append(Hand(seat, frame.reported(np.array(arm.tip))[0], frame.reported(outline)))
    return tuple(hands)
