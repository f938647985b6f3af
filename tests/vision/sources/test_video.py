"""Every form of a video reads as the plain form does."""

import socket

import cv2
import numpy as np
import pytest

from tests.support.media import colour_error, four_colours, number_in, numbered, write_video
from vision.sources import SourceError, VideoFile, open_source
from vision.sources.pictures import encode_jpeg

GAME = [numbered(number) for number in range(50)]
FORMS = {
    "plain.mp4": {},
    "masă de joc.MOV": {},
    "h264.mkv": {},
    "vp9.webm": {"codec": "libvpx-vp9"},
    "mjpeg.avi": {"codec": "mjpeg", "pixels": "yuvj420p"},
    "xvid.avi": {"codec": "mpeg4"},
    "b-frames.avi": {},
    "camcorder.ts": {},
    "hevc.mp4": {"codec": "libx265"},
    "10-bit.mov": {"codec": "libx265", "pixels": "yuv420p10le"},
    "bt709.mp4": {"colours": {"colorspace": 1}},
    "full range.mp4": {"colours": {"colorspace": 1, "color_range": 2}},
    "with sound.mp4": {"sound_s": 2.0},
    "with longer sound.mkv": {"sound_s": 3.0},
    "no index.webm": {"codec": "libvpx", "muxing": {"live": "1"}},
}


def watch(path, **options):
    with VideoFile(path, **options) as video:
        return list(video), video.notices


@pytest.mark.parametrize("name", FORMS)
def test_it_reads_as_the_plain_form(tmp_path, name):
    frames, notices = watch(write_video(tmp_path / name, GAME, **FORMS[name]))
    assert [number_in(frame.image) for frame in frames] == list(range(50))
    assert [frame.t for frame in frames] == pytest.approx([number / 25 for number in range(50)], abs=0.001)
    assert colour_error(frames[20].image) <= 6
    assert notices == []


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_rotation_and_mirror_tags_show_it_as_a_player_does(tmp_path, rotation, mirrored):
    stored = np.rot90(four_colours()[:, :: -1 if mirrored else 1], -rotation // 90)
    frames, _ = watch(write_video(tmp_path / "phone.mov", [stored] * 3, rotation=rotation, mirrored=mirrored))
    assert frames[-1].image.shape == four_colours().shape
    assert colour_error(frames[-1].image) <= 6


@pytest.mark.parametrize(
    ("options", "overview_px"),
    [
        ({}, (640, 360)),
        ({"colours": {"colorspace": 1}}, (640, 360)),
        ({"rotation": 90, "mirrored": True}, (360, 640)),
        ({"colours": {"colorspace": 9}}, (1280, 720)),
        ({"colours": {"color_range": 2}}, (1280, 720)),
        ({"pixels": "yuv444p"}, (1280, 720)),
    ],
    ids=["untagged", "BT.709", "turned", "BT.2020", "full range", "full colour"],
)
def test_the_overview_is_the_picture_made_smaller(tmp_path, options, overview_px):
    (frame,), _ = watch(write_video(tmp_path / "game.mp4", [four_colours(1280, 720)], **options))
    assert frame.overview.shape[1::-1] == overview_px and frame.size_px == frame.image.shape[1::-1]
    assert cv2.absdiff(frame.overview, cv2.resize(frame.image, overview_px)).max() <= 4


@pytest.mark.parametrize(
    ("transfer", "recorded"),
    [
        (18, [[(45, 67, 154), (68, 145, 95)], [(169, 78, 64), (165, 173, 176)]]),
        (16, [[(66, 82, 121), (84, 120, 99)], [(127, 86, 78), (132, 136, 138)]]),
    ],
    ids=["HLG", "PQ"],
)
def test_hdr_comes_out_in_ordinary_colours(tmp_path, transfer, recorded):
    """`recorded` is what FFmpeg's exact, slow conversion makes of the four colours."""
    image = np.array(recorded, np.uint8).repeat(48, axis=0).repeat(80, axis=1)
    tags = {"colorspace": 9, "color_primaries": 9, "color_trc": transfer}
    frames, _ = watch(
        write_video(tmp_path / "hdr.mov", [image] * 3, codec="libx265", pixels="yuv420p10le", colours=tags)
    )
    assert colour_error(image) > 40
    assert colour_error(frames[0].image) <= 15


def hlg_video(path, images):
    tags = {"colorspace": 9, "color_primaries": 9, "color_trc": 18}
    # With fewer frames than it looks ahead, x265 leaves their decoding times unset.
    return write_video(path, images + images[-1:] * 4, codec="libx265", pixels="yuv420p10le", colours=tags)


def test_hlg_that_is_exposed_far_above_reference_white_keeps_its_colours(tmp_path):
    """The four colours as HLG records them, and again with four times the light."""
    usual = [[(45, 67, 154), (68, 145, 95)], [(169, 78, 64), (165, 173, 176)]]
    bright = [[(90, 134, 224), (136, 217, 173)], [(237, 152, 128), (234, 241, 244)]]
    shown = []
    for recorded in (usual, bright):
        image = np.array(recorded, np.uint8).repeat(48, axis=0).repeat(80, axis=1)
        frames, _ = watch(hlg_video(tmp_path / "game.mov", [image] * 2))
        shown.append(frames[0].image[24::48, 40::80].astype(float))
    assert shown[1] * shown[0].mean() / shown[1].mean() == pytest.approx(shown[0], abs=15)


def test_what_lands_brighter_than_white_in_hlg_keeps_its_shades_and_its_hue(tmp_path):
    cloth = np.full((96, 160, 3), 90, np.uint8)
    cards = np.array([[(195,) * 3, (215,) * 3, (240,) * 3, (190, 190, 240)]], np.uint8).repeat(96, 0).repeat(40, 1)
    frames, _ = watch(hlg_video(tmp_path / "dark cloth.mov", [cloth, cards]))
    dull, paper, glossy, red = frames[1].image[48, 20::40].astype(int)
    assert dull[1] + 3 < paper[1] < glossy[1] - 3
    assert red[1] < 0.65 * red[2]


def test_a_tag_that_is_not_utf_8_does_not_matter(tmp_path):
    path = write_video(tmp_path / "old camcorder.avi", GAME[:3])
    assert b"Lavf" in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"Lavf", "Masă".encode("cp1250")))
    assert [number_in(frame.image) for frame in watch(path)[0]] == [0, 1, 2]


