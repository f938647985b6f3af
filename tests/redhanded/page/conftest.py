"""One Chromium for all tests of the page. Any error in a viewer's console fails the test."""

import os
import shutil
from contextlib import ExitStack
from types import SimpleNamespace

import cv2
import pytest
from playwright.sync_api import expect, sync_playwright

from redhanded.page import choices
from tablesim.stream import MjpegStream
from tests.support.page import PATIENCE_S
from vision.sources.pictures import encode_jpeg

TELEVISION = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
FAKE_CAMERA = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]


@pytest.fixture(scope="package")
def camera_file(tmp_path_factory):
    """The JPEGs in this file are what the browser's camera shows, over and over."""
    return tmp_path_factory.mktemp("camera") / "camera.mjpeg"


@pytest.fixture(scope="package")
def browser(camera_file):
    # Playwright's own build cannot play H.264.
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not on the PATH.")
    expect.set_options(timeout=PATIENCE_S * 1000)
    film = f"--use-file-for-fake-video-capture={camera_file}"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*QUIET, *FAKE_CAMERA, film])


class Viewers:
    """Opens pages, each as a device of its own."""

    def __init__(self, browser):
        self.errors = []
        self._browser = browser
        self._contexts = []

    def television(self, url):
        return self._open(url, TELEVISION)

    def phone(self, url):
        return self._open(url, PHONE)

    def excuse_refusal(self):
        """Chromium logs every refused request, also one that the test asked for."""
        self.errors.remove(next(error for error in self.errors if "status of 400" in error))

    def leave(self):
        """Call it before the server stops, or the pages will complain that it has gone."""
        while self._contexts:
            self._contexts.pop().close()
        assert self.errors == []

    def _open(self, url, device):
        context = self._browser.new_context(reduced_motion="reduce", ignore_https_errors=True, **device)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_S * 1000)
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.goto(url)
        return page


@pytest.fixture
def viewers(browser, servers):
    viewers = Viewers(browser)
    yield viewers
    viewers.leave()


@pytest.fixture
def servers():
    """Enter a server here, and it outlives the test's viewers."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def plug_in(servers, monkeypatch):
    """Attach a camera that shows one picture, with a sensor's noise."""
    attached = []
    monkeypatch.setattr(choices, "list_cameras", lambda: attached)

    def plug_in(name, image):
        jpegs = [encode_jpeg(cv2.add(image, (level,) * 3)) for level in (0, 1)]
        stream = servers.enter_context(MjpegStream(jpegs, fps=6, loop=True))
        attached.append(SimpleNamespace(name=name, source=stream.url))

    return plug_in
