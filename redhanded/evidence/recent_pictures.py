"""A file's latest pictures, as its decoder left them.

To get one back from the file's packets means decoding it all again from a key frame, which may be ten seconds older.
"""

from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import av
from av.video.reformatter import VideoReformatter

from redhanded.evidence.h264 import to_bgr
from vision.sources import Frame

# As far back as a touch usually is when it is called.
CALL_S = 0.7
# The most for the still alone, and for a clip that has to be encoded anew: room for its beginning at 720p and 30 fps.
MAX_STILL_BYTES, MAX_CLIP_BYTES = 50_000_000, 160_000_000


class RecentPictures:
    """Holds an unbroken run of frames that ends with the latest, or none. Not thread-safe."""

    def __init__(self) -> None:
        self._pictures: deque[tuple[float, av.VideoFrame]] = deque()
        self._scaler = VideoReformatter()

    def add(self, frame: Frame, before_touch_s: float = 0.0, frame_s: float = 0.0) -> None:
        """The seconds before a touch are held only if all of them fit, with a frame every `frame_s`."""
        if frame.picture is None:
            self._pictures.clear()
            return
        self._pictures.append((frame.t, frame.picture))
        each_bytes = frame.picture.width * frame.picture.height * 3 // 2
        hold_s, most = CALL_S + before_touch_s, MAX_CLIP_BYTES // each_bytes
        if not before_touch_s or hold_s > most * frame_s:
            hold_s, most = CALL_S, MAX_STILL_BYTES // each_bytes
        while len(self._pictures) > most or frame.t - self._pictures[0][0] > hold_s:
            self._pictures.popleft()

    def first_from(self, t: float) -> Frame | None:
        """The first frame at or after this time, if it is certain that none came sooner."""
        return next((self._frame(*held) for before, held in pairwise(self._pictures) if before[0] < t <= held[0]), None)

    def reach_back_to(self, t: float) -> bool:
        return bool(self._pictures) and self._pictures[0][0] <= t

    def take_from(self, start_t: float) -> Iterator[Frame]:
        """All frames from the one that showed at this time. Each is let go as it is taken, and makes room."""
        while self._pictures:
            held = self._pictures.popleft()
            if not self.reach_back_to(start_t):
                yield self._frame(*held)

    def _frame(self, t: float, picture: av.VideoFrame) -> Frame:
        return Frame(t, partial(to_bgr, picture, self._scaler), picture=picture)
