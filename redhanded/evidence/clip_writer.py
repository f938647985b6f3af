"""One grab's pictures, on their way from memory to the disk."""

import errno
import shutil
from collections.abc import Sequence
from dataclasses import dataclass

from redhanded.evidence.blanking import Blanker, play_area
from redhanded.evidence.frame_buffer import StoredFrame, as_frames, as_packets, as_planes, cut, shown_times
from redhanded.evidence.grab_folder import GrabFolder
from redhanded.evidence.h264 import encode, write_mp4
from redhanded.evidence.metadata import Evidence, overlays
from redhanded.evidence.planes import Planes, size_of
from redhanded.locales import Sentence
from redhanded.referee.calls import Call
from redhanded.referee.events import Grab
from redhanded.storage.disk import replacing, write_whole
from vision.observations import Observation, Point
from vision.sources import Frame
from vision.sources.pictures import encode_jpeg
from vision.types import Image

BEFORE_S = 3.0
AFTER_S = 1.5
# When the referee saw no touch, it came some time before the table was cleared or somebody spoke up.
UNSEEN_BEFORE_S = 9.0
# A clip never takes the last of the disk, which the log needs more.
_SPARE_BYTES = 2_000_000


@dataclass(frozen=True)
class Footage:
    """The seconds that were in memory at some moment: the pictures, and what the referee made of them."""

    stored_frames: Sequence[StoredFrame]
    observations: Sequence[Observation]


@dataclass(frozen=True, eq=False)
class ClipWriter:
    """`views` are the cards' best pictures, by id. `latest` stands in for the still if there is no footage.

    `touch` is the still, if that is at hand.
    """

    call: Call
    views: dict[int, Image]
    latest: Frame | None
    whole_picture: bool = False
    touch: Frame | None = None

    @property
    def start_t(self) -> float:
        seen = isinstance(self.call.original, Grab) and "told" not in self.call.original.via
        return self.call.t - (BEFORE_S if seen else UNSEEN_BEFORE_S)

    @property
    def end_t(self) -> float:
        return self.call.t + AFTER_S

    def save(self, folder: GrabFolder, footage: Footage) -> None:
        """Raises OSError if the disk takes no more; if only the clip is too much, after saving the rest."""
        folder.make()
        for card_id, view in self.views.items():
            write_whole(folder.card(card_id), encode_jpeg(view[..., :3]))  # Its shape is in the log.
        area = () if self.whole_picture else play_area(footage.observations, self.call.t, self.call.start.play_area)
        stored_frames = cut(footage.stored_frames, self.start_t, self.end_t)
        blank, still_t, size_px = self._save_still(folder, stored_frames, area)
        times: tuple[float, ...] = ()
        try:
            times = self._save_clip(folder, stored_frames, blank)
        finally:
            shown = times or (self.call.t if still_t is None else still_t,)
            evidence = Evidence(
                grab=self.call.number,
                t=self.call.t,
                size_px=size_px,
                still_t=still_t and round(still_t, 4),
                frame_times=times,
                overlays=overlays(footage.observations, shown[0], shown[-1]),
                play_area=area if blank else (),
            )
            folder.save(evidence.about(self.call))

    def _save_still(
        self, folder: GrabFolder, stored_frames: Sequence[StoredFrame], area: Sequence[Point]
    ) -> tuple[Blanker | None, float | None, tuple[int, int]]:
        """Returns what blanked it, its time and its size, so that no picture is kept while the clip is encoded."""
        still = self.touch or self._still(stored_frames) or self.latest
        if still is None:
            return None, None, (0, 0)
        blank = Blanker.hiding(area, still.image)
        image = blank(Planes.of_image(still.t, still.image)).image if blank else still.image
        write_whole(folder.still, encode_jpeg(image))
        return blank, still.t, size_of(image)

    def _still(self, stored_frames: Sequence[StoredFrame]) -> Frame | None:
        """The first frame that shows the touch."""
        still = None
        for still in as_frames(cut(stored_frames, self.call.t, self.call.t)):
            if still.t >= self.call.t:
                break
        return still

    def _save_clip(
        self, folder: GrabFolder, stored_frames: Sequence[StoredFrame], blank: Blanker | None
    ) -> tuple[float, ...]:
        first_t = min(shown_times(stored_frames, self.start_t), default=self.start_t)
        packets = encode(map(blank, as_planes(stored_frames, first_t))) if blank else as_packets(stored_frames, first_t)
        times = shown_times(packets, self.start_t)
        if not times:
            return ()
        if shutil.disk_usage(folder.path).free < sum(len(packet.data) for packet in packets) + _SPARE_BYTES:
            raise OSError(errno.ENOSPC, Sentence("the disk is nearly full"))
        with replacing(folder.clip) as scratch:
            write_mp4(scratch, packets, times[0])
        return tuple(round(t, 4) for t in times)
