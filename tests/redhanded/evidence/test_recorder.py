"""Clips hold every frame at its true time, within a budget of memory and disk."""

import os
import threading
from dataclasses import replace

import av
import numpy as np
import pytest

from redhanded.evidence import clip_writer, frame_buffer
from redhanded.evidence.budget import ClipBudget
from redhanded.evidence.grab_folder import EvidenceError, GrabFolder
from redhanded.evidence.h264 import Encoder
from redhanded.evidence.recorder import Recorder
from redhanded.game_log.file_format import LOG_NAME
from redhanded.game_log.history import delete_game
from redhanded.referee.inputs import Amend, Undo
from tests.support.media import number_in, numbered
from tests.support.saved_games import recorded_game, refereed, saved, three_rounds
from vision.sources import Frame
from vision.sources.pictures import encode_jpeg, load_picture

SCRIPT = three_rounds()
TOUCH_T = SCRIPT.grabs[1].t


def uneven_times():
    """About 30 a second, with jitter and a stall just before the second grab."""
    times = np.cumsum(np.random.default_rng(0).uniform(0.025, 0.042, 650)).round(4)
    return [float(t) for t in times if not TOUCH_T - 1 < t < TOUCH_T - 0.7]


def grainy(number, levels, seed):
    grain = np.random.default_rng(seed).integers(0, levels, (96, 160, 1), np.uint8)
    return (numbered(number) * 0.8).astype(np.uint8) + grain


def clip_of(folder):
    with av.open(str(folder.clip)) as clip:
        codec = clip.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt) == ("h264", "yuv420p")
        return [(frame.time, number_in(frame.to_ndarray(format="bgr24"))) for frame in clip.decode(video=0)]


@pytest.mark.parametrize("source", ["raw", "jpeg", "jpegs too large to hold"])
def test_a_clip_has_every_frame_at_its_true_time(tmp_path, monkeypatch, source):
    times = uneven_times()
    frames = [
        Frame(t, numbered(n), jpeg=None if source == "raw" else encode_jpeg(numbered(n))) for n, t in enumerate(times)
    ]
    if source == "jpegs too large to hold":  # They run out in the middle of the clip.
        monkeypatch.setattr(
            frame_buffer, "MAX_JPEG_BYTES", sum(len(frame.jpeg) for frame in frames if frame.t < TOUCH_T)
        )
        monkeypatch.setattr(frame_buffer, "MIN_JPEG_HOLD_S", 14)
    folder = GrabFolder(recorded_game(tmp_path, SCRIPT, frames), 2)

    shown_at, numbers = zip(*clip_of(folder), strict=True)
    first, last = numbers[0], numbers[-1]
    assert numbers == tuple(range(first, last + 1))
    assert TOUCH_T - 3.6 < times[first] <= TOUCH_T - 3 and times[last - 1] < TOUCH_T + 1.5 <= times[last] + 0.001
    assert [times[first] + t for t in shown_at] == pytest.approx(times[first : last + 1], abs=1e-4)
    assert folder.read().frame_times == tuple(times[first : last + 1])
    assert [frame.t for frame in folder.frames()] == pytest.approx(times[first : last + 1], abs=2e-4)
    assert number_in(load_picture(folder.still)) == np.searchsorted(times, TOUCH_T)
    assert folder.clip.read_bytes().index(b"moov") < folder.clip.read_bytes().index(b"mdat"), "it plays as it loads"


