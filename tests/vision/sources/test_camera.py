"""Cameras, with a stand-in for OpenCV's driver: no machine that runs the tests is sure to have one."""

import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from vision.sources import Camera, SourceError, camera, list_cameras, live, open_source


class Drivers:
    """Cameras by number. Each gives a noisy picture that holds the length of its name."""

    def __init__(self):
        self.attached = {0: "Integrated Camera", 2: "Table Cam"}
        self.opened = []

    def listed(self, backend):
        return [SimpleNamespace(index=number, name=name) for number, name in reversed(self.attached.items())]

    def open(self, number, backend):
        self.opened.append(Capture(self, number))
        return self.opened[-1]


class Capture:
    def __init__(self, drivers, number):
        self.drivers, self.number, self.name = drivers, number, drivers.attached.get(number)
        self.settings, self.count, self.released = {}, 0, False

    def isOpened(self):  # noqa: N802 (OpenCV's name)
        return self.name is not None

    def set(self, setting, value):
        self.settings[setting] = value

    def get(self, setting):
        return self.settings[setting]

    def read(self):
        time.sleep(0.01)
        # Unplugged, many drivers go on giving their last picture.
        self.count += self.drivers.attached.get(self.number) == self.name
        return True, np.full((72, 128, 3), (len(self.name), self.count % 256, 0), np.uint8)

    def release(self):
        self.released = True


@pytest.fixture
def drivers(monkeypatch):
    drivers = Drivers()
    monkeypatch.setattr(camera, "enumerate_cameras", drivers.listed)
    monkeypatch.setattr(cv2, "VideoCapture", drivers.open)
    return drivers


def test_cameras_are_listed_by_name_without_being_switched_on(drivers):
    assert list_cameras() == [Camera(0, "Integrated Camera"), Camera(2, "Table Cam")]
    assert drivers.opened == []


@pytest.mark.parametrize("text", ["2", " 2 ", "table cam", "TABLE"])
def test_a_camera_is_chosen_by_number_or_name_asked_for_mjpg_and_let_go(drivers, text):
    with open_source(text) as source:
        assert next(iter(source)).image[0, 0, 0] == len("Table Cam")
        assert source.mode == live.Mode("MJPG", 30)
    assert [capture.released for capture in drivers.opened] == [True]


def test_a_missing_camera_names_those_that_are_there(drivers):
    with pytest.raises(SourceError, match=r"There is no camera 5: choose one of 0 \(Integrated Camera\), 2 \(Table"):
        open_source("5")


def test_plugged_in_again_under_another_number_it_is_still_the_same_camera(drivers, monkeypatch):
    monkeypatch.setattr(live, "REOPEN_AFTER_S", 0.6)
    with open_source("2") as source:
        frames = iter(source)
        next(frames)
        drivers.attached = {2: "Integrated Camera"}
        next(frame for frame in frames if frame.frozen and drivers.opened[0].released)
        drivers.attached = {2: "Integrated Camera", 3: "Table Cam"}
        back = next(frame for frame in frames if not frame.frozen)
    assert back.image[0, 0, 0] == len("Table Cam")
    assert [capture.number for capture in drivers.opened] == [2, 3]
