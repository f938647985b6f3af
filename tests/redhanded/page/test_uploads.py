"""A dispute from a photo or a video, through the real models."""

import tempfile
import threading
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from redhanded.evidence.review import Review
from redhanded.page.limits import MAX_VIDEO_BYTES
from tablesim.games import Director, Film, SimulatedCamera
from tablesim.games.video import write_video
from tests.support.page import serving
from tests.support.scripted_session import wait_until
from tests.support.stills import THEFT, blanked_by_glare, laid_out
from vision.sources.pictures import encode_jpeg


@pytest.fixture(scope="module")
def film():
    director = Director(2).turn("police-blue", "thief-blue-2").grab(0).wait(0.5)
    return Film(director.script(), camera=SimulatedCamera(height=540, fps=10))


@pytest.fixture(scope="module")
def video(film, tmp_path_factory):
    write_video(path := tmp_path_factory.mktemp("upload") / "grab.mp4", film)
    return path.read_bytes()


@pytest.fixture
def served(tmp_path, monkeypatch):
    """Whatever becomes of an upload, nothing of it is left on the disk."""
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    with serving() as served:
        yield served
        wait_until(lambda: not any(scratch.iterdir()))


def outcome(served):
    wait_until(lambda: served.controller.uploads.jobs.share is None)
    return served.http.get("/api/upload").json()


def test_a_photo_is_judged(served, film):
    served.http.post("/api/upload/photo", content=encode_jpeg(film.frame_at(film.script.grabs[0].t - 0.6)))
    read = outcome(served)["photo"]
    assert (read["verdict"], read["proof"]) == ("arrest", ["police-blue", "thief-blue-2"])
    assert read["reason"]["ro"].startswith("Arest")


def test_a_card_that_cannot_be_read_is_outlined_on_the_page(servers, viewers):
    image, cards = laid_out([THEFT])
    photo = encode_jpeg(blanked_by_glare(image, cards[1]))
    page = viewers.television(servers.enter_context(serving()).server.url + "#/upload")
    page.locator("input[type=file]").set_input_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo})
    expect(page.get_by_text("I cannot read it")).to_be_visible()
    expect(page.locator("polygon.doubted")).to_have_count(1)


def test_a_video_is_reviewed(served, video):
    served.http.post("/api/upload/video", params={"name": "../../Ștefan’s grab.MOV"}, content=video)
    (grab,) = outcome(served)["video"]["grabs"]
    assert grab["verdict"] == "arrest"
    assert "Bottom" in grab["lines"]["en"][0]
    assert "Arrest!" in served.http.get("/api/upload/report.html").text
    assert served.http.get("/api/games").json()["games"] == []


def test_a_review_can_be_cancelled(served, video, monkeypatch):
    cancelled, of_video = threading.Event(), Review.of_video
    monkeypatch.setattr(Review, "of_video", lambda *given, **named: cancelled.wait() and of_video(*given, **named))
    served.http.post("/api/upload/video", content=video)
    assert served.http.post("/api/upload/photo", content=b"").json()["code"] == "busy"
    served.http.delete("/api/upload")
    cancelled.set()
    assert not {"video", "problem"} & set(outcome(served))


def test_what_is_no_video_gets_a_sentence(served):
    served.http.post("/api/upload/video", params={"name": "diary.mp4"}, content=b"Dear diary")
    assert outcome(served)["problem"]["detail"].startswith("diary ")


def test_an_upload_that_breaks_off_or_is_too_large_leaves_room_for_the_next(served):
    line = HTTPConnection("127.0.0.1", served.server.port)
    line.request("POST", "/api/upload/video", headers={"Content-Length": str(MAX_VIDEO_BYTES + 1)})
    assert b"6 GB" in line.getresponse().read()
    line.close()
    line.request("POST", "/api/upload/video", b"half", headers={"Content-Length": "8"})
    wait_until(lambda: served.http.post("/api/upload/photo", content=b"").json().get("code") == "busy")
    line.close()
    wait_until(lambda: served.http.post("/api/upload/photo", content=b"").json()["code"] == "PictureError")