def test_4k_is_handed_on_as_1080p(tmp_path):
    frames, _ = watch(write_video(tmp_path / "4k.mp4", [four_colours(3840, 2160)] * 3, codec="mpeg4"))
    assert [frame.image.shape for frame in frames] == [(1080, 1920, 3)] * 3
    assert colour_error(frames[0].image) <= 6


@pytest.mark.parametrize("name", ["uneven.mp4", "uneven.mkv"])
def test_a_variable_rate_keeps_its_true_times_counted_from_the_first_frame(tmp_path, name):
    times_ms = [0, 16, 33, 100, 133, 900, 917, 950]
    frames, notices = watch(write_video(tmp_path / name, GAME[:8], [5000 + ms for ms in times_ms]))
    assert [round(frame.t * 1000) for frame in frames] == times_ms
    assert notices == []


def test_missing_and_restarting_timestamps_still_run_forwards(tmp_path):
    joined = tmp_path / "joined.ts"
    joined.write_bytes(write_video(tmp_path / "half.ts", GAME).read_bytes() * 2)
    for path, count in [(write_video(tmp_path / "raw.h264", GAME), 50), (joined, 100)]:
        assert [frame.t for frame in watch(path)[0]] == pytest.approx([number / 25 for number in range(count)])


@pytest.mark.parametrize("name", ["plain.mp4", "h264.mkv", "b-frames.avi", "camcorder.ts"])
def test_starting_in_the_middle_lands_on_the_right_frame(tmp_path, name):
    frames, notices = watch(write_video(tmp_path / name, GAME), start_s=1.08)
    assert (number_in(frames[0].image), frames[0].t, len(frames), notices) == (27, pytest.approx(1.08), 23, [])


@pytest.mark.parametrize("name", ["cut.mp4", "cut.mkv", "cut.avi"])
def test_a_video_that_is_cut_short_goes_as_far_as_it_can_with_a_notice(tmp_path, name):
    grain = np.random.default_rng(1).integers(0, 20, (50, *GAME[0].shape), np.uint8)
    noisy = [np.maximum(image, 20) - noise for image, noise in zip(GAME, grain, strict=True)]
    path = write_video(tmp_path / name, noisy, muxing={"movflags": "faststart"} if name == "cut.mp4" else None)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 7 // 10])

    heard = []
    with open_source(str(path), heard.append) as video:
        numbers = [number_in(frame.image) for frame in video]
    assert numbers[:15] == list(range(15)) and len(numbers) < 50
    assert len(heard) == 1 and f"{name} is cut short" in heard[0]


def test_an_mp4_that_lost_its_index_says_so(tmp_path):
    path = write_video(tmp_path / "cut.mp4", GAME)
    path.write_bytes(path.read_bytes().partition(b"moov")[0][:-50])
    with pytest.raises(SourceError, match="cut short and lacks its index"):
        VideoFile(path)


def test_too_many_pixels_are_refused_on_opening(tmp_path):
    path = write_video(tmp_path / "huge.mov", [four_colours(5008, 4000)], codec="mjpeg", pixels="yuvj420p")
    with pytest.raises(SourceError, match="5008 × 4000 pixels, over the limit of 20 megapixels"):
        VideoFile(path)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [(b"", "is empty"), (b"Ana, Bo\n" * 200, "is not a video"), (encode_jpeg(GAME[0]), "is not a video")],
    ids=["empty", "text", "photo"],
)
def test_a_file_that_is_no_video_is_named(tmp_path, content, complaint):
    (tmp_path / "game.mp4").write_bytes(content)
    with pytest.raises(SourceError, match=rf"game\.mp4 {complaint}"):
        open_source(str(tmp_path / "game.mp4"))


@pytest.mark.parametrize("name", ["list.m3u8", "list.mp4"])
@pytest.mark.parametrize(
    "playlist",
    [
        "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nhttp://127.0.0.1:{port}/a.ts\n#EXT-X-ENDLIST\n",
        "ffconcat version 1.0\nfile beside.ts\n",
    ],
    ids=["HLS", "concat"],
)
def test_a_playlist_opens_no_connection_and_no_other_file(tmp_path, name, playlist):
    write_video(tmp_path / "beside.ts", GAME[:5])
    with socket.create_server(("127.0.0.1", 0)) as server:
        (tmp_path / name).write_text(playlist.format(port=server.getsockname()[1]))
        with pytest.raises(SourceError, match="is not a video"):
            open_source(str(tmp_path / name))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_path_pasted_with_its_quotes_is_found(tmp_path):
    path = write_video(tmp_path / "our game.mp4", GAME[:3])
    assert len(list(open_source(f' "{path}" '))) == 3


def test_a_tap_sees_each_frame_and_closing_ends_the_reading(tmp_path):
    tapped, video = [], VideoFile(write_video(tmp_path / "game.mp4", GAME))
    video.tap(tapped.append)
    for frame in video:
        if number_in(frame.image) == 2:
            video.close()
    assert [number_in(frame.image) for frame in tapped] == [0, 1, 2]
