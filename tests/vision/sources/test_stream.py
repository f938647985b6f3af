"""The live path, against a real-time MJPEG stream on loopback."""

import threading
import time
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from itertools import islice, pairwise

import pytest

from tablesim.stream import MjpegStream
from tests.support.media import colour_error, four_colours, number_in, numbered, write_video
from vision.sources import SourceError, open_source
from vision.sources.pictures import encode_jpeg

JPEGS = [encode_jpeg(numbered(number)) for number in range(256)]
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
    assert frame.jpeg == JPEGS[number_in(frame.image)] and colour_error(frame.image) <= 3


def test_a_repeated_picture_is_frozen_until_it_changes(camera, source):
    frames = iter(source)
    next(frames)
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
    faulty = [*JPEGS[:5], JPEGS[5][:100], b"not a picture", encode_jpeg(four_colours(320, 192))]
    with MjpegStream(faulty, fps=60, loop=True) as camera, open_source(camera.url) as source:
        tapped = []
        source.tap(tapped.append)
        while len(tapped) < 16:
            time.sleep(0.01)
    assert {frame.image.shape for frame in tapped} == {(96, 160, 3)}


def test_closing_from_another_thread_ends_the_reading(camera, source):
    threading.Timer(0.2, source.close).start()
    assert all(frame.arrived <= time.monotonic() for frame in source)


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


def test_a_recording_is_not_taken_for_a_camera(tmp_path, web_folder):
    write_video(tmp_path / "game.mkv", [four_colours()] * 50)
    with pytest.raises(SourceError, match="is a recording"):
        open_source(f"{web_folder}/game.mkv")


def test_an_address_as_a_phone_shows_it_is_told_what_it_lacks(camera):
    with pytest.raises(SourceError, match="put http:// or rtsp:// in front"):
        open_source(camera.url.removeprefix("http://"))


@pytest.mark.parametrize("text", ["htp://127.0.0.1/video", "file:///game.mp4", "concat://a|b"])
def test_other_schemes_are_refused(text):
    with pytest.raises(SourceError, match="is not a stream address"):
        open_source(text)
