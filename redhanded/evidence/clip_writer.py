"""One grab's pictures, on their way from memory to the disk."""

import errno
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace

from av.video.reformatter import VideoReformatter

from redhanded.evidence.blanking import Blanker, play_area
from redhanded.evidence.frame_buffer import StoredFrame, as_frames, as_packets, as_planes, cut, shown_times
from redhanded.evidence.grab_folder import GrabFolder
from redhanded.evidence.h264 import Encoder, encode, write_mp4
from redhanded.evidence.metadata import Evidence, overlays
from redhanded.evidence.planes import Planes, size_of
from redhanded.evidence.recent_pictures import RecentPictures
from redhanded.locales import Sentence
from redhanded.referee.calls import Call
from redhanded.referee.events import Grab
from redhanded.storage.disk import replacing, write_whole
from vision.observations import Observation, Point
from vision.sources import Frame
from vision.sources.packets import Packet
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


class RunningClip:
    """A blanked clip that is encoded as its frames come, which spares decoding them a second time."""

    def __init__(self, blank: Blanker, size_px: tuple[int, int], end_t: float) -> None:
        self.packets: list[Packet] = []
        self._blank, self._end_t, self._encoder, self._scaler = blank, end_t, Encoder(size_px), VideoReformatter()

    def add(self, frame: Frame) -> None:
        if self.packets and not self.packets[-1].t < min(frame.t, self._end_t):
            return
        if frame.picture is None:
            planes = Planes.of_image(frame.t, frame.image)
        else:
            planes = Planes.of_video(frame.t, frame.picture, self._scaler)
        self.packets.append(self._encoder.pack(self._blank(planes)))


@dataclass(frozen=True, eq=False)
class ClipWriter:
    """`views` are the cards' best pictures, by id. `latest` stands in for the still if there is no footage.

    `touch` is the still, if that is at hand. A `running` clip must be given every further frame until it is saved.
    """

    call: Call
    views: dict[int, Image]
    latest: Frame | None
    whole_picture: bool = False
    touch: Frame | None = None
    running: RunningClip | None = None

    @property
    def start_t(self) -> float:
        seen = isinstance(self.call.original, Grab) and "told" not in self.call.original.via
        return self.call.t - (BEFORE_S if seen else UNSEEN_BEFORE_S)

    @property
    def end_t(self) -> float:
        return self.call.t + AFTER_S

    def begun(self, recent: RecentPictures, observations: Sequence[Observation]) -> "ClipWriter":
        """With a running clip, if it has to be blanked and its first pictures are still at hand."""
        if not (self.touch and recent.reach_back_to(self.start_t)):
            return self
        if not (blank := Blanker.hiding(self._area(observations), self.touch.image)):
            return self
        running = RunningClip(blank, size_of(self.touch.image), self.end_t)
        for frame in recent.take_from(self.start_t):
            running.add(frame)
        return replace(self, running=running)

    def save(self, folder: GrabFolder, footage: Footage) -> None:
        """Raises OSError if the disk takes no more; if only the clip is too much, after saving the rest."""
        folder.make()
        for card_id, view in self.views.items():
            write_whole(folder.card(card_id), encode_jpeg(view[..., :3]))  # Its shape is in the log.
        area = self._area(footage.observations)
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

    def _area(self, observations: Sequence[Observation]) -> tuple[Point, ...]:
        return () if self.whole_picture else play_area(observations, self.call.t, self.call.start.play_area)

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
        packets = self.running.packets if self.running else self._packets(stored_frames, blank)
        times = shown_times(packets, self.start_t)
        if not times:
            return ()
        if shutil.disk_usage(folder.path).free < sum(len(packet.data) for packet in packets) + _SPARE_BYTES:
            raise OSError(errno.ENOSPC, Sentence("the disk is nearly full"))
        with replacing(folder.clip) as scratch:
            write_mp4(scratch, packets, times[0])
        return tuple(round(t, 4) for t in times)

    def _packets(self, stored_frames: Sequence[StoredFrame], blank: Blanker | None) -> list[Packet]:
        first_t = min(shown_times(stored_frames, self.start_t), default=self.start_t)
        return encode(map(blank, as_planes(stored_frames, first_t))) if blank else as_packets(stored_frames, first_t)
