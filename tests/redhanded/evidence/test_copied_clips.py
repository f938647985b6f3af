"""A clip is copied out of an H.264 file where that gives the same pictures, and is encoded where it would not."""

import math
from dataclasses import replace

import numpy as np
import pytest

from redhanded.evidence import frame_buffer, recent_pictures
from redhanded.evidence.grab_folder import GrabFolder
from redhanded.evidence.h264 import Encoder, decode_planes
from tests.support import saved_games
from tests.support.media import number_in, numbered, with_noise, write_video
from tests.support.saved_games import observation_at, recorded_game, three_rounds
from vision.sources import Frame, VideoFile
from vision.sources.pictures import load_picture

SCRIPT = three_rounds()
TOUCH_T = SCRIPT.grabs[1].t
FPS = 25
LONG_GROUPS = {"g": "250", "sc_threshold": "0"}


@pytest.fixture
def encoded(monkeypatch):
    times, encode = [], Encoder.pack
    monkeypatch.setattr(
        Encoder, "pack", lambda self, planes, **key: times.append(planes.t) or encode(self, planes, **key)
    )
    return times


def filmed(path, picture=numbered, **options):
    return write_video(path, [picture(number) for number in range(int((TOUCH_T + 2.5) * FPS))], **options)


def assert_whole(game, number_in=number_in):
    folder = GrabFolder(game, 2)
    frames = [(frame.t, number_in(frame.image)) for frame in folder.frames()]
    assert [t for t, _ in frames] == pytest.approx(folder.read().frame_times, abs=2e-4)
    assert all(round(t * FPS) == number for t, number in frames)
    due = range(int((TOUCH_T - 3) * FPS), int((TOUCH_T + 1.5) * FPS) + 2)
    assert set(due) <= {number for _, number in frames}
    assert frames[0][0] > TOUCH_T - 3.7 and frames[-1][0] < TOUCH_T + 1.8
    assert number_in(load_picture(folder.still)) == np.ceil(folder.read().t * FPS)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("a.mp4", {"bf": "0"}), ("a.mp4", LONG_GROUPS), ("a.mkv", LONG_GROUPS | {"b_strategy": "0"})],
)
def test_nothing_is_encoded_and_no_frame_is_missing(tmp_path, encoded, name, encoding):
    assert_whole(recorded_game(tmp_path, SCRIPT, VideoFile(filmed(tmp_path / name, encoding=encoding))))
    assert not encoded


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.mp4", {"rotation": 180, "picture": lambda number: numbered(number)[::-1, ::-1]}),
        ("a.mp4", {"pixels": "yuv444p"}),
        ("a.mp4", {"encoding": {"qp": "1", "preset": "ultrafast"}, "picture": lambda n: with_noise(numbered(n), n)}),
        ("a.avi", {}),
    ],
    ids=["turned", "not for browsers", "too large", "no true times"],
)
def test_other_files_are_encoded(tmp_path, encoded, name, options):
    assert_whole(recorded_game(tmp_path, SCRIPT, VideoFile(filmed(tmp_path / name, **options))))
    assert encoded


def test_the_still_of_a_file_is_not_decoded_a_second_time(tmp_path, monkeypatch):
    video = VideoFile(filmed(tmp_path / "a.mp4", encoding=LONG_GROUPS))
    decoded, decode = [], frame_buffer.decode
    monkeypatch.setattr(frame_buffer, "decode", lambda packets: decoded.extend(packets) or decode(packets))
    assert_whole(recorded_game(tmp_path, SCRIPT, video))
    assert not decoded


def test_an_open_group_of_pictures_is_not_cut_into(tmp_path):
    video = filmed(tmp_path / "a.mp4", encoding={"x264-params": "open-gop=1:b-adapt=0"})
    assert_whole(recorded_game(tmp_path, SCRIPT, VideoFile(video)))


