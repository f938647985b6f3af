"""A stand-in for a network camera: MJPEG over HTTP on loopback, in real time, with a camera's faults."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Self


class MjpegStream:
    """Serves `jpegs` at `fps`, from the moment the first viewer connects.

    As with a real camera the scene goes on whoever watches, so frames are lost while it is frozen or
    unplugged. Without `loop` it falls silent after the last frame. `sent_at` maps the number of each
    frame sent, counting on through loops, to its `time.monotonic()`.
    """

    def __init__(self, jpegs: Sequence[bytes], fps: float = 30.0, loop: bool = False) -> None:
        self.sent_at: dict[int, float] = {}
        self.finished = threading.Event()
        self._jpegs, self._fps, self._loop = jpegs, fps, loop
        self._started_at: float | None = None
        self._frozen = False
        self._plugged_in = True
        self._closed = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Viewer)
        self._server.stream = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/video"
        threading.Thread(target=self._server.serve_forever, args=(0.1,), daemon=True).start()

    def freeze(self) -> None:
        """Repeat the last picture, as many drivers do when the cable is pulled."""
        self._frozen = True

    def thaw(self) -> None:
        self._frozen = False

    def unplug(self) -> None:
        """Hang up on every viewer, and on each that calls, until `plug_in`."""
        self._plugged_in = False

    def plug_in(self) -> None:
        self._plugged_in = True

    def close(self) -> None:
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def pictures(self) -> Iterator[bytes]:
        """What one viewer is sent, each picture when it is due."""
        if self._started_at is None:
            self._started_at = time.monotonic()
        number = int((time.monotonic() - self._started_at) * self._fps)
        jpeg = None
        while not self._closed.wait(self._started_at + number / self._fps - time.monotonic()) and self._plugged_in:
            if number < len(self._jpegs) or self._loop:
                if jpeg is None or not self._frozen:
                    jpeg = self._jpegs[number % len(self._jpegs)]
                self.sent_at[number] = time.monotonic()
                yield jpeg
            else:
                self.finished.set()
            number += 1


class _Server(ThreadingHTTPServer):
    stream: MjpegStream


class _Viewer(BaseHTTPRequestHandler):
    server: _Server
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        with suppress(ConnectionError):
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            for jpeg in self.server.stream.pictures():
                self.wfile.write(
                    b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(jpeg), jpeg)
                )

    def log_message(self, format: str, *args: object) -> None:
        """Keep requests off the terminal."""
