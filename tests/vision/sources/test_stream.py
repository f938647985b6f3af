"""The live path, against a real-time MJPEG stream on loopback."""

import threading
import time
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from itertools import islice, pairwise, takewhile

import pytest

from tablesim.stream import MjpegStream
from tests.support.media import colour_error, four_colours, number_in, numbered, with_noise, write_video
from vision.sources import SourceError, open_source
from vision.sources.pictures import encode_jpeg, save_picture

JPEGS = [encode_jpeg(with_noise(numbered(number), number), 98) for number in range(256)]
PATIENCE_S = 30


@pytest.fixture
def camera():
    with MjpegStream(JPEGS, fps=30, loop=True) as camera:
        yield camera


@pytest.fixture
def source(camera):
    with open_source(camera.url) as source:
        yield source


def until(frames, *, frozen):
    """The frames up to and including the first that is, or is not, frozen."""
    seen, deadline = [], time.monotonic() + PATIENCE_S
    while not seen or seen[-1].frozen != frozen:
        assert time.monotonic() < deadline
        seen.append(next(frames))
    return seen


def test_a_slow_reader_gets_the_newest_frame_and_a_tap_gets_them_all(source):
    tapped, frames = [], iter(source)
    source.tap(tapped.append)
    next(frames)
    while len(tapped) < 15:
        time.sleep(0.01)
    newest_before, frame = tapped[-1], next(frames)

    assert source.live and frame.t >= newest_before.t
    assert {(number_in(b.image) - number_in(a.image)) % 256 for a, b in pairwise(tapped[:15])} == {1}
    assert frame.jpeg == JPEGS[number_in(frame.image)] and colour_error(frame.image) <= 5


def test_a_repeated_picture_is_frozen_until_it_changes(camera, source):
    frames = iter(source)
    list(islice(frames, 5))
    camera.freeze()
    until(frames, frozen=True)
    assert all(frame.frozen for frame in islice(frames, 5))
    camera.thaw()
    until(frames, frozen=False)
    assert ["frozen" in source.notices[0], "is back" in source.notices[-1]] == [True, True]


def test_unplugged_it_repeats_its_last_picture_as_frozen_and_then_comes_back(camera, source):
    frames = iter(source)
    seen = [next(frames)]
    camera.unplug()
    seen += until(frames, frozen=True)
    while_unplugged = list(islice(frames, 5))
    camera.plug_in()
    seen += while_unplugged + until(frames, frozen=False)

    assert {(frame.frozen, number_in(frame.image)) for frame in while_unplugged} == {
        (True, number_in(while_unplugged[0].image))
    }
    assert number_in(seen[-1].image) != number_in(while_unplugged[0].image)
    assert all(earlier.t < later.t for earlier, later in pairwise(seen))


def test_a_stream_that_falls_silent_without_hanging_up_is_frozen():
    with MjpegStream(JPEGS[:30], fps=30) as camera, open_source(camera.url) as source:
        frames = iter(source)
        assert camera.finished.wait(PATIENCE_S)
        assert number_in(until(frames, frozen=True)[-1].image) == 29


def test_a_torn_jpeg_and_a_change_of_size_do_not_end_the_stream():
    torn = [JPEGS[5][:100], b"not a picture", JPEGS[6][:-200]]
    faulty = [*JPEGS[:5], *torn, encode_jpeg(four_colours(320, 192))]
    with MjpegStream(faulty, fps=60, loop=True) as camera, open_source(camera.url) as source:
        tapped = []
        source.tap(tapped.append)
        while len(tapped) < 16:
            time.sleep(0.01)
    assert {frame.image.shape for frame in tapped} == {(96, 160, 3)}
    assert {frame.jpeg for frame in tapped} == {*JPEGS[:5], None}  # A browser is given these bytes as they are.


def test_closing_from_another_thread_ends_the_reading_and_hangs_up(camera, source):
    frames = []
    reader = threading.Thread(target=frames.extend, args=(source,), daemon=True)
    reader.start()
    while len(frames) < 3:
        time.sleep(0.01)
    assert reader.is_alive()
    source.close()
    reader.join(PATIENCE_S)
    assert not reader.is_alive()
    sent = 0
    while sent < (sent := len(camera.sent_at)):  # The camera sends for as long as anyone is connected.
        time.sleep(0.3)


def test_a_still_table_that_has_passed_through_h264_is_not_frozen(tmp_path):
    """As a relay or a virtual camera gives it: an arm moves and leaves, and then every JPEG is the same."""
    video = write_video(tmp_path / "phone.mp4", [numbered(min(number, 6)) for number in range(9)])
    jpegs = [encode_jpeg(frame.image) for frame in open_source(video)]
    with MjpegStream(jpegs + jpegs[-1:] * 300, fps=30) as camera, open_source(camera.url) as source:
        frames = list(takewhile(lambda frame: frame.t < 1.2, source))
    assert len([frame for frame in frames if frame.t > 0.9 and not frame.frozen]) >= 2


def test_a_stream_that_is_not_there_is_named_without_its_password():
    with MjpegStream(JPEGS) as camera:
        url = camera.url
    with pytest.raises(SourceError) as refusal:
        open_source(url.replace("//", "//ana:s3cret@") + "?key=s3cret")
    assert str(refusal.value).startswith(f"{url} cannot be opened: ") and "s3cret" not in str(refusal.value)


def test_an_address_that_serves_no_video_says_so():
    with MjpegStream(JPEGS) as camera:
        camera.unplug()
        with pytest.raises(SourceError, match="is not a video stream"):
            open_source(camera.url)


def test_a_stream_of_enormous_pictures_is_refused():
    with (
        MjpegStream([encode_jpeg(four_colours(5008, 4000))], loop=True) as camera,
        pytest.raises(SourceError, match="over the limit of 20 megapixels"),
    ):
        open_source(camera.url)


@pytest.fixture
def web_folder(tmp_path):
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_an_h264_stream_is_decoded(tmp_path, web_folder):
    write_video(tmp_path / "live.ts", [numbered(number) for number in range(30)])
    with open_source(f"{web_folder}/live.ts") as source:
        assert colour_error(next(iter(source)).image) <= 6


@pytest.mark.parametrize("name", ["shot.jpg", "shot.png"])
def test_a_snapshot_address_is_called_one(tmp_path, web_folder, name):
    save_picture(tmp_path / name, four_colours())
    with pytest.raises(SourceError, match="gives a single snapshot: use the camera's video address"):
        open_source(f"{web_folder}/{name}")


def test_a_recording_is_not_taken_for_a_camera(tmp_path, web_folder):
    write_video(tmp_path / "game.mkv", [four_colours()] * 50)
    with pytest.raises(SourceError, match="is a recording"):
        open_source(f"{web_folder}/game.mkv")


def test_an_address_as_a_phone_shows_it_is_told_what_it_lacks(camera):
    for login in ("", "ana:s3cret@"):
        with pytest.raises(SourceError, match=r"^127\.0\.0\.1.* put http:// or rtsp:// in front"):
            open_source(camera.url.replace("http://", login))


@pytest.mark.parametrize("text", ["htp://127.0.0.1/video", "file:///game.mp4", "concat://a|b"])
def test_other_schemes_are_refused(text):
    with pytest.raises(SourceError, match="is not a stream address"):
        open_source(text)
