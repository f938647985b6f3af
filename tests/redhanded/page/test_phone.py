"""The frames that a phone posts, as a source."""

import time

import numpy as np
import pytest

from redhanded.page.access.certificate import certificate_for
from redhanded.page.choices import PHONE
from redhanded.page.errors import RefusedError
from redhanded.page.phone.camera import PhoneCamera
from redhanded.page.phone.clock import PhoneClock
from redhanded.settings import load_settings
from tests.support.page import serving
from vision.sources.pictures import encode_jpeg


def jpeg(level, size_px=(64, 36)):
    return encode_jpeg(np.full((*size_px[::-1], 3), level, np.uint8))


def post(phone, content, angle_deg=0, delay_s=0.0):
    now = time.monotonic()
    phone.receive(1, content, 5000 + now - delay_s, angle_deg, now)


def test_a_frame_that_the_wifi_held_up_keeps_the_time_at_which_it_was_taken():
    clock, delays_s = PhoneClock(), (0.02, 0.3, 0.05, 0.9)
    taken = [clock.captured_at(7000 + t, t + delay_s) for t, delay_s in enumerate(delays_s)]
    assert taken == pytest.approx([0.02, 1.02, 2.02, 3.02])


def test_a_phone_that_is_silent_or_turned_is_a_gap_until_it_is_back():
    phone = PhoneCamera(lambda _: None)
    post(phone, jpeg(10))
    with phone() as source:
        frames = iter(source)
        seen = [next(frames), next(frames)]
        for turned in ({"content": jpeg(50, (36, 64))}, {"content": jpeg(50), "angle_deg": 180}):
            post(phone, **turned)
            assert phone.turned
            seen.append(next(frames))
        post(phone, jpeg(90))
        post(phone, jpeg(50), delay_s=0.1)  # It was overtaken on the way.
        seen.append(next(frames))
    assert [(frame.frozen, frame.image[0, 0, 0]) for frame in seen] == [(False, 10), *[(True, 10)] * 3, (False, 90)]
    assert [frame.t for frame in seen] == sorted({frame.t for frame in seen})


@pytest.mark.parametrize("content", [b"", b"Dear diary", jpeg(10)[:-40], jpeg(10, (4000, 8))], ids=len)
def test_a_frame_that_is_torn_or_too_large_is_refused(content):
    with pytest.raises(RefusedError, match="whole JPEG"):
        post(PhoneCamera(lambda _: None), content)


def test_a_phone_that_joins_over_https_becomes_the_camera_and_the_next_takes_over():
    def send(phone):
        return phone.post("/api/camera/frames", params={"captured_ms": time.time() * 1000}, content=jpeg(10))

    with serving() as served, served.guest("camera") as first:
        assert first.base_url.scheme == "https"
        assert send(first).json()["watched"] is False
        assert served.http.get("/api/setup").json()["settings"]["camera"] == load_settings().camera == PHONE
        assert first.post("/api/camera/photo", content=jpeg(10)).status_code == 404, "no lesson has asked for one"
        with served.guest("camera") as second:
            assert (send(second).status_code, send(first).status_code) == (200, 403)


def test_the_certificate_is_kept_until_the_address_changes_or_it_is_damaged():
    first = (path := certificate_for(["192.168.1.5"])).read_bytes()
    assert certificate_for(["192.168.1.5"]).read_bytes() == first
    assert certificate_for(["192.168.1.6"]).read_bytes() != first
    path.write_bytes(first[:300])
    assert b"PRIVATE KEY" in certificate_for(["192.168.1.5"]).read_bytes()
