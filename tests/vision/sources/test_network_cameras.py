"""The ways in which network cameras ask for a password, wrap their JPEGs and time them."""

import base64
import io
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count, pairwise
from urllib.parse import urlsplit

import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.media import number_in, numbered
from vision.sources import SourceError, open_source, without_secrets
from vision.sources.address import for_ffmpeg
from vision.sources.mjpeg import whole_jpegs
from vision.sources.pictures import encode_jpeg

JPEGS = [encode_jpeg(numbered(number)) for number in range(64)]
MULTIPART = "multipart/x-mixed-replace;boundary=b"
PLAIN = b"--b\r\nContent-Type: image/jpeg\r\nContent-Length: LENGTH\r\n\r\nJPEG\r\n"
WRAPPINGS = {
    "plain": (MULTIPART, PLAIN),
    "boundary last": (MULTIPART, b"Content-Type: image/jpeg\r\nContent-Length: LENGTH\r\n\r\nJPEG\r\n--b\r\n"),
    "boundary without dashes": (MULTIPART, PLAIN.removeprefix(b"--")),
    "image/jpg": (MULTIPART, PLAIN.replace(b"jpeg", b"jpg")),
    "no headers": (MULTIPART, b"--b\n\nJPEG\n"),
    "false length": (MULTIPART, PLAIN.replace(b"LENGTH", b"100")),
    "octet stream": ("application/octet-stream", b"\r\n" + PLAIN),
    "bare": ("video/x-motion-jpeg", b"JPEG"),
}


@contextmanager
def network_camera(content_type=MULTIPART, part=PLAIN, login=None, bunch=1):
    """Takes 50 pictures a second, and sends them `bunch` at a time."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if login and self.headers["Authorization"] != f"Basic {base64.b64encode(login.encode()).decode()}":
                self.send_response(401)
                self.send_header("WWW-Authenticate", 'Basic realm="camera"')
                self.end_headers()
                return
            self.send_response(200)
            self.send_header("Content-Type", content_type)
            self.end_headers()
            began = time.monotonic()
            with suppress(ConnectionError):
                for number in count():
                    time.sleep(max(0, began + (number // bunch * bunch) / 50 - time.monotonic()))
                    jpeg = JPEGS[number % len(JPEGS)]
                    headed = part.replace(b"LENGTH", b"%d" % len(jpeg)).replace(b"TIME", b"%.6f" % (number / 50))
                    self.wfile.write(headed.replace(b"JPEG", jpeg))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/stream"
        finally:
            server.shutdown()


def tapped(url, frames):
    seen = []
    with open_source(url) as source:
        source.tap(seen.append)
        while len(seen) < frames:
            time.sleep(0.01)
    return seen[:frames]


@pytest.mark.parametrize("name", WRAPPINGS)
def test_every_wrapping_gives_every_picture(name):
    with network_camera(*WRAPPINGS[name]) as url:
        frames = tapped(url, 4)
    first = number_in(frames[0].image)
    assert [frame.jpeg for frame in frames] == JPEGS[first : first + 4]


def test_pictures_that_come_in_bunches_keep_the_spacing_at_which_they_were_taken():
    with network_camera(part=PLAIN.replace(b"\r\n\r\n", b"\r\nX-Timestamp: TIME\r\n\r\n"), bunch=5) as url:
        steps_s = sorted(later.t - earlier.t for earlier, later in pairwise(tapped(url, 30)))
    assert steps_s[len(steps_s) // 2] == pytest.approx(1 / 50)


@pytest.mark.parametrize("password", ["s3/cret", "s3#cret", "s3?cret", "12/cret", "s3@cr/et", "s3 +cr:et%", "ș3cret"])
def test_any_password_connects_and_is_never_shown(password):
    with network_camera(login=f"ana:{password}") as url:
        assert urlsplit(for_ffmpeg(url.replace("//", f"//ana:{password}@"))).hostname == "127.0.0.1"
        with open_source(url.replace("//", f"//ana:{password}@")) as source:
            assert source.name == url
        with pytest.raises(SourceError) as refusal:
            open_source(url.replace("//", f"//bo:{password}@"))
    assert str(refusal.value).startswith(f"{url} wants the right user name and password")


@pytest.mark.parametrize(
    ("typed", "opened", "shown"),
    [
        ("RTSP://ana:s3%2Fcret@cam/live", "rtsp://ana:s3%2Fcret@cam/live", "RTSP://cam/live"),
        ("rtsp://ana:a://b@[::1]:554", "rtsp://ana:a:%2F%2Fb@[::1]:554", "rtsp://[::1]:554"),
        ("http://cam/live@main", None, "http://cam/live@main"),
        ("rtsp://cam/user=ana&password=s3cret&channel=1", None, "rtsp://cam/user=ana&"),
        ("http://cam.lan:81/video?user=ana@home.lan&pwd=s3cret", None, "http://…"),
        ("http://ana.pop:12/cret@cam/video", None, "http://…"),
    ],
)
def test_what_is_opened_and_what_is_shown(typed, opened, shown):
    assert (for_ffmpeg(typed), without_secrets(typed)) == (opened or typed, shown)


@given(
    st.text("a1.:/?#@%[] ", max_size=8), st.sampled_from(["ana", "ana.pop"]), st.sampled_from(["cam", "10.0.0.2:81"])
)
def test_no_password_is_shown_whatever_it_holds(password, user, host):
    assert without_secrets(f"rtsp://{user}:{password}@{host}/live") in (f"rtsp://{host}/live", "rtsp://…")


def with_thumbnail(number):
    file = io.BytesIO()
    PIL.Image.fromarray(numbered(number)).save(file, "JPEG", comment=JPEGS[0])
    return file.getvalue()


@pytest.mark.parametrize("chunk_bytes", [599, 100_000])
def test_whole_jpegs_are_found_however_the_bytes_are_split_and_wherever_one_is_torn(chunk_bytes):
    first, *others = whole = [with_thumbnail(2), *JPEGS[:4]]
    for torn_at in range(len(JPEGS[9])):
        data = b"".join(PLAIN.replace(b"JPEG", jpeg) for jpeg in [first, JPEGS[9][:torn_at], *others])
        found = whole_jpegs(data[at : at + chunk_bytes] for at in range(0, len(data), chunk_bytes))
        assert [part.jpeg for part in found] == whole, torn_at
