"""A computer that cannot keep up gives up the live picture first, then the working size, and says so."""

import io

import cv2
import numpy as np
import PIL.Image
import pytest

from redhanded.session import load_shedding
from redhanded.session.load_shedding import LoadShedder, Saving
from tests.support.media import colour_error, four_colours
from tests.support.scripted_session import DEADLINE_S, Replay, session_of
from tests.support.scripted_table import THEFT, Table
from vision.sources import Frame
from vision.sources.pictures import encode_jpeg
from vision.watch.settings import PaceSettings

LARGE = four_colours(1920, 1080)


def savings(shedder, *spells):
    """The saving after each spell of (seconds, busy share)."""
    now, found = 0.0, []
    for seconds, share in spells:
        for _ in range(seconds * 10):
            shedder.note(now, now + share / 10)
            now += 0.1
        found.append(shedder.saving)
    return found


def test_savings_are_made_in_order_and_taken_back_when_there_is_time_again():
    told = []
    spells = (20, 0.5), (6, 0.9), (6, 0.9), (60, 0.4), (36, 0.1), (31, 0.1), (20, 0.9)
    assert savings(LoadShedder(told.append), *spells) == [0, 1, 2, 2, 1, 0, 2]
    assert len(told) == 2 and "live picture" in told[0] and "smaller size" in told[1]


def test_a_busy_moment_is_no_overload():
    assert savings(LoadShedder(pytest.fail), (2, 1.0), (10, 0.2)) == [Saving.NONE] * 2


def test_the_live_picture_slows_down():
    shedder = LoadShedder(lambda _: None)
    assert all(shedder.may_show(number / 10) for number in range(20))
    savings(shedder, (6, 0.9))
    assert sum(shedder.may_show(10 + number / 8) for number in range(16)) == 4


@pytest.mark.parametrize(("width", "usual", "coarse"), [(640, 640, 640), (1280, 640, 640), (1920, 960, 480)])
def test_a_jpeg_is_decoded_whole_only_for_a_card(width, usual, coarse):
    picture, wholes = four_colours(width, width * 9 // 16), []
    frame = Frame(1.0, lambda: wholes.append(1) or picture, jpeg=encode_jpeg(picture))
    assert [each.overview.shape[1] for each in (frame, frame.coarser())] == [usual, coarse]
    assert frame.size_px == picture.shape[1::-1] and bool(wholes) == (usual == width)
    assert colour_error(frame.overview) <= 4 and frame.coarser().image is picture


@pytest.mark.parametrize("width", [640, 1280, 1920])
def test_a_glance_at_a_jpeg_shows_a_fingertip_and_no_grain(width):
    def glance(picture, seed):
        grain = np.random.default_rng(seed).normal(0, 3, picture.shape)
        return Frame(0, pytest.fail, jpeg=encode_jpeg((picture + grain).astype(np.uint8))).glance

    table = np.full((width * 9 // 16, width, 3), (90, 130, 170), np.uint8)
    touched = cv2.circle(table.copy(), (width // 3, 0), width // 80, (110, 150, 200), cv2.FILLED)
    grain, fingertip = (cv2.norm(glance(table, 0), glance(each, 1), cv2.NORM_INF) for each in (table, touched))
    assert grain < PaceSettings().stir_levels < fingertip


def test_a_jpeg_has_its_own_size_and_not_that_of_its_thumbnail():
    PIL.Image.fromarray(LARGE).save(file := io.BytesIO(), "JPEG", comment=encode_jpeg(four_colours(160, 90)))
    assert Frame(0, pytest.fail, jpeg=file.getvalue()).size_px == (1920, 1080)


def test_a_torn_jpeg_shows_what_its_source_shows():
    assert Frame(0, lambda: LARGE, jpeg=encode_jpeg(LARGE)[:200]).overview is LARGE


def test_an_overloaded_session_says_so_and_still_gives_the_verdict(monkeypatch):
    class Stream(Replay):
        live = True

        def _frames(self):
            jpeg = encode_jpeg(LARGE)
            return (Frame(t, lambda: LARGE, jpeg=jpeg) for t in self.observations)

        def see(self, frame):
            widths.append(frame.overview.shape[1])
            return super().see(frame)

    monkeypatch.setattr(load_shedding, "WINDOW_S", 1e-9)
    monkeypatch.setattr(load_shedding, "OVERLOADED_SHARE", -1)
    table, widths = Table().round(THEFT, grabber=0), []
    with session_of(table, Stream(table)) as session:
        assert session.wait(DEADLINE_S)
        snapshot = session.snapshot()
    assert widths[0] == 960 and np.median(widths) == 480
    assert [call.verdict for call in snapshot.ledger.calls] == ["theft"]
    assert sum(notice.startswith("This computer") for notice in snapshot.notices) == 2