def test_the_evidence_tells_the_cards_and_the_times(tmp_path):
    folder = GrabFolder(recorded_game(tmp_path, SCRIPT), 1)
    evidence, landed = folder.load(), {landing.card: landing.t for landing in SCRIPT.landings[:4]}
    assert {card["card"]: card["since_t"] for card in evidence["cards"]} == pytest.approx(landed, abs=0.001)
    assert [number_in(load_picture(folder.card(card["id"]))) for card in evidence["cards"]] == [1, 2, 3, 4]
    assert evidence["combination_t"] == pytest.approx(landed["fingerprints-blue-3"], abs=0.001)
    assert evidence["reaction_s"] == pytest.approx(evidence["t"] - evidence["combination_t"])
    assert evidence["lead"] == {"first": "Ana", "second": "Bogdan", "by_ms": 120, "error_ms": 20}
    assert [len(overlay["cards"]) for overlay in evidence["overlays"]][-3:] == [3, 4, 4]
    assert evidence["overlays"][-1]["diamond"]["state"] == "away"


def test_a_still_table_is_not_encoded_and_yet_no_frame_is_missing(monkeypatch):
    encoded, encode = [], Encoder.pack
    monkeypatch.setattr(
        Encoder, "pack", lambda self, planes, **key: encoded.append(planes.t) or encode(self, planes, **key)
    )
    held = frame_buffer.FrameBuffer()
    numbers = [7] * 203 + list(range(8, 30)) + [30] * 100 + [31]
    for at, number in enumerate(numbers):
        held.add(Frame(at / 30, grainy(number, 5, at)))
    assert len(encoded) < 70
    assert [(frame.t, number_in(frame.image)) for frame in frame_buffer.as_frames(held.stored_frames)] == [
        (at / 30, number) for at, number in enumerate(numbers)
    ]


def test_grain_does_not_swell_a_clip_nor_change_its_headers():
    encoder = Encoder((160, 96))
    packets = [encoder.encode(n, grainy(n, 25, n)) for n in range(90)]
    assert sum(len(packet.data) for packet in packets[-15:]) < sum(len(packet.data) for packet in packets[:15]) / 5
    assert (
        len(
            {
                tuple(packet.data.replace(b"\0\0\0\1", b"\0\0\1").split(b"\0\0\1")[:3])
                for packet in packets
                if packet.key
            }
        )
        == 1
    )
    assert [number_in(frame.image) for frame in frame_buffer.as_frames(packets)] == list(range(90))


def test_memory_holds_only_the_last_seconds():
    held = frame_buffer.FrameBuffer()
    for second in range(100):
        held.add(Frame(second, numbered(second)))
    assert [stored.t for stored in held.stored_frames] == list(range(84, 100))


def test_jpegs_of_any_size_are_held_as_they_came_and_outlive_the_buffers_hold_in_a_cut(monkeypatch):
    monkeypatch.setattr(frame_buffer, "_SLAB_BYTES", 1000)
    rng, held = np.random.default_rng(0), frame_buffer.FrameBuffer()
    jpegs = [rng.bytes(size) for size in [1000, 0, 2500, *rng.integers(1, 700, 60)]]
    cuts = []
    for second, jpeg in enumerate(jpegs):
        held.add(Frame(second, numbered(0), jpeg=jpeg))
        cuts.append(held.stored_frames[-1])
    assert [bytes(stored.data) for stored in cuts] == jpegs


def test_a_camera_that_comes_back_in_another_size_still_gets_clips(tmp_path):
    frames = [Frame(n / 10, numbered(n) if n / 10 < TOUCH_T - 1 else numbered(n)[:41]) for n in range(200)]
    folder = GrabFolder(recorded_game(tmp_path, SCRIPT, frames), 2)
    assert folder.read().size_px == (160, 40)
    assert clip_of(folder)[0][1] == int((TOUCH_T - 1) * 10) + 1


def test_a_video_that_ends_just_after_the_grab_still_gets_its_clip(tmp_path):
    frames = [Frame(n / 10, numbered(n)) for n in range(int(TOUCH_T * 10) + 8)]
    assert clip_of(GrabFolder(recorded_game(tmp_path, SCRIPT, frames), 2))[-1][1] == len(frames) - 1