def test_copying_can_break_off_in_the_middle_of_a_clip(tmp_path):
    video = VideoFile(filmed(tmp_path / "a.mp4", encoding=LONG_GROUPS))
    frames = (frame if frame.t < TOUCH_T - 1 else Frame(frame.t, frame.image) for frame in video)
    assert_whole(recorded_game(tmp_path, SCRIPT, frames))


@pytest.mark.parametrize(("limit", "value"), [("MAX_COPIED_S", 5), ("MAX_COPIED_BYTES", 5000)])
def test_packets_that_would_fill_the_memory_are_encoded_after_all(tmp_path, monkeypatch, encoded, limit, value):
    monkeypatch.setattr(frame_buffer, limit, value)
    assert_whole(recorded_game(tmp_path, SCRIPT, VideoFile(filmed(tmp_path / "a.mp4", encoding=LONG_GROUPS))))
    assert encoded


def test_a_damaged_file_still_gets_its_clip(tmp_path):
    video = filmed(tmp_path / "a.mp4")
    data = bytearray(video.read_bytes())
    at = data.index(b"moov") // 5
    data[at : at + 200] = bytes(200)
    video.write_bytes(data)
    assert_whole(recorded_game(tmp_path, SCRIPT, VideoFile(video)))


def test_memory_holds_only_the_last_seconds_from_a_key_frame(tmp_path, monkeypatch):
    monkeypatch.setattr(frame_buffer, "HOLD_S", 2)
    held = frame_buffer.FrameBuffer()
    for frame in VideoFile(filmed(tmp_path / "a.mp4")):
        held.add(frame)
    assert held.stored_frames[0].key and 2 <= frame.t - held.stored_frames[0].t < 2.5


def test_frames_that_are_passed_over_on_the_way_from_a_far_key_frame_change_no_later_one(tmp_path):
    path = write_video(
        tmp_path / "a.mp4", [numbered(number) for number in range(60)], encoding=LONG_GROUPS | {"b_strategy": "0"}
    )
    packets = [packet for frame in VideoFile(path) for packet in frame.packets]
    assert [packet.t for packet in packets] != sorted(packet.t for packet in packets)
    due = [planes for planes in decode_planes(packets, 0) if planes.t >= 1.3]
    later = list(decode_planes(packets, 1.3))
    assert [planes.t for planes in later] == [planes.t for planes in due]
    assert due and all(np.array_equal(ours.data, theirs.data) for ours, theirs in zip(later, due, strict=True))


@pytest.mark.parametrize(
    ("room_bytes", "breaks_off_t", "decodes"),
    [(None, math.inf, False), (None, TOUCH_T + 1, False), (1, math.inf, True)],
)
def test_a_blanked_clip_is_decoded_a_second_time_only_if_its_pictures_do_not_fit_in_memory(
    tmp_path, monkeypatch, room_bytes, breaks_off_t, decodes
):
    def with_a_face(number):
        return np.vstack([numbered(number), np.full((32, *numbered(number).shape[1:]), 255, np.uint8)])

    def seen(*at):
        area = ((0, 0), (width, 0), (width, height - 32), (0, height - 32))
        return replace(observation_at(*at), size_px=(width, height), play_area=area, frame_s=1 / FPS)

    (height, width, _), decoded = with_a_face(0).shape, []
    monkeypatch.setattr(saved_games, "observation_at", seen)
    monkeypatch.setattr(recent_pictures, "MAX_CLIP_BYTES", room_bytes or recent_pictures.MAX_CLIP_BYTES)
    monkeypatch.setattr(frame_buffer, "decode_planes", lambda *cut: decoded.append(cut) or decode_planes(*cut))
    video = VideoFile(filmed(tmp_path / "a.mp4", with_a_face, encoding=LONG_GROUPS))
    game = recorded_game(
        tmp_path, SCRIPT, (each if each.t < breaks_off_t else Frame(each.t, each.image) for each in video)
    )
    assert_whole(game, lambda image: number_in(image[:-32]))
    assert all(frame.image[-24:].max() < 240 for frame in GrabFolder(game, 2).frames())
    assert any(packets[-1].t > TOUCH_T for packets, _ in decoded if packets) == decodes
