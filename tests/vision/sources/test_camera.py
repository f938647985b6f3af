"""Cameras, with a stand-in for OpenCV's driver: no machine that runs the tests is sure to have one."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from vision.sources import Camera, SourceError, camera_list, list_cameras, live, macos, open_source, refresh_camera_list
from vision.sources.feed import Mode


class Drivers:
    """Cameras by number. Each gives a noisy picture that holds the length of its name, unless it is `dead`."""

    def __init__(self):
        self.attached = {0: "Integrated Camera", 2: "Table Cam"}
        self.direct_show = {}
        self.dead = set()
        self.opened = []

    def known_to(self, backend):
        return self.direct_show if backend == cv2.CAP_DSHOW else self.attached

    def listed(self, backend):
        return [SimpleNamespace(index=number, name=name) for number, name in reversed(self.known_to(backend).items())]

    def open(self, number, backend):
        self.opened.append(Capture(self, number, backend))
        return self.opened[-1]


class Capture:
    def __init__(self, drivers, number, backend):
        self.drivers, self.number, self.backend = drivers, number, backend
        self.name = drivers.known_to(backend).get(number)
        self.settings, self.count, self.released = {}, 0, False

    def isOpened(self):  # noqa: N802 (OpenCV's name)
        return self.name is not None

    def set(self, setting, value):
        self.settings[setting] = value

    def get(self, setting):
        return self.settings.get(setting, 0.0)

    def read(self):
        time.sleep(0.01)
        # Unplugged, many drivers go on giving their last picture.
        self.count += self.drivers.known_to(self.backend).get(self.number) == self.name
        if self.name in self.drivers.dead:
            return False, None
        return True, np.full((72, 128, 3), (len(self.name), self.count % 256, 0), np.uint8)

    def release(self):
        self.released = True


@pytest.fixture
def drivers(monkeypatch):
    drivers = Drivers()
    monkeypatch.setattr(camera_list, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(macos, "sys", camera_list.sys)
    monkeypatch.setattr(camera_list, "enumerate_cameras", drivers.listed)
    monkeypatch.setattr(cv2, "VideoCapture", drivers.open)
    return drivers


def test_cameras_are_listed_by_name_without_being_switched_on(drivers):
    assert list_cameras() == [Camera(0, "Integrated Camera"), Camera(2, "Table Cam")]
    assert drivers.opened == []


@pytest.mark.parametrize("text", ["2", " 2 ", "table cam", "TABLE"])
def test_a_camera_is_chosen_by_number_or_name_asked_for_mjpg_and_let_go(drivers, text):
    with open_source(text) as source:
        assert next(iter(source)).image[0, 0, 0] == len("Table Cam")
        assert source.mode == Mode("MJPG", 30)
    assert [capture.released for capture in drivers.opened] == [True]


def test_a_missing_camera_names_those_that_are_there(drivers):
    with pytest.raises(SourceError, match=r"There is no camera 5: choose one of 0 \(Integrated Camera\), 2 \(Table"):
        open_source("5")


def test_plugged_in_again_under_another_number_it_is_still_the_same_camera(drivers, monkeypatch):
    monkeypatch.setattr(live, "REOPEN_AFTER_S", 0.6)
    with open_source("2") as source:
        frames = iter(source)
        next(frame for frame in frames if frame.image[0, 0, 1] > 8)
        drivers.attached = {2: "Integrated Camera"}
        next(frame for frame in frames if frame.frozen and drivers.opened[0].released)
        drivers.attached = {2: "Integrated Camera", 3: "Table Cam"}
        back = next(frame for frame in frames if not frame.frozen)
    assert back.image[0, 0, 0] == len("Table Cam")
    assert [capture.number for capture in drivers.opened] == [2, 3]


def shown_by(text):
    """The length of the name of the camera that this source opens."""
    with open_source(text) as source:
        return next(iter(source)).image[0, 0, 0]


def test_one_torn_frame_does_not_reopen_the_camera(drivers, monkeypatch):
    read = Capture.read

    def tearing(capture):
        result = read(capture)
        if capture.count == 5:
            raise cv2.error("corrupt JPEG data")
        return result

    monkeypatch.setattr(Capture, "read", tearing)
    with open_source("2") as source:
        next(frame for frame in source if frame.image[0, 0, 1] > 5 or len(drivers.opened) > 1)
    assert len(drivers.opened) == 1


def test_by_default_it_is_the_first_camera_that_gives_a_picture(drivers):
    drivers.dead = {"Integrated Camera"}
    assert shown_by("auto") == len("Table Cam")
    drivers.dead.add("Table Cam")
    with pytest.raises(SourceError, match=r"Camera 0 \(Integrated Camera\) gives no picture"):
        open_source("auto")
    assert all(capture.released for capture in drivers.opened)


@pytest.mark.parametrize(
    "raw", ["Intel IPU6 ISYS Capture 0", "unicam-image", "bcm2835-isp-capture0", "rp1-cfe-csi2_ch0"]
)
def test_the_raw_nodes_of_an_image_processor_are_no_cameras(drivers, raw):
    drivers.attached = {0: raw, 32: "Table Cam"}
    assert list_cameras() == [Camera(32, "Table Cam")]
    assert shown_by("auto") == len("Table Cam")
    assert [capture.number for capture in drivers.opened] == [32]


@pytest.mark.parametrize("webcams", [[], ["Table Cam"], ["Table Cam", "Table Cam"]])
def test_windows_lists_and_opens_a_camera_that_only_direct_show_knows(drivers, webcams):
    camera_list.sys.platform = "win32"
    drivers.attached, drivers.direct_show = dict(enumerate(webcams)), dict(enumerate(["OBS Virtual Camera", *webcams]))
    assert list_cameras() == [Camera(*each) for each in enumerate([*webcams, "OBS Virtual Camera"])]
    for camera in list_cameras():
        assert shown_by(camera.source) == len(camera.name)
    opened = [(capture.number, capture.backend) for capture in drivers.opened]
    assert opened == [*((number, cv2.CAP_MSMF) for number in range(len(webcams))), (0, cv2.CAP_DSHOW)]


class MacOS:
    """The parts of Foundation and AVFoundation that are used, and OpenCV's refusal to wait for permission."""

    def __init__(self, drivers):
        self.drivers = drivers
        self.status, self.answer, self.plugged_in = 0, 3, {}
        self.AVMediaTypeVideo = "vide"
        self.AVCaptureDevice = SimpleNamespace(
            authorizationStatusForMediaType_=lambda _: self.status,
            requestAccessForMediaType_completionHandler_=lambda _, then: threading.Timer(
                0.2, self.click, [then]
            ).start(),
        )
        self.NSDate = SimpleNamespace(dateWithTimeIntervalSinceNow_=float)
        self.NSRunLoop = SimpleNamespace(currentRunLoop=lambda: SimpleNamespace(runUntilDate_=self.run_loop))

    def click(self, then):
        self.status = self.answer
        then(self.status == 3)

    def run_loop(self, _):
        if threading.current_thread() is threading.main_thread():
            self.drivers.attached |= self.plugged_in

    def open(self, number, backend):
        return self.drivers.open(number if self.status == 3 else -1, backend)


@pytest.fixture
def mac(drivers, monkeypatch):
    mac, camera_list.sys.platform = MacOS(drivers), "darwin"
    monkeypatch.setitem(sys.modules, "AVFoundation", mac)
    monkeypatch.setitem(sys.modules, "Foundation", mac)
    monkeypatch.setattr(cv2, "VideoCapture", mac.open)
    return mac


def test_macos_waits_for_the_user_to_allow_the_camera_on_any_thread(mac):
    with ThreadPoolExecutor() as worker:
        assert worker.submit(shown_by, "2").result() == len("Table Cam")


def test_macos_says_where_to_allow_a_camera_that_was_refused(mac):
    mac.answer = 2
    with pytest.raises(SourceError, match="Privacy & Security"):
        open_source("auto")


def test_macos_lists_a_new_camera_on_other_threads_once_the_main_one_has_refreshed(mac):
    mac.plugged_in = {3: "iPhone"}
    with ThreadPoolExecutor() as worker:
        assert Camera(3, "iPhone") not in worker.submit(list_cameras).result()
        refresh_camera_list()
        assert Camera(3, "iPhone") in worker.submit(list_cameras).result()
