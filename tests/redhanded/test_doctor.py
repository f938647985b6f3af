"""`redhanded doctor`, with a stream for a camera and the simulated box."""

import re
import threading

import pytest
from typer.testing import CliRunner

from firmware.simulator import Edge
from redhanded import diagnostics
from redhanded.box import SIGNALS, BoxSettings, Port, link, load_box_settings
from redhanded.cli import app
from tablesim.stream import MjpegStream
from tests.support.media import four_colours
from vision.sources.pictures import encode_jpeg


@pytest.fixture(autouse=True)
def _nothing_attached(monkeypatch):
    monkeypatch.setattr(diagnostics, "list_cameras", list)
    monkeypatch.setattr(diagnostics, "usb_ports", list)
    monkeypatch.setattr(link, "likely_ports", list)


def doctor(*arguments):
    return CliRunner().invoke(app, ["doctor", *arguments])


def test_with_nothing_attached_it_says_what_to_do():
    result = doctor()
    assert result.exit_code == 0
    assert "No camera found" in result.output and "try another cable" in result.output


def test_it_counts_a_slow_cameras_frames_and_suggests_a_lamp():
    jpegs = [encode_jpeg(four_colours(1280, 720) + shade) for shade in range(30)]
    with MjpegStream(jpegs, fps=8, loop=True) as camera:
        output = doctor("--source", camera.url, "--port", "none").output
    assert float(re.search(r"1280 × 720 MJPEG at ([\d.]+) frames", output)[1]) == pytest.approx(8, abs=1.5)
    assert "add a lamp" in output


def test_it_plays_each_signal_and_shows_presses(board, monkeypatch):
    monkeypatch.setattr(diagnostics, "duration_s", lambda _: 0.0)
    monkeypatch.setattr(diagnostics, "PAUSE_BETWEEN_SIGNALS_S", 0.1)

    def race():
        board.wait_until(lambda: board.pins[-1].green == "1")
        board.drive([Edge(0, 4, 0), Edge(0.002, 2, 0)])

    threading.Thread(target=race).start()
    output = doctor("--port", board.port, "--listen", "0.5").output

    assert [played.name for played in board.wait_for_signals(len(SIGNALS))] == list(SIGNALS)
    assert "Button 3.\n  Button 1, 2.0 ms later." in output


def test_a_wrong_port_is_named_and_fails(tmp_path):
    result = doctor("--port", str(tmp_path / "COM9"))
    assert result.exit_code == 1 and f"There is no port {tmp_path / 'COM9'}" in result.output


def test_settings_given_to_it_are_kept_one_by_one():
    doctor("--buzzer", "Active", "--mute")
    doctor("--leds-on", "low")
    assert load_box_settings() == BoxSettings(buzzer="active", leds_on="low", mute=True)


def test_a_picture_that_never_changes_is_pointed_out(monkeypatch):
    monkeypatch.setattr(diagnostics, "MEASURE_S", 0.3)
    with MjpegStream([encode_jpeg(four_colours())], loop=True) as camera:
        assert "did not change" in doctor("--source", camera.url, "--port", "none").output


def test_a_board_of_another_kind_is_named_and_the_cable_is_not_blamed(monkeypatch):
    monkeypatch.setattr(diagnostics, "usb_ports", lambda: [Port("COM4", "Arduino Nano Every", False, True)])
    output = doctor().output
    assert "! The Arduino Nano Every on COM4 cannot be the box" in output and "cable" not in output