def test_with_clips_off_there_is_still_a_still(tmp_path):
    game = recorded_game(tmp_path, SCRIPT, clips=False)
    folder = GrabFolder(game, 1)
    assert not list(game.rglob("*.mp4")) and folder.still.exists() and folder.read().reaction_s
    with pytest.raises(EvidenceError, match="no clip"):
        next(folder.frames())


def test_a_nearly_full_disk_is_left_to_the_log(tmp_path, monkeypatch):
    monkeypatch.setattr(clip_writer, "_SPARE_BYTES", 10**18)
    warnings = []
    game = recorded_game(tmp_path, SCRIPT, warn=warnings.append)
    assert warnings == [
        "Clips and stills are not being saved (the disk is nearly full), but play goes on.",
        "The replays of grabs 1, 2 and 3 are lost.",
    ]
    assert GrabFolder(game, 3).read().frame_times == ()


def test_a_stuck_encoder_never_holds_up_a_live_camera(tmp_path):
    unstuck, warnings = threading.Event(), []
    start = refereed(SCRIPT).events[0]
    with Recorder(tmp_path, start, live=True, best_view=numbered, warn=warnings.append) as recorder:
        for n in range(100):
            recorder.frame(Frame(n / 30, lambda: unstuck.wait(60) and numbered(0)))
        unstuck.set()
    assert 75 < recorder.dropped_frames < 100
    assert len(warnings) == 1 and "too busy" in warnings[0]


def test_newer_or_damaged_evidence_gets_a_sentence(tmp_path):
    folder = GrabFolder(recorded_game(tmp_path, SCRIPT, clips=False), 1)
    folder.save(replace(folder.read(), version=2))
    with pytest.raises(EvidenceError, match="newer format"):
        folder.read()
    (folder.path / "evidence.json").write_text('{"version": 1, "t": "soon"}')
    with pytest.raises(EvidenceError, match="damaged"):
        folder.read()


def with_clips(games_dir, events, first_saved_at):
    """A saved game whose three grabs have a clip of a megabyte each."""
    folders = [GrabFolder(game, number) for game in [saved(games_dir, events)] for number in (1, 2, 3)]
    for folder in folders:
        folder.make()
        folder.still.touch()
        folder.clip.write_bytes(bytes(10**6))
        os.utime(folder.clip, (first_saved_at + folder.number,) * 2)
    return folders


def test_old_clips_go_first_but_never_disputed_ones(tmp_path):
    referee = refereed(SCRIPT)
    referee.tell(Amend(1, player="Bogdan"))
    referee.tell(Undo())
    old, new = with_clips(tmp_path, referee.events, 1000), with_clips(tmp_path, refereed(SCRIPT).events, 2000)
    old[1].mark_disputed()
    assert ClipBudget(tmp_path, 6).make_room(new[2]) is None
    assert "Removed the 2 oldest clips to stay within 5 MB" in ClipBudget(tmp_path, 5).make_room(new[2])
    assert [folder.clip.exists() for folder in old + new] == [True, True, False, False, True, True]
    assert all(folder.still.exists() and (folder.game / LOG_NAME).exists() for folder in old + new)


def test_deleting_a_game_makes_room(tmp_path):
    old, deleted, new = (with_clips(tmp_path, refereed(SCRIPT).events, saved_at) for saved_at in (1000, 2000, 3000))
    budget = ClipBudget(tmp_path, 9)
    assert budget.make_room(new[1]) is None
    delete_game(deleted[0].game)
    assert budget.make_room(new[2]) is None and old[0].clip.exists()


def test_a_tiny_budget_keeps_the_newest_clip_and_says_so(tmp_path):
    warnings = []
    game = recorded_game(tmp_path, SCRIPT, budget_mb=0.001, warn=warnings.append)
    assert [GrabFolder(game, number).clip.exists() for number in (1, 2, 3)] == [False, False, True]
    assert [warning.split()[:3] for warning in warnings] == [["The", "newest", "clip"]] + 2 * [
        ["Removed", "the", "oldest"]
    ]
